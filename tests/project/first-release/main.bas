SHADER "fx"
    WHEN DRAWING
        SET COLOR = #FF0000
    END WHEN
END SHADER
runs = STORED("runs", 0) + 1
STORE "runs", runs
PRINT runs
CLS #0000FF
SET LAYER 0 !! shader("fx")
