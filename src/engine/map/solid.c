#include "engine/map/solid.h"

#include <math.h>

/* Each step is swept exactly along one axis and then the other, so nothing is ever jumped over.
 * Short steps only keep a slanting move near its straight line. */
enum { MOST_STEPS = 1024 };

bool
solid_layer_counts(const MapLayer *layer)
{
  return layer->kind == LAYER_OF_TILES && layer->parallax.x == 1 && layer->parallax.y == 1;
}

static Bounds
turned_as(Cell cell, Spot start, Spot end)
{
  Bounds hit = cell & CELL_TRANSPOSED ? (Bounds){start.y, start.x, end.y, end.x}
                                      : (Bounds){start.x, start.y, end.x, end.y};
  if (cell & CELL_FLIP_X)
    hit = (Bounds){1 - hit.right, hit.top, 1 - hit.left, hit.bottom};
  if (cell & CELL_FLIP_Y)
    hit = (Bounds){hit.left, 1 - hit.bottom, hit.right, 1 - hit.top};
  return hit;
}

/* How solid a cell is, and where in the world. */
static Solidity
find_block(const Level *level, const MapLayer *layer, int column, int row, Bounds *block)
{
  const TileMap *map = &level->map;
  Cell cell = level_cell(level, layer, column, row);
  if (cell_tile(cell) < 0)
    return SOLIDITY_NONE;
  const Tile *tile = tile_map_tile(map, cell_tile(cell));
  Bounds hit = tile ? turned_as(cell, tile->hit_start, tile->hit_end) : (Bounds){0, 0, 1, 1};
  *block = (Bounds){layer->offset.x + (column + hit.left) * map->tile_width,
                    layer->offset.y + (row + hit.top) * map->tile_height,
                    layer->offset.x + (column + hit.right) * map->tile_width,
                    layer->offset.y + (row + hit.bottom) * map->tile_height};
  Solidity own = level_solidity(level, cell_tile(cell));
  return own != SOLIDITY_NONE ? own : (Solidity)layer->solidity;
}

/* A move along one axis. */
typedef struct {
  Bounds box;
  bool is_vertical, meets_platforms;
  double distance; /* shrinks to what is free */
  bool is_blocked;
  size_t cells_seen;
} Sweep;

static void
meet_block(Sweep *sweep, double direction, Bounds block)
{
  const Bounds *box = &sweep->box;
  bool is_in_line = sweep->is_vertical
                        ? box->left < block.right - TOUCHING && box->right > block.left + TOUCHING
                        : box->top < block.bottom - TOUCHING && box->bottom > block.top + TOUCHING;
  double forwards = sweep->is_vertical ? block.top - box->bottom : block.left - box->right;
  double backwards = sweep->is_vertical ? box->top - block.bottom : box->left - block.right;
  double gap = direction > 0 ? forwards : backwards;
  if (is_in_line && gap > -TOUCHING && gap < sweep->distance * direction) {
    sweep->distance = gap * direction;
    sweep->is_blocked = true;
  }
}

static Bounds
path_of(const Sweep *sweep)
{
  Bounds path = sweep->box;
  *(sweep->is_vertical ? &path.top : &path.left) += fmin(sweep->distance, 0) - TOUCHING;
  *(sweep->is_vertical ? &path.bottom : &path.right) += fmax(sweep->distance, 0) + TOUCHING;
  return path;
}

static void
run_sweep(const Level *level, Sweep *sweep)
{
  double direction = sweep->distance > 0 ? 1 : -1;
  EACH_ITEM (const MapLayer, layer, &level->map.layers) {
    if (!solid_layer_counts(layer))
      continue;
    CellRange range = level_cells_under(level, layer->offset, path_of(sweep));
    for (int row = range.top; row < range.bottom; row++)
      for (int column = range.left; column < range.right; column++) {
        Bounds block;
        Solidity solidity = find_block(level, layer, column, row, &block);
        if (solidity == SOLIDITY_SOLID || (solidity == SOLIDITY_PLATFORM && sweep->meets_platforms))
          meet_block(sweep, direction, block);
        sweep->cells_seen++;
      }
  }
}

/* Goes on towards `goal`, which is counted from where the box began. */
static void
step_to(const Level *level, Bounds box, Slide *slide, bool is_vertical, double goal, bool drops)
{
  double *moved = is_vertical ? &slide->moved.y : &slide->moved.x;
  bool *is_blocked = is_vertical ? &slide->is_blocked_y : &slide->is_blocked_x;
  if (*is_blocked || goal == *moved)
    return;
  Sweep sweep = {{box.left + slide->moved.x, box.top + slide->moved.y, box.right + slide->moved.x,
                  box.bottom + slide->moved.y},
                 is_vertical,
                 is_vertical && goal > 0 && !drops,
                 goal - *moved};
  run_sweep(level, &sweep);
  *moved = sweep.is_blocked ? *moved + sweep.distance : goal;
  *is_blocked = sweep.is_blocked;
  slide->cells_seen += sweep.cells_seen;
}

Slide
solid_slide(const Level *level, Bounds box, Spot movement, bool drops)
{
  double tiles =
      fmin(fabs(movement.x) / level->map.tile_width, fabs(movement.y) / level->map.tile_height);
  int steps = (int)fmin(tiles * 4 + 1, MOST_STEPS);
  Slide slide = {0};
  for (int step = 1; step <= steps; step++) {
    double share = (double)step / steps;
    step_to(level, box, &slide, false, movement.x * share, drops);
    step_to(level, box, &slide, true, movement.y * share, drops);
  }
  return slide;
}

bool
solid_at(const Level *level, Spot point)
{
  EACH_ITEM (const MapLayer, layer, &level->map.layers) {
    CellRange range = level_cells_under(level, layer->offset, (Bounds){point.x, point.y});
    Bounds block;
    if (solid_layer_counts(layer) &&
        find_block(level, layer, range.left, range.top, &block) != SOLIDITY_NONE &&
        point.x >= block.left && point.x < block.right && point.y >= block.top &&
        point.y < block.bottom)
      return true;
  }
  return false;
}
