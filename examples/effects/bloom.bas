' Bloom
' Light spills far from what is brightest, at the same cost for any radius.

SHADER "bloom"
    USE NUMBER radius DEFAULT 48 FROM 0 TO 128
    USE NUMBER threshold DEFAULT 0.55 FROM 0 TO 1
    USE NUMBER power DEFAULT 2.4 FROM 0 TO 8
    FUNCTION light_at(place)
        seen = TEXTURE(OWN, place)
        RETURN seen.rgb * seen.a * SMOOTHSTEP(threshold, 1, DOT(seen.rgb, (0.4, 0.45, 0.15)))
    END FUNCTION
    FUNCTION soften(picture)
        near = 0.8 / TEXTURESIZE(picture)
        FOR EACH corner IN [(-1, -1), (1, -1), (-1, 1), (1, 1)]
            sum += SMOOTHTEXTURE(picture, UV + corner * near).rgb / 4
        NEXT
        RETURN sum
    END FUNCTION
    ' Mixes in the light that has spread about that many pixels, if the radius reaches so far.
    FUNCTION widen(fine, coarse, spread)
        RETURN MIX(TEXTURE(fine, UV).rgb, soften(coarse), 0.72 * MIN(radius / spread, 1))
    END FUNCTION

    ' The bright parts are halved again and again, which spreads them for next to nothing…
    WHEN DRAWING half !! scale(1 / 2)
        FOR EACH corner IN [(-1, -1), (1, -1), (-1, 1), (1, 1)]
            sum += light_at(UV + PX(corner / 2)) / 4
        NEXT
        SET COLOR = sum
    END WHEN
    WHEN DRAWING quarter !! scale(1 / 4)
        SET COLOR = soften(half)
    END WHEN
    WHEN DRAWING eighth !! scale(1 / 8)
        SET COLOR = soften(quarter)
    END WHEN
    WHEN DRAWING sixteenth !! scale(1 / 16)
        SET COLOR = soften(eighth)
    END WHEN
    WHEN DRAWING widest !! scale(1 / 32)
        SET COLOR = soften(sixteenth)
    END WHEN

    ' …and gathered on the way back up.
    WHEN DRAWING far !! scale(1 / 16)
        SET COLOR = widen(sixteenth, widest, 128)
    END WHEN
    WHEN DRAWING middle !! scale(1 / 8)
        SET COLOR = widen(eighth, far, 48)
    END WHEN
    WHEN DRAWING close !! scale(1 / 4)
        SET COLOR = widen(quarter, middle, 20)
    END WHEN
    WHEN DRAWING halo !! scale(1 / 2)
        SET COLOR = TANH(widen(half, close, 8) * power)
    END WHEN
    WHEN DRAWING
        light = 1 - (1 - IMAGE.rgb * IMAGE.a) * (1 - SMOOTHTEXTURE(halo, UV).rgb)
        alpha = MAX(IMAGE.a, MAX(light.r, MAX(light.g, light.b)))
        SET COLOR = RGBA(light / alpha, alpha)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET SCREEN !! shader("bloom")
DO
    IF COOLDOWN(45) THEN PARTICLES (RND(40, 230), RND(30, 70)) !! count(90) speed((0.3, 1.5)) _
        gravity(0.015) life(60) size(2) color(HSV(RND(), 0.3, 1)) end_color(#FFE0A080)
LOOP
