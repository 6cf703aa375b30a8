/* The shader language's arithmetic on the CPU. It mirrors helpers.c, which has it for the GPU. */
#pragma once

#include "lang/maths.h"
#include "lang/shader/code.h"

/* Why a result is 0, where mathematics has none. */
typedef enum { FAULT_NONE, FAULT_DIVIDED_BY_ZERO, FAULT_NO_ANSWER } Fault;

/* Works out an operator, or a built-in that needs nothing but its operands. `fault` is only ever
 * set, and never cleared. */
ShaderValue arithmetic_apply(const Term *term, const ShaderValue operands[MATHS_MOST_ARGUMENTS],
                             Fault *fault);
