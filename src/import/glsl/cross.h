/* Writes a plain module as text that is both GLSL ES 3.00 and GLSL 3.30. */
#pragma once

#include "import/glsl/spirv.h"

/* As a whole shader in GLSL ES. */
bool cross_write(const PlainModule *module, Buffer *out, Problem *problem);

/* Makes that a part of a material. Its main() becomes PREFIX_entry(), and a sampler an int. It uses
 * these names of link.c:
 *
 *   sheen_gl_count_pass(loop)    a statement that leaves the loop once the pixel is at its limit
 *   sheen_gl_passes              which that counts
 *   sheen_gl_is_discarded
 *   sheen_gl_texture() and so on, from sampling.h
 */
bool cross_adopt(const char *text, char prefix, Buffer *out, Problem *problem);
