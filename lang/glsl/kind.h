/* Tells the kinds of GLSL file apart by what they hold. */
#pragma once

#include <stdbool.h>

typedef enum {
  GLSL_SHADERTOY,
  GLSL_SHADERTOY_EXPORT,
  GLSL_TRANSITION,
  GLSL_ISF,
  GLSL_LOVE,
  GLSL_BONSAI,
  GLSL_KIND_COUNT,
} GlslKind;

/* False if the text is of none of them. */
bool glsl_find_kind(const char *text, GlslKind *kind);

/* Stricter, for text that may be anything: BASIC or prose that mentions mainImage is no shader. */
bool glsl_is_shader(const char *text);
