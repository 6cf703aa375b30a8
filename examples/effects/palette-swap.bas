' Palette swap
' Repaints the picture in four colors, from dark to light.

SHADER "palette swap"
    USE COLOR darkest DEFAULT #12281C
    USE COLOR dark DEFAULT #35673C
    USE COLOR light DEFAULT #8CB848
    USE COLOR lightest DEFAULT #E4F4B0
    USE NUMBER exposure DEFAULT 1.4 FROM 0.25 TO 4
    WHEN DRAWING
        SELECT CASE DOT(IMAGE.rgb, (0.3, 0.6, 0.1)) * exposure
        CASE IS < 0.25
            paint = darkest
        CASE IS < 0.5
            paint = dark
        CASE IS < 0.8
            paint = light
        CASE ELSE
            paint = lightest
        END SELECT
        SET COLOR = RGBA(paint.rgb, IMAGE.a)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("palette swap")
PAUSE
