#pragma once

#include <stdbool.h>

/* A host calls this once its context is current, with a function such as SDL_GL_GetProcAddress.
 * False if the driver lacks something. Only the standalone Linux player has anything to load. */
bool gl_load(void *(*find)(const char *name));

/* Whether a browser has taken the context away. Then what is read from it is rubbish, and no shader
 * is to blame for failing. */
bool gl_is_lost(void);
