' Negative
' Swaps every color for its opposite.

SHADER "negative"
    USE NUMBER amount DEFAULT 1 FROM 0 TO 1
    WHEN DRAWING
        opposite = 1 - IMAGE.rgb
        SET COLOR = RGBA(MIX(IMAGE.rgb, opposite, amount), IMAGE.a)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("negative")
PAUSE
