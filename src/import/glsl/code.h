/* Text that is put together from files and from Sheen's own lines, and that knows where each of its
 * bytes came from. A zeroed Code is empty. */
#pragma once

#include "lang/glsl/json.h"
#include "lang/source.h"

#define CODE_OURS UINT32_MAX

/* Stands before a name that later versions of GLSL have made a word of their own. */
#define FREED_WORD_PREFIX "sheen_word_"

/* Without that prefix. */
const char *name_in_file(const char *name);

typedef struct {
  uint32_t file; /* or CODE_OURS */
  uint32_t offset;
} Origin;

typedef struct {
  Buffer text;
  ARRAY(Origin) origins;
} Code;

void code_add_file(Code *code, uint32_t file, const char *text);
void code_add_part(Code *code, const Code *other, GlslRange range);
void code_add_all(Code *code, const Code *other);

/* What a string of the first file holds. */
void code_add_json_string(Code *code, const GlslJson *string);

void code_add_ours(Code *code, const char *text);

/* Text of ours that stands for the bytes of a file from `origin` on. */
void code_add_for(Code *code, Origin origin, const char *text);

/* Its file is CODE_OURS if it starts in text of ours. */
Span code_span(const Code *code, GlslRange range);

/* They count from 1. Past the end, it is the last. */
GlslRange code_line(const Code *code, unsigned long line);

/* The first place where these words stand one after the other, outside comments. `second` may be
 * NULL. Empty if there is none. */
GlslRange code_find(const Code *code, const char *first, const char *second);
bool code_has(const Code *code, const char *first, const char *second);

void code_free(Code *code);
