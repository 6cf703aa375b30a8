/* A board with the drawing tools above it: the part that the pixel and the map editor share. It
 * holds the grid being drawn on, and tells its editor of each change. */
#pragma once

#include "ui/studio/asset-editor.h"
#include "ui/studio/board.h"

/* Signal "tool-chosen". */
#define SHEEN_TYPE_EASEL (sheen_easel_get_type())
G_DECLARE_FINAL_TYPE(SheenEasel, sheen_easel, SHEEN, EASEL, GtkBox)

/* Each function is given the editor. */
typedef struct {
  guint tools; /* a bit for each */
  int largest_side;
  void (*draw)(gpointer editor, cairo_t *cr);
  /* The grid has changed, or the stroke that changed it is over. */
  void (*changed)(gpointer editor, gboolean is_final);
  void (*picked)(gpointer editor);
  void (*stroke)(gpointer editor, Tool tool, const Stroke *stroke); /* of its own tools */
  void (*resize)(gpointer editor, int width, int height);
} EaselClient;

/* `client` is kept. `menu` may be NULL, or goes at the end of the easel's own. Its keys work all
 * over the editor. */
void sheen_easel_attach(SheenEasel *self, gpointer editor, const EaselClient *client,
                        GMenuModel *menu);

/* Takes over the grid. `is_another` tells that it is not the last one, changed. */
void sheen_easel_show(SheenEasel *self, Grid grid, double aspect, gboolean is_another);

const Grid *sheen_easel_get_grid(SheenEasel *self);
Brush *sheen_easel_get_brush(SheenEasel *self);
SheenBoard *sheen_easel_get_board(SheenEasel *self);
gboolean sheen_easel_is_stroking(SheenEasel *self);

/* Takes over the stamp, and a tool that cannot draw gives way to the pencil. */
void sheen_easel_load_brush(SheenEasel *self, Grid stamp);

/* A line under the board; NULL for none. */
void sheen_easel_set_hint(SheenEasel *self, const char *text);
