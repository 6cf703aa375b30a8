/* A stage's code as glslang is to see it. */
#pragma once

#include "import/glsl/stage.h"

/* It has no comments and no odd spaces, so only ASCII and one kind of line. */
Code prepare_code(const Stage *stage);

/* Makes a variable of the last constant that is declared on that line. False if there is none. */
bool prepare_loosen_constant(Code *code, unsigned long line);
