/* One walk over a map both writes and reads it, so the two cannot drift apart. Each field is
 * checked against its range as it is read. A change to the walk needs a new VERSION. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/i18n.h"
#include "base/reader.h"
#include "engine/map/model.h"

static const char magic[8] = "SheenMap";
static const char world_magic[8] = "SheenWld";
enum { VERSION = 2, ANY_COUNT = INT_MAX };

typedef struct {
  Buffer *out; /* NULL when reading */
  Reader in;
  TileMap *map;
  uint32_t version;
  size_t room; /* the memory left for lists that are read; or the size at which writing gives up */
} Walk;

static void
walk_u32(Walk *walk, uint32_t *value)
{
  if (walk->out)
    buffer_add_u32(walk->out, *value);
  else
    *value = reader_u32(&walk->in);
}

static void
walk_int(Walk *walk, int *value, int least, int most)
{
  walk_u32(walk, (uint32_t *)value);
  if (!walk->out && (*value < least || *value > most)) {
    walk->in.failed = true;
    *value = least;
  }
}

static void
walk_bool(Walk *walk, bool *value)
{
  int number = *value;
  walk_int(walk, &number, 0, 1);
  *value = number;
}

static void
walk_number(Walk *walk, double *value)
{
  if (walk->out)
    buffer_add_double(walk->out, *value);
  else if (!isfinite(*value = reader_double(&walk->in)))
    walk->in.failed = true;
}

static void
walk_spot(Walk *walk, Point *spot)
{
  walk_number(walk, &spot->x);
  walk_number(walk, &spot->y);
}

static void
walk_color(Walk *walk, Color *color)
{
  float *parts[] = {&color->r, &color->g, &color->b, &color->a};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    double part = *parts[i];
    walk_number(walk, &part);
    *parts[i] = (float)fmin(fmax(part, 0), 1);
  }
}

static void
walk_box(Walk *walk, Box *box, int least, int most)
{
  walk_int(walk, &box->x, least, most);
  walk_int(walk, &box->y, least, most);
  walk_int(walk, &box->width, 0, LIMIT_MAP_CELLS);
  walk_int(walk, &box->height, 0, LIMIT_MAP_CELLS);
}

static void
walk_text(Walk *walk, const char **text)
{
  uint32_t size = walk->out && walk->out->size <= walk->room ? (uint32_t)strlen(*text) : 0;
  walk_u32(walk, &size);
  if (walk->out) {
    buffer_add(walk->out, *text, size);
    return;
  }
  const void *bytes = reader_bytes(&walk->in, size);
  *text = bytes && size > 0 ? arena_copy(&walk->map->arena, bytes, size) : "";
}

/* Walks the count of a list, and gives the items: new ones, when reading. */
static void *
walk_list(Walk *walk, void *items, size_t *count, size_t item_size, int most)
{
  int number = (int)*count;
  walk_int(walk, &number, 0, most);
  if (walk->out)
    return items;
  walk->in.failed |= (size_t)number > walk->room / item_size;
  *count = walk->in.failed ? 0 : (size_t)number;
  walk->room -= *count * item_size;
  return *count > 0 ? arena_zeroed(&walk->map->arena, *count * item_size) : NULL;
}

#define WALK_COUNT(walk, list, most) \
  ((list)->items = walk_list(walk, (list)->items, &(list)->count, sizeof *(list)->items, most))

static void
walk_properties(Walk *walk, MapProperties *properties, int depth)
{
  WALK_COUNT(walk, properties, depth <= LIMIT_MAP_NESTING ? ANY_COUNT : 0);
  EACH_ITEM (MapProperty, property, properties) {
    walk_text(walk, &property->name);
    walk_int(walk, &property->kind, MAP_TEXT, MAP_LIST);
    switch ((MapValueKind)property->kind) {
    case MAP_TEXT: walk_text(walk, &property->text); break;
    case MAP_NUMBER: walk_number(walk, &property->number); break;
    case MAP_COLOR: walk_color(walk, &property->color); break;
    case MAP_LIST:
    case MAP_GROUP: walk_properties(walk, &property->members, depth + 1); break;
    }
  }
}

static void
walk_image(Walk *walk, int *image)
{
  walk_int(walk, image, -1, (int)walk->map->images.count - 1);
}

static void
walk_piece(Walk *walk, Piece *piece)
{
  WALK_COUNT(walk, piece, LIMIT_PIECE_CORNERS);
  walk->in.failed |= piece->count < 2;
  EACH_ITEM (Point, corner, piece)
    walk_spot(walk, corner);
}

/* Version 1 had one upright box, from 0 to 1 across the cell. */
static void
read_box_as_shape(Walk *walk, TileShape *shape)
{
  Point start = {0}, end = {0}, size = {walk->map->tile_width, walk->map->tile_height};
  walk_spot(walk, &start);
  walk_spot(walk, &end);
  const Point corners[] = {{start.x * size.x, start.y * size.y},
                           {end.x * size.x, start.y * size.y},
                           {end.x * size.x, end.y * size.y},
                           {start.x * size.x, end.y * size.y}};
  Piece *piece = ARENA_NEW_MANY(&walk->map->arena, Piece, 1);
  *piece = (Piece){ARENA_NEW_MANY(&walk->map->arena, Point, COUNT_OF(corners)), COUNT_OF(corners)};
  memcpy(piece->items, corners, sizeof corners);
  *shape = (TileShape){{piece, 1}, size};
}

static void
walk_shape(Walk *walk, TileShape *shape)
{
  if (walk->version == 1) {
    read_box_as_shape(walk, shape);
    return;
  }
  WALK_COUNT(walk, &shape->pieces, ANY_COUNT);
  EACH_ITEM (Piece, piece, &shape->pieces)
    walk_piece(walk, piece);
  walk_spot(walk, &shape->size);
  walk_spot(walk, &shape->offset);
}

static void
walk_tile(Walk *walk, Tile *tile)
{
  walk_int(walk, &tile->id, 0, LIMIT_MAP_TILE);
  walk_image(walk, &tile->image);
  walk_box(walk, &tile->part, 0, LIMIT_PICTURE_SIDE);
  walk_text(walk, &tile->class_name);
  walk_properties(walk, &tile->properties, 0);
  WALK_COUNT(walk, &tile->frames, ANY_COUNT);
  EACH_ITEM (TileFrame, frame, &tile->frames) {
    walk_int(walk, &frame->id, 0, LIMIT_MAP_TILE);
    walk_int(walk, &frame->milliseconds, 0, INT_MAX);
  }
  walk_int(walk, &tile->solidity, SOLIDITY_NONE, SOLIDITY_SLOPE_DOWN);
  walk_shape(walk, &tile->shape);
}

static void
walk_set(Walk *walk, TileSet *set)
{
  walk_int(walk, &set->first, 0, LIMIT_MAP_TILE);
  walk_image(walk, &set->image);
  walk_int(walk, &set->tile_width, 1, LIMIT_PICTURE_SIDE);
  walk_int(walk, &set->tile_height, 1, LIMIT_PICTURE_SIDE);
  walk_int(walk, &set->margin, 0, LIMIT_PICTURE_SIDE);
  walk_int(walk, &set->spacing, 0, LIMIT_PICTURE_SIDE);
  walk_spot(walk, &set->offset);
  WALK_COUNT(walk, &set->tiles, ANY_COUNT);
  EACH_ITEM (Tile, tile, &set->tiles)
    walk_tile(walk, tile);
}

/* Read in one go, since the preview reads a million of them at each keystroke. */
static void
walk_cells(Walk *walk, Cell *cells, size_t count)
{
  for (size_t i = 0; walk->out && i < count; i++)
    walk_u32(walk, &cells[i]);
  const uint8_t *in = walk->out ? NULL : reader_bytes(&walk->in, count * sizeof *cells);
  for (size_t i = 0; in && i < count; i++, in += sizeof *cells)
    cells[i] = in[0] | in[1] << 8 | in[2] << 16 | (Cell)in[3] << 24;
}

static void
walk_layer(Walk *walk, MapLayer *layer)
{
  walk_text(walk, &layer->name);
  walk_int(walk, &layer->kind, LAYER_OF_TILES, LAYER_OF_IMAGE);
  walk_bool(walk, &layer->is_visible);
  walk_color(walk, &layer->color);
  walk_spot(walk, &layer->offset);
  walk_spot(walk, &layer->parallax);
  walk_properties(walk, &layer->properties, 0);
  walk_int(walk, &layer->solidity, SOLIDITY_NONE, SOLIDITY_SOLID);
  WALK_COUNT(walk, &layer->cells, LIMIT_MAP_CELLS);
  walk_cells(walk, layer->cells.items, layer->cells.count);
  walk_image(walk, &layer->image);
  walk_bool(walk, &layer->repeats_x);
  walk_bool(walk, &layer->repeats_y);
  walk_bool(walk, &layer->draws_objects);

  const Box *area = &walk->map->area;
  uint64_t cells = layer->kind == LAYER_OF_TILES ? (uint64_t)area->width * area->height : 0;
  walk->in.failed |= layer->cells.count != cells;
}

static void
walk_object(Walk *walk, MapObject *object)
{
  walk_int(walk, &object->id, 0, INT_MAX);
  walk_int(walk, &object->layer, 0, (int)walk->map->layers.count - 1);
  walk_text(walk, &object->name);
  walk_text(walk, &object->class_name);
  walk_text(walk, &object->shape);
  walk_text(walk, &object->text);
  walk_spot(walk, &object->position);
  walk_spot(walk, &object->size);
  walk_number(walk, &object->angle);
  walk_bool(walk, &object->is_visible);
  walk_u32(walk, &object->cell);
  WALK_COUNT(walk, &object->points, ANY_COUNT);
  EACH_ITEM (Point, point, &object->points)
    walk_spot(walk, point);
  walk_properties(walk, &object->properties, 0);
}

static void
walk_bytes(Walk *walk, MapImage *image)
{
  WALK_COUNT(walk, &image->embedded, ANY_COUNT);
  const void *bytes = walk->out ? NULL : reader_bytes(&walk->in, image->embedded.count);
  if (image->embedded.count > 0 && walk->out)
    buffer_add(walk->out, image->embedded.items, image->embedded.count);
  else if (image->embedded.count > 0 && bytes)
    memcpy(image->embedded.items, bytes, image->embedded.count);
}

/* What version 1 does not have. */
static void
walk_additions(Walk *walk, TileMap *map)
{
  walk_int(walk, &map->orientation, MAP_ORTHOGONAL, MAP_HEXAGONAL);
  walk_int(walk, &map->hexagon_side, 0, LIMIT_PICTURE_SIDE);
  walk_bool(walk, &map->staggers_columns);
  walk_bool(walk, &map->staggers_even);
  EACH_ITEM (MapImage, image, &map->images)
    walk_bytes(walk, image);
  EACH_ITEM (TileSet, set, &map->sets)
    walk_int(walk, &set->scaling, TILES_AS_THEY_ARE, TILES_FITTED);
  EACH_ITEM (MapLayer, layer, &map->layers)
    walk_int(walk, &layer->blend, BLEND_NORMAL, BLEND_SCREEN);
  EACH_ITEM (MapObject, object, &map->objects) {
    walk_number(walk, &object->transparency);
    walk_bool(walk, &object->is_decoration);
  }
  WALK_COUNT(walk, &map->obstacles, ANY_COUNT);
  EACH_ITEM (Obstacle, obstacle, &map->obstacles) {
    walk_piece(walk, &obstacle->piece);
    walk_int(walk, &obstacle->solidity, SOLIDITY_PLATFORM, SOLIDITY_SOLID);
  }
  walk_int(walk, &map->origin_rows, 0, LIMIT_MAP_REACH);
  EACH_ITEM (TileSet, set, &map->sets)
    walk_int(walk, &set->columns, 0, LIMIT_PICTURE_SIDE);
}

static void
walk_map(Walk *walk, TileMap *map)
{
  walk_box(walk, &map->area, -LIMIT_MAP_REACH, LIMIT_MAP_REACH);
  walk_int(walk, &map->tile_width, 1, LIMIT_PICTURE_SIDE);
  walk_int(walk, &map->tile_height, 1, LIMIT_PICTURE_SIDE);
  walk_bool(walk, &map->draws_leftwards);
  walk_bool(walk, &map->draws_upwards);
  walk_color(walk, &map->background);
  walk_spot(walk, &map->parallax_origin);
  walk_properties(walk, &map->properties, 0);
  WALK_COUNT(walk, &map->images, ANY_COUNT);
  EACH_ITEM (MapImage, image, &map->images) {
    walk_text(walk, &image->path);
    walk_int(walk, &image->clear_rgb, -1, 0xFFFFFF);
  }
  WALK_COUNT(walk, &map->sets, LIMIT_MAP_TILE_SETS);
  EACH_ITEM (TileSet, set, &map->sets)
    walk_set(walk, set);
  WALK_COUNT(walk, &map->layers, LIMIT_MAP_LAYERS);
  EACH_ITEM (MapLayer, layer, &map->layers)
    walk_layer(walk, layer);
  WALK_COUNT(walk, &map->objects, LIMIT_MAP_OBJECTS);
  EACH_ITEM (MapObject, object, &map->objects)
    walk_object(walk, object);
  if (walk->version > 1)
    walk_additions(walk, map);
}

bool
tile_map_write(const TileMap *map, Buffer *out)
{
  size_t end = out->size + LIMIT_MAP_STORED_BYTES;
  buffer_add(out, magic, sizeof magic);
  buffer_add_u32(out, VERSION);
  TileMap same = *map;
  walk_map(&(Walk){out, .map = &same, .version = VERSION, .room = end}, &same);
  return out->size <= end;
}

bool
tile_map_read(TileMap *map, const void *bytes, size_t size, const char *name, Problem *problem)
{
  /* No item takes as much as eight times its stored size in memory. */
  Walk walk = {.in = reader_of(bytes, size), .map = map, .room = size * 8};
  *map = (TileMap){0};
  const void *start = reader_bytes(&walk.in, sizeof magic);
  if (!start || memcmp(start, magic, sizeof magic) != 0)
    return problem_set(problem, _("“%s” is not a map. Use a file from Tiled or LDtk"), name);
  walk.version = reader_u32(&walk.in);
  if (walk.version > VERSION)
    return problem_set(problem, _("the map “%s” needs a newer version of Sheen"), name);
  walk_map(&walk, map);
  return (!walk.in.failed && walk.in.left == 0) ||
         problem_set(problem, _("the map “%s” is damaged or cut off. Export the game again"), name);
}

void
world_add_level(Buffer *world, const char *name, const Buffer *stored)
{
  if (world->size == 0)
    buffer_add(world, world_magic, sizeof world_magic);
  buffer_add_u32(world, (uint32_t)strlen(name) + 1);
  buffer_add(world, name, strlen(name) + 1);
  buffer_add_u32(world, (uint32_t)stored->size);
  buffer_add(world, stored->data, stored->size);
}

WorldIter
world_iter(const Buffer *world)
{
  WorldIter iter = {reader_of(buffer_text(world), world->size)};
  if (world->size >= sizeof world_magic &&
      memcmp(world->data, world_magic, sizeof world_magic) == 0) {
    reader_bytes(&iter.rest, sizeof world_magic);
    iter.name = "";
  }
  return iter;
}

bool
world_next(WorldIter *iter)
{
  if (!iter->name) {
    *iter = (WorldIter){reader_of("", 0), iter->rest, ""};
    return true;
  }
  size_t name_size = reader_u32(&iter->rest);
  const char *name = reader_bytes(&iter->rest, name_size);
  size_t size = reader_u32(&iter->rest);
  const void *bytes = reader_bytes(&iter->rest, size);
  if (iter->rest.failed || name_size == 0 || name[name_size - 1] != '\0')
    return false;
  iter->name = name;
  iter->stored = reader_of(bytes, size);
  return true;
}
