' Water
' A pool that mirrors whatever is drawn behind it, and shows its own bed.

SHADER "water"
    USE NUMBER level DEFAULT 0.6 FROM 0 TO 1
    USE NUMBER waves DEFAULT 1 FROM 0 TO 4
    USE NUMBER clearness DEFAULT 0.55 FROM 0 TO 1
    USE COLOR tint DEFAULT #20A0C0
    WHEN DRAWING
        ' It fills a layer, or a sprite, below its level. `tall` is that one’s share of the screen.
        tall = FWIDTH(SCREEN_UV.y) / FWIDTH(UV.y)
        depth = (UV.y - level) * tall
        IF depth < 0 THEN RETURN

        ' Waves grow as they come nearer.
        near = depth * 3 + 0.25
        spot = ((SCREEN_UV.x - 0.5) * 9 / near + CAMERA.x / 40, 26 / near)
        swell = NOISE(spot + (TIME * 0.4, TIME * -1.6)) + NOISE(spot * 2.3 + (0, TIME)) / 2 - 0.75
        sway = (0.012, 0.02) * swell * waves * near
        mirror = TEXTURE(BEHIND, SCREEN_UV - (0, depth * 2) + sway).rgb
        bed = TEXTURE(BEHIND, SCREEN_UV + sway * (1, 0.3)).rgb
        net = CELLS(spot * (1.4, 0.55) + swell * 0.5 + TIME * 0.2) ^ 4
        below = MIX(tint.rgb * 0.6, bed * tint.rgb * 1.3, clearness) + net * 0.45

        water = MIX(below, mirror * MIX(tint.rgb, 1, 0.7), MAX(0.9 - depth * 1.7, 0.2))
        foam = SMOOTHSTEP(0.007, 0, depth + swell * 0.008)
        SET COLOR = water + foam * 0.5 + SMOOTHSTEP(0.55, 0.65, swell) * 0.35
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
LOADIMG "owl.png", "owl"
PUTIMAGE (0, 0), "desert"
SET LAYER 1 !! shader("water")

ENABLE SPRITE 0
SHOW SPRITE 0 !! image("owl") origin((12, 12))
DO
    SET SPRITE 0 !! position((160 + SIN(TIME * 0.7) * 110, 112 + SIN(TIME * 2.3) * 14))
LOOP
