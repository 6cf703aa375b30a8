' Old monitor
' Scan lines, and colors that do not quite meet.

SHADER "old monitor"
    USE NUMBER fringe DEFAULT 1 FROM 0 TO 6
    USE NUMBER darkness DEFAULT 0.35 FROM 0 TO 1
    WHEN DRAWING
        aside = PX(fringe, 0)
        smeared = (OWNTEXTURE(UV - aside).r, IMAGE.g, OWNTEXTURE(UV + aside).b)
        odd_row = FLOOR(UV.y * SCREEN_SIZE.y) MOD 2
        SET COLOR = RGBA(smeared * (1.1 - darkness * odd_row), IMAGE.a)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("old monitor")
PAUSE
