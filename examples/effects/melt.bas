' Melt
' A change of scene: the old one runs down the screen in drips.

SHADER "melt"
    USE IMAGE before
    USE NUMBER progress DEFAULT 0.45 FROM 0 TO 1
    USE NUMBER width DEFAULT 4 FROM 1 TO 32 STEP 1
    USE NUMBER ragged DEFAULT 0.45 FROM 0 TO 0.9
    WHEN DRAWING
        column = FLOOR(UV.x * SCREEN_SIZE.x / width)
        delay = (NOISE(column / 5) * 0.75 + RND(column) * 0.25) * ragged
        fallen = MAX(REMAP(progress, delay, 1 - ragged + delay, 0, 1), 0) ^ 2 * 1.1
        shadow = 1 - 0.4 * SMOOTHSTEP(-0.03, 0, UV.y - fallen)
        SET COLOR = IIF(UV.y >= fallen, TEXTURE(before, UV - (0, fallen)).rgb, IMAGE.rgb * shadow)
    END WHEN
END SHADER

LOADIMG "reef.png", "reef"
LOADIMG "desert.png", "desert"
DO
    FOR EACH scene IN ["reef", "desert"]
        TRANSITION "melt", 70
        PUTIMAGE (0, 0), scene
        WAIT 110
    NEXT
LOOP
