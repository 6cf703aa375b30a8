' Sprite mosaic
' Each pixel of an enlarged sprite becomes a tile.

SHADER "sprite mosaic"
    USE NUMBER enlarged DEFAULT 5 FROM 3 TO 16 STEP 1
    USE NUMBER relief DEFAULT 0.25 FROM 0 TO 0.8
    WHEN DRAWING
        ' Give "enlarged" the sprite's scale.
        spot = FLOOR(FRACT(UV * OWN_SIZE) * enlarged)
        facing = (spot.x = 0 OR spot.y = 0) - (spot.x = enlarged - 1 OR spot.y = enlarged - 1)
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
