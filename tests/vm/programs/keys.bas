' A map's keys: letter case after a dot, and pairs. And places in long strings.
m = {"maxHp": 1, "MAXHP": 2}
m.maxHp += 10
PRINT m; m["maxhp"]; HAS(m, "maxhp")      ' expect: {"maxHp": 11, "MAXHP": 2}NOTHING0
REMOVE(m, "maxHp")
PRINT m.maxhp;
m["maxhp"] = 3
PRINT m.MaxHp                             ' expect: 23

big = {}
FOR i = 1 TO 100
    big["Key" + i] = i
    IF big.key50 AND i < 52 THEN PRINT i;
NEXT
FOR i = 1 TO 90
    IF i <> 60 THEN REMOVE(big, "Key" + i)
NEXT
PRINT big.key50; big.key60;
FOR i = 1 TO 100
    big[i] = i
NEXT
PRINT big.key60                           ' expect: 5051NOTHING6060

people = [{"Age": 9}, {"AGE": 4}]
SORT(people, "age")
PRINT people[0].age                       ' expect: 4

seen = {(2, 3): "x"}
FOR i = -20 TO 20
    seen[(i, 0)] = i
NEXT
zero = 0
PRINT seen[(2, 3)]; seen[(-zero, -zero)]; seen[(3, 2)]; HAS(seen, (20, 0)); LEN(COPY(seen))   ' expect: x0NOTHING142
FOR EACH cell IN seen
    IF cell.y = 0 AND cell.x <> 1 THEN REMOVE(seen, cell)
NEXT
PRINT seen                                ' expect: {(2, 3): "x", (1, 0): 1}

text = ""
halves = []
FOR i = 0 TO 999
    text += CHR(IIF(i MOD 3, 1000 + i, 65 + i MOD 26))
    IF i MOD 250 = 249 THEN PUSH(halves, text)
NEXT
FOR EACH part IN halves + [REPLACE(text, "A", "A")]
    FOR n = 0 TO 300
        i = n * 379 MOD LEN(part)
        ASSERT ASC(MID(part, i + 1, 1)) = IIF(i MOD 3, 1000 + i, 65 + i MOD 26)
    NEXT
NEXT
PRINT LEN(MID(text, 500, 400))            ' expect: 400
