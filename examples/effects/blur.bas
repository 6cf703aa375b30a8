' Blur
' Takes the picture out of focus.

SHADER "blur"
    USE NUMBER radius DEFAULT 4 FROM 0 TO 24
    FUNCTION weight(step)
        RETURN EXP(-3 * (step / (radius + 0.01)) ^ 2)
    END FUNCTION
    ' Blurring across and then down is as smooth as a whole disc, for far less work.
    ' The passes hold a margin too, which a sprite with padding spreads into.
    WHEN DRAWING across
        place = UV + (UV * 2 - 1) * PX(radius, radius)
        FOR x = -CEIL(radius) TO CEIL(radius)
            seen = SMOOTHTEXTURE(OWN, place + PX(x, 0))
            sum += (seen.rgb * seen.a, seen.a) * weight(x)
            total += weight(x)
        NEXT
        SET COLOR = sum / total
    END WHEN
    WHEN DRAWING down
        FOR y = -CEIL(radius) TO CEIL(radius)
            sum += SMOOTHTEXTURE(across, UV + PX(0, y) / (1 + 2 * PX(radius, radius))) * weight(y)
            total += weight(y)
        NEXT
        SET COLOR = sum / total
    END WHEN
    WHEN DRAWING
        soft = SMOOTHTEXTURE(down, (UV + PX(radius, radius)) / (1 + 2 * PX(radius, radius)))
        SET COLOR = RGBA(soft.rgb / soft.a, soft.a)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("blur")
PAUSE
