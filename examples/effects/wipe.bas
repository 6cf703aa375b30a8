' Wipe
' Growing diamonds sweep one scene away for the next.

SHADER "wipe"
    USE NUMBER progress DEFAULT 0.4 FROM 0 TO 1
    USE NUMBER size DEFAULT 20 FROM 4 TO 64
    USE COLOR curtain DEFAULT #14123A
    WHEN DRAWING
        cell = ABS(FRACT(UV * OWN_SIZE / size) - 0.5)
        IF cell.x + cell.y + UV.x * 2 < progress * 3 THEN SET COLOR = curtain
    END WHEN
END SHADER

LOADIMG "desert.png", "desert"
PUTIMAGE (0, 0), "desert"
SET SCREEN !! shader("wipe")
DO
    SET SCREEN !! shader_params({progress: 0.45 + 0.6 * SIN(TIME * 1.5)})
LOOP
