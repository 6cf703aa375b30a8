' Page turn
' A change of scene: the old one curls away from its corner.

SHADER "page turn"
    USE IMAGE before
    USE NUMBER progress DEFAULT 0.45 FROM 0 TO 1
    USE NUMBER roll DEFAULT 30 FROM 8 TO 80
    USE NUMBER slant DEFAULT 0.4 FROM 0 TO 1.5
    USE COLOR paper DEFAULT #FFF4E0
    FUNCTION is_on_page(place)
        RETURN place = CLAMP(place, 0, 1)
    END FUNCTION
    WHEN DRAWING
        ' The page winds round a roller. `past` is how far this pixel lies beyond the roller’s axis.
        way = ROTATE((1, 0), slant)
        past = DOT(UV * SCREEN_SIZE, way) - MIX(DOT(SCREEN_SIZE, way), -roll * 2, progress)
        turn = ASIN(CLAMP(past / roll, 0, 1))
        front = UV + PX(way * (turn * roll - MAX(past, 0)))
        back = UV + PX(way * ((PI - turn) * roll - past - MIN(past, 0)))

        IF past < roll AND is_on_page(back)
            SET COLOR = MIX(paper, TEXTURE(before, back), 0.2).rgb * (0.55 + 0.45 * COS(turn))
        ELSEIF past < roll AND is_on_page(front)
            flap = LENGTH((back - CLAMP(back, 0, 1)) * SCREEN_SIZE)
            SET COLOR = TEXTURE(before, front).rgb * MIX(0.5, 1, SMOOTHSTEP(0, roll * 0.7, flap))
        ELSE
            lifted = SMOOTHSTEP(0, 0.15, progress)
            SET COLOR = IMAGE.rgb * (1 - 0.6 * lifted * SMOOTHSTEP(roll * 2, roll * 0.6, past))
        END IF
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
LOADIMG "reef.png", "reef"
DO
    FOR EACH scene IN ["desert", "reef"]
        TRANSITION "page turn", 70
        PUTIMAGE (0, 0), scene
        WAIT 110
    NEXT
LOOP
