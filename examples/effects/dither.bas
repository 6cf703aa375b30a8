' Dither
' A few colors, woven together to stand for the rest.

SHADER "dither"
    USE NUMBER levels DEFAULT 3 FROM 2 TO 8 STEP 1
    FUNCTION weave(pixel)
        ' 0, 0.5, 0.75 and 0.25 in each square of four pixels.
        odd = FLOOR(FRACT(pixel / 2) * 2)
        RETURN FRACT(odd.x * 0.5 + odd.y * 0.75)
    END FUNCTION
    WHEN DRAWING
        pixel = UV * OWN_SIZE
        nudge = weave(pixel) + weave(pixel / 2) / 4 + 1 / 32
        steps = levels - 1
        SET COLOR = RGBA(FLOOR(IMAGE.rgb * steps + nudge) / steps, IMAGE.a)
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
PUTIMAGE (0, 0), "desert"
SET LAYER 0 !! shader("dither")
PAUSE
