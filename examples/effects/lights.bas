' Lights
' Colored lamps pick out a normal map’s bumps, and walls cast shadows.

SHADER "lights"
    ' Each light is its place on the screen and its reach, in pixels.
    USE LIST lights DEFAULT [(90, 90, 170), (240, 160, 150)]
    USE LIST colors DEFAULT [#FFB060, #60A0FF]
    USE COLOR dark DEFAULT #18183C
    USE NUMBER height DEFAULT 34 FROM 2 TO 100
    ' Without normals, the picture’s bright parts stand out. Walls are where that image is opaque.
    USE IMAGE normals
    USE IMAGE walls
    FUNCTION level(step)
        RETURN DOT(OWNTEXTURE(UV + PX(step)).rgb, 1)
    END FUNCTION
    FUNCTION facing()
        IF TEXTURESIZE(normals).x > 0 THEN RETURN (TEXTURE(normals, SHEET_UV).rgb * 2 - 1) * (1, -1, 1)
        RETURN NORMALIZE((level((-1, 0)) - level((1, 0)), level((0, -1)) - level((0, 1)), 1))
    END FUNCTION

    ' One row for each light, and one column for each direction: how far its ray gets.
    WHEN DRAWING rays
        light = lights[UV.y * TEXTURESIZE(rays).y]
        heading = ROTATE((1, 0), UV.x * 2 * PI)
        free = 0
        WHILE free < light.z AND TEXTURE(walls, (light.xy + heading * free) / SCREEN_SIZE).a < 0.5
            free += 1
        WEND
        SET COLOR = free
    END WHEN
    WHEN DRAWING lit
        normal = facing()
        is_wall = TEXTURE(walls, SCREEN_UV).a
        sum = dark.rgb
        FOR i = 0 TO LEN(lights) - 1
            way = SCREEN_UV * SCREEN_SIZE - lights[i].xy
            away = LENGTH(way)
            IF away > lights[i].z THEN CONTINUE
            ray = (ATAN2(way.y, way.x) / 2 / PI, (i + 0.5) / TEXTURESIZE(rays).y)
            seen = 0
            FOR beside = -2 TO 2
                depth = away - TEXTURE(rays, FRACT(ray + (beside / TEXTURESIZE(rays).x, 0))).x
                seen += SMOOTHSTEP(2 + is_wall * 22, 0, depth) / 5
            NEXT
            toward = NORMALIZE((-way, height))
            gloss = MAX(DOT(normal, NORMALIZE(toward + (0, 0, 1))), 0) ^ 40
            shine = MAX(DOT(normal, toward), 0) * 4 + gloss
            sum += colors[i MOD LEN(colors)].rgb * shine * seen * (1 - away / lights[i].z)
        NEXT
        SET COLOR = TANH(IMAGE.rgb * sum)
    END WHEN
    WHEN DRAWING
        SET COLOR = RGBA(TEXTURE(lit, UV).rgb, IMAGE.a)
    END WHEN
END SHADER

LOADIMG "crypt.png", "crypt"
LOADIMG "crypt-normals.png", "normals"
LOADIMG "crypt-walls.png", "walls"
PUTIMAGE (0, 0), "crypt"
SET LAYER 0 !! shader("lights") _
    shader_params({normals: "normals", walls: "walls", colors: [#FFA850, #4890FF, #FF4890]})
DO
    torch = (160, 120) + (SIN(TIME * 0.7) * 30, COS(TIME * 0.9) * 24)
    wisp = (160, 120) + ROTATE((1, 0), TIME * 0.4) * (135, 100)
    SET LAYER 0 !! shader_params({lights: [(torch, 270 + NOISE(TIME * 8) * 30), (wisp, 120), _
        ((320, 240) - wisp, 110)]})
LOOP
