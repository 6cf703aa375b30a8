' Pictures, sounds, shaders and the title card.

LOADIMG "space.png", "space"
LOADIMG "queen.png", "queen"
LOADIMG "ship.png", "ship" !! frames((16, 16))
LOADIMG "raiders.png", "raiders" !! frames((16, 16))
LOADIMG "shots.png", "shots" !! frames((8, 8))
MAKESOUND "nova", 400 !! wave("noise") slide(-30) duration(70) decay(1)
MAKESOUND "theme", "A2 A3 E3 A2 G3 A2 E3 C3 F2 F3 C3 F2 E3 F2 C3 A2 D2 D3 A2 D2 C3 D2 A2 F2 E2 E3 B2 E2 G#3 E3 B2 G#2" !! wave("triangle") duration(9)

SHOW SPRITE NEWSPRITE() !! image("space") shader("drift")
heading = NEWSPRITE()
SET SPRITE heading !! position((160, 76)) origin("center") size(32) layer(2) shader("gleam")

SUB show_card(title, message)
    SHOW SPRITE heading !! text(title) behavior("drop in")
    LAYER 2 : CLS
    TEXT (160, 122), message !! align("center")
    TEXT (160, 140), "Best " + STORED("best", 0) !! align("center") color(#FFB63F)
    TEXT (160, 196), "Press any key" !! align("center") color(#8D97B8)
    PAUSE
    HIDE SPRITE heading
END SUB

SUB explode(place, color, count)
    PARTICLES place !! count(count) speed(2) life(36) drag(0.05) size(3) end_size(1) _
        color(#FFFFFF) end_color(color) blend("add") layer(1)
    PLAYSOUND "explosion" !! volume(0.5) pitch(RND(0.8, 1.3)) pan(place.x / 160 - 1)
END SUB

' The nebula rolls by, and nearer stars streak over it.
SHADER "drift"
    USE NUMBER speed DEFAULT 8 FROM 0 TO 60
    USE NUMBER streak DEFAULT 9 FROM 1 TO 60
    WHEN DRAWING
        nebula = OWNTEXTURE(FRACT(UV - PX(0, TIME * speed)))
        pixel = FLOOR(UV * OWN_SIZE)
        near = RND(pixel.x)
        tail = (TIME * speed * (4 + near * 60) + near * 90000 - pixel.y) MOD 700
        star = STEP(near, 0.16) * MAX(1 - tail / streak, 0)
        SET COLOR = RGBA(nebula.rgb + star * (0.5, 0.6, 0.8), 1)
    END WHEN
END SHADER

SHADER "nova"
    USE VECTOR center DEFAULT (160, 160)
    USE NUMBER radius DEFAULT 80 FROM 0 TO 360
    USE NUMBER thickness DEFAULT 18 FROM 2 TO 60
    WHEN DRAWING
        away = UV * SCREEN_SIZE - center
        ring = SMOOTHSTEP(thickness, 0, ABS(LENGTH(away) - radius))
        bent = OWNTEXTURE(UV - NORMALIZE(away) * ring * 10 / SCREEN_SIZE)
        SET COLOR = RGBA(bent.rgb + ring * ring * (0.25, 0.4, 0.6), 1)
    END WHEN
END SHADER

SHADER "gleam"
    USE COLOR top DEFAULT #FFE97A
    USE COLOR bottom DEFAULT #E0407A
    WHEN DRAWING
        sweep = FRACT(TIME / 3) * 3 - 1
        shine = SMOOTHSTEP(0.06, 0, ABS(UV.x + UV.y * 0.1 - sweep))
        SET COLOR = RGBA(MIX(top.rgb, bottom.rgb, UV.y) + shine, IMAGE.a)
    END WHEN
END SHADER

SHADER "bleach"
    USE NUMBER amount DEFAULT 0.5 FROM 0 TO 1
    WHEN DRAWING
        SET COLOR = RGBA(MIX(IMAGE.rgb, (1, 1, 1), amount), IMAGE.a)
    END WHEN
END SHADER

BEHAVIOR "struck"
    USE SHADER "bleach" !! param("amount") start(1) to(0) duration(8)
END BEHAVIOR

BEHAVIOR "shielded"
    USE PROPERTY "alpha" !! start(0.1) to(1) duration(10) repeat(12)
END BEHAVIOR

BEHAVIOR "thrust"
    USE FRAMES [0, 1] !! each(3) repeat(TRUE)
END BEHAVIOR

BEHAVIOR "shoot"
    USE PROPERTY "y" !! by(-240) duration(45) then("disable")
END BEHAVIOR

BEHAVIOR "drop in"
    USE PROPERTY "y" !! start(40) to(76) duration(40) ease("bounce")
END BEHAVIOR
