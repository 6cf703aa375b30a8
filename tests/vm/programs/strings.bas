s = "naïve" : n = 7
PRINT s + n; n + s; 1 + s; s + 1; s + (1, 2); s + [s]  ' expect: naïve77naïve1naïvenaïve1naïve(1, 2)naïve["naïve"]
PRINT n + n + "!" + n + n; "" + -n + 0.5 + NOTHING     ' expect: 14!77-70.5NOTHING
PRINT "a" < s; s <= s; s > "z"; "é" >= "z"; "ab" > "a" ' expect: 11011
PRINT s = "naïve"; s = "naive"; "" = LEFT(s, 0); n = "7" ' expect: 1010
PRINT LEFT(s, 3); "|"; RIGHT(s, 3); "|"; LEFT(s, 99); "|"; RIGHT(s, -1); "|" ' expect: naï|ïve|naïve||
PRINT MID(s, 3); "|"; MID(s, 3, 1); "|"; MID(s, 0, 2); "|"; MID(s, 9, 1); "|"; MID("abc", 0, 1) ' expect: ïve|ï|n||
PRINT INSTR(s, "v"); INSTR(s, "x"); INSTR("abab", "a", 2); INSTR(s, ""); INSTR(s, "", 9) ' expect: 40310
PRINT UCASE("ïÿłжσςß1"); LCASE$("ÏŸŁЖΣ×")              ' expect: ÏŸŁЖΣΣß1ïÿłжσ×
PRINT VAL(" -1.5e2x"); " "; VAL("x"); " "; VAL("&HfF"); " "; VAL("+.5") ' expect: -150 0 255 0.5
PRINT ASC("é"); CHR(8364); ASC(""); LEN(CHR(0) + "a"); TRIM(CHR(9) + " "); "|" ' expect: 233€02|
PRINT SPLIT(s, ""); SPLIT("", ","); SPLIT(",a,", ",")  ' expect: ["n", "a", "ï", "v", "e"][""]["", "a", ""]
PRINT JOIN([], "-"); JOIN([s, [s], 1], "--")           ' expect: naïve--["naïve"]--1
PRINT REPLACE("aaa", "aa", "é"); LEN(REPLACE(s, "ï", "ii")); REPLACE(s, "", "x") ' expect: éa6naïve
PRINT ["say ""hi"""]; STR(1 / 4); unset$; "|"          ' expect: ["say ""hi"""]0.25|
DIM unset$

' Long strings share their start, and must not see what is added to each other.
FOR i = 1 TO 14
    long$ += "0123456789é"
NEXT
left_one = long$ + "L"
right_one = long$ + "R"
long$ += "!"
PRINT RIGHT(left_one, 2); RIGHT(right_one, 2); RIGHT(long$, 2); LEN(long$) ' expect: éLéRé!155
digits = ""
FOR i = 1 TO 14
    digits += "0000000000"
NEXT
digits += "12"
more = digits + "34"
PRINT VAL(digits); " "; VAL(more); " "; RIGHT(digits + "5", 3) ' expect: 12 1234 125
FOR i = 150 TO 10 STEP -35
    PRINT MID(long$, i, 1); MID(left_one, 155 - i, 1);
NEXT
PRINT                                                  ' expect: 6446280é91

' What is joined first is not changed by what is worked out later.
FUNCTION grow(list)
    PUSH(list, 2)
    RETURN "."
END FUNCTION
items = [1]
PRINT "" + items + grow(items)                         ' expect: [1].
