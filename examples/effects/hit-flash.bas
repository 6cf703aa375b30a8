' Hit flash
' A sprite lights up when it is hit, and fades back.

SHADER "hit flash"
    USE NUMBER flash DEFAULT 0.7 FROM 0 TO 1
    USE COLOR tint DEFAULT #FFFFFF
    WHEN DRAWING
        SET COLOR = RGBA(MIX(IMAGE.rgb, tint.rgb, flash), IMAGE.a)
    END WHEN
END SHADER

BEHAVIOR "ouch"
    USE SHADER "hit flash" !! param("flash") start(1) to(0) duration(24)
END BEHAVIOR

LOADIMG "harbor.png", "harbor"
LOADIMG "owl.png", "owl"
PUTIMAGE (0, 0), "harbor"

owl = NEWSPRITE()
SET SPRITE owl !! image("owl") position((100, 60)) scale(5)
SHOW SPRITE owl
DO
    IF COOLDOWN(60) THEN SET SPRITE owl !! behavior("ouch")
LOOP
