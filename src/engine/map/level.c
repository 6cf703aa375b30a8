#include "engine/map/level.h"

#include <math.h>
#include <string.h>

/* Marks a cell that has an Edit. No tile's number reaches this bit. */
#define CELL_EDITED 0x08000000U

static void
forget_ground(Level *level)
{
  free(level->ground);
  level->ground = NULL;
}

static void
forget_map(Level *level)
{
  forget_ground(level);
  free(level->search);
  level->search = NULL;
  arena_free(&level->map.arena);
  ARRAY_FREE(&level->edits);
  ARRAY_FREE(&level->solidities);
}

/* However the tile is flipped or turned. */
static void
measure_overhang(Level *level, const TileShape *shape)
{
  const TileMap *map = &level->map;
  EACH_ITEM (const Piece, piece, &shape->pieces) {
    Bounds box = polygon_bounds(piece->items, piece->count);
    double beyond = fmax(fmax(fmax(-box.left, box.right - shape->size.x),
                              fmax(-box.top, box.bottom - shape->size.y)),
                         0);
    double side = fmax(shape->size.x, shape->size.y);
    level->overhang.x =
        fmax(level->overhang.x, beyond + fabs(shape->offset.x) + fmax(side - map->tile_width, 0));
    level->overhang.y =
        fmax(level->overhang.y, beyond + fabs(shape->offset.y) + fmax(side - map->tile_height, 0));
  }
}

static void
survey_solids(Level *level)
{
  level->obstacles = obstacles_index(&level->map);
  level->overhang = (Point){0};
  EACH_ITEM (const TileSet, set, &level->map.sets)
    EACH_ITEM (const Tile, tile, &set->tiles)
      measure_overhang(level, &tile->shape);
  level->is_aligned = !level->obstacles && level->overhang.x == 0 && level->overhang.y == 0;
  EACH_ITEM (const MapLayer, layer, &level->map.layers)
    level->is_aligned &=
        layer->kind != LAYER_OF_TILES || (layer->offset.x == 0 && layer->offset.y == 0);
}

static LayerState
state_in_file(const MapLayer *layer)
{
  return (LayerState){layer->is_visible, layer->color.a};
}

void
level_start(Level *level, TileMap map, LevelImage *images)
{
  forget_map(level);
  level->map = map;
  level->images = images;
  survey_solids(level);
  level->layers = ARENA_NEW_MANY(&level->map.arena, LayerState, map.layers.count);
  for (size_t i = 0; i < map.layers.count; i++) {
    const MapLayer *layer = &map.layers.items[i];
    level->layers[i] = state_in_file(layer);
    EACH_ITEM (Cell, cell, &layer->cells)
      *cell &= ~CELL_EDITED;
  }
}

void
level_free(Level *level)
{
  forget_map(level);
  buffer_free(&level->made);
  free(level->name);
  free(level->path);
  free(level->ldtk_level);
  free(level);
}

static Cell *
edited_cell(const Level *level, const Edit *edit)
{
  return &level->map.layers.items[edit->layer].cells.items[edit->index];
}

static void
change_cell(Level *level, uint32_t layer, uint32_t index, Cell value)
{
  Edit edit = {layer, index};
  Cell *cell = edited_cell(level, &edit);
  edit.original = *cell;
  if (!(*cell & CELL_EDITED))
    ARRAY_PUSH(&level->edits, edit);
  *cell = value | CELL_EDITED;
  if (level->ground && level->is_aligned)
    level->ground[index] = 0;
  else
    forget_ground(level);
}

void
level_save_changes(const Level *level, Buffer *out)
{
  buffer_add_u32(out, (uint32_t)level->map.layers.count);
  for (size_t i = 0; i < level->map.layers.count; i++) {
    const LayerState *state = &level->layers[i];
    buffer_add_u32(out, state->has_own_visibility ? 1U + state->is_visible : 0);
    buffer_add_double(out, state->has_own_alpha ? state->alpha : -1);
  }
  buffer_add_u32(out, (uint32_t)level->solidities.count);
  EACH_ITEM (const uint8_t, solidity, &level->solidities)
    buffer_add_char(out, (char)*solidity);
  buffer_add_u32(out, (uint32_t)level->edits.count);
  EACH_ITEM (const Edit, edit, &level->edits) {
    buffer_add_u32(out, edit->layer);
    buffer_add_u32(out, edit->index);
    buffer_add_u32(out, *edited_cell(level, edit));
  }
}

/* The file may have been saved again since, so changes to what is no longer there are dropped. */
void
level_restore_changes(Level *level, Reader *in)
{
  const TileMap *map = &level->map;
  for (uint32_t i = 0, count = reader_u32(in); i < count; i++) {
    uint32_t visibility = reader_u32(in);
    float alpha = (float)reader_double(in);
    if (i >= map->layers.count)
      continue;
    LayerState *state = &level->layers[i];
    *state = state_in_file(&map->layers.items[i]);
    if (visibility)
      layer_state_set_visible(state, visibility > 1);
    if (alpha >= 0)
      layer_state_set_alpha(state, alpha);
  }
  forget_ground(level);
  level->solidities.count = 0;
  for (uint32_t count = reader_u32(in); count > 0; count--)
    ARRAY_PUSH(&level->solidities, reader_u8(in));

  EACH_ITEM (const Edit, edit, &level->edits)
    *edited_cell(level, edit) = edit->original;
  level->edits.count = 0;
  for (uint32_t count = reader_u32(in); count > 0; count--) {
    uint32_t layer = reader_u32(in), index = reader_u32(in), cell = reader_u32(in);
    if (layer < map->layers.count && index < map->layers.items[layer].cells.count)
      change_cell(level, layer, index, cell);
  }
}

static uint32_t
index_of(const Box *area, int column, int row)
{
  return (uint32_t)((row - area->y) * area->width + column - area->x);
}

Cell
level_cell(const Level *level, const MapLayer *layer, int column, int row)
{
  if (layer->kind != LAYER_OF_TILES || !cell_range_has(level_all_cells(level), column, row))
    return 0;
  return layer->cells.items[index_of(&level->map.area, column, row)] & ~CELL_EDITED;
}

void
level_set_cell(Level *level, const MapLayer *layer, int column, int row, Cell cell)
{
  change_cell(level, (uint32_t)(layer - level->map.layers.items),
              index_of(&level->map.area, column, row), cell);
}

void
level_set_solidity(Level *level, int tile, Solidity solidity)
{
  while (level->solidities.count <= (size_t)tile)
    ARRAY_PUSH(&level->solidities, 0);
  if (level->solidities.items[tile] != solidity + 1)
    forget_ground(level);
  level->solidities.items[tile] = (uint8_t)(solidity + 1);
}

Solidity
level_solidity(const Level *level, int tile)
{
  if ((size_t)tile < level->solidities.count && level->solidities.items[tile])
    return level->solidities.items[tile] - 1;
  const Tile *described = tile_map_tile(&level->map, tile);
  return described ? described->solidity : SOLIDITY_NONE;
}

CellRange
level_cells_under(const Level *level, Point layer_offset, Bounds box)
{
  return map_cells_under(&level->map,
                         (Bounds){box.left - layer_offset.x, box.top - layer_offset.y,
                                  box.right - layer_offset.x, box.bottom - layer_offset.y});
}

/* As in Tiled, the image that is there counts, rather than the size that the tile set recorded. */
bool
level_tile_picture(const Level *level, const Scene *scene, int tile, ImageId *image, Box *part)
{
  const TileSet *set = tile_map_set(&level->map, tile);
  if (!set)
    return false;
  int id = tile - set->first;
  const Tile *own = set->image < 0 ? tile_set_tile(set, id) : NULL;
  int index = own ? own->image : set->image;
  if (index < 0)
    return false;
  *image = level->images[index].shown;
  const Picture *picture = scene_image(scene, *image);
  if (own) {
    bool is_part = own->part.width > 0 && own->part.height > 0;
    *part = is_part ? own->part : (Box){0, 0, picture->width, picture->height};
    return true;
  }

  int across = set->tile_width + set->spacing, down = set->tile_height + set->spacing;
  int columns = (picture->width - set->margin + set->spacing) / across;
  int rows = (picture->height - set->margin + set->spacing) / down;
  int counted = set->columns ? set->columns : columns;
  if (counted < 1 || id % counted >= columns || id / counted >= rows)
    return false;
  *part = (Box){set->margin + id % counted * across, set->margin + id / counted * down,
                set->tile_width, set->tile_height};
  return true;
}
