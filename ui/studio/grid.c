#include "ui/studio/grid.h"

#include <math.h>

static gsize
count_cells(const Grid *grid)
{
  return (gsize)grid->width * (gsize)grid->height;
}

Grid
grid_new(int width, int height)
{
  return (Grid){width, height, g_new0(guint32, (gsize)width * (gsize)height + 1)};
}

Grid
grid_of_one(guint32 cell)
{
  Grid grid = grid_new(1, 1);
  *grid.cells = cell;
  return grid;
}

Grid
grid_copy(const Grid *grid)
{
  return grid_cut(grid, grid_bounds(grid));
}

void
grid_clear(Grid *grid)
{
  grid_take(grid, (Grid){0});
}

void
grid_take(Grid *grid, Grid taken)
{
  g_free(grid->cells);
  *grid = taken;
}

gboolean
grid_equal(const Grid *a, const Grid *b)
{
  return a->width == b->width && a->height == b->height &&
         (count_cells(a) == 0 ||
          memcmp(a->cells, b->cells, count_cells(a) * sizeof *a->cells) == 0);
}

Grid
grid_cut(const Grid *grid, GdkRectangle part)
{
  Grid cut = grid_new(part.width, part.height);
  grid_paste(&cut, grid, -part.x, -part.y);
  return cut;
}

void
grid_paste(Grid *grid, const Grid *part, int x, int y)
{
  int left = MAX(x, 0), right = MIN(x + part->width, grid->width);

  for (int row = MAX(y, 0); left < right && row < MIN(y + part->height, grid->height); row++)
    memcpy(&grid->cells[row * grid->width + left], &part->cells[(row - y) * part->width + left - x],
           (gsize)(right - left) * sizeof *grid->cells);
}

void
grid_lay_over(Grid *grid, const Grid *part, int x, int y)
{
  for (int row = 0; row < part->height; row++)
    for (int column = 0; column < part->width; column++)
      if (grid_get(part, column, row))
        grid_set(grid, x + column, y + row, grid_get(part, column, row));
}

void
grid_erase(Grid *grid, GdkRectangle part)
{
  g_auto(Grid) blank = grid_new(part.width, part.height);
  grid_paste(grid, &blank, part.x, part.y);
}

void
grid_replace(Grid *grid, guint32 old, guint32 cell)
{
  for (gsize i = 0; i < count_cells(grid); i++)
    grid->cells[i] = grid->cells[i] == old ? cell : grid->cells[i];
}

Grid
grid_transformed(const Grid *grid, GridTransform transform)
{
  Grid result = transform == GRID_TURN_RIGHT ? grid_new(grid->height, grid->width)
                                             : grid_new(grid->width, grid->height);

  for (int y = 0; y < result.height; y++)
    for (int x = 0; x < result.width; x++)
      grid_set(&result, x, y,
               transform == GRID_FLIP_X   ? grid_get(grid, grid->width - 1 - x, y)
               : transform == GRID_FLIP_Y ? grid_get(grid, x, grid->height - 1 - y)
                                          : grid_get(grid, y, grid->height - 1 - x));
  return result;
}

GdkRectangle
grid_span(int x1, int y1, int x2, int y2)
{
  return (GdkRectangle){MIN(x1, x2), MIN(y1, y2), ABS(x2 - x1) + 1, ABS(y2 - y1) + 1};
}

void
grid_trace_line(int x1, int y1, int x2, int y2, GridPlot *plot, gpointer data)
{
  int steps = MAX(ABS(x2 - x1), ABS(y2 - y1));

  for (int i = 0; i <= steps; i++) {
    double share = steps ? (double)i / steps : 0;
    plot(data, x1 + (int)lround((x2 - x1) * share), y1 + (int)lround((y2 - y1) * share));
  }
}

/* An ellipse is a little smaller than its box, or small ones would be squares. */
static gboolean
is_in_shape(GdkRectangle box, gboolean is_round, int x, int y)
{
  double across = (2 * x + 1 - box.width) / (box.width - 0.2),
         down = (2 * y + 1 - box.height) / (box.height - 0.2);
  gboolean is_in_box = x >= 0 && y >= 0 && x < box.width && y < box.height;
  return is_in_box &&
         (!is_round || MIN(box.width, box.height) < 3 || across * across + down * down < 1);
}

void
grid_trace_shape(GdkRectangle box, gboolean is_round, gboolean is_filled, GridPlot *plot,
                 gpointer data)
{
  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      if (is_in_shape(box, is_round, x, y) &&
          (is_filled || !is_in_shape(box, is_round, x - 1, y) ||
           !is_in_shape(box, is_round, x + 1, y) || !is_in_shape(box, is_round, x, y - 1) ||
           !is_in_shape(box, is_round, x, y + 1)))
        plot(data, box.x + x, box.y + y);
}

void
grid_trace_area(const Grid *grid, int x, int y, GridPlot *plot, gpointer data)
{
  if (!grid_has(grid, x, y))
    return;
  g_autofree guint8 *is_met = g_malloc0(count_cells(grid));
  g_autofree int *waiting = g_new(int, count_cells(grid));
  guint32 like = grid_get(grid, x, y);
  int count = 0;

  is_met[waiting[count++] = y * grid->width + x] = TRUE;
  while (count-- > 0) {
    int column = waiting[count] % grid->width, row = waiting[count] / grid->width;
    plot(data, column, row);
    for (int side = 0; side < 4; side++) {
      int next_x = column + (side == 0) - (side == 1), next_y = row + (side == 2) - (side == 3);
      int index = next_y * grid->width + next_x;
      if (grid_has(grid, next_x, next_y) && !is_met[index] && grid->cells[index] == like)
        is_met[waiting[count++] = index] = TRUE;
    }
  }
}
