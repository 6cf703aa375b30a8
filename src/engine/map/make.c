/* MAKEMAP: a map from a list of strings. */
#include "base/i18n.h"
#include "base/utf8.h"
#include "engine/assets.h"
#include "engine/map/level.h"
#include "engine/map/natives.h"
#include "engine/remake.h"

enum { MAKE_NAME, MAKE_ROWS, MAKE_IMAGE, MAKE_LEGEND };
enum { TILES_LAYER, OBJECTS_LAYER, LIMIT_LEGEND = 1024 };

/* What a character stands for: a tile, or an object of a class. */
typedef struct {
  uint32_t character;
  Tile *tile;
  const char *class_name;
} LegendEntry;

typedef struct {
  NativeCall *call;
  TileMap map;
  TileSet set;
  MapLayer layers[2];
  LegendEntry entries[LIMIT_LEGEND];
  size_t entry_count;
  ARRAY(MapObject) objects;
} Maker;

static const char *
text_of(const Maker *maker, Value value)
{
  return string_text(maker->call->vm, value.string);
}

/* Each character is a tile of its own. One whose frame is taken gets a number past the sheet, and
 * shows that frame as an animation of one step. */
static Tile *
add_tile(Maker *maker, int frame, int frames, const char *class_name)
{
  Tile added = {frame, -1, .class_name = class_name};
  EACH_ITEM (const Tile, tile, &maker->set.tiles)
    if (tile->id == frame) {
      added.id = frames + (int)maker->set.tiles.count;
      added.frames.items = ARENA_NEW(&maker->map.arena, TileFrame);
      added.frames.items[added.frames.count++].id = frame;
    }
  Tile *tile = &maker->set.tiles.items[maker->set.tiles.count++];
  *tile = added;
  return tile;
}

static bool
add_entry(Maker *maker, Value key, Value value, int frames)
{
  NativeCall *call = maker->call;
  if (key.kind != KINDS_STRING || utf8_length(text_of(maker, key), string_size(key.string)) != 1 ||
      maker->entry_count == LIMIT_LEGEND)
    return native_fail_argument(
        call, MAKE_LEGEND,
        _("a legend has up to %d keys, each one character in quotes, as in {\"#\": 0}"),
        LIMIT_LEGEND);
  const char *written = text_of(maker, key);
  LegendEntry entry = {utf8_next(written, string_size(key.string), &(size_t){0})};
  if (value.kind == KINDS_STRING)
    entry.class_name = text_of(maker, value);
  else if (value.kind == KINDS_NUMBER && value.number >= 0 && value.number < frames)
    entry.tile = add_tile(maker, (int)value.number, frames, written);
  else if (value.kind != KINDS_NUMBER || value.number != -1)
    return native_fail_argument(call, MAKE_LEGEND,
                                _("“%s” must stand for a frame from 0 to %d, for -1 to leave the "
                                  "cell empty, or for a string to make an object"),
                                written, frames - 1);
  maker->entries[maker->entry_count++] = entry;
  return true;
}

static const LegendEntry *
find_entry(const Maker *maker, uint32_t character)
{
  static const LegendEntry empty = {0};
  for (size_t i = 0; i < maker->entry_count; i++)
    if (maker->entries[i].character == character)
      return &maker->entries[i];
  return character == ' ' || character == '.' ? &empty : NULL;
}

static bool
mark_solid(Maker *maker, size_t property)
{
  NativeCall *call = maker->call;
  Value characters = call->property_values[property];
  const char *text = text_of(maker, characters);
  for (size_t at = 0, start = 0; at < string_size(characters.string); start = at) {
    const LegendEntry *entry =
        find_entry(maker, utf8_next(text, string_size(characters.string), &at));
    if (!entry || !entry->tile)
      return native_fail_property(call, property,
                                  _("the legend gives “%.*s” no frame. Add it there"),
                                  (int)(at - start), text + start);
    entry->tile->solidity = call->properties[property]->id;
  }
  return true;
}

static bool
read_legend(Maker *maker, const Image *image)
{
  NativeCall *call = maker->call;
  Sheet sheet = image_sheet(engine_scene(engine_of(call)), image);
  TileSet *set = &maker->set;
  set->tile_width = maker->map.tile_width = sheet.cell_width;
  set->tile_height = maker->map.tile_height = sheet.cell_height;
  set->margin = sheet.margin;
  set->spacing = sheet.spacing;
  set->tiles.items = ARENA_NEW_MANY(&maker->map.arena, Tile, LIMIT_LEGEND);

  int frames = whole_within(sheet.count, 0, LIMIT_MAP_TILE - LIMIT_LEGEND);
  Value key, value;
  for (size_t cursor = 0; map_next(call->arguments[MAKE_LEGEND].map, &cursor, &key, &value);)
    if (!add_entry(maker, key, value, frames))
      return false;
  for (size_t i = 0; i < call->property_count; i++)
    if (!mark_solid(maker, i))
      return false;
  return true;
}

static bool
measure_rows(Maker *maker, const List *rows)
{
  size_t columns = 0;
  for (size_t i = 0; i < list_count(rows); i++) {
    Value row = list_get(rows, i);
    if (row.kind != KINDS_STRING)
      return native_fail_argument(maker->call, MAKE_ROWS,
                                  _("row %zu of the map is not a string. Put it in quotes"), i);
    size_t length = utf8_length(text_of(maker, row), string_size(row.string));
    columns = length > columns ? length : columns;
    if ((uint64_t)(columns ? columns : 1) * list_count(rows) > LIMIT_MAP_CELLS)
      return native_fail_argument(maker->call, MAKE_ROWS,
                                  _("the map has more than the limit of %d cells. Make it smaller"),
                                  LIMIT_MAP_CELLS);
  }
  maker->map.area = (Box){0, 0, (int)columns, (int)list_count(rows)};
  return true;
}

static bool
add_object(Maker *maker, const char *class_name, int column, int row)
{
  Point size = {maker->map.tile_width, maker->map.tile_height};
  ARRAY_PUSH(&maker->objects, (MapObject){(int)maker->objects.count + 1,
                                          OBJECTS_LAYER,
                                          "",
                                          class_name,
                                          "rectangle",
                                          "",
                                          {column * size.x, row * size.y},
                                          size,
                                          .is_visible = true});
  return maker->objects.count <= LIMIT_MAP_OBJECTS ||
         native_fail_argument(maker->call, MAKE_ROWS,
                              _("the map has more than the limit of %d objects"),
                              LIMIT_MAP_OBJECTS);
}

static bool
read_row(Maker *maker, Value characters, int row)
{
  const char *text = text_of(maker, characters);
  size_t size = string_size(characters.string), at = 0;
  for (int column = 0; at < size; column++) {
    size_t start = at;
    const LegendEntry *entry = find_entry(maker, utf8_next(text, size, &at));
    if (!entry)
      return native_fail_argument(
          maker->call, MAKE_ROWS,
          _("the legend does not have “%.*s”, which is in column %d of row %d. Add it there, in quotes"),
          (int)(at - start), text + start, column, row);
    if (entry->tile)
      maker->layers[TILES_LAYER].cells.items[row * maker->map.area.width + column] =
          (Cell)entry->tile->id + 1;
    if (entry->class_name && !add_object(maker, entry->class_name, column, row))
      return false;
  }
  return true;
}

static bool
read_rows(Maker *maker, const List *rows)
{
  if (!measure_rows(maker, rows))
    return false;
  MapLayer *tiles = &maker->layers[TILES_LAYER], *objects = &maker->layers[OBJECTS_LAYER];
  *tiles = (MapLayer){"tiles", LAYER_OF_TILES, true, {1, 1, 1, 1}, .parallax = {1, 1}, .image = -1};
  *objects = *tiles;
  objects->name = "objects";
  objects->kind = LAYER_OF_OBJECTS;
  tiles->cells.count = (size_t)maker->map.area.width * (size_t)maker->map.area.height;
  tiles->cells.items = ARENA_NEW_MANY(&maker->map.arena, Cell, tiles->cells.count);
  native_charge(maker->call, tiles->cells.count);
  for (int row = 0; row < maker->map.area.height; row++)
    if (!read_row(maker, list_get(rows, (size_t)row), row))
      return false;
  return true;
}

static bool
finish(Maker *maker, ImageId sheet)
{
  TileMap map = maker->map;
  tile_set_sort(&maker->set);
  map.images.items = &(MapImage){"", -1};
  map.sets.items = &maker->set;
  map.images.count = map.sets.count = 1;
  map.layers.items = maker->layers;
  map.layers.count = COUNT_OF(maker->layers);
  map.objects.items = maker->objects.items;
  map.objects.count = maker->objects.count;
  Problem problem;
  return levels_make(engine_of(maker->call), native_text(maker->call, MAKE_NAME), &map, sheet,
                     &problem) ||
         native_fail(maker->call, "%s", problem.message);
}

bool
maps_make_map(NativeCall *call)
{
  Problem problem;
  const Image *image = assets_find_image(engine_of(call), native_text(call, MAKE_IMAGE), &problem);
  if (!image)
    return native_fail_argument(call, MAKE_IMAGE, "%s", problem.message);
  Maker *maker = NEW(Maker);
  maker->call = call;
  bool ok = read_legend(maker, image) && read_rows(maker, call->arguments[MAKE_ROWS].list) &&
            finish(maker, image->id);
  arena_free(&maker->map.arena);
  ARRAY_FREE(&maker->objects);
  free(maker);
  if (ok)
    remake_note(call);
  return ok;
}
