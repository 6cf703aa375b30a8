' Hologram
' A sprite made of flickering light.

SHADER "hologram"
    USE COLOR beam DEFAULT #58F0FF
    USE NUMBER jitter DEFAULT 0.6 FROM 0 TO 3
    WHEN DRAWING
        slip = SMOOTHSTEP(0.9, 1, SIN(UV.y * 5 + TIME * 3))
        seen = OWNTEXTURE(UV + PX(slip * jitter, 0))
        stripes = 0.75 + 0.25 * SIN(UV.y * 150 - TIME * 8)
        brightness = 0.35 + DOT(seen.rgb, (0.3, 0.5, 0.1))
        SET COLOR = RGBA(beam.rgb * brightness, seen.a * stripes * 0.85)
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
LOADIMG "owl.png", "owl"
PUTIMAGE (0, 0), "harbor"

owl = NEWSPRITE()
SET SPRITE owl !! image("owl") position((100, 60)) scale(5) shader("hologram") padding(3)
SHOW SPRITE owl
PAUSE
