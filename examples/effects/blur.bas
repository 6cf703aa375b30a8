' Blur
' Takes the picture out of focus.

SHADER "blur"
    USE NUMBER radius DEFAULT 3 FROM 0 TO 10
    WHEN DRAWING
        ' The samples lie on a sunflower's spiral, which covers a disc evenly.
        CONST samples = 12
        heading = (radius, 0)
        FOR n = 1 TO samples
            seen = OWNTEXTURE(UV + PX(heading) * SQRT(n / samples))
            total += (seen.rgb * seen.a, seen.a)
            heading = heading * -0.737 + (-heading.y, heading.x) * 0.676
        NEXT
        SET COLOR = RGBA(total.rgb / total.a, total.a / samples)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("blur")
PAUSE
