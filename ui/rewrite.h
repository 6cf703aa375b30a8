/* Edits of one buffer, in time that grows with their number and not with the text's size. Only what
 * differs is touched, line by line, so breakpoints and the cursor stay with their text. */
#pragma once

#include <gtk/gtk.h>

#include "lang/assist/edits.h"

typedef struct Rewrite Rewrite;

/* The edits are in order, and their spans count bytes of `old`, which is what the buffer holds from
 * `start` on. Nothing is changed yet, and nothing else may change the buffer until it is freed. */
Rewrite *rewrite_new(const GtkTextIter *start, GBytes *old, const TextEdit *edits, size_t count);
void rewrite_free(Rewrite *self);

/* Keeps the buffer's history from joining it to what is typed before or after it. */
void rewrite_keep_apart(Rewrite *self);

/* Makes edits until the monotonic clock reads `deadline`. TRUE once all are made. */
gboolean rewrite_advance(Rewrite *self, gint64 deadline);

/* From 0 to 1. */
double rewrite_get_progress(const Rewrite *self);

/* Puts back the old text of those that were made. */
void rewrite_revert(Rewrite *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rewrite, rewrite_free)
