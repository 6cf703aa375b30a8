' Pictures, sounds, shaders and the title card.

LOADIMG "sky.png", "sky"
LOADIMG "pines.png", "pines"
LOADIMG "hero.png", "hero" !! frames((16, 16))
LOADIMG "beetle.png", "beetle" !! frames((16, 16))
LOADIMG "firefly.png", "firefly" !! frames((8, 8))
LOADIMG "lamp.png", "lamp" !! frames((16, 32))
MAKESOUND "theme", "E4 G4 B4:2 A4 G4 E4:2 D4 F#4 A4:2 G4 F#4 D4:2 C4 E4 G4:2 F#4 E4 C4:2 B3 D#4 F#4:2 B4:3 R" !! wave("triangle") duration(18) decay(0.9)
PLAYMUSIC "theme" !! volume(0.3)

PUTIMAGE (0, 0), "sky"
pines = NEWSPRITE()
SHOW SPRITE pines !! image("pines") shader("scroll")
heading = NEWSPRITE()
SET SPRITE heading !! position((160, 56)) origin("center") size(32) color(#FFE97A) layer(3)

SUB show_card(title, message)
    SHOW SPRITE heading !! text(title)
    LAYER 3 : CLS
    TEXT (160, 84), message !! align("center")
    TEXT (160, 100), "Best " + STORED("best", 0) !! align("center") color(#FFB63F)
    TEXT (160, 216), "Press any key" !! align("center") color(#C5CEE0)
    PAUSE
    HIDE SPRITE heading
END SUB

SUB sparkle(place, color)
    PARTICLES place !! count(18) speed(1.2) life(30) gravity(0.03) color(color) layer(2)
END SUB

' Night everywhere but round the lantern. The moonbeam bridges are see-through in the map,
' and what is see-through cannot be seen at all in the dark.
SHADER "lantern"
    USE VECTOR lantern DEFAULT (160, 120)
    USE NUMBER reach DEFAULT 80 FROM 0 TO 400
    USE COLOR night DEFAULT #5860A0
    USE COLOR flame DEFAULT #FFF0CC
    WHEN DRAWING
        place = FLOOR(UV * SCREEN_SIZE) + CAMERA
        flicker = 1 + SIN(TIME * 7) * 0.03
        light = CEIL(SMOOTHSTEP(ROUND(reach * flicker), reach * 0.4, DISTANCE(place, lantern)) * 4) / 4
        lit = RGBA(IMAGE.rgb * MIX(night.rgb, flame.rgb * 1.15, light), 1)
        haze = RGBA(1, 0.7, 0.35, light * 0.1)
        SET COLOR = MIX(haze, lit, MAX(light * IMAGE.a, STEP(1, IMAGE.a)))
    END WHEN
END SHADER

SHADER "glow"
    USE VECTOR center DEFAULT (0.5, 0.5)
    USE NUMBER reach DEFAULT 13 FROM 0 TO 40
    WHEN DRAWING
        halo = SMOOTHSTEP(reach, 0, LENGTH((UV - center) * OWN_SIZE)) * (0.45 + SIN(TIME * 4) * 0.1)
        SET COLOR = MIX(RGBA(1, 0.9, 0.4, halo), IMAGE, IMAGE.a)
    END WHEN
END SHADER

SHADER "scroll"
    USE NUMBER distance DEFAULT 0 FROM 0 TO 320
    WHEN DRAWING
        SET COLOR = OWNTEXTURE(FRACT(UV + PX(FLOOR(distance), 0)))
    END WHEN
END SHADER

BEHAVIOR "run"
    USE FRAMES [1, 2, 3, 4] !! each(6) repeat(TRUE)
END BEHAVIOR

BEHAVIOR "crawl"
    USE FRAMES [0, 1] !! each(10) repeat(TRUE)
END BEHAVIOR

BEHAVIOR "hover"
    USE FRAMES [0, 1] !! each(4) repeat(TRUE)
    USE PROPERTY "y" !! by(4) duration(40) ease("inout") yoyo(TRUE) repeat(TRUE)
END BEHAVIOR
