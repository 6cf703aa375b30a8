' Sketch
' Finds the edges, and draws them in ink on paper.

SHADER "sketch"
    USE NUMBER pressure DEFAULT 3 FROM 0 TO 10
    USE NUMBER wash DEFAULT 0.25 FROM 0 TO 1
    USE COLOR paper DEFAULT #F8F0DC
    WHEN DRAWING
        across = OWNTEXTURE(UV + PX(1, 0)) - OWNTEXTURE(UV - PX(1, 0))
        down = OWNTEXTURE(UV + PX(0, 1)) - OWNTEXTURE(UV - PX(0, 1))
        edge = SMOOTHSTEP(0.3, 1.5, (LENGTH(across) + LENGTH(down)) * pressure)
        SET COLOR = RGBA(MIX(paper.rgb, IMAGE.rgb, wash) * (1 - edge * 0.8), IMAGE.a)
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
PUTIMAGE (0, 0), "desert"
SET LAYER 0 !! shader("sketch")
PAUSE
