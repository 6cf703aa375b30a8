' Lamplight
' Darkness, and one flickering pool of light.

SHADER "lamplight"
    USE VECTOR lamp DEFAULT (0.42, 0.52) FROM 0 TO 1
    USE NUMBER radius DEFAULT 110 FROM 10 TO 300
    USE COLOR flame DEFAULT #FFE8C0
    USE COLOR night DEFAULT #1C2448
    WHEN DRAWING
        flicker = 0.94 + 0.12 * NOISE(TIME * 6)
        away = LENGTH((UV - lamp) * OWN_SIZE)
        lit = SMOOTHSTEP(radius * flicker, radius * 0.2, away)
        SET COLOR = RGBA(IMAGE.rgb * MIX(night.rgb, flame.rgb * 1.3, lit), IMAGE.a)
    END WHEN
END SHADER

LOADIMG "reef.png", "reef"
PUTIMAGE (0, 0), "reef"
SET LAYER 0 !! shader("lamplight")
PAUSE
