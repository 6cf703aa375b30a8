/* Finds the loops that end soon by themselves. A driver unrolls those, and a way out at the pixel's
 * limit would keep it from that. */
#pragma once

#include "lang/glsl/tokens.h"

/* For the text that SPIRV-Cross writes. Gives a flag for each token, which is set at the `for` of
 * such a loop. Release them with free(). */
bool *loops_find_short(const char *text, const GlslToken *tokens);
