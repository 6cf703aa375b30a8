last = 3
FOR i = 1 TO last
    last = 99
    PRINT i;
NEXT i
PRINT i                                   ' expect: 1234
FOR i = i TO i - 1 : PRINT "never" : NEXT
stride = -0.5
FOR i = 1 TO 0 STEP stride : PRINT i; " "; : NEXT
FOR i = 1 TO 9 : i += 3 : PRINT i; : NEXT
PRINT                                     ' expect: 1 0.5 0 4812

n = 0
DO WHILE n < 3 : n += 1 : LOOP
DO UNTIL n = 5 : n += 1 : LOOP
DO : n += 1 : IF n < 8 THEN CONTINUE
LOOP WHILE n < 7
DO : n += 1 : LOOP UNTIL TRUE
WHILE TRUE
    FOR EACH k IN [1, 2]
        IF k = 2 THEN EXIT WHILE
    NEXT
WEND
PRINT n; k; FRAME                         ' expect: 820

' FOR EACH walks what was there when it began.
items = [1, 2, 3]
FOR EACH item IN items
    PUSH(items, item * 10)
    FOR EACH inner IN items
        IF inner = 1 THEN items[2] = 0 : EXIT FOR
    NEXT
    PRINT item;
NEXT
PRINT items                               ' expect: 123[1, 2, 0, 10, 20, 30]
SUB empty(list)
    WHILE LEN(list) : POP(list) : WEND
END SUB
FOR EACH item IN items
    empty(items)
    PRINT item;
NEXT
m = {a: 1, b: 2}
FOR EACH key IN m
    REMOVE(m, "b") : m.c = 3
    PRINT key;
NEXT
PRINT m                                   ' expect: 120102030ab{a: 1, c: 3}
grid = [[1, 2]] : y = 0 : x = 1
FOR EACH cell IN grid[0]
    grid[y, x] = y
    PRINT cell;
NEXT
PRINT                                     ' expect: 12

FOR EACH v IN [0, 2, 5, 11, 10]
    SELECT CASE v
        CASE 0, 1 TO 3, 4 : PRINT "a";
        CASE IS > 10 : PRINT "b";
        CASE 5 TO n : PRINT "c";
        CASE ELSE : PRINT "d";
    END SELECT
NEXT
SELECT CASE "left"
    CASE "a" TO "k", 3 : PRINT "no"
    CASE IS <> "left" : PRINT "no"
    CASE "up", "left" : PRINT "!"         ' expect: aacbd!
END SELECT
IF n = 1 THEN
    PRINT "no"
ELSEIF n = 8 AND (k = 1 OR NOT k = 3) THEN
    IF n THEN IF 0 THEN PRINT "no" ELSE PRINT "yes"   ' expect: yes
ELSE
    PRINT "no"
END IF
END
PRINT "never"
