/* Writes a trace's values beside the lines of the code. */
#pragma once

#include "lang/shader/trace.h"
#include "ui/window.h"

typedef struct {
  const Program *program; /* NULL while there is nothing to show */
  const Trace *trace;
  const Symbol *shown; /* the variable that the preview shows, or NULL */
} Notes;

/* Such as "wave = 0.25". NULL for a line that has nothing to tell. */
char *notes_describe(const TracedLine *line);

/* The snapshot is in the view's buffer coordinates. */
void notes_draw(const Notes *notes, GtkTextView *view, GtkSnapshot *snapshot);

/* The line whose note lies at that point of the view, or NULL. */
const TracedLine *notes_find(const Notes *notes, GtkTextView *view, double x, double y);

/* A color over a checkerboard. */
void notes_draw_swatch(GtkSnapshot *snapshot, ShaderValue value, const graphene_rect_t *box);
