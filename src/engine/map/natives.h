/* The code behind the rows of the table in builtins.c. */
#pragma once

#include "lang/vm/native.h"

/* The ids of properties. Those of MAKEMAP are the Solidity that each gives. */
enum {
  FACT_WIDTH,
  FACT_HEIGHT,
  FACT_COLUMNS,
  FACT_ROWS,
  FACT_TILE_SIZE,
  FACT_FIRST_CELL,
  FACT_BACKGROUND,
  FACT_PROPERTIES,
  FACT_LAYERS
};
enum { LOAD_LAYERS, LOAD_LEVEL };
enum { STATE_VISIBLE, STATE_ALPHA };
enum { FLIP_X, FLIP_Y };

Native maps_make_map, maps_load_map, maps_set_map, maps_tile_map, maps_get_tile, maps_set_tile,
    maps_cell_center, maps_map_cell, maps_tile_info, maps_find_tiles, maps_map_objects,
    maps_set_solid, maps_is_solid, maps_touching_tiles, maps_find_path, maps_cast_ray;
