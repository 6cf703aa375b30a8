' Glow
' Bright things shine onto what is near them.

SHADER "glow"
    USE NUMBER radius DEFAULT 4 FROM 0 TO 12
    USE NUMBER threshold DEFAULT 0.4 FROM 0 TO 1
    USE NUMBER power DEFAULT 1.4 FROM 0 TO 4
    FUNCTION light_at(place)
        RETURN MAX(OWNTEXTURE(place).rgb - threshold, 0)
    END FUNCTION
    FUNCTION both_ways(x, y)
        away = PX(x, y) * radius
        RETURN light_at(UV + away) + light_at(UV - away)
    END FUNCTION
    WHEN DRAWING
        halo = both_ways(1, 0.4) + both_ways(-0.4, 1) + both_ways(0.2, 0.5) + both_ways(0.5, -0.2)
        pulse = 1 + 0.2 * SIN(TIME * 2)
        SET COLOR = IMAGE + (halo / 8 * power * pulse, 0)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("glow")
PAUSE
