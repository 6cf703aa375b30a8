/* Where a map's cells lie in the world, in each of Tiled's orientations. */
#pragma once

#include "engine/map/model.h"

enum { MOST_CELL_CORNERS = 6 };

typedef struct {
  int column, row;
} Square;

static inline bool
map_is_staggered(const TileMap *map)
{
  return map->orientation >= MAP_STAGGERED;
}

/* Whether that row, or that column, is one of those that are shifted by half a cell. */
static inline bool
map_shifts(const TileMap *map, int index)
{
  return (index & 1) != map->staggers_even;
}

/* The upright box round a cell. */
Bounds map_cell_box(const TileMap *map, int column, int row);

/* Gives the count of its corners, which go clockwise. */
size_t map_cell_outline(const TileMap *map, int column, int row, Point corners[MOST_CELL_CORNERS]);

/* The column and the row, as whole numbers; they may be far outside the map. */
Point map_cell_at(const TileMap *map, Point point);

/* The map's cells that a box lies on; a few more, unless the map is orthogonal. */
CellRange map_cells_under(const TileMap *map, Bounds box);

/* Round all its cells. */
Bounds map_bounds(const TileMap *map);

/* Of an isometric map: from Tiled's coordinates for objects to the world. */
Point map_project(const TileMap *map, Point point);
