/* Splits GLSL into just enough tokens to find its declarations. Compiling it is glslang's job. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

/* The bytes from `start` up to `end` of one text. */
typedef struct {
  uint32_t start, end;
} GlslRange;

typedef enum {
  GLSL_END,
  GLSL_WORD,
  GLSL_NUMBER,
  GLSL_MARK, /* one other character */
} GlslTokenKind;

typedef struct {
  GlslTokenKind kind;
  GlslRange range;
  bool starts_line;     /* as the preprocessor sees lines: a comment or a backslash joins them */
  bool is_in_directive; /* its line starts with # or @ */
} GlslToken;

/* The tokens, without comments, and then a GLSL_END. `text` ends at a zero byte. Release them with
 * free(). */
GlslToken *glsl_tokenize(const char *text);

/* How many bytes of space, or of one comment, stand at the start of `text`. */
size_t glsl_space_size(const char *text);
size_t glsl_word_size(const char *text);

bool glsl_range_is(const char *text, GlslRange range, const char *word);

/* `words` has a space before and after each. */
bool glsl_range_is_one_of(const char *text, GlslRange range, const char *words);

/* The first token of the next line, or the end. */
const GlslToken *glsl_next_line(const GlslToken *token);
