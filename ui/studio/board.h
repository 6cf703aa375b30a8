/* A surface of cells that pans and zooms, and turns the mouse and the keyboard into strokes. */
#pragma once

#include <gtk/gtk.h>

#include "ui/studio/brush.h"

/* Signals:
 *   "draw"    (cairo_t *): a cell is one unit, and the clip is what is in sight
 *   "stroke"  (const Stroke *)
 *   "moved"   its cursor is in another cell */
#define SHEEN_TYPE_BOARD (sheen_board_get_type())
G_DECLARE_FINAL_TYPE(SheenBoard, sheen_board, SHEEN, BOARD, GtkWidget)

/* `aspect` is a cell's height over its width. */
void sheen_board_set_size(SheenBoard *self, int columns, int rows, double aspect);

/* Shows all of it, and so many times its size round it, until the user pans or zooms. */
void sheen_board_fit(SheenBoard *self, double border);

void sheen_board_zoom(SheenBoard *self, double factor);

/* The cell under the pointer, or where the arrow keys have gone. FALSE if it is not shown. */
gboolean sheen_board_get_cursor(SheenBoard *self, int *x, int *y);

/* Where the middle of a cell is in the widget. */
graphene_point_t sheen_board_locate(SheenBoard *self, double x, double y);

/* Strokes the path with a light line on a dark one, one pixel wide at any zoom. */
void board_outline(cairo_t *cr, const GdkRGBA *color, gboolean is_dashed);

/* In pixels. */
double board_cell_width(cairo_t *cr);

/* The cells that the clip reaches. */
GdkRectangle board_visible_cells(cairo_t *cr, const Grid *grid);
