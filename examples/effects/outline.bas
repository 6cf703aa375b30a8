' Outline
' Draws a line round a sprite’s shape.

SHADER "outline"
    USE COLOR ink DEFAULT #FFE45C
    WHEN DRAWING
        ' The sprite needs padding(1), to have room for the line.
        beside = MAX(OWNTEXTURE(UV + PX(1, 0)).a, OWNTEXTURE(UV - PX(1, 0)).a)
        above = MAX(OWNTEXTURE(UV + PX(0, 1)).a, OWNTEXTURE(UV - PX(0, 1)).a)
        SET COLOR = MIX(ink * (1, 1, 1, MAX(beside, above)), IMAGE, IMAGE.a)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
LOADIMG "owl.png", "owl"
PUTIMAGE (0, 0), "harbor"

owl = NEWSPRITE()
SET SPRITE owl !! image("owl") position((100, 60)) scale(5) shader("outline") padding(1)
SHOW SPRITE owl
PAUSE
