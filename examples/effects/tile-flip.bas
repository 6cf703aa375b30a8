' Tile flip
' A change of scene: a wave of tiles turns over to the new one.

SHADER "tile flip"
    USE IMAGE before
    USE NUMBER progress DEFAULT 0.45 FROM 0 TO 1
    USE NUMBER size DEFAULT 40 FROM 8 TO 120
    USE COLOR gap DEFAULT #0C0A1C
    WHEN DRAWING
        tiles = SCREEN_SIZE / size
        middle = FLOOR(UV * tiles) + 0.5
        delay = DOT(middle / CEIL(tiles), (0.35, 0.2))
        turn = SMOOTHSTEP(delay, delay + 0.45, progress) * PI
        ' Where the eye’s ray meets the turned tile, from -0.5 to 0.5 across it.
        seen = (UV * tiles - middle) * (1 + 0.2 * SIN(turn))
        across = seen.x / (COS(turn) - seen.x * SIN(turn) * 0.5)
        spot = (across * SIGN(COS(turn)), seen.y * (1 + across * SIN(turn) * 0.5))
        place = (middle + spot) / tiles
        face = IIF(turn < PI / 2, TEXTURE(before, place), OWNTEXTURE(place))
        SET COLOR = face.rgb * (1 + 0.45 * SIN(turn * 2))
        IF MAX(ABS(spot.x), ABS(spot.y)) > 0.501 THEN SET COLOR = gap
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
LOADIMG "reef.png", "reef"
DO
    FOR EACH scene IN ["harbor", "reef"]
        TRANSITION "tile flip", 70
        PUTIMAGE (0, 0), scene
        WAIT 110
    NEXT
LOOP
