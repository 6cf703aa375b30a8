' Trails
' Bright things leave smoke of their own color, which curls away.

SHADER "trails"
    USE NUMBER linger DEFAULT 0.975 FROM 0.8 TO 1
    USE NUMBER curl DEFAULT 0.9 FROM 0 TO 4
    USE VECTOR wind DEFAULT (0, -0.25) FROM -2 TO 2
    USE NUMBER threshold DEFAULT 0.7 FROM 0 TO 1
    ' A pass that reads itself gets its picture of the frame before.
    WHEN DRAWING smoke
        eddy = ROTATE((curl, 0), NOISE(UV * (8, 6), TIME * 0.4) * 4 * PI)
        old = SMOOTHTEXTURE(smoke, UV - PX(wind + eddy * 0.5)).rgb * linger
        fresh = IMAGE.rgb * IMAGE.a * SMOOTHSTEP(threshold, 1, TOHSV(IMAGE).z)
        SET COLOR = MAX(old, fresh)
    END WHEN
    WHEN DRAWING
        light = MAX(IMAGE.rgb * IMAGE.a, TEXTURE(smoke, UV).rgb)
        alpha = MAX(IMAGE.a, MAX(light.r, MAX(light.g, light.b)))
        SET COLOR = RGBA(light / alpha, alpha)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor" !! color(#484870)
SET LAYER 1 !! shader("trails")
LAYER 1
DO
    CLS
    FOR i = 1 TO 7
        turn = TIME * (0.9 + i * 0.11) + i * 2
        CIRCLE (160 + SIN(turn) * 130, 125 + SIN(turn * 1.37 + i) * 85), 4 !! color(HSV(i / 7, 0.65, 1))
    NEXT
LOOP
