INCLUDE "extra.bas"
INCLUDE "extra.bas"
PRINT extras; extra                       ' expect: 17

GLOBAL count = 1
CONST table = [10, 20]
USE NUMBER gravity DEFAULT 0.5
FUNCTION bump()
    count += 1
    RETURN 0
END FUNCTION
' Operands are worked out from left to right.
PRINT count + bump(); (count, bump()); MAX(count, bump()) ' expect: 1(2, 0)3
count += bump()
PRINT count                               ' expect: 4

FUNCTION fresh(n)
    CONST twice = 2
    seen += 1
    word$ += "x"
    IF n > 0 THEN RETURN fresh(n - 1) + word$ + seen * twice
    RETURN table[n] * gravity
END FUNCTION
PRINT fresh(2)                            ' expect: 5x2x2

FUNCTION first_over(list, least)
    FOR EACH item IN list
        IF item > least THEN RETURN item
    NEXT
END FUNCTION
PRINT first_over(table, 15); first_over(table, 99) ' expect: 20NOTHING

SUB count_up()
    GLOBAL counter
    GLOBAL each_one
    FOR counter = 1 TO 6
        skip_one
    NEXT
    FOR EACH each_one IN table
        PRINT each_one;
    NEXT
    LOCAL count
    DIM own(1)
    IF count = 0 THEN EXIT SUB
    PRINT own
END SUB
SUB skip_one()
    GLOBAL counter
    PRINT counter;
    counter += 1
END SUB
count_up
PRINT counter; each_one                   ' expect: 1351020720

FUNCTION depth(n)
    IF n = 0 THEN RETURN 0
    RETURN 1 + depth(n - 1)
END FUNCTION
PRINT [depth(90), {d: depth(2)}]          ' expect: [90, {d: 2}]

' What the engine builds on: properties, objects and behaviors.
SET THING 1 !! x(3) at((4, 5)) mood("Happy")
THING(1).x += THING(1).at.y
THING(count - 3).at.x = count
THING(0).x = count
PRINT THING(1).x; THING(1).at; THING(0).x ' expect: 8(4, 5)4
BEHAVIOR "greet"
    USE NOTE "hello " + count
    USE NOTE [count]
END BEHAVIOR
START "gr" + "eet"
PRINT                                     ' expect: hello 4[4]

' A parameter's default is not what DIM fills it with.
SUB show_row(row = NOTHING, names$ = "none", count = 4)
    IF row = NOTHING THEN DIM row(1)
    DIM names$(0), count
    PRINT row; names$; count
END SUB
show_row   ' expect: [0, 0][""]0
