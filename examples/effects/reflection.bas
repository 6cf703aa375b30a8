' Reflection
' Turns the bottom of the picture into rippling water.

SHADER "reflection"
    USE NUMBER shore DEFAULT 0.667 FROM 0 TO 1
    USE NUMBER ripple DEFAULT 5 FROM 0 TO 20
    USE NUMBER speed DEFAULT 1 FROM 0 TO 4
    USE COLOR water DEFAULT #FFC4D0
    WHEN DRAWING
        ' Change any number, and the picture follows.
        depth = UV.y - shore
        IF depth > 0
            ' Waves grow as they come nearer.
            row = 14 / (depth + 0.2)
            wave = NOISE(UV.x * 7, row - TIME * speed * 2) - 0.5
            sway = PX(4, 1) * wave * ripple * (depth * 4 + 0.2)
            mirror = OWNTEXTURE((UV.x, shore - depth * 1.2) + sway)
            shine = 1 - depth + wave * 0.35
            SET COLOR = RGBA(mirror.rgb * water.rgb * shine, 1)
        END IF
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("reflection")
PAUSE
