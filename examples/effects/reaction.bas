' Reaction-diffusion
' Two chemicals grow into coral. The mouse wipes it away.

SHADER "reaction"
    USE NUMBER feed DEFAULT 0.05 FROM 0.02 TO 0.07
    USE NUMBER kill DEFAULT 0.0627 FROM 0.055 TO 0.068
    USE LIST palette DEFAULT [#0A1038, #105C80, #F06070, #FFD8A0]
    ' One step of the Gray-Scott model. x is how much food has been eaten, and y the coral.
    FUNCTION react(dish)
        near = 1 / TEXTURESIZE(dish)
        here = TEXTURE(dish, UV).xy
        FOR EACH way IN [(1, 0), (0, 1), (-1, 0), (0, -1)]
            flow += TEXTURE(dish, UV + way * near).xy - here
        NEXT
        growth = (1 - here.x) * here.y * here.y
        change = flow * (0.18, 0.09) + growth - here * (feed, feed + kill + (UV.y - 0.5) * 0.002)
        RETURN (here + change, 0, 1)
    END FUNCTION
    ' Each pass takes a step from the one before, and the first from the last frame’s last.
    WHEN DRAWING a !! scale(0.5)
        SET COLOR = react(coral)
        IF TEXTURE(coral, UV).w = 0 THEN SET COLOR = (0.5, 0.3, 0, 1) * (CELLS(UV * (8, 6)) < 0.17)
        IF MOUSE.x > 0 AND DISTANCE(SCREEN_UV * SCREEN_SIZE, MOUSE) < 14 THEN SET COLOR = 0
    END WHEN
    WHEN DRAWING b !! scale(0.5)
        SET COLOR = react(a)
    END WHEN
    WHEN DRAWING c !! scale(0.5)
        SET COLOR = react(b)
    END WHEN
    WHEN DRAWING d !! scale(0.5)
        SET COLOR = react(c)
    END WHEN
    WHEN DRAWING e !! scale(0.5)
        SET COLOR = react(d)
    END WHEN
    WHEN DRAWING f !! scale(0.5)
        SET COLOR = react(e)
    END WHEN
    WHEN DRAWING g !! scale(0.5)
        SET COLOR = react(f)
    END WHEN
    WHEN DRAWING coral !! scale(0.5)
        SET COLOR = react(g)
    END WHEN
    WHEN DRAWING painted
        high = SMOOTHTEXTURE(coral, UV).y
        slope = (SMOOTHTEXTURE(coral, UV + PX(1.5, 1.5)).y - SMOOTHTEXTURE(coral, UV - PX(1.5, 1.5)).y)
        SET COLOR = RAMP(high * 2.6, palette).rgb * (1 + slope * 3) + MAX(slope * 5, 0) ^ 4 * 0.3
    END WHEN
    WHEN DRAWING
        SET COLOR = SMOOTHTEXTURE(painted, UV)
    END WHEN
END SHADER

SET LAYER 0 !! shader("reaction")
PAUSE
