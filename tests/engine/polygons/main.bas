' 1,000 turning polygons: hexagons, or with --set concave=1 five-pointed stars.
USE NUMBER concave DEFAULT 0

SCREEN 640, 360
count = 6 + concave * 4
points = []
FOR i = 0 TO count - 1
    PUSH points, (COS(i * 2 * PI / count), SIN(i * 2 * PI / count)) * (16 - concave * 9 * (i MOD 2))
NEXT
DO
    CLS #000000
    FOR n = 0 TO 999
        POLYGON points !! position(((n * 37 + FRAME) MOD 640, n * 91 MOD 360)) angle(n + FRAME) _
            color(RGBA(n MOD 7 / 6, n MOD 5 / 4, 1, 0.8))
    NEXT
LOOP
