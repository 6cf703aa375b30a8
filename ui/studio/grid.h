/* A rectangle of numbers, which are an image's colors or a map's tiles. 0 is an empty cell. */
#pragma once

#include <gdk/gdk.h>

/* A zeroed one has no cells. */
typedef struct {
  int width, height;
  guint32 *cells; /* row by row */
} Grid;

Grid grid_new(int width, int height);
Grid grid_of_one(guint32 cell);
Grid grid_copy(const Grid *grid);
void grid_clear(Grid *grid);

/* Frees what `grid` had, and gives it the other's cells. */
void grid_take(Grid *grid, Grid taken);

gboolean grid_equal(const Grid *a, const Grid *b);

static inline GdkRectangle
grid_bounds(const Grid *grid)
{
  return (GdkRectangle){0, 0, grid->width, grid->height};
}

static inline gboolean
grid_has(const Grid *grid, int x, int y)
{
  return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

/* Outside the grid, cells read as empty and are not written. */
static inline guint32
grid_get(const Grid *grid, int x, int y)
{
  return grid_has(grid, x, y) ? grid->cells[y * grid->width + x] : 0;
}

static inline void
grid_set(Grid *grid, int x, int y, guint32 cell)
{
  if (grid_has(grid, x, y))
    grid->cells[y * grid->width + x] = cell;
}

Grid grid_cut(const Grid *grid, GdkRectangle part);
void grid_paste(Grid *grid, const Grid *part, int x, int y);

/* As grid_paste, but what is under its empty cells stays. */
void grid_lay_over(Grid *grid, const Grid *part, int x, int y);
void grid_erase(Grid *grid, GdkRectangle part);
void grid_replace(Grid *grid, guint32 old, guint32 cell);

typedef enum { GRID_FLIP_X, GRID_FLIP_Y, GRID_TURN_RIGHT } GridTransform;
Grid grid_transformed(const Grid *grid, GridTransform transform);

/* Shapes: each of these gives the cells that it covers. */

typedef void GridPlot(gpointer data, int x, int y);

/* The box that has both cells for corners. */
GdkRectangle grid_span(int x1, int y1, int x2, int y2);

void grid_trace_line(int x1, int y1, int x2, int y2, GridPlot *plot, gpointer data);
void grid_trace_shape(GdkRectangle box, gboolean is_round, gboolean is_filled, GridPlot *plot,
                      gpointer data);

/* All that is like that cell and joined to it. `plot` must not change this grid. */
void grid_trace_area(const Grid *grid, int x, int y, GridPlot *plot, gpointer data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)
