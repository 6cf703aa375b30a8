' Drop shadow
' Lifts a sprite off the ground behind it.

SHADER "drop shadow"
    USE VECTOR offset DEFAULT (2, 2) FROM -4 TO 4 STEP 1
    USE COLOR shadow DEFAULT #20103880
    WHEN DRAWING
        ' The sprite needs padding(4), to have room for the shadow.
        cover = OWNTEXTURE(UV - PX(offset)).a
        SET COLOR = MIX(shadow * (1, 1, 1, cover), IMAGE, IMAGE.a)
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
LOADIMG "owl.png", "owl"
PUTIMAGE (0, 0), "desert"

owl = NEWSPRITE()
SET SPRITE owl !! image("owl") position((100, 60)) scale(5) shader("drop shadow") padding(4)
SHOW SPRITE owl
PAUSE
