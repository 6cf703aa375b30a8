' Pictures, sounds, shaders and the title card.

LOADIMG "hall.png", "hall"
LOADIMG "pieces.png", "pieces" !! frames((24, 24))
MAKEIMAGE "beam", ["#"], {"#": #FFFFFF}
MAKESOUND "turn", "G3 C4" !! wave("triangle") duration(3)
MAKESOUND "chime", "E5 B5:4" !! wave("sine") duration(4) decay(1)
MAKESOUND "theme", "C3 G3 E4 G3 A2 E3 C4 E3 F2 C3 A3 C3 G2 D3 B3:2" !! wave("sine") duration(30) decay(1)
PLAYMUSIC "theme" !! volume(0.3)

pointer = NEWSPRITE()
SET SPRITE pointer !! image("pieces") frame(8) origin("center") layer(3) behavior("breathe")
heading = NEWSPRITE()
SET SPRITE heading !! position((160, 72)) origin("center") size(48) layer(3) shader("rainbow")
clear_hall

SUB clear_hall()
    LAYER 3 : CLS
    LAYER 1 : CLS
    LAYER 0 : PUTIMAGE (0, 0), "hall"
END SUB

SUB show_card(title, message)
    SHOW SPRITE heading !! text(title)
    LAYER 1
    PUTIMAGE (0, 132), "beam" !! origin((0, 0.5)) scale((160, 16)) shader("beam")
    FOR i = -1 TO 1
        PUTIMAGE (160, 132), "beam" !! origin((0, 0.5)) scale((170, 16)) angle(i * 7) _
            color(colors[MID("rgb", i + 2, 1)]) shader("beam") blend("add")
    NEXT
    PUTIMAGE (160, 132), "pieces" !! frame(6) origin("center") scale(2)

    LAYER 3
    TEXT (160, 172), message !! align("center")
    IF STORED("best", 0) THEN TEXT (160, 188), "Best: " + STORED("best", 0) + " turns" !! align("center") color(#FFB63F)
    TEXT (160, 214), "Click or press any key" !! align("center") color(#8D97B8)
    PAUSE
    HIDE SPRITE heading
    clear_hall
END SUB

' A white core in a halo that ripples along. The sprite's color tints it.
SHADER "beam"
    USE NUMBER ripple DEFAULT 0.15 FROM 0 TO 1
    WHEN DRAWING
        closeness = 1 - ABS(UV.y * 2 - 1)
        flow = 1 + ripple * SIN(UV.x * 2 * PI - TIME * 9)
        SET COLOR = RGBA(1, 1, 1, closeness ^ 3 * flow * 1.2)
    END WHEN
END SHADER

' A gem is dull until it is lit, and then throws rays.
SHADER "gem"
    USE NUMBER lit DEFAULT 1 FROM 0 TO 1
    USE NUMBER ray_count DEFAULT 6 FROM 2 TO 12 STEP 1
    WHEN DRAWING
        away = UV - 0.5
        rays = 0.7 + 0.3 * SIN(ATAN2(away.y, away.x) * ray_count + TIME * 2)
        halo = lit * rays * SMOOTHSTEP(0.9, 0.1, LENGTH(away))
        stone = RGBA(IMAGE.rgb * MIX(0.6, 1.3, lit), 1)
        SET COLOR = MIX(RGBA(1, 1, 1, halo), stone, IMAGE.a)
    END WHEN
END SHADER

SHADER "rainbow"
    USE NUMBER speed DEFAULT 1.5 FROM 0 TO 10
    WHEN DRAWING
        hue = 0.7 + 0.3 * COS(UV.x * 5 + UV.y - TIME * speed + (0, 2.1, 4.2))
        SET COLOR = RGBA(hue, IMAGE.a)
    END WHEN
END SHADER

BEHAVIOR "turn"
    USE PROPERTY "angle" !! by(90) duration(turn_time) ease("back")
END BEHAVIOR

BEHAVIOR "breathe"
    USE PROPERTY "alpha" !! start(1) to(0.4) duration(30) yoyo(TRUE) repeat(TRUE)
END BEHAVIOR
