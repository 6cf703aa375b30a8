/* Whether a shader can tell apart the output pixels within one pixel of its own picture. One that
 * cannot is run once for each own pixel, which at a ZOOM of 3 is a ninth of the work.
 *
 * Only UV varies within a pixel, so the checker counts its uses, and takes off those that stand in
 * one of the calls that round it to a pixel. */
#pragma once

#include "lang/shader/code.h"

/* For a TERM_BUILTIN: OWNTEXTURE(UV), OWNTEXTURE(UV + PX(1, -2)), FLOOR(UV * SCREEN_SIZE) and so
 * on. Such a call has exactly one UV of its own. */
bool term_rounds_uv(const Shader *shader, const Term *call);
