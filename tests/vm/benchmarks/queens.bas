' Recursion over top-level lists.
CONST size = 11
DIM column(size) : DIM rising(2 * size) : DIM falling(2 * size)
FUNCTION place(row)
    IF row > size THEN RETURN 1
    FOR c = 1 TO size
        IF column[c] = 0 AND rising[row + c] = 0 AND falling[row - c + size] = 0 THEN
            column[c] = 1 : rising[row + c] = 1 : falling[row - c + size] = 1
            found += place(row + 1)
            column[c] = 0 : rising[row + c] = 0 : falling[row - c + size] = 0
        END IF
    NEXT
    RETURN found
END FUNCTION
PRINT place(1) + place(1) + place(1)
