' Building, cutting and counting short strings.
counts = {}
FOR i = 1 TO 60000
    line$ = ""
    FOR k = 1 TO 6
        line$ += CHR(97 + (i * k) MOD 26) + CHR(97 + (i + k) MOD 23) + STR(k) + " "
    NEXT
    FOR EACH word IN SPLIT(TRIM(line$), " ")
        key = UCASE(LEFT(word, 2))
        IF HAS(counts, key) THEN counts[key] += 1 ELSE counts[key] = 1
        total += ASC(MID(word, 2, 1)) + INSTR(word, "a")
    NEXT
NEXT
PRINT LEN(counts); " "; total
