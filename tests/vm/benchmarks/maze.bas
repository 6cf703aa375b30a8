' A flood fill through a grid, with routines that use top-level lists and a map with number keys.
CONST side = 200
DIM wall(side - 1, side - 1)
FOR y = 0 TO side - 1
    FOR x = 0 TO side - 1
        wall[y, x] = (x * 7 + y * 13) MOD 11 = 0
    NEXT
NEXT
SUB visit(x, y, far)
    IF x < 0 OR y < 0 OR x >= side OR y >= side THEN RETURN
    IF wall[y, x] OR HAS(steps, y * side + x) THEN RETURN
    steps[y * side + x] = far
    PUSH(queue, y * side + x)
END SUB
FOR round = 1 TO 20
    steps = {} : queue = [] : head = 0
    visit(1, 0, 0)
    WHILE head < LEN(queue)
        cell = queue[head] : head += 1
        x = cell MOD side : y = cell \ side : far = steps[cell] + 1
        visit(x + 1, y, far) : visit(x - 1, y, far) : visit(x, y + 1, far) : visit(x, y - 1, far)
        total += far
    WEND
NEXT
PRINT total
