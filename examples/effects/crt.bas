' CRT
' A bulging tube with a bar of light rolling down it.

SHADER "crt"
    USE NUMBER bulge DEFAULT 0.12 FROM 0 TO 0.5
    USE NUMBER scanlines DEFAULT 0.25 FROM 0 TO 1
    WHEN DRAWING
        out = UV * 2 - 1
        bent = out * (1 + out.yx * out.yx * bulge)
        place = bent * 0.5 + 0.5
        rim = SMOOTHSTEP(1, 0.96, ABS(bent))
        beam = 1 + scanlines * SIN(place.y * SCREEN_SIZE.y * PI)
        bar = 0.15 * FRACT(place.y - TIME * 0.2)
        glass = 1.1 - 0.25 * DOT(out, out) + bar
        SET COLOR = RGBA(OWNTEXTURE(place).rgb * beam * glass * rim.x * rim.y, 1)
    END WHEN
END SHADER

LOADIMG "reef.png", "reef"
PUTIMAGE (0, 0), "reef"
SET SCREEN !! shader("crt")
PAUSE
