' Pixelate
' Makes the picture out of big square pixels.

SHADER "pixelate"
    USE NUMBER size DEFAULT 6 FROM 1 TO 32 STEP 1
    WHEN DRAWING
        ' Every pixel of a block shows the block's middle.
        block = FLOOR(UV * OWN_SIZE / size)
        SET COLOR = OWNTEXTURE((block + 0.5) * size / OWN_SIZE)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("pixelate")
PAUSE
