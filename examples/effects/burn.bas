' Burn away
' A sprite crumbles behind a line of embers.

SHADER "burn"
    USE NUMBER burnt DEFAULT 0.45 FROM 0 TO 1
    USE NUMBER edge DEFAULT 0.12 FROM 0 TO 0.4
    USE COLOR ember DEFAULT #FF5A14
    WHEN DRAWING
        ' Each pixel has some fuel, and is gone when that runs out.
        pixel = FLOOR(UV * OWN_SIZE)
        fuel = NOISE(pixel / 4) * 0.6 + (1 - pixel.y / OWN_SIZE.y) * 0.4
        left = fuel - MIX(-edge, 1, burnt)
        IF left < 0
            SET COLOR = (0, 0, 0, 0)
        ELSEIF left < edge
            SET COLOR = RGBA(MIX((1, 0.95, 0.6), ember.rgb, left / edge), IMAGE.a)
        END IF
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
LOADIMG "owl.png", "owl"
PUTIMAGE (0, 0), "harbor"

owl = NEWSPRITE()
SET SPRITE owl !! image("owl") position((100, 60)) scale(5) shader("burn")
SHOW SPRITE owl
DO
    SET SPRITE owl !! shader_params({burnt: 0.45 + 0.55 * SIN(TIME * 1.2)})
LOOP
