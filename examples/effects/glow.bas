' Glow
' Bright things get a soft halo, even on a clear layer.

SHADER "glow"
    USE NUMBER radius DEFAULT 12 FROM 0 TO 32
    USE NUMBER threshold DEFAULT 0.45 FROM 0 TO 1
    USE NUMBER power DEFAULT 2 FROM 0 TO 6
    ' The passes hold a margin too, which a sprite with padding glows into.
    FUNCTION margin()
        RETURN PX(radius, radius)
    END FUNCTION
    FUNCTION smear(picture, way)
        stride = PX(way * 2) / (1 + 2 * margin())
        FOR i = -CEIL(radius / 2) TO CEIL(radius / 2)
            weight = EXP(-16 * (i / (radius + 1)) ^ 2)
            sum += SMOOTHTEXTURE(picture, UV + stride * i).rgb * weight
            total += weight
        NEXT
        RETURN sum / total
    END FUNCTION
    WHEN DRAWING bright
        seen = SMOOTHTEXTURE(OWN, UV + (UV * 2 - 1) * margin())
        SET COLOR = seen.rgb * seen.a * SMOOTHSTEP(threshold, 1, TOHSV(seen).z)
    END WHEN
    WHEN DRAWING across !! scale(0.5)
        SET COLOR = smear(bright, (1, 0))
    END WHEN
    WHEN DRAWING halo !! scale(0.5)
        SET COLOR = TANH(smear(across, (0, 1)) * power)
    END WHEN
    WHEN DRAWING
        shine = SMOOTHTEXTURE(halo, (UV + margin()) / (1 + 2 * margin())).rgb
        light = 1 - (1 - IMAGE.rgb * IMAGE.a) * (1 - shine)
        ' Where the picture is clear, the halo brings its own alpha.
        alpha = MAX(IMAGE.a, MAX(light.r, MAX(light.g, light.b)))
        SET COLOR = RGBA(light / alpha, alpha)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor" !! color(#505078)

LAYER 1
RECT (52, 62), (216, 84) !! color(#30E0FF) outline(2)
TEXT (160, 76), "OPEN" !! size(32) align("center") color(#FF50B0)
TEXT (160, 116), "ALL NIGHT" !! size(16) align("center") color(#FFC040)
SET LAYER 1 !! shader("glow")
PAUSE
