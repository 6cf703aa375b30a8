' Setting one part of a vector keeps what the value's routine did to its other parts.
GLOBAL at = (0, 0)
hero = {at: (0, 0)}
path = [(0, 0, 0)]

FUNCTION climb()
    at.y += 1
    hero.at.y += 1
    path[0].y += 1
    THING(0).at.y += 1
    RETURN 5
END FUNCTION

SUB walk()
    at.x = climb()
    PRINT at   ' expect: (5, 1)
END SUB

walk
at.x += climb()
PRINT at   ' expect: (10, 2)
hero.at.x = climb()
PRINT hero.at   ' expect: (5, 3)
path[0].xy.x += INVOKE(@climb)
PRINT path   ' expect: [(5, 4, 0)]
THING(0).at.x = climb()
PRINT THING(0).at   ' expect: (5, 5)

' A map is shared, so it is the one that was there before the call.
FUNCTION leave()
    POP(crowd)
    RETURN 7
END FUNCTION

last = {x: 0}
crowd = [last]
crowd[0].x = leave()
PRINT last; crowd   ' expect: {x: 7}[]
