/* Splits a hand-written GLSL file into just enough tokens for the loader to find its way. */
#pragma once

#include "lang/source.h"

typedef enum {
  GLSL_END,
  GLSL_WORD,
  GLSL_NUMBER,
  GLSL_MARK,      /* one other character */
  GLSL_TAG,       /* @fs, @end and the like */
  GLSL_DIRECTIVE, /* a #, with the word after it */
} GlslTokenKind;

typedef struct {
  GlslTokenKind kind;
  Span span;
  uint32_t line;
  bool follows_space;
} GlslToken;

/* The tokens, without comments, and then a GLSL_END. Release them with free(). */
GlslToken *glsl_tokenize(const Source *source);
