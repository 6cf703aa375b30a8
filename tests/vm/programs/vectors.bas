a = (1, 2) : b = (10, 20) : n = 2
PRINT a + b; a - b; a * b; b / a               ' expect: (11, 22)(-9, -18)(10, 40)(10, 10)
PRINT a + n; n - a; a * n; n / a; -a           ' expect: (3, 4)(1, 0)(2, 4)(2, 1)(-1, -2)
PRINT a + 1; 1 - a; a - 1; 3 * a; a / 2        ' expect: (2, 3)(0, -1)(0, 1)(3, 6)(0.5, 1)
PRINT b \ 3; b MOD 3; b ^ 2; 2 ^ a; b + a * 2  ' expect: (3, 6)(1, 2)(100, 400)(2, 4)(12, 24)
PRINT a = (1, 2); a = b; a <> (1, 2, 0)        ' expect: 101

c = #FF800080
PRINT c; c.bgr; c.a > 0.5; c.xy                ' expect: (1, 0.5019608, 0, 0.5019608)(0, 0.5019608, 1)1(1, 0.501960813999176)
PRINT (a, n); (a, b); (n, a, n); a.yyx         ' expect: (1, 2, 2)(1, 2, 10, 20)(2, 1, 2, 2)(2, 2, 1)
PRINT (n, n, n) / 3; (n, n) / 3                ' expect: (0.6666667, 0.6666667, 0.6666667)(0.666666666666667, 0.666666666666667)
PRINT RGB(a, 0); RGBA(c.bbb, n)                ' expect: (1, 2, 0, 1)(0, 0, 0, 2)
c.rb = (0, 1) : c.ga = 0.25
PRINT c; c = (0, 0.25, 1, 0.25); c.rgb = c.bgr ' expect: (0, 0.25, 1, 0.25)10
PRINT FLOOR(b / 3); MIN(b, 15); CLAMP(b, a, 12); ABS(-a) ' expect: (3, 6)(10, 15)(10, 12)(1, 2)
PRINT LENGTH(-n); DOT(a, b); NORMALIZE(a * 0); DISTANCE(a, a) ' expect: 250(0, 0)0

c = (3, 0, 4)
PRINT LENGTH(c); DOT(c, c); NORMALIZE(c); DISTANCE(c, 0); -c; n * a; b / n ' expect: 525(0.6, 0, 0.8)5(-3, 0, -4)(2, 4)(5, 10)
PRINT LENGTH(c.xz); NORMALIZE(c.zx); DISTANCE(b, (7, 16)) ' expect: 5(0.8, 0.6)5

' A vector is copied, and a part that is set goes back to where the vector is kept.
copy = a
copy.x = 9
a = (a.y, a.x)
PRINT a; copy                                  ' expect: (2, 1)(9, 2)
ships = [{at: (0, 0), x: 5}]
ships[0].at.y += 3
ships[0].x += 1
trail = [[(1, 1)]]
trail[0, 0].x = 4
trail[0][0].yx.x = 6
PRINT ships; trail                             ' expect: [{at: (0, 3), x: 6}][[(4, 6)]]

SUB nudge(own)
    a.x += 10
    own.x = 0
END SUB
nudge(copy)
PRINT a; copy                                  ' expect: (12, 1)(9, 2)
