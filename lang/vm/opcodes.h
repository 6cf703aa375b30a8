/* The instructions. This one list makes the enum and the dispatch table.
 *
 * a, b, c and d are registers unless said otherwise, and k is a number in the instruction. Jumps go
 * by c. `variant` holds the Operator or Intrinsic, for the slow path that handles every kind.
 *
 * A name says what is done, and ends in _K if the last operand is in the instruction. The steps of
 * a loop are _START, _NEXT and _END. Two instructions fused into one are FIRST_THEN_SECOND. */

OPCODE(MOVE)          /* a = b */
OPCODE(LOAD_K)        /* a = k */
OPCODE(LOAD_CONSTANT) /* a = *constant */
OPCODE(GET_GLOBAL)    /* a = register b of the top level */
OPCODE(SET_GLOBAL)    /* register a of the top level = b */

OPCODE(ADD) /* a = b + c */
OPCODE(SUBTRACT)
OPCODE(MULTIPLY)
OPCODE(DIVIDE)
OPCODE(FLOOR_DIVIDE)
OPCODE(MOD)
OPCODE(POWER)
OPCODE(ADD_K)      /* a = b + k; also k + b, and b - -k */
OPCODE(MULTIPLY_K) /* a = b * k; also k * b */
OPCODE(DIVIDE_K)   /* here and in the next, k is not 0 */
OPCODE(FLOOR_DIVIDE_K)
OPCODE(MOD_K)           /* k is whole and above 0, and c holds it too */
OPCODE(SUBTRACT_FROM_K) /* a = k - b */
OPCODE(NEGATE)          /* a = -b */
OPCODE(JOIN)            /* a = the c values from b on, as one string */

OPCODE(JUMP)
OPCODE(IF_TRUE) /* jumps if a is true */
OPCODE(UNLESS_TRUE)
OPCODE(IF_EQUAL) /* jumps if a = b */
OPCODE(UNLESS_EQUAL)
OPCODE(IF_LESS)
OPCODE(UNLESS_LESS)
OPCODE(IF_AT_MOST)
OPCODE(UNLESS_AT_MOST)
OPCODE(IF_EQUAL_K) /* jumps if a = k */
OPCODE(UNLESS_EQUAL_K)
OPCODE(IF_LESS_K)
OPCODE(UNLESS_LESS_K)
OPCODE(IF_AT_MOST_K)
OPCODE(UNLESS_AT_MOST_K)
OPCODE(IF_GREATER_K)
OPCODE(UNLESS_GREATER_K)
OPCODE(IF_AT_LEAST_K)
OPCODE(UNLESS_AT_LEAST_K)
OPCODE(IF_EQUAL_STRING) /* jumps if a = string */
OPCODE(UNLESS_EQUAL_STRING)
OPCODE(UNLESS_VECTOR) /* jumps unless a is a vector */

OPCODE(LOOP)        /* a jump that counts as a pass */
OPCODE(FOR_START)   /* a counts to b, by the register after b; jumps if it has no pass to make */
OPCODE(FOR_NEXT)    /* steps a, and jumps unless it is past the end */
OPCODE(FOR_NEXT_K)  /* the same where the step is k, which is above 0 */
OPCODE(WALK_START)  /* a = the start of a walk through b, and jumps */
OPCODE(WALK_NEXT)   /* a = the next item of walk b, and jumps; unless there is none */
OPCODE(WALK_END)    /* walk a is over */
OPCODE(SORT_NEXT)   /* see vm_next_to_sort, whose values start at a; jumps if there is none */
OPCODE(FRAME_START) /* enters a frame loop; a = FRAME */
OPCODE(FRAME_NEXT)  /* ends the frame if it is still frame a; then a = FRAME, and jumps */
OPCODE(FRAME_END)   /* leaves a frame loop */

OPCODE(NEW_PAIR)   /* a = (b, c) */
OPCODE(NEW_VECTOR) /* a = the c values from b on, flattened */
OPCODE(NEW_LIST)   /* a = a list of the c values from b on */
OPCODE(NEW_MAP)    /* a = a map of the c values from b on, whose keys are in `constant` */
OPCODE(NEW_DIM)    /* a = lists within lists; the c last indexes from b on, and then the filling */

OPCODE(GET_INDEX)   /* a = b[c] */
OPCODE(SET_INDEX)   /* b[c] = a */
OPCODE(GET_INDEX_K) /* a = b[c], where c is the index itself */
OPCODE(GET_FIELD)   /* a = b.string; c is a Swizzle, and `variant` is 1 for x and 2 for y */
OPCODE(SET_FIELD)   /* b.string = a */
OPCODE(APPEND)      /* adds the c values from b on to list a */

OPCODE(CALL)       /* a = code(…), whose registers start at b */
OPCODE(CALL_VALUE) /* likewise with c values, for the routine in the register before b */
OPCODE(RETURN)     /* gives a */
OPCODE(RETURN_NOTHING)
OPCODE(CALL_NATIVE) /* a = site(…), with the arguments and then the properties from b on */
OPCODE(RESUME)      /* nothing: the place to go on from after a wait */
OPCODE(PRINT)       /* writes a, if b is 1, and then the character c, unless that is 0 */
OPCODE(END)         /* of the program */
OPCODE(FINISH)      /* of a behavior or a debugger's line */
OPCODE(TRAP)   /* stands in for the first instruction of a statement that the debugger watches */
OPCODE(SAMPLE) /* likewise, while the time that statements take is measured */

/* Built-ins on their usual kinds: a = built-in(b, c, d). Other kinds go to the built-in's code. */
OPCODE(ABS)
OPCODE(FLOOR)
OPCODE(SQRT)
OPCODE(MIN)
OPCODE(MAX)
OPCODE(MATHS) /* any other that works part by part */
OPCODE(LENGTH)
OPCODE(DISTANCE)
OPCODE(DOT)
OPCODE(NORMALIZE)
OPCODE(LEN)
OPCODE(PUSH)
OPCODE(HAS)
OPCODE(MID)

/* Each of these stands in for the first of two instructions, and does both when the values are of
 * the usual kinds, without storing the temporary between them. Otherwise it does the first. */
OPCODE(ADD_K_THEN_GET_INDEX)     /* list[i + k] */
OPCODE(GET_INDEX_THEN_GET_INDEX) /* grid[x, y] */
OPCODE(GET_INDEX_THEN_SET_INDEX) /* grid[x, y] = … */
OPCODE(GET_INDEX_THEN_GET_FIELD) /* list[i].field */
OPCODE(GET_INDEX_THEN_ADD)       /* … + list[i] */
OPCODE(GET_FIELD_THEN_ADD)       /* … + map.field */
OPCODE(MULTIPLY_THEN_ADD_LEFT)   /* x * y + … */
OPCODE(MULTIPLY_THEN_ADD)        /* … + x * y */
OPCODE(MULTIPLY_THEN_SUBTRACT)
OPCODE(MULTIPLY_K_THEN_ADD)
OPCODE(GET_GLOBAL_THEN_GET_INDEX) /* a top-level list[i], in a routine */
OPCODE(ADD_THEN_SET_FIELD)
OPCODE(ADD_K_THEN_SET_FIELD)
