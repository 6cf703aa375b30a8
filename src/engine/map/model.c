#include "engine/map/model.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

CellRange
cell_range_join(CellRange a, CellRange b)
{
  return (CellRange){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                     a.right > b.right ? a.right : b.right,
                     a.bottom > b.bottom ? a.bottom : b.bottom};
}

const TileSet *
tile_map_set(const TileMap *map, int tile)
{
  for (size_t i = map->sets.count; i-- > 0;)
    if (map->sets.items[i].first <= tile)
      return &map->sets.items[i];
  return NULL;
}

static int
compare_ids(const void *a, const void *b)
{
  return ((const Tile *)a)->id - ((const Tile *)b)->id;
}

void
tile_set_sort(TileSet *set)
{
  if (set->tiles.count > 0)
    qsort(set->tiles.items, set->tiles.count, sizeof(Tile), compare_ids);
}

const Tile *
tile_set_tile(const TileSet *set, int id)
{
  Tile wanted;
  wanted.id = id;
  return set->tiles.count > 0
             ? bsearch(&wanted, set->tiles.items, set->tiles.count, sizeof(Tile), compare_ids)
             : NULL;
}

const Tile *
tile_map_tile(const TileMap *map, int tile)
{
  const TileSet *set = tile_map_set(map, tile);
  return set ? tile_set_tile(set, tile - set->first) : NULL;
}

const MapProperty *
map_property(MapProperties properties, const char *name)
{
  for (size_t i = 0; i < properties.count; i++)
    if (ascii_equal_ignoring_case(properties.items[i].name, name))
      return &properties.items[i];
  return NULL;
}

bool
map_is_marked(const char *class_name, MapProperties properties, const char *name)
{
  const MapProperty *property = map_property(properties, name);
  return ascii_equal_ignoring_case(class_name, name) ||
         (property && property->kind == MAP_NUMBER && property->number != 0);
}
