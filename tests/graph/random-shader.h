/* Makes up shaders that check, in all manner of spacing, line ends and comments. */
#pragma once

#include <glib.h>

/* Each comment is "' note N." with an N of its own. */
char *random_shader(GRand *chance);
