/* Patterns that look random. They are worked out in 32-bit floats, step for step as the GLSL of
 * lang/shader/helpers.c does, so a program and its shaders see the same landscape. A place has one
 * to three parts. */
#pragma once

#include <stddef.h>

enum { LIMIT_OCTAVES = 12 };

/* A shader's RND. */
float noise_random(const float *place, size_t width);

float noise_smooth(const float *place, size_t width);
float noise_fractal(const float *place, size_t width, float octaves);
float noise_cells(const float *place, size_t width);
