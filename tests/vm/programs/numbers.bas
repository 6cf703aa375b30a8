' Operators on variables, so that nothing is worked out before the run.
zero = 0 : one = 1 : two = 2 : seven = 7 : half = 0.5
PRINT seven + two; " "; seven - two; " "; seven * two; " "; seven / two   ' expect: 9 5 14 3.5
PRINT 1 + seven; " "; 1 - seven; " "; 2 * seven; " "; 14 / seven          ' expect: 8 -6 14 2
PRINT seven \ two; " "; -seven \ two; " "; seven \ -2; " "; half \ 0.25   ' expect: 3 -4 -4 2
PRINT seven MOD two; " "; -one MOD 8; " "; seven MOD -two; " "; -half MOD 2 ' expect: 1 7 -1 1.5
PRINT seven MOD half; " "; 1e18 * one MOD 7; " "; 1e300 * one MOD seven   ' expect: 0 1 1
PRINT seven ^ 2; " "; -two ^ 2; " "; two ^ -one; " "; (-two) ^ 3; " "; zero ^ zero ' expect: 49 -4 0.5 -8 1
PRINT two ^ 3 ^ two; " "; 9 ^ half; " "; 8 ^ (one / 3) = 2; " "; 10 ^ (seven * 3) ' expect: 64 3 1 1e+21
PRINT zero * -1; " "; -zero; " "; one / 3; " "; 1e15 * one                ' expect: 0 0 0.333333333333333 1e+15
PRINT one < two; one <= one; one > two; two >= seven; one = one; one <> one ' expect: 110010
PRINT one < 2; one <= 0; one > 0; one >= 2; one = 1; one <> 1             ' expect: 101010
PRINT NOT one < 2; NOT one <= 0; NOT one > 0; NOT one >= 2; NOT one = two ' expect: 01011
PRINT zero AND 1 / zero; seven OR 1 / zero; seven AND two; zero OR zero   ' expect: 0110
PRINT NOT "" ; NOT "a"; NOT NOTHING; NOT []; NOT {}                       ' expect: 10100
PRINT one = "1"; NOTHING = zero; NOTHING = NOTHING; "a" <> one            ' expect: 0011

nan = LOG(-one)
PRINT nan < 1; nan >= 1; NOT nan < one; nan = nan                         ' expect: 0010

x = 10
x += 5 : x -= 3 : x *= 2 : x /= 8
PRINT x                                                                   ' expect: 3
x = two AND x = 3
PRINT x                                                                   ' expect: 1
PRINT two * seven + one; " "; one + two * seven; " "; one - two * seven; " "; one + seven * 3 ' expect: 15 15 -13 22

PRINT ABS(-seven); FLOOR(-half); FLOOR(1e300 * one) > 0; SQRT(-one); MIN(one, two); MAX(one, two) ' expect: 7-11012
PRINT ROUND(-half); CEIL(half); SIGN(zero); FRACT(-half); CLAMP(seven, 0, 5) ' expect: -1100.55
PRINT SMOOTHSTEP(one, 0, 0.25); " "; SMOOTHSTEP(one, one, two)            ' expect: 0.84375 1
PRINT BITAND(-one, &HFF); " "; BITOR(2 ^ 40, one); " "; BITXOR(seven, two) ' expect: 255 1099511627777 5
PRINT SIN(one); " "; EXP(one); " "; ATAN2(zero, -one); " "; ATAN2(zero, zero) ' expect: 0.841470984807897 2.71828182845905 3.14159265358979 0

' These numbers are promised for every platform and release.
RANDOMIZE 0
PRINT RND(); " "; RND(10); " "; RND(-1, 1)   ' expect: 0.883310808213643 4.3152799704851 -0.947132456814805
PRINT 1, 2   ' expect: 1	2
