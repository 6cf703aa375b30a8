' Heat haze
' Hot air shimmers along the horizon.

SHADER "heat haze"
    USE NUMBER horizon DEFAULT 0.6 FROM 0 TO 1
    USE NUMBER height DEFAULT 0.4 FROM 0.05 TO 1
    USE NUMBER strength DEFAULT 4 FROM 0 TO 12
    WHEN DRAWING
        heat = SMOOTHSTEP(height, 0, ABS(UV.y - horizon))
        shimmer = NOISE(UV * (12, 70) + (0, TIME * 7)) - 0.5
        SET COLOR = OWNTEXTURE(UV + PX(1, 0.4) * shimmer * heat * strength)
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
PUTIMAGE (0, 0), "desert"
SET LAYER 0 !! shader("heat haze")
PAUSE
