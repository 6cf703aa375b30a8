/* What the drawing tools do to a grid, for images and maps alike. */
#pragma once

#include <graphene.h>

#include "ui/studio/grid.h"

typedef enum {
  TOOL_PENCIL,
  TOOL_ERASER,
  TOOL_FILL,
  TOOL_LINE,
  TOOL_RECTANGLE,
  TOOL_ELLIPSE,
  TOOL_TERRAIN,
  TOOL_PICKER,
  TOOL_SELECT,
  /* Each editor has its own use for these. */
  TOOL_ORIGIN,
  TOOL_HITBOX,
  TOOL_OBJECT,
  TOOL_COUNT,
} Tool;

typedef enum { STROKE_BEGIN, STROKE_MOVE, STROKE_END } StrokePhase;

typedef struct {
  StrokePhase phase;
  int x, y;             /* the cell, which may be outside the grid */
  int start_x, start_y; /* where it began */
  graphene_point_t exact;
  gboolean erases; /* it is made with the other button */
} Stroke;

/* A zeroed one is a pencil with nothing on it. */
typedef struct {
  Tool tool;
  Grid stamp; /* what it draws with: one color, or a block of tiles */
  gboolean mirrors_x, mirrors_y, fills_shapes;
  gboolean wraps;         /* what leaves at one edge comes in at the other */
  GdkRectangle selection; /* empty if there is none; drawing stays inside it */

  /* What a cell becomes when it is flipped or turned. NULL if cells stay as they are. */
  guint32 (*transform_cell)(guint32 cell, GridTransform transform);

  /* During a stroke. */
  Grid before;
  int last_x, last_y;
  gboolean is_moving;

  /* Once a selection has been moved, turned or pasted: it, and the grid without it. */
  Grid lifted, beneath;
} Brush;

void brush_clear(Brush *brush);

/* For tools up to TOOL_SELECT. */
void brush_stroke(Brush *brush, Grid *grid, const Stroke *stroke);

void brush_select(Brush *brush, GdkRectangle selection);

/* These work on the selection, or else on the whole grid. */
Grid brush_copy(const Brush *brush, const Grid *grid);
void brush_delete(Brush *brush, Grid *grid);
void brush_move(Brush *brush, Grid *grid, int dx, int dy);

/* Likewise, but with no selection it works on the stamp if cells can be flipped. */
void brush_transform(Brush *brush, Grid *grid, GridTransform transform);

/* It becomes the selection. */
void brush_paste(Brush *brush, Grid *grid, const Grid *part, int x, int y);

/* A stamp for TOOL_TERRAIN is 3 × 3 tiles of ground with its edges and outer corners. One of 5 × 3
 * also has, at its top right, the 2 × 2 inner corners round a hole. */
gboolean brush_has_terrain(const Brush *brush);
