' Sines, roots and powers.
FOR i = 1 TO 1500000
    angle = i * 0.001
    x = COS(angle) * 80 : y = SIN(angle * 3) * 60
    total += SQRT(x ^ 2 + y ^ 2) + ABS(x) ^ 3 / 1e6
    IF i MOD 8 = 0 THEN total += ATAN2(y, x) + (i / 1e6) ^ 1.5
NEXT
PRINT FLOOR(total / 100)
