' A pass that has waited does not take another frame.
DO
    WAIT 2
LOOP UNTIL FRAME >= 4
PRINT FRAME                               ' expect: 4
WAIT 0
WAIT 1.9
PRINT FRAME                               ' expect: 5

FUNCTION is_late()
    RETURN FRAME >= 8
END FUNCTION
DO UNTIL is_late()
    passes += 1
    IF passes = 1 THEN CONTINUE
LOOP
PRINT FRAME; " "; passes                  ' expect: 8 3

' FOR and WHILE are for work, even when their bodies read the clock.
FOR i = 1 TO 3 : seen = FRAME : NEXT
WHILE i > 0 : i -= 1 : seen = TIME : WEND
PRINT FRAME; " "; seen > 0                ' expect: 8 1

FUNCTION slowly(n)
    FOR EACH part IN [1, 2]
        WAIT
        n += part
    NEXT
    RETURN n
END FUNCTION
PRINT 10 * slowly(1) + slowly(0); " "; FRAME ' expect: 43 12
HOLD 15
PRINT FRAME                               ' expect: 15

a = {} : b = {}
DO
    IF COOLDOWN(4) THEN one += 1
    IF COOLDOWN(4) THEN two += 1
    FOR EACH id IN [a, b, a, "a", 1, (1, 2), (1, 2), NOTHING]
        fired += COOLDOWN(5, id)
    NEXT
LOOP UNTIL FRAME = 24
PRINT one; two; " "; fired                ' expect: 33 12
