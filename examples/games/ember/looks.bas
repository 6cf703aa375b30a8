' Pictures, shaders and behaviors.

LOADIMG "people.png", "people" !! frames((16, 16))
LOADIMG "things.png", "things" !! frames((16, 16))
LOADIMG "meadow.png", "meadow" !! frames((16, 16))
LOADIMG "stone.png", "stone" !! frames((16, 16))
LOADIMG "trees.png", "trees" !! frames((32, 40))
LOADIMG "buildings.png", "buildings" !! frames((64, 64))
LOADIMG "gloam.png", "gloam" !! frames((48, 48))

' The cells of things.png.
look = {
    brazier: 0, blue_brazier: 1, bramble: 2, gate: 3, pot: 4, chest: 5, open_chest: 6, great_heart: 7,
    flame: 8, shade: 16, moth: 18, toadstool: 20, eyes: 22, spore: 23,
    heart: 24, lost_heart: 25, cinder: 26, charm: 27, spikes: 28, spark: 31
}

CONST ink = #140F24
CONST gold = #FFD070
CONST pale = #C9C6D6
CONST most_lights = 10

' Gives the shader the lights that reach furthest into the picture.
SUB shine_lights()
    lights = []
    FOR EACH sprite IN lamps
        lamp = lamps[sprite]
        flicker = 0.94 + NOISE(TIME * 6 + sprite MOD 50) * 0.12
        light = (SPRITE(sprite).position, lamp.reach * flicker, lamp.chill)
        IF remoteness(light) < 200 THEN PUSH lights, light
    NEXT
    SORT lights, @remoteness
    SET LAYER world_layer !! shader_params({lights: SLICE(lights, 0, most_lights)})
END SUB

FUNCTION remoteness(light)
    RETURN DISTANCE(light.xy, TOWORLD(SCREEN_SIZE / 2, world_layer)) - light.z
END FUNCTION

SUB embers(place, count = 10)
    PARTICLES place !! count(count) speed((0.3, 1.4)) life((14, 34)) gravity(-0.03) drag(0.04) radius(4) _
        color(#FFF0A0) end_color(#E0301000) blend("add") layer(glow_layer)
END SUB

SUB dust(place, color, count = 14)
    PARTICLES place !! count(count) speed((0.4, 1.8)) life((12, 28)) drag(0.06) size(3) end_size(1) _
        color(color) layer(glow_layer)
END SUB

SUB jolt(strength)
    IF options.shake THEN SHAKE strength
END SUB

SHADER "night"
    ' A light is its place in the world, its reach, and how blue it is.
    USE LIST lights DEFAULT [(160, 120, 100, 0)]
    USE COLOR dark DEFAULT #404878
    USE COLOR warm DEFAULT #FFCC84
    USE COLOR cold DEFAULT #70B0FF
    USE NUMBER bands DEFAULT 7 FROM 2 TO 30
    ' One pixel for each cell of the map, as opaque as that cell is.
    USE IMAGE walls

    ' Soft shadows need few pixels. Each looks at six places on its way to each light.
    WHEN DRAWING lit !! scale(0.25)
        place = UV * SCREEN_SIZE + CAMERA
        sum = (0, 0, 0)
        FOR EACH light IN lights
            away = DISTANCE(place, light.xy)
            IF away > light.z THEN CONTINUE
            blocked = 0
            FOR i = 1 TO 6
                blocked += SMOOTHTEXTURE(walls, MIX(place, light.xy, i / 7) / 16 / TEXTURESIZE(walls)).a
            NEXT
            shine = SMOOTHSTEP(light.z, 0, away) * EXP(-blocked * away / 110)
            sum += MIX(warm.rgb, cold.rgb, light.w) * shine * 1.5
        NEXT
        SET COLOR = sum * TANH(MAX(sum.r, sum.b)) / MAX(sum.r, sum.b)
    END WHEN

    ' The light falls in bands, which are woven together where they meet.
    WHEN DRAWING banded
        light = SMOOTHTEXTURE(lit, UV).rgb
        pixel = FLOOR(UV * SCREEN_SIZE) + CAMERA
        level = MAX(light.r, light.b)
        light *= FLOOR(level * bands + (pixel.x + pixel.y) MOD 2 * 0.25 + 0.4) / bands / level
        SET COLOR = IMAGE.rgb * (dark.rgb + light * (1.5 - dark.rgb))
    END WHEN

    WHEN DRAWING
        SET COLOR = TEXTURE(banded, UV).rgb
    END WHEN
END SHADER

' Whatever is deep blue in the ground's picture glitters.
SHADER "ripples"
    WHEN DRAWING
        IF IMAGE.b - IMAGE.r > 0.4 THEN
            place = UV * OWN_SIZE
            wave = NOISE((place.x / 7 + TIME * 0.5, place.y / 1.5, TIME * 0.6))
            SET COLOR = IMAGE + STEP(0.8, wave) * (0.25, 0.3, 0.2, 0)
        END IF
    END WHEN
END SHADER

BEHAVIOR "burn"
    USE FRAMES [8, 9, 10, 11] !! each(6) repeat(TRUE)
END BEHAVIOR

BEHAVIOR "burn blue"
    USE FRAMES [12, 13, 14, 15] !! each(6) repeat(TRUE)
END BEHAVIOR

BEHAVIOR "purr"
    USE FRAMES [12, 13] !! each(40) repeat(TRUE)
END BEHAVIOR

BEHAVIOR "float"
    USE PROPERTY "y" !! by(-3) duration(40) ease("inout") yoyo(TRUE) repeat(TRUE)
END BEHAVIOR

BEHAVIOR "flash"
    USE PROPERTY "overlay" !! start(#FFFFFFFF) to(#FFFFFF00) duration(14)
END BEHAVIOR

BEHAVIOR "wind up"
    USE PROPERTY "overlay" !! start(#FF4070C0) to(#FF407000) duration(34) ease("in")
    USE PROPERTY "scale" !! start((1.35, 0.7)) to((1, 1)) duration(34) ease("in")
END BEHAVIOR

BEHAVIOR "sink"
    USE PROPERTY "y" !! by(8) duration(30) ease("in")
    USE PROPERTY "scale" !! start((1, 1)) to((1, 0)) duration(30) ease("in") then("disable")
END BEHAVIOR
