' Routines as values, defaults, SWAP, and lists made of lists.
CONST usual = 3
GLOBAL calls = 0

SUB greet(name, lives = usual, at = (1, 2), after = NOTHING)
    PRINT name; lives; at; after
END SUB
FUNCTION twice(n)
    RETURN n * 2
END FUNCTION
FUNCTION apply(n, f = @twice)
    RETURN INVOKE(f, n)
END FUNCTION
FUNCTION counted(n)
    calls += 1
    RETURN n
END FUNCTION
FUNCTION chosen()
    RETURN @twice
END FUNCTION
FUNCTION size_of(word)
    WAIT
    RETURN LEN(word)
END FUNCTION

greet "a"                                 ' expect: a3(1, 2)NOTHING
menu = [{action: @Greet}, @twice]
menu[0].action("b", 1)                    ' expect: b1(1, 2)NOTHING
CALL menu[0].action("c", 1, 2, 3)         ' expect: c123
PRINT menu[1](4) + 1; " "; chosen()(5); " "; apply(6)   ' expect: 9 10 12
PRINT menu; menu[1] = @twice; @twice = @greet; FIND(menu, @twice)   ' expect: [{action: @greet}, @twice]101
PRINT twice(1, 2); menu[1](1, 2)          ' expect: (2, 4)(2, 4)
PRINT calls + INVOKE(@counted, 5); calls  ' expect: 51
DIM steps(0)
steps(0) = @greet
steps(0)("d")                             ' expect: d3(1, 2)NOTHING

words = ["ccc", "a"] + ["bb", "d"]
before = words
FOR EACH word IN words
    key = @size_of
    SORT(words, key)
    PRINT word;
NEXT
PRINT before; FRAME                       ' expect: cccabbd["a", "d", "bb", "ccc"]16
words += ["e"]
PRINT LEN(before); SLICE(words, 3); SLICE(words, -1, 2); SLICE(words, 9)   ' expect: 4["ccc", "e"]["a"][]
REVERSE(words)
PRINT words                               ' expect: ["e", "ccc", "bb", "d", "a"]

' These very numbers must stay.
RANDOMIZE 1
cards = [1, 2, 3, 4, 5, 6]
SHUFFLE(cards)
PRINT cards; PICK(cards)                  ' expect: [1, 2, 3, 5, 6, 4]5

i = 0
a = [1, 7]
SWAP i, a[i]
PRINT i; a                                ' expect: 1[0, 7]
calls = 0
SWAP a[counted(0)], a[counted(1)]
PRINT a; calls                            ' expect: [7, 0]2
m = {p: (1, 2), q: "q"}
SWAP m.p.x, m.p.y
SWAP m.q, m["r"]
PRINT m                                   ' expect: {p: (2, 1), q: NOTHING, r: "q"}
SET THING 1 !! x(1) at((2, 3))
SWAP THING(1).x, THING(1).at.y
PRINT THING(1).x; THING(1).at             ' expect: 3(2, 1)

ends = []
FOR i = 1 TO 1000
    INSERT(ends, 0, -i)
    PUSH(ends, i)
NEXT
PRINT LEN(ends); ends[0]; ends[999]; ends[1000]; POP(ends)   ' expect: 2000-1000-111000

PRINT FORMAT(1.005, "0.00"); " "; FORMAT(-7, "000"); " "; FORMAT(-0.001, "0.00")   ' expect: 1.01 -007 0.00
PRINT FORMAT(999.96, "0.0"); " "; FORMAT(0.5, "0"); " "; FORMAT(0.05, "#.0#")   ' expect: 1000.0 1 .05
PRINT FORMAT(1e21, "0"); " "; FORMAT(1.5e-7, "0.0000000")   ' expect: 1000000000000000000000 0.0000002
PRINT FORMAT(-1234567.5, "$#,##0.## each"); FORMAT(0, " #")   ' expect: -$1,234,567.5 each 0
