' Mosaic
' Each enlarged pixel becomes a tile, lit from the top left.

SHADER "mosaic"
    USE NUMBER size DEFAULT 1 FROM 1 TO 16 STEP 1
    USE NUMBER relief DEFAULT 0.3 FROM 0 TO 0.8
    WHEN DRAWING
        ' A tile is `size` pixels of the art. Its rim is one pixel of the window.
        side = size * ZOOM
        pixel = FLOOR(UV * SCREEN_SIZE * ZOOM)
        spot = pixel MOD side
        tile = OWNTEXTURE(PX(pixel - spot + side / 2) / ZOOM)
        lit = MIN(spot.x, spot.y) = 0
        shaded = MAX(spot.x, spot.y) = side - 1
        SET COLOR = RGBA(tile.rgb * (1 - relief) ^ (shaded - lit), tile.a)
    END WHEN
END SHADER

' A small screen is enlarged more, which gives the tiles room.
SCREEN 128, 96
LOADIMG "reef.png", "reef"
PUTIMAGE (-36, -96), "reef"
SET LAYER 0 !! shader("mosaic")
PAUSE
