/* The state that the two halves of the GLSL loader share. */
#pragma once

#include "base/i18n.h"
#include "lang/shader/code.h"
#include "lang/shader/glsl-tokens.h"

typedef struct {
  Program *program;
  Shader *shader;
  const Source *source;
  const GlslToken *tokens;
  ShaderParameter *parameters;
  Buffer text;             /* the user's code, with each token on the line where it was written */
  uint32_t line;           /* that the driver will take the end of `text` to be on */
  Buffer start;            /* statements that give the uniforms their values */
  const GlslToken *output; /* the name of the `out vec4` */
  bool has_main, has_core;
  size_t copied; /* tokens, with each block counted as often as it is included */
} Loader;

/* loader.c */

PRINTF_LIKE(3, 4) void loader_error(Loader *loader, Span span, const char *format, ...);
bool loader_is(const Loader *loader, const GlslToken *token, const char *text);
const char *loader_spelling(const Loader *loader, const GlslToken *token);
void loader_copy(Loader *loader, const GlslToken *token);

/* uniforms.c */

/* Gives the shader the parameter `params`, and so vParams. */
void loader_add_params(Loader *loader);

/* Takes the `uniform`, `in` or `out` declaration that starts at `token`, and gives the token after
 * it. If none starts there, gives `token`. */
const GlslToken *loader_take_declaration(Loader *loader, const GlslToken *token);
