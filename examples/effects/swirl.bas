' Swirl
' Twists the middle of the picture like a whirlpool.

SHADER "swirl"
    USE NUMBER twist DEFAULT 3 FROM -10 TO 10
    USE NUMBER radius DEFAULT 130 FROM 10 TO 240
    WHEN DRAWING
        away = (UV - 0.5) * OWN_SIZE
        angle = SMOOTHSTEP(radius, 0, LENGTH(away)) * twist * COS(TIME)
        turned = away * COS(angle) + (-away.y, away.x) * SIN(angle)
        SET COLOR = OWNTEXTURE(turned / OWN_SIZE + 0.5)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("swirl")
PAUSE
