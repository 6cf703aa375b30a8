' Underwater
' The picture sways, and light plays over it.

SHADER "underwater"
    USE NUMBER sway DEFAULT 2 FROM 0 TO 10
    USE NUMBER sparkle DEFAULT 0.2 FROM 0 TO 1
    USE COLOR sea DEFAULT #0870A8
    WHEN DRAWING
        wave = SIN(UV.yx * (18, 11) + TIME * (2.2, 1.4))
        seen = OWNTEXTURE(UV + PX(wave * sway))
        ' Light gathers in thin lines where two waves cancel out.
        ripples = SIN(UV * (34, 44) + wave * 2 + TIME)
        light = SMOOTHSTEP(0.4, 0, ABS(ripples.x + ripples.y)) * (1 - UV.y)
        SET COLOR = RGBA(MIX(seen.rgb, sea.rgb, 0.2) + light * sparkle, seen.a)
    END WHEN
END SHADER

LOADIMG "reef.png", "reef"
PUTIMAGE (0, 0), "reef"
SET LAYER 0 !! shader("underwater")
PAUSE
