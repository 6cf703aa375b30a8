' Life
' Conway’s cells are born, live and die. The mouse sows more.

SHADER "life"
    USE NUMBER pace DEFAULT 4 FROM 1 TO 30 STEP 1
    USE NUMBER crowd DEFAULT 0.3 FROM 0 TO 1
    USE NUMBER afterglow DEFAULT 0.96 FROM 0.5 TO 1
    ' A cell holds whether it lives, its warmth and its age. Its last number is 0 only at the start.
    WHEN DRAWING board !! scale(0.25)
        cell = TEXTURE(board, UV)
        alive = cell.x
        IF cell.w = 0 OR (MOUSE.x > 0 AND DISTANCE(SCREEN_UV * SCREEN_SIZE, MOUSE) < 10)
            alive = RND(UV + FRAME) < crowd
        ELSEIF FRAME MOD pace = 0
            FOR y = -1 TO 1
                FOR x = -1 TO 1
                    around += TEXTURE(board, FRACT(UV + (x, y) / TEXTURESIZE(board))).x
                NEXT
            NEXT
            alive = around = 3 OR (around = 4 AND cell.x)
        END IF
        SET COLOR = (alive, MAX(alive, cell.y * afterglow), (cell.z + 1) * alive, 1)
    END WHEN
    WHEN DRAWING
        cell = TEXTURE(board, UV)
        edge = LENGTH(FRACT(UV * TEXTURESIZE(board)) - 0.5)
        bead = SMOOTHSTEP(0.5, 0.5 - FWIDTH(edge), edge) * cell.x
        warmth = RAMP(SMOOTHTEXTURE(board, UV).y, [#000000, #201058, #7020A0, #E04880])
        body = RAMP(cell.z / 60, [#FFFFFF, #FFD860, #50F0D0], [0, 0.2, 1])
        SET COLOR = MIX(IMAGE.rgb * 0.15 + warmth.rgb, body.rgb, bead)
    END WHEN
END SHADER

CLS #203080
SET LAYER 0 !! shader("life")
PAUSE
