/* Sheen's quads have a vertex stage of their own, so a file's runs inside the fragment stage: once
 * for each corner of the picture, with its outputs then mixed as a rasterizer would. */
#pragma once

#include "import/glsl/stage.h"

/* The given that stands for gl_Position. */
#define POSITION "sheen_position"

/* The output that feeds an input of the fragment stage, or NULL. */
const Global *vertex_find_output(const Stage *vertex, const Global *input);

/* Writes `bool sheen_gl_rasterize()`, which sets the fragment stage's inputs and gives whether the
 * pixel is covered. `setup` gives the vertex stage its globals. */
void vertex_write(const Stage *vertex, const Stage *fragment, const char *setup, Buffer *out);
