/* Grids that are written as lists of strings, with a legend that says what each letter stands for:
 * what MAKEIMAGE and MAKEMAP have in common. */
#pragma once

#include "lang/assist/call-edits.h"
#include "ui/studio/grid.h"

typedef struct {
  gunichar letter;
  guint32 meaning;   /* its reader's; 0 for an empty cell */
  const char *text;  /* of its value */
  gboolean is_spare; /* it may be left out when no cell has it */
} LegendEntry;

typedef struct {
  const Program *program;
  const Node *rows, *legend_node; /* the latter is NULL if the statement has none */
  Grid letters;                   /* 0 past the end of a short row */
  GArray *legend;                 /* of LegendEntry */
  GStringChunk *texts;
} Lettering;

/* Gives what a value of the legend means, or FALSE if the text does not tell. */
typedef gboolean LegendReader(const Node *value, guint32 *meaning, gpointer data);

/* Clear it whatever the result. */
gboolean lettering_read(Lettering *self, const Program *program, const Node *call, size_t rows_at,
                        size_t legend_at, LegendReader *read, gpointer data, Problem *problem);
void lettering_clear(Lettering *self);

/* NULL if the legend does not have it. */
LegendEntry *lettering_find_letter(const Lettering *self, gunichar letter);

/* What each cell means. Letters that the legend lacks, other than dots and spaces, mean
 * `otherwise`. */
Grid lettering_get_meanings(const Lettering *self, guint32 otherwise);

/* A letter with that meaning, which is added if need be, with `text` for its value. `wished` lists
 * letters that would suit it. 0 if none is left. */
gunichar lettering_provide(Lettering *self, guint32 meaning, const char *text, const char *wished);

/* Makes the rows mean that. A cell whose meaning stays keeps its letter, and the legend must have
 * every other meaning. */
void lettering_set_meanings(Lettering *self, const Grid *meanings, guint32 otherwise);

/* The edits that make the statement as it now is. */
void lettering_write(const Lettering *self, const Node *call, size_t legend_at, Edits *edits);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lettering, lettering_clear)
