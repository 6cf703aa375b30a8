/* A GL context that needs no display: OpenGL 3.3 core; or OpenGL ES 3.0, where that is lacking or
 * SHEEN_GL is "es". */
#pragma once

#include "base/problem.h"

typedef struct Headless Headless;

/* The new context is current. NULL if the machine offers none. */
Headless *headless_new(Problem *problem);
Headless *headless_new_with_api(bool es, Problem *problem);
void headless_free(Headless *headless);

/* For a process that has other contexts too. */
void headless_make_current(Headless *headless);

/* Whether SHEEN_GL asks for OpenGL ES. */
bool headless_wants_es(void);
