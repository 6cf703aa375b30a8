#include "engine/map/natives.h"

#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "engine/map/describe.h"
#include "engine/map/path.h"
#include "engine/map/solid.h"
#include "engine/remake.h"
#include "engine/world/shapes.h"

/* Arguments. Each of these reports what is wrong with one. */

static Level *
level_argument(NativeCall *call, size_t index)
{
  Problem problem;
  Level *level = levels_find(engine_of(call), native_text(call, index), &problem);
  if (!level)
    native_fail_argument(call, index, "%s", problem.message);
  return level;
}

static const MapLayer *
find_layer(const Level *level, const char *name, bool needs_tiles, Problem *problem)
{
  Suggestion near = suggestion_for(name);
  EACH_ITEM (const MapLayer, layer, &level->map.layers) {
    if (needs_tiles && layer->kind != LAYER_OF_TILES)
      continue;
    if (ascii_equal_ignoring_case(layer->name, name))
      return layer;
    suggestion_consider(&near, layer->name);
  }
  if (near.best)
    problem_set(problem, _("the map has no such layer as “%s”. Did you mean “%s”?"), name,
                near.best);
  else if (needs_tiles)
    problem_set(problem, _("the map has no tile layer called “%s”. Use its name from Tiled"), name);
  else
    problem_set(problem, _("the map has no layer called “%s”. Use its name from Tiled"), name);
  return NULL;
}

static const MapLayer *
layer_argument(NativeCall *call, const Level *level, size_t index, bool needs_tiles)
{
  Problem problem;
  const MapLayer *layer = find_layer(level, native_text(call, index), needs_tiles, &problem);
  if (!layer)
    native_fail_argument(call, index, "%s", problem.message);
  return layer;
}

/* What is far off, or not a number, is outside every map. */
static int
whole(double number)
{
  return (int)fmin(fmax(floor(number), -1e9), 1e9);
}

static bool
has_tile(NativeCall *call, const Level *level, int tile)
{
  ImageId image;
  Box part;
  return tile <= LIMIT_MAP_TILE &&
         level_tile_picture(level, engine_scene(engine_of(call)), tile, &image, &part);
}

/* To the program, the characters of a legend that share a frame have that frame's number. */
static int
number_of(const Level *level, int tile)
{
  const Tile *described = level->sheet ? tile_map_tile(&level->map, tile) : NULL;
  return described && described->frames.count > 0 ? described->frames.items->id : tile;
}

/* `wanted` is a tile's number, a class, or the name of a property that is true. */
static bool
tile_is(NativeCall *call, const Level *level, int tile, Value wanted)
{
  if (wanted.kind == KINDS_NUMBER)
    return number_of(level, tile) == whole(wanted.number);
  const Tile *described = tile_map_tile(&level->map, tile);
  if (!described)
    return false;
  /* In a legend, "o" and "O" are two tiles. */
  const char *name = string_text(call->vm, wanted.string);
  return level->sheet ? strcmp(described->class_name, name) == 0
                      : map_is_marked(described->class_name, described->properties, name);
}

/* Gives the first tile after `*tile` that is as wanted. */
static bool
next_tile(NativeCall *call, const Level *level, Value wanted, int *tile)
{
  if (wanted.kind == KINDS_NUMBER && whole(wanted.number) > *tile) {
    *tile = whole(wanted.number);
    return has_tile(call, level, *tile);
  }
  for (size_t i = 0; wanted.kind & (KINDS_NUMBER | KINDS_STRING) && i < level->map.sets.count;
       i++) {
    const TileSet *set = &level->map.sets.items[i];
    EACH_ITEM (const Tile, described, &set->tiles)
      if (set->first + described->id > *tile &&
          tile_is(call, level, set->first + described->id, wanted)) {
        *tile = set->first + described->id;
        return true;
      }
  }
  return false;
}

static bool
refuse_tile(NativeCall *call, size_t index, Value wanted)
{
  Buffer written = {0};
  value_summarize(wanted, 60, &written);
  native_fail_argument(
      call, index,
      _("the map has no tile %s. Give a tile’s number, its class, or its character "
        "in the legend"),
      buffer_text(&written));
  buffer_free(&written);
  return false;
}

/* The built-ins. */

static bool
show_only(NativeCall *call, Level *level, size_t property)
{
  Value names = call->property_values[property];
  for (size_t i = 0; i < level->map.layers.count; i++)
    layer_state_set_visible(&level->layers[i], false);
  for (size_t i = 0; i < listed_count(names); i++) {
    Value name = listed_item(names, i);
    if (name.kind != KINDS_STRING)
      return native_fail_property(call, property, _("give the layers by name, each in quotes"));
    Problem problem;
    const MapLayer *layer = find_layer(level, string_text(call->vm, name.string), false, &problem);
    if (!layer)
      return native_fail_property(call, property, "%s", problem.message);
    /* LDtk's stacked tiles make several layers of one name. */
    EACH_ITEM (const MapLayer, other, &level->map.layers)
      level->layers[other - level->map.layers.items].is_visible |=
          strcmp(other->name, layer->name) == 0;
  }
  return true;
}

bool
maps_load_map(NativeCall *call)
{
  Problem problem;
  int at = property_place(call, LOAD_LEVEL);
  const char *ldtk_level = at < 0 ? "" : string_text(call->vm, call->property_values[at].string);
  Level *level = levels_load(engine_of(call), native_text(call, 1), native_text(call, 0),
                             ldtk_level, &problem);
  if (!level)
    return native_fail_argument(call, 0, "%s", problem.message);
  remake_note(call);
  native_charge(call, (size_t)level->map.area.width * (size_t)level->map.area.height);
  /* An edit may have taken `layers` off this line. */
  for (size_t i = 0; i < level->map.layers.count; i++) {
    level->layers[i].is_visible = level->map.layers.items[i].is_visible;
    level->layers[i].has_own_visibility = false;
  }
  for (size_t i = 0; i < call->property_count; i++)
    if (call->properties[i]->id == LOAD_LAYERS && !show_only(call, level, i))
      return false;
  return true;
}

bool
maps_set_map(NativeCall *call)
{
  Level *level = level_argument(call, 0);
  const MapLayer *layer = level ? layer_argument(call, level, 1, false) : NULL;
  for (size_t i = 0; layer && i < call->property_count; i++) {
    LayerState *state = &level->layers[layer - level->map.layers.items];
    double value = call->property_values[i].number;
    if (call->properties[i]->id == STATE_VISIBLE)
      layer_state_set_visible(state, value != 0);
    else
      layer_state_set_alpha(state, (float)fmin(fmax(value, 0), 1));
  }
  return layer;
}

bool
maps_tile_map(NativeCall *call)
{
  const Level *level = level_argument(call, 0);
  if (!level)
    return false;
  const TileMap *map = &level->map;
  const Color *color = &map->background;
  switch (call->asked->id) {
  case FACT_WIDTH: return native_give_number(call, map_bounds(map).right - map_bounds(map).left);
  case FACT_HEIGHT: return native_give_number(call, map_bounds(map).bottom - map_bounds(map).top);
  case FACT_COLUMNS: return native_give_number(call, map->area.width);
  case FACT_ROWS: return native_give_number(call, map->area.height);
  case FACT_TILE_SIZE: return native_give(call, value_pair(map->tile_width, map->tile_height));
  case FACT_FIRST_CELL: return native_give(call, value_pair(map->area.x, map->area.y));
  case FACT_BACKGROUND:
    return native_give(call, value_color(color->r, color->g, color->b, color->a));
  case FACT_PROPERTIES: return describe_properties(call->vm, map->properties, &call->result);
  default: return describe_layers(call->vm, level, &call->result);
  }
}

/* The layer that the argument names. Without it, the topmost that has a tile in the cell, or else
 * the lowest tile layer. */
static const MapLayer *
layer_at_cell(NativeCall *call, const Level *level, size_t index, int column, int row)
{
  if (index < call->count)
    return layer_argument(call, level, index, true);
  const MapLayer *found = NULL;
  EACH_ITEM (const MapLayer, layer, &level->map.layers)
    if (solid_layer_counts(layer) && (!found || level_cell(level, layer, column, row)))
      found = layer;
  if (!found)
    native_fail_argument(call, 0,
                         _("the map has no tile layer without parallax. Add one in Tiled"));
  return found;
}

bool
maps_get_tile(NativeCall *call)
{
  const Level *level = level_argument(call, 0);
  int column = whole(call->arguments[1].pair[0]), row = whole(call->arguments[1].pair[1]);
  const MapLayer *layer = level ? layer_at_cell(call, level, 2, column, row) : NULL;
  return layer && native_give_number(
                      call, number_of(level, cell_tile(level_cell(level, layer, column, row))));
}

bool
maps_set_tile(NativeCall *call)
{
  Level *level = level_argument(call, 0);
  int column = whole(call->arguments[1].pair[0]), row = whole(call->arguments[1].pair[1]),
      tile = -1;
  const MapLayer *layer = level ? layer_at_cell(call, level, 3, column, row) : NULL;
  if (!layer)
    return false;
  const Box *area = &level->map.area;
  if (!cell_range_has(level_all_cells(level), column, row))
    return native_fail_argument(
        call, 1,
        _("the cell is outside the map, which goes from (%d, %d) to (%d, %d). For a position in pixels, use MAPCELL"),
        area->x, area->y, area->x + area->width - 1, area->y + area->height - 1);
  Value wanted = call->arguments[2];
  bool empties = wanted.kind == KINDS_NUMBER && wanted.number == -1;
  if (!empties && !next_tile(call, level, wanted, &tile))
    return refuse_tile(call, 2, wanted);

  Cell cell = (Cell)(tile + 1);
  for (size_t i = 0; !empties && i < call->property_count; i++)
    if (call->property_values[i].number != 0)
      cell |= call->properties[i]->id == FLIP_Y ? CELL_FLIP_Y : CELL_FLIP_X;
  level_set_cell(level, layer, column, row, cell);
  return true;
}

bool
maps_map_cell(NativeCall *call)
{
  const Level *level = level_argument(call, 0);
  Point cell = level ? map_cell_at(&level->map, point_of(call->arguments[1])) : (Point){0};
  return level && native_give(call, value_pair(cell.x, cell.y));
}

bool
maps_cell_center(NativeCall *call)
{
  const Level *level = level_argument(call, 0);
  const double *cell = call->arguments[1].pair;
  Bounds box = level ? map_cell_box(&level->map, whole(cell[0]), whole(cell[1])) : (Bounds){0};
  return level &&
         native_give(call, value_pair((box.left + box.right) / 2, (box.top + box.bottom) / 2));
}

bool
maps_tile_info(NativeCall *call)
{
  const Level *level = level_argument(call, 0);
  return level && describe_tile(call->vm, level, whole(call->arguments[1].number), &call->result);
}

bool
maps_map_objects(NativeCall *call)
{
  const Level *level = level_argument(call, 0);
  if (!level)
    return false;
  const char *wanted = call->count > 1 ? native_text(call, 1) : NULL;
  call->result = value_list(call->vm);
  EACH_ITEM (const MapObject, object, &level->map.objects) {
    Value described;
    if (object->is_decoration)
      continue;
    if (wanted && !ascii_equal_ignoring_case(object->class_name, wanted) &&
        !ascii_equal_ignoring_case(object->name, wanted) &&
        !ascii_equal_ignoring_case(level->map.layers.items[object->layer].name, wanted))
      continue;
    if (!describe_object(call->vm, level, object, &described) ||
        !list_push(call->vm, call->result.list, described))
      return false;
  }
  native_charge(call, level->map.objects.count + list_count(call->result.list) * 100);
  return true;
}

/* The range of a box holds more than the cells under it, unless the map is orthogonal. */
static bool
lies_on_cell(const Level *level, const MapLayer *layer, Bounds box, int column, int row)
{
  if (level->map.orientation == MAP_ORTHOGONAL || isinf(box.left))
    return true;
  Point outline[MOST_CELL_CORNERS], start = {box.left - layer->offset.x, box.top - layer->offset.y};
  Point end = {box.right - layer->offset.x, box.bottom - layer->offset.y};
  size_t count = map_cell_outline(&level->map, column, row, outline);
  return convex_overlap((Point[]){start, {end.x, start.y}, end, {start.x, end.y}}, 4, outline,
                        count);
}

/* Gives the cells under the box with such a tile in some layer; any tile if `wanted` is NULL. */
static bool
give_cells(NativeCall *call, const Level *level, Bounds box, const Value *wanted)
{
  CellRange ranges[LIMIT_MAP_LAYERS], all = NO_CELLS;
  const MapLayer *layers[LIMIT_MAP_LAYERS];
  size_t count = 0;
  EACH_ITEM (const MapLayer, layer, &level->map.layers)
    if (solid_layer_counts(layer)) {
      CellRange range = ranges[count] = level_cells_under(level, layer->offset, box);
      layers[count++] = layer;
      all = cell_range_join(all, range);
    }

  call->result = value_list(call->vm);
  for (int row = all.top; row < all.bottom; row++)
    for (int column = all.left; column < all.right; column++) {
      bool is_found = false;
      for (size_t i = 0; i < count && !is_found; i++) {
        int tile = cell_tile(level_cell(level, layers[i], column, row));
        is_found = tile >= 0 && cell_range_has(ranges[i], column, row) &&
                   lies_on_cell(level, layers[i], box, column, row) &&
                   (!wanted || tile_is(call, level, tile, *wanted));
      }
      native_charge(call, count);
      if (is_found && !list_push(call->vm, call->result.list, value_pair(column, row)))
        return false;
    }
  return true;
}

bool
maps_find_tiles(NativeCall *call)
{
  const Level *level = level_argument(call, 0);
  return level && give_cells(call, level, (Bounds){-INFINITY, -INFINITY, INFINITY, INFINITY},
                             &call->arguments[1]);
}

bool
maps_touching_tiles(NativeCall *call)
{
  const Sprite *sprite = sprite_argument(call, 0);
  const Level *level = sprite ? level_argument(call, 1) : NULL;
  if (!level)
    return false;
  Bounds box = sprite_shape(engine_of(call), sprite).bounds;
  return give_cells(call, level,
                    (Bounds){box.left + TOUCHING, box.top + TOUCHING, box.right - TOUCHING,
                             box.bottom - TOUCHING},
                    call->count > 2 ? &call->arguments[2] : NULL);
}

bool
maps_set_solid(NativeCall *call)
{
  Level *level = level_argument(call, 0);
  size_t solidity = SOLIDITY_SOLID;
  if (!level || (call->count > 2 &&
                 !native_choice(call, &call->builtin->arguments[2], call->arguments[2], &solidity)))
    return false;
  Value tiles = call->arguments[1];
  for (size_t i = 0; i < listed_count(tiles); i++) {
    Value wanted = listed_item(tiles, i);
    int tile = -1;
    if (!next_tile(call, level, wanted, &tile))
      return refuse_tile(call, 1, wanted);
    do
      level_set_solidity(level, tile, (Solidity)solidity);
    while (next_tile(call, level, wanted, &tile));
  }
  return true;
}

bool
maps_is_solid(NativeCall *call)
{
  const Level *level = level_argument(call, 0);
  return level && native_give_number(call, solid_at(level, point_of(call->arguments[1])));
}

static Square
square_argument(const NativeCall *call, size_t index)
{
  return (Square){whole(call->arguments[index].pair[0]), whole(call->arguments[index].pair[1])};
}

bool
maps_find_path(NativeCall *call)
{
  Level *level = level_argument(call, 0);
  Route route = {0};
  size_t effort = 0;
  bool is_fine = level;
  if (level && path_find(level, square_argument(call, 1), square_argument(call, 2),
                         native_number_or(call, 3, 0) != 0, &route, &effort))
    call->result = value_list(call->vm);
  for (size_t i = route.count; is_fine && i-- > 0;)
    is_fine = list_push(call->vm, call->result.list,
                        value_pair(route.items[i].column, route.items[i].row));
  ARRAY_FREE(&route);
  native_charge(call, effort);
  return is_fine;
}

bool
maps_cast_ray(NativeCall *call)
{
  const Level *level = level_argument(call, 0);
  if (!level)
    return false;
  Point from = point_of(call->arguments[1]), to = point_of(call->arguments[2]), hit;
  if (!isfinite(to.x - from.x) || !isfinite(to.y - from.y))
    return native_fail(call,
                       _("the ray is endless, or not a number. Give two places in the world"));
  size_t effort = 10;
  if (solid_cast_ray(level, from, to, &hit, &effort))
    call->result = value_pair(hit.x, hit.y);
  native_charge(call, effort);
  return true;
}
