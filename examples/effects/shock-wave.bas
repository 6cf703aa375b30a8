' Shock wave
' A ring spreads from a blast, bending what it passes.

SHADER "shock wave"
    USE VECTOR center DEFAULT (0.5, 0.5) FROM 0 TO 1
    USE NUMBER force DEFAULT 14 FROM 0 TO 40
    USE NUMBER width DEFAULT 22 FROM 4 TO 60
    WHEN DRAWING
        age = FRACT(TIME * 0.6 + 0.35)
        away = (UV - center) * OWN_SIZE
        across = (LENGTH(away) - age * 220) / width
        ring = SMOOTHSTEP(1, 0, ABS(across)) * (1 - age)
        bent = OWNTEXTURE(UV - PX(NORMALIZE(away) * ring * force))
        SET COLOR = bent + (1, 1, 1, 0) * ring * 0.2
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("shock wave")
PAUSE
