' Mosaic
' Big pixels become tiles, lit from the top left.

SHADER "mosaic"
    USE NUMBER size DEFAULT 5 FROM 3 TO 16 STEP 1
    USE NUMBER relief DEFAULT 0.3 FROM 0 TO 0.8
    WHEN DRAWING
        ' This counts the window's pixels. With size = ZOOM, each of the screen's is one tile.
        pixel = FLOOR(UV * SCREEN_SIZE * ZOOM)
        spot = pixel MOD size
        tile = OWNTEXTURE(PX(pixel - spot + size / 2) / ZOOM)
        lit = MIN(spot.x, spot.y) = 0
        shaded = MAX(spot.x, spot.y) = size - 1
        SET COLOR = RGBA(tile.rgb * (1 - relief) ^ (shaded - lit), tile.a)
    END WHEN
END SHADER

LOADIMG "reef.png", "reef"
PUTIMAGE (0, 0), "reef"
SET LAYER 0 !! shader("mosaic")
PAUSE
