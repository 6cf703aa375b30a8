' Glitch
' Now and then, strips of the picture tear loose.

SHADER "glitch"
    USE NUMBER chance DEFAULT 0.45 FROM 0 TO 1
    USE NUMBER tear DEFAULT 24 FROM 0 TO 80
    WHEN DRAWING
        tick = FLOOR(TIME * 10)
        IF RND(FLOOR(tick / 3)) < chance
            strip = FLOOR(UV.y * 9 + RND(tick) * 4) + FLOOR(UV.y * 23)
            slip = PX((RND(strip, tick) * 2 - 1) ^ 3 * tear, 0)
            torn = OWNTEXTURE(UV + slip)
            torn.b = OWNTEXTURE(UV + slip * 1.5 + PX(3, 0)).b
            SET COLOR = torn
        END IF
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("glitch")
PAUSE
