' Rain
' Slanting rain under a heavy sky.

SHADER "rain"
    USE NUMBER amount DEFAULT 0.2 FROM 0 TO 1
    USE NUMBER wind DEFAULT 0.25 FROM -1 TO 1
    USE NUMBER gloom DEFAULT 0.35 FROM 0 TO 1
    WHEN DRAWING
        ' Each slanted column of pixels falls at its own speed.
        pixel = FLOOR(UV * OWN_SIZE)
        column = FLOOR(pixel.x + pixel.y * wind)
        fall = pixel.y / 48 - TIME * (5 + RND(column) * 3) + RND(column, 1)
        drop = (RND(column, FLOOR(fall)) < amount) * MAX(FRACT(fall) * 3 - 2, 0)
        dull = MIX(IMAGE.rgb, (0.1, 0.13, 0.25), gloom)
        SET COLOR = RGBA(MIX(dull, (0.8, 0.9, 1), drop * 0.6), MAX(IMAGE.a, drop))
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("rain")
PAUSE
