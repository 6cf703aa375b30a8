' A sieve and an insertion sort: tight loops over one list.
FOR round = 1 TO 5
    DIM struck(1000000)
    primes = 0
    FOR n = 2 TO 1000000
        IF struck[n] = 0 THEN
            primes += 1
            FOR k = n * n TO 1000000 STEP n : struck[k] = 1 : NEXT
        END IF
    NEXT
NEXT
a = []
FOR i = 1 TO 5000 : PUSH(a, i * 7919 MOD 10007) : NEXT
FOR i = 1 TO LEN(a) - 1
    v = a[i] : j = i - 1
    WHILE j >= 0 AND a[j] > v
        a[j + 1] = a[j] : j -= 1
    WEND
    a[j + 1] = v
NEXT
PRINT primes; " "; a[2500]
