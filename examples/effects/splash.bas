' Splash
' A change of scene: rings spread as on a pond, with the new one inside.

SHADER "splash"
    USE IMAGE before
    USE NUMBER progress DEFAULT 0.45 FROM 0 TO 1
    USE VECTOR center DEFAULT (0.5, 0.5) FROM 0 TO 1
    USE NUMBER height DEFAULT 9 FROM 0 TO 30
    USE NUMBER wavelength DEFAULT 26 FROM 8 TO 80
    WHEN DRAWING
        out = (UV - center) * SCREEN_SIZE
        farthest = LENGTH(MAX(center, 1 - center) * SCREEN_SIZE)
        ' How many waves have gone by here.
        gone = (progress * (farthest + wavelength * 4) - LENGTH(out)) / wavelength
        swell = SMOOTHSTEP(0, 0.7, gone) * SMOOTHSTEP(4, 0.7, gone)
        place = UV + PX(NORMALIZE(out) * SIN(gone * 2 * PI) * swell * height / 2)
        scene = MIX(TEXTURE(before, place), OWNTEXTURE(place), SMOOTHSTEP(0.3, 2.2, gone))
        slope = COS(gone * 2 * PI) * swell * DOT(NORMALIZE(out), (0.6, 0.8))
        SET COLOR = scene.rgb * (1 + slope * 0.3) + MAX(slope, 0) ^ 8 * 0.5
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
LOADIMG "reef.png", "reef"
DO
    FOR EACH scene IN ["harbor", "reef"]
        TRANSITION "splash", 70
        PUTIMAGE (0, 0), scene
        WAIT 110
    NEXT
LOOP
