' Embers
' A change of scene: the old one burns away like paper.

SHADER "embers"
    USE IMAGE before
    USE NUMBER progress DEFAULT 0.45 FROM 0 TO 1
    USE NUMBER grain DEFAULT 60 FROM 10 TO 200
    WHEN DRAWING fuel
        SET COLOR = FRACTAL(UV * SCREEN_SIZE / grain, 5) * 0.7 + (1 - UV.y) * 0.3
    END WHEN
    WHEN DRAWING
        ' How long this spot has left. It scorches, flares, and is gone.
        left = TEXTURE(fuel, UV).x - REMAP(progress, 0, 1, -0.05, 0.95)
        scorch = RAMP(left, [#100400, #A05820, #FFFFFF], [0.015, 0.05, 0.11])
        flame = RAMP(left, [#000000, #802000, #FFF0A0, #FF6000, #000000], [-0.07, -0.012, 0, 0.01, 0.025])
        SET COLOR = IIF(left > 0, TEXTURE(before, UV) * scorch, IMAGE).rgb + flame.rgb
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
LOADIMG "harbor.png", "harbor"
DO
    FOR EACH scene IN ["desert", "harbor"]
        TRANSITION "embers", 70
        PUTIMAGE (0, 0), scene
        WAIT 110
    NEXT
LOOP
