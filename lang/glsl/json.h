/* The JSON of ISF headers and Shadertoy exports, as places in its text: errors are marked there,
 * and sliders write there. Like ISF's hosts, it lets a comma stand before a closing bracket. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "lang/glsl/tokens.h"

typedef enum { GLSL_JSON_OBJECT, GLSL_JSON_ARRAY, GLSL_JSON_STRING, GLSL_JSON_PLAIN } GlslJsonKind;

typedef struct GlslJson {
  GlslJsonKind kind;
  const char *text;     /* the whole file */
  GlslRange range, key; /* a string's range has its quotes, and a key's has none */
  struct GlslJson *first, *next;
} GlslJson;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_JSON(item, json) \
  for (const GlslJson *item = (json) ? (json)->first : NULL; item; item = item->next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Reads the value at `*offset`, and moves past it. NULL, with `*offset` at the mistake, if it is
 * not well formed. */
const GlslJson *glsl_json_parse(Arena *arena, const char *text, uint32_t *offset);

/* Where the JSON of an ISF file starts, in a comment above all the code. 0 if there is none. */
uint32_t glsl_json_find_header(const char *text);

/* The rest take NULL for a value that is not there. Keys ignore ASCII letter case. */
const GlslJson *glsl_json_member(const GlslJson *object, const char *key);

/* What a string holds, or how a number or word is written; "" for anything else. */
const char *glsl_json_text(Arena *arena, const GlslJson *json);

/* True and false count as 1 and 0, also in quotes, as numbers do. */
bool glsl_json_number(const GlslJson *json, double *number);
bool glsl_json_is_true(const GlslJson *json);

/* Adds the character of a string that stands at `*offset`, and moves past it. */
void glsl_json_unescape(const char *text, uint32_t *offset, Buffer *out);
