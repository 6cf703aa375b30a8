' Raymarcher
' Drops of liquid metal in three dimensions, which mirror the picture.

SHADER "raymarcher"
    USE NUMBER goo DEFAULT 0.5 FROM 0.01 TO 1
    USE NUMBER speed DEFAULT 0.6 FROM 0 TO 3
    USE COLOR metal DEFAULT #FFE0C0
    ' The minimum of two distances, with the corner rounded off.
    FUNCTION melt(a, b)
        RETURN MIN(a, b) - MAX(goo - ABS(a - b), 0) ^ 2 / goo / 4
    END FUNCTION
    ' How far a point is from the nearest surface.
    FUNCTION shape(p)
        t = TIME * speed + 3.6
        q = (ROTATE(p.yz, t + 0.4), p.x)
        q.yz = ROTATE(q.yz, t * 0.7)
        ring = LENGTH((LENGTH(q.xz) - 1.05, q.y)) - 0.2
        drop = DISTANCE(p, SIN(t * (1.3, 0.9, 1.7)) * 0.3) - 0.5
        moon = DISTANCE(p, SIN(t * (1, 1.4, 0.8) + (1, 3, 2)) * (1.3, 1, 1)) - 0.3
        RETURN melt(melt(ring, drop), moon)
    END FUNCTION
    FUNCTION sky(ray)
        RETURN SMOOTHTEXTURE(OWN, 0.5 + ray.xy * 0.5).rgb
    END FUNCTION
    ' A ray goes as far as is surely empty, again and again, until it touches something.
    WHEN DRAWING scene
        ray = NORMALIZE(((UV - 0.5) * OWN_SIZE / OWN_SIZE.y, 1.3))
        p = (0, 0, -4.4) + ray * 2.4
        closest = 9
        FOR n = 1 TO 40
            gap = shape(p)
            IF gap < closest THEN closest = gap : nearest = p
            IF gap < 0.002 OR p.z > 1.6 THEN EXIT FOR
            p += ray * gap
        NEXT
        cover = SMOOTHSTEP(0.02, 0.004, closest)
        shine = (0, 0, 0)
        IF cover > 0
            FOR EACH corner IN [(1, -1, -1), (-1, -1, 1), (-1, 1, -1), (1, 1, 1)]
                normal += corner * shape(nearest + corner * 0.01)
            NEXT
            normal = NORMALIZE(normal)
            bounce = REFLECT(ray, normal)
            rim = (1 + DOT(ray, normal)) ^ 3
            sun = MAX(DOT(bounce, NORMALIZE((-0.5, -0.7, -0.5))), 0)
            shine = sky(bounce) * metal.rgb * 1.3 + rim * (0.9, 0.5, 0.6) + sun ^ 60 + sun ^ 4 * 0.2
        END IF
        SET COLOR = (shine * cover, cover)
    END WHEN
    WHEN DRAWING
        drops = SMOOTHTEXTURE(scene, UV)
        SET COLOR = IMAGE.rgb * 0.6 * (1 - drops.a) + drops.rgb
    END WHEN
END SHADER

LOADIMG "harbor.png", "harbor"
PUTIMAGE (0, 0), "harbor"
SET LAYER 0 !! shader("raymarcher")
PAUSE
