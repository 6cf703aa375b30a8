#include "ui/studio/brush.h"

typedef struct {
  const Brush *brush;
  Grid *grid;
  const Stroke *stroke;
  gboolean erases;
} Painting;

/* Leaves what is lifted where it is. */
static void
settle(Brush *brush)
{
  grid_clear(&brush->lifted);
  grid_clear(&brush->beneath);
}

void
brush_clear(Brush *brush)
{
  grid_clear(&brush->stamp);
  grid_clear(&brush->before);
  settle(brush);
}

static gboolean
has_selection(const Brush *brush)
{
  return brush->selection.width > 0;
}

static guint32
transform_cell(const Brush *brush, guint32 cell, GridTransform transform)
{
  return cell && brush->transform_cell ? brush->transform_cell(cell, transform) : cell;
}

static void
transform_part(const Brush *brush, Grid *part, GridTransform transform)
{
  grid_take(part, grid_transformed(part, transform));
  for (int i = 0; i < part->width * part->height; i++)
    part->cells[i] = transform_cell(brush, part->cells[i], transform);
}

/* Drawing */

static int
wrap(int value, int size)
{
  return (value % size + size) % size;
}

static void
put(const Painting *painting, int x, int y, guint32 cell)
{
  const Brush *brush = painting->brush;
  Grid *grid = painting->grid;

  for (int copy = 0; copy < 4; copy++) {
    int column = copy & 1 ? grid->width - 1 - x : x, row = copy & 2 ? grid->height - 1 - y : y;
    guint32 mirrored = copy & 1 ? transform_cell(brush, cell, GRID_FLIP_X) : cell;
    if (brush->wraps) {
      column = wrap(column, grid->width);
      row = wrap(row, grid->height);
    }
    if ((!(copy & 1) || brush->mirrors_x) && (!(copy & 2) || brush->mirrors_y) &&
        (!has_selection(brush) || gdk_rectangle_contains_point(&brush->selection, column, row)))
      grid_set(grid, column, row,
               copy & 2 ? transform_cell(brush, mirrored, GRID_FLIP_Y) : mirrored);
  }
}

/* The stamp repeats from where the stroke began, so that its copies fit together. */
static void
plot_pattern(gpointer data, int x, int y)
{
  const Painting *painting = data;
  const Grid *stamp = &painting->brush->stamp;

  put(painting, x, y,
      painting->erases ? 0
                       : grid_get(stamp, wrap(x - painting->stroke->start_x, stamp->width),
                                  wrap(y - painting->stroke->start_y, stamp->height)));
}

static void
plot_stamp(gpointer data, int x, int y)
{
  const Painting *painting = data;
  const Grid *stamp = &painting->brush->stamp;

  if (painting->erases || stamp->width * stamp->height == 1) {
    plot_pattern(data, x, y);
    return;
  }
  x -= wrap(x - painting->stroke->start_x, stamp->width);
  y -= wrap(y - painting->stroke->start_y, stamp->height);
  for (int row = 0; row < stamp->height; row++)
    for (int column = 0; column < stamp->width; column++)
      if (grid_get(stamp, column, row))
        put(painting, x + column, y + row, grid_get(stamp, column, row));
}

/* Terrain */

gboolean
brush_has_terrain(const Brush *brush)
{
  return brush->stamp.height == 3 && (brush->stamp.width == 3 || brush->stamp.width == 5);
}

/* Ground goes on past the edge of the map. */
static gboolean
is_ground(const Painting *painting, int x, int y)
{
  const Grid *stamp = &painting->brush->stamp, *grid = painting->grid;
  guint32 cell = grid_get(grid, CLAMP(x, 0, grid->width - 1), CLAMP(y, 0, grid->height - 1));

  for (int i = 0; cell && i < stamp->width * stamp->height; i++)
    if (stamp->cells[i] == cell && (i % stamp->width < 3 || i / stamp->width < 2))
      return TRUE;
  return FALSE;
}

static guint32
choose_ground(const Painting *painting, int x, int y)
{
  const Grid *stamp = &painting->brush->stamp;
  gboolean left = is_ground(painting, x - 1, y), right = is_ground(painting, x + 1, y);
  int column = left == right ? 1 : left ? 2 : 0;
  int row = !is_ground(painting, x, y - 1) ? 0 : !is_ground(painting, x, y + 1) ? 2 : 1;

  for (int corner = 0; left && right && row == 1 && corner < 4; corner++) {
    guint32 inner = grid_get(stamp, 3 + corner % 2, corner / 2);
    if (inner && !is_ground(painting, x + (corner % 2 ? -1 : 1), y + (corner / 2 ? -1 : 1)))
      return inner;
  }
  return grid_get(stamp, column, row);
}

static void
plot_terrain(gpointer data, int x, int y)
{
  const Painting *painting = data;

  grid_set(painting->grid, x, y, painting->erases ? 0 : grid_get(&painting->brush->stamp, 1, 1));
  for (int row = y - 1; row <= y + 1; row++)
    for (int column = x - 1; column <= x + 1; column++)
      if (is_ground(painting, column, row))
        grid_set(painting->grid, column, row, choose_ground(painting, column, row));
}

/* The selection */

void
brush_select(Brush *brush, GdkRectangle selection)
{
  settle(brush);
  brush->selection = selection;
}

static GdkRectangle
worked_part(const Brush *brush, const Grid *grid)
{
  return has_selection(brush) ? brush->selection : grid_bounds(grid);
}

Grid
brush_copy(const Brush *brush, const Grid *grid)
{
  return brush->lifted.cells ? grid_copy(&brush->lifted) : grid_cut(grid, worked_part(brush, grid));
}

static void
lift(Brush *brush, const Grid *grid)
{
  if (brush->lifted.cells)
    return;
  brush->lifted = brush_copy(brush, grid);
  brush->beneath = grid_copy(grid);
  grid_erase(&brush->beneath, worked_part(brush, grid));
}

static void
put_down(Brush *brush, Grid *grid, int x, int y)
{
  grid_paste(grid, &brush->beneath, 0, 0);
  grid_lay_over(grid, &brush->lifted, x, y);
  if (has_selection(brush))
    brush->selection = (GdkRectangle){x, y, brush->lifted.width, brush->lifted.height};
  else
    settle(brush);
}

void
brush_delete(Brush *brush, Grid *grid)
{
  lift(brush, grid);
  grid_paste(grid, &brush->beneath, 0, 0);
  settle(brush);
}

void
brush_transform(Brush *brush, Grid *grid, GridTransform transform)
{
  GdkRectangle part = worked_part(brush, grid);

  if (brush->transform_cell && !has_selection(brush)) {
    transform_part(brush, &brush->stamp, transform);
    return;
  }
  lift(brush, grid);
  transform_part(brush, &brush->lifted, transform);
  /* What a turn takes past the edge is kept in the selection, until that is let go. */
  if (brush->lifted.width != part.width)
    brush->selection = part;
  put_down(brush, grid, part.x + (part.width - brush->lifted.width) / 2,
           part.y + (part.height - brush->lifted.height) / 2);
}

void
brush_move(Brush *brush, Grid *grid, int dx, int dy)
{
  brush->selection = worked_part(brush, grid);
  lift(brush, grid);
  put_down(brush, grid, brush->selection.x + dx, brush->selection.y + dy);
}

void
brush_paste(Brush *brush, Grid *grid, const Grid *part, int x, int y)
{
  brush_select(brush, grid_bounds(part));
  brush->lifted = grid_copy(part);
  brush->beneath = grid_copy(grid);
  put_down(brush, grid, x, y);
}

static void
drag_selection(Brush *brush, Grid *grid, const Stroke *stroke)
{
  GdkRectangle box = grid_span(stroke->start_x, stroke->start_y, stroke->x, stroke->y),
               all = grid_bounds(grid);

  if (stroke->phase == STROKE_BEGIN)
    brush->is_moving = gdk_rectangle_contains_point(&brush->selection, stroke->x, stroke->y);
  if (brush->is_moving)
    brush_move(brush, grid, stroke->x - brush->last_x, stroke->y - brush->last_y);
  else
    brush_select(brush, box.width * box.height > 1 && gdk_rectangle_intersect(&box, &all, &box)
                            ? box
                            : (GdkRectangle){0});
}

/* Strokes */

static void
paint(Brush *brush, Grid *grid, const Stroke *stroke)
{
  Painting painting = {brush, grid, stroke, stroke->erases || brush->tool == TOOL_ERASER};
  GdkRectangle box = grid_span(stroke->start_x, stroke->start_y, stroke->x, stroke->y);

  settle(brush);
  if (brush->tool >= TOOL_FILL && brush->tool <= TOOL_ELLIPSE)
    grid_paste(grid, &brush->before, 0, 0);
  switch (brush->tool) {
  case TOOL_FILL:
    grid_trace_area(&brush->before, stroke->start_x, stroke->start_y, plot_pattern, &painting);
    break;
  case TOOL_LINE:
    grid_trace_line(stroke->start_x, stroke->start_y, stroke->x, stroke->y, plot_pattern,
                    &painting);
    break;
  case TOOL_RECTANGLE:
  case TOOL_ELLIPSE:
    grid_trace_shape(box, brush->tool == TOOL_ELLIPSE, brush->fills_shapes, plot_pattern,
                     &painting);
    break;
  default:
    grid_trace_line(brush->last_x, brush->last_y, stroke->x, stroke->y,
                    brush->tool == TOOL_TERRAIN && brush_has_terrain(brush) ? plot_terrain
                                                                            : plot_stamp,
                    &painting);
  }
}

void
brush_stroke(Brush *brush, Grid *grid, const Stroke *stroke)
{
  if (stroke->phase == STROKE_BEGIN) {
    grid_take(&brush->before, grid_copy(grid));
    brush->last_x = stroke->x;
    brush->last_y = stroke->y;
  }
  if (brush->tool == TOOL_SELECT)
    drag_selection(brush, grid, stroke);
  else if (brush->tool == TOOL_PICKER)
    grid_take(&brush->stamp,
              grid_cut(grid, grid_span(stroke->start_x, stroke->start_y, stroke->x, stroke->y)));
  else if (brush->stamp.cells && grid->width > 0 && grid->height > 0)
    paint(brush, grid, stroke);
  brush->last_x = stroke->x;
  brush->last_y = stroke->y;
}
