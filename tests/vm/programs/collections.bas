list = [3, 1, 2]
same = list
same[0.9] = 5
i = 1
PRINT list; list[i + 1]; list[i - 1]; list = same; list = [5, 1, 2] ' expect: [5, 1, 2]2510
INSERT(list, 3, 0) : INSERT list, 0, 9
PRINT REMOVE(list, 1); POP(list); list; FIND(list, 7); HAS(list, 2) ' expect: 50[9, 1, 2]-11
list[i + 1] += list[i] + list[i]
PRINT list                                             ' expect: [9, 1, 4]

DIM grid(1, 2)
DIM names$(1)
DIM none(-1)
grid(1, 2) = 4
grid[i, i] = i
grid[i, i + 1] *= 2
PRINT grid; names$; none; grid[i, i]                   ' expect: [[0, 0, 0], [0, 1, 8]]["", ""][]1
long = [1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,list]
PRINT LEN(long); long[33]; long[34]                    ' expect: 354[9, 1, 4]

m = {Name: 1, "Any key": 2, 3: "n", name: 4, next: 5}
m["3"] = "s" : m[-0 * i] = "zero"
PRINT m; m[0]; m["NAME"]; m.NAME                       ' expect: {name: 4, "Any key": 2, 3: "n", next: 5, "3": "s", 0: "zero"}zeroNOTHING4
PRINT REMOVE(m, "name"); REMOVE(m, "gone"); LEN(m); HAS(m, 3); HAS(m, "name") ' expect: 4NOTHING510
m.name = NOTHING
PRINT KEYS(m); HAS(m, "name")                          ' expect: ["Any key", 3, "next", "3", 0, "name"]1
m["ne" + "xt"] += 1
m["made" + i] = 1
m.made1 += m.next
PRINT m.next; m.made1                                  ' expect: 67

' A large map keeps its order while it grows and loses keys.
big = {a:1, b:1, c:1, d:1, e:1, f:1, g:1, h:1, i:1, j:1, k:1, l:1, m:1, n:2}
FOR i = 1 TO 40
    big[i] = i
    IF i > 2 THEN REMOVE(big, i - 2)
NEXT
REMOVE(big, "a")
twin = COPY(big)
twin.n = 3
PRINT JOIN(KEYS(twin), ""); big.n; COPY(5)             ' expect: bcdefghijklmn394025

' A queue, and a map whose keys come and go, reuse their room.
queue = [0, 1] : lodgers = {}
FOR i = 2 TO 60
    PUSH(queue, i)
    IF i MOD 3 THEN REMOVE(queue, 0)
    lodgers[i] = i
NEXT
INSERT(queue, 0, "first")
FOR i = 2 TO 58 : REMOVE(lodgers, i) : NEXT
FOR i = 1 TO 40 : lodgers.guest = i : REMOVE(lodgers, "guest") : NEXT
FOR i = 1 TO 20 : lodgers[i] = i : REMOVE(lodgers, i) : lodgers[-i] = 0 : NEXT
PRINT LEN(queue); queue[0]; queue[1]; queue[22]; " "; LEN(lodgers); lodgers[60]; KEYS(lodgers)[2] ' expect: 23first3960 2260-1

' One place in the code meets maps of several shapes.
FOR EACH shape IN [{x: 1}, {y: 0, x: 2}, {}, (3, 0), {x: 4}]
    PRINT shape.x;
NEXT
PRINT                                                  ' expect: 12NOTHING34
pairs = [{v: 1}, {v: 2}]
FOR i = 0 TO 1
    total += pairs[i].v
    pairs[i].v += total
NEXT
PRINT pairs                                            ' expect: [{v: 2}, {v: 5}]

rows = [{k: 2, id: "a"}, {k: 1, id: "b"}, {k: 2, id: "c"}, {k: 1, id: "d"}, {k: 0, id: "e"}]
SORT(rows, "K")
FOR EACH row IN rows : PRINT row.id; : NEXT
words = ["b", "é", "B", "a"] : SORT(words)
points = [(1, 9), (2, 3)] : SORT(points, "y")
table = [[2, "x"], [1, "y"]] : SORT(table, 0)
PRINT words; points; table   ' expect: ebdac["B", "a", "b", "é"][(2, 3), (1, 9)][[1, "y"], [2, "x"]]

ring = [1]
PUSH(ring, {owner: ring})
PRINT ring; [list, list]                               ' expect: [1, {owner: […]}][[9, 1, 4], [9, 1, 4]]
