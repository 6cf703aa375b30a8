' Sprite mosaic
' Each pixel of an enlarged sprite becomes a tile.

SHADER "sprite mosaic"
    USE NUMBER bevel DEFAULT 0.2 FROM 0 TO 0.5
    USE NUMBER relief DEFAULT 0.25 FROM 0 TO 0.8
    WHEN DRAWING
        ' Where we are inside the image's pixel, from 0 to 1.
        spot = FRACT(UV * OWN_SIZE)
        facing = (MIN(spot.x, spot.y) < bevel) - (MAX(spot.x, spot.y) > 1 - bevel)
        SET COLOR = RGBA(IMAGE.rgb / (1 - relief) ^ facing, IMAGE.a)
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
LOADIMG "owl.png", "owl"
PUTIMAGE (0, 0), "desert"

owl = NEWSPRITE()
SET SPRITE owl !! image("owl") position((100, 60)) scale(5) shader("sprite mosaic")
SHOW SPRITE owl
PAUSE
