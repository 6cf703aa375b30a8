' Sepia
' An old photograph, fading at the corners.

SHADER "sepia"
    USE COLOR paper DEFAULT #FFE3B0
    USE COLOR ink DEFAULT #24130A
    USE NUMBER corners DEFAULT 0.6 FROM 0 TO 2
    WHEN DRAWING
        ' The eye sees green best, and blue least.
        brightness = DOT(IMAGE.rgb, (0.21, 0.72, 0.07))
        faded = 1 - DISTANCE(UV, (0.5, 0.5)) ^ 2 * corners
        SET COLOR = RGBA(MIX(ink.rgb, paper.rgb, brightness * faded), IMAGE.a)
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
PUTIMAGE (0, 0), "desert"
SET LAYER 0 !! shader("sepia")
PAUSE
