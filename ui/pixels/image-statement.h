/* MAKEIMAGE and LOADIMG as the pixel editor reads and changes them. Colors are 0xRRGGBBAA. */
#pragma once

#include "lang/assist/call-edits.h"
#include "ui/studio/grid.h"

gboolean image_statement_read(const Program *program, const Node *call, Grid *colors,
                              Problem *problem);

/* Refuses more colors than there are letters. */
gboolean image_statement_write(const Program *program, const Node *call, const Grid *colors,
                               Edits *edits, Problem *problem);

void image_statement_write_new(const Program *program, Buffer *out);

/* How its statement cuts an image up. */
typedef struct {
  int cell_width, cell_height, margin, spacing, columns, count;
} Cutting;

/* `call` may be NULL, for one cell. */
Cutting image_statement_get_cutting(const Node *call, int width, int height);
GdkRectangle cutting_get_cell(const Cutting *cutting, int index);

/* As #FF8000, with its alpha unless it is opaque. */
char *color_to_text(guint32 color);
