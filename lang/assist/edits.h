/* Changes to a program's text, which a host makes as one step. */
#pragma once

#include "lang/diagnostic.h"

/* A zeroed one is empty. No two edits overlap. */
typedef struct {
  ARRAY(TextEdit) list;
  Arena texts;
} Edits;

/* Copies `text`. */
void edits_add(Edits *edits, Span span, const char *text);

/* Puts them in the order of the files and of the text. */
void edits_sort(Edits *edits);

/* Writes the text of `source` as the edits, which are in order, leave it. */
void edits_apply(const Edits *edits, const Source *source, Buffer *out);

void edits_free(Edits *edits);
