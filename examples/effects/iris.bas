' Iris
' A change of scene: a circle closes on one, and opens on the next.

SHADER "iris"
    USE IMAGE before
    USE NUMBER progress DEFAULT 0.8 FROM 0 TO 1
    USE VECTOR center DEFAULT (0.5, 0.5) FROM 0 TO 1
    USE COLOR curtain DEFAULT #100C24
    USE COLOR rim DEFAULT #FFD070
    WHEN DRAWING
        farthest = LENGTH(MAX(center, 1 - center) * SCREEN_SIZE)
        radius = (farthest + 6) * ABS(progress * 2 - 1) ^ 1.6 - 3
        outside = LENGTH((UV - center) * SCREEN_SIZE) - radius
        scene = IIF(progress < 0.5, TEXTURE(before, UV), IMAGE)
        edge = MIX(rim, curtain, SMOOTHSTEP(2, 2.5, outside))
        SET COLOR = MIX(scene.rgb * (1 - 0.5 * EXP(MIN(outside, 0) / 6)), edge.rgb, SMOOTHSTEP(-0.5, 0, outside))
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
LOADIMG "harbor.png", "harbor"
DO
    FOR EACH scene IN ["desert", "harbor"]
        TRANSITION "iris", 70
        PUTIMAGE (0, 0), scene
        WAIT 110
    NEXT
LOOP
