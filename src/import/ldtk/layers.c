/* LDtk's layers as Sheen's. LDtk stacks tiles in a cell, so one of its layers may become several of
 * one name; tiles that are off the grid or see-through become decorations. */
#include <math.h>

#include "import/ldtk/reading.h"

enum { FLIPPED_X = 1, FLIPPED_Y = 2, MOST_STACKED = 8 };

static MapLayer *
add_layer(LdtkReading *reading, JsonNode *source, MapLayerKind kind)
{
  size_t cells = kind == LAYER_OF_TILES
                     ? (size_t)reading->map.area.width * (size_t)reading->map.area.height
                     : 0;
  JsonNode *opacity = json_member(source, "__opacity"), *visible = json_member(source, "visible");

  reading->cells += cells;
  if (reading->cells > LIMIT_MAP_CELLS || reading->layers.count == LIMIT_MAP_LAYERS)
    ldtk_fail(
        reading,
        _("a level has more than the limit of %d layers, or of %d cells in them all. Make it smaller"),
        LIMIT_MAP_LAYERS, LIMIT_MAP_CELLS);
  if (reading->failed)
    return NULL;
  ARRAY_PUSH(
      &reading->layers,
      (MapLayer){ldtk_text(source, "__identifier"),
                 kind,
                 !visible || ldtk_number(visible) != 0,
                 {1, 1, 1, opacity ? (float)fmin(fmax(ldtk_number(opacity), 0), 1) : 1},
                 {ldtk_int(source, "__pxTotalOffsetX"), ldtk_int(source, "__pxTotalOffsetY")},
                 {1, 1},
                 .cells = {ARENA_NEW_MANY(&reading->map.arena, Cell, cells), cells},
                 .image = -1});
  return &ARRAY_LAST(&reading->layers);
}

static MapObject *
add_object(LdtkReading *reading, Point position, Point size)
{
  const MapLayer *layer = &ARRAY_LAST(&reading->layers);

  if (reading->objects.count == LIMIT_MAP_OBJECTS)
    ldtk_fail(reading, _("the map has more than the limit of %d objects"), LIMIT_MAP_OBJECTS);
  ARRAY_PUSH(&reading->objects,
             (MapObject){(int)reading->objects.count + 1,
                         (int)reading->layers.count - 1,
                         "",
                         "",
                         "rectangle",
                         "",
                         {position.x + layer->offset.x, position.y + layer->offset.y},
                         size,
                         .is_visible = true});
  return &ARRAY_LAST(&reading->objects);
}

/* Tile sets */

static JsonNode *
find_definition(const LdtkReading *reading, const char *kind, JsonNode *uid)
{
  JsonNode *all = json_member(reading->definitions, kind);
  for (guint i = 0; uid && JSON_NODE_HOLDS_VALUE(uid) && i < ldtk_count(all); i++)
    if (ldtk_number(json_member(ldtk_item(all, i), "uid")) == ldtk_number(uid))
      return ldtk_item(all, i);
  return NULL;
}

static int
add_image(LdtkReading *reading, const char *written)
{
  Path exact;
  if (!ldtk_find(reading, written, &exact))
    return -1;
  ARRAY_PUSH(&reading->images, (MapImage){arena_format(&reading->map.arena, "%s", exact.text), -1});
  return (int)reading->images.count - 1;
}

static TileSet *
add_set(LdtkReading *reading, JsonNode *source, int64_t tiles, int side)
{
  side = CLAMP(side, 1, LIMIT_PICTURE_SIDE);
  ARRAY_PUSH(&reading->sets, (TileSet){reading->next_tile, -1, side, side});
  ARRAY_PUSH(&reading->set_sources, source);
  if (tiles < 0 || tiles > LIMIT_MAP_TILE - reading->next_tile ||
      reading->sets.count > LIMIT_MAP_TILE_SETS)
    ldtk_fail(reading, _("the map has more than the limit of %d tile sets"), LIMIT_MAP_TILE_SETS);
  else
    reading->next_tile += (int)tiles;
  return &ARRAY_LAST(&reading->sets);
}

static const TileSet *
find_set(const LdtkReading *reading, const JsonNode *source)
{
  for (size_t i = 0; i < reading->sets.count; i++)
    if (reading->set_sources.items[i] == source)
      return &reading->sets.items[i];
  return NULL;
}

/* NULL if the layer has none, or one of those that are built into LDtk. */
static const TileSet *
provide_sheet(LdtkReading *reading, JsonNode *layer)
{
  JsonNode *source = find_definition(reading, "tilesets", json_member(layer, "__tilesetDefUid"));
  if (!*ldtk_text(source, "relPath") || find_set(reading, source))
    return source ? find_set(reading, source) : NULL;

  TileSet *set =
      add_set(reading, source, (int64_t)ldtk_int(source, "__cWid") * ldtk_int(source, "__cHei"),
              ldtk_int(source, "tileGridSize"));
  set->image = add_image(reading, ldtk_text(source, "relPath"));
  set->margin = MIN(ABS(ldtk_int(source, "padding")), LIMIT_PICTURE_SIDE);
  set->spacing = MIN(ABS(ldtk_int(source, "spacing")), LIMIT_PICTURE_SIDE);
  /* The image may have been widened since, which in LDtk moves no tile. */
  int columns =
      (ldtk_int(source, "pxWid") - set->margin + set->spacing) / (set->tile_width + set->spacing);
  set->columns = CLAMP(columns, 0, LIMIT_PICTURE_SIDE);
  return set;
}

/* Tiles */

/* LDtk's own numbers count a last column that is cut off, which the engine does not. */
static Cell
cell_of(const TileSet *set, JsonNode *tile)
{
  int step = set->tile_width + set->spacing, flips = ldtk_int(tile, "f");
  Point from = ldtk_pair(tile, "src");
  int64_t column = ((int)from.x - set->margin) / step,
          id = ((int)from.y - set->margin) / step * (int64_t)set->columns + column;

  if (column >= set->columns || id < 0 || id > LIMIT_MAP_TILE)
    return 0;
  return (Cell)(set->first + id + 1) | (flips & FLIPPED_X ? CELL_FLIP_X : 0) |
         (flips & FLIPPED_Y ? CELL_FLIP_Y : 0);
}

static double
opacity_of(JsonNode *tile)
{
  return json_member(tile, "a") ? fmin(fmax(ldtk_number(json_member(tile, "a")), 0), 1) : 1;
}

/* The index of its cell, or -1 if it does not fill just one. */
static int
find_cell(const TileMap *map, const TileSet *set, JsonNode *tile)
{
  Point at = ldtk_pair(tile, "px"), cell = {at.x / map->tile_width, at.y / map->tile_height};
  bool fits = set->tile_width == map->tile_width && opacity_of(tile) == 1 &&
              cell.x == floor(cell.x) && cell.y == floor(cell.y) && cell.x >= 0 && cell.y >= 0 &&
              cell.x < map->area.width && cell.y < map->area.height;
  return fits ? (int)cell.y * map->area.width + (int)cell.x : -1;
}

/* How many layers of cells the tiles need; 0 if those cannot hold them. */
static int
count_stacked(const TileMap *map, const TileSet *set, JsonNode *tiles)
{
  g_autofree guint8 *heights = g_malloc0((size_t)map->area.width * (size_t)map->area.height + 1);
  int most = 1;

  for (guint i = 0; i < ldtk_count(tiles); i++) {
    int index = find_cell(map, set, ldtk_item(tiles, i));
    if (index < 0 || ++heights[index] > MOST_STACKED)
      return 0;
    most = MAX(most, heights[index]);
  }
  return most;
}

static void
read_tiles(LdtkReading *reading, JsonNode *layer, JsonNode *tiles)
{
  const TileSet *set = ldtk_count(tiles) > 0 ? provide_sheet(reading, layer) : NULL;
  if (!set || reading->failed)
    return;
  int stacked = count_stacked(&reading->map, set, tiles);
  size_t first = reading->layers.count;

  for (int i = 0; i < MAX(stacked, 1); i++)
    if (add_layer(reading, layer, stacked ? LAYER_OF_TILES : LAYER_OF_OBJECTS))
      ARRAY_LAST(&reading->layers).draws_objects = !stacked;
  for (guint i = 0; i < ldtk_count(tiles) && !reading->failed; i++) {
    JsonNode *tile = ldtk_item(tiles, i);
    if (stacked) {
      int index = find_cell(&reading->map, set, tile);
      MapLayer *lowest_free = &reading->layers.items[first];
      while (lowest_free->cells.items[index])
        lowest_free++;
      lowest_free->cells.items[index] = cell_of(set, tile);
    } else {
      MapObject *object =
          add_object(reading, ldtk_pair(tile, "px"), (Point){set->tile_width, set->tile_height});
      object->cell = cell_of(set, tile);
      object->transparency = 1 - opacity_of(tile);
      object->is_decoration = true;
    }
  }
}

static void
read_background(LdtkReading *reading, JsonNode *level)
{
  JsonNode *place = json_member(level, "__bgPos"), *crop = json_member(place, "cropRect");
  bool repeats = g_str_equal(ldtk_text(level, "bgPos"), "Repeat");
  if (!*ldtk_text(level, "bgRelPath") || !crop)
    return;
  MapLayer *layer = add_layer(reading, NULL, repeats ? LAYER_OF_IMAGE : LAYER_OF_OBJECTS);
  if (!layer)
    return;
  int image = add_image(reading, ldtk_text(level, "bgRelPath"));
  Point corner = ldtk_pair(place, "topLeftPx");
  layer->name = "Background";

  int part[4];
  for (guint i = 0; i < G_N_ELEMENTS(part); i++)
    part[i] = (int)fmin(fmax(round(ldtk_number(ldtk_item(crop, i))), 0), LIMIT_PICTURE_SIDE);
  if (repeats) {
    layer->image = image;
    layer->offset = (Point){corner.x - part[0], corner.y - part[1]};
    layer->repeats_x = layer->repeats_y = true;
    return;
  }
  layer->draws_objects = true;
  TileSet *set = add_set(reading, level, 1, 1);
  set->tiles.items = ARENA_NEW_MANY(&reading->map.arena, Tile, set->tiles.count = 1);
  *set->tiles.items = (Tile){0, image, {part[0], part[1], part[2], part[3]}, ""};
  Point scale = ldtk_pair(place, "scale");
  MapObject *object = add_object(reading, corner, (Point){part[2] * scale.x, part[3] * scale.y});
  object->cell = (Cell)set->first + 1;
  object->is_decoration = true;
}

/* IntGrids */

/* Its values are tiles with no picture, whose classes are their names. */
static void
add_values(LdtkReading *reading, JsonNode *layer)
{
  JsonNode *values = json_member(
      find_definition(reading, "layers", json_member(layer, "layerDefUid")), "intGridValues");
  Tile *tiles = ARENA_NEW_MANY(&reading->map.arena, Tile, ldtk_count(values));
  int highest = 0;

  for (guint i = 0; i < ldtk_count(values); i++) {
    const char *name = ldtk_text(ldtk_item(values, i), "identifier");
    tiles[i] = (Tile){ABS(ldtk_int(ldtk_item(values, i), "value")), -1, .class_name = name,
                      .solidity = g_ascii_strcasecmp(name, "platform") == 0 ? SOLIDITY_PLATFORM
                                                                            : SOLIDITY_SOLID};
    highest = MAX(highest, tiles[i].id);
  }
  TileSet *set = add_set(reading, layer, highest + 1, reading->map.tile_width);
  set->tiles.items = tiles;
  set->tiles.count = ldtk_count(values);
  tile_set_sort(set);
}

static void
add_obstacle(LdtkReading *reading, Point start, double side, int solidity)
{
  const Point corners[] = {start,
                           {start.x + side, start.y},
                           {start.x + side, start.y + side},
                           {start.x, start.y + side}};
  ARRAY_PUSH(&reading->obstacles,
             (Obstacle){{arena_copy(&reading->map.arena, corners, sizeof corners), 4}, solidity});
}

static void
read_values(LdtkReading *reading, JsonNode *source)
{
  JsonNode *values = json_member(source, "intGridCsv");
  const TileSet *set = find_set(reading, source);
  int side = ldtk_int(source, "__gridSize"), columns = MAX(ldtk_int(source, "__cWid"), 1);
  bool is_on_grid = side == reading->map.tile_width && columns == reading->map.area.width;
  MapLayer *layer = add_layer(reading, source, is_on_grid ? LAYER_OF_TILES : LAYER_OF_OBJECTS);

  for (int i = 0; layer && i < (int)ldtk_count(values); i++) {
    const Tile *tile = tile_set_tile(
        set, (int)fmin(fabs(ldtk_number(ldtk_item(values, (guint)i))), LIMIT_MAP_TILE));
    int row = i / columns;
    if (tile && (size_t)i < layer->cells.count)
      layer->cells.items[i] = (Cell)(set->first + tile->id + 1);
    else if (tile && !is_on_grid)
      add_obstacle(reading,
                   (Point){layer->offset.x + (double)side * (i % columns),
                           layer->offset.y + (double)side * row},
                   side, tile->solidity);
  }
}

static void
read_entities(LdtkReading *reading, JsonNode *layer)
{
  JsonNode *entities = json_member(layer, "entityInstances");

  add_layer(reading, layer, LAYER_OF_OBJECTS);
  for (guint i = 0; i < ldtk_count(entities) && !reading->failed; i++) {
    JsonNode *entity = ldtk_item(entities, i);
    Point at = ldtk_pair(entity, "px"), pivot = ldtk_pair(entity, "__pivot"),
          size = {ldtk_int(entity, "width"), ldtk_int(entity, "height")};
    MapObject *object =
        add_object(reading, (Point){at.x - pivot.x * size.x, at.y - pivot.y * size.y}, size);
    object->class_name = ldtk_text(entity, "__identifier");
    object->properties = ldtk_read_fields(&reading->map.arena, entity);
  }
}

static bool
is_of_type(JsonNode *layer, const char *type)
{
  return g_str_equal(ldtk_text(layer, "__type"), type);
}

/* The map's cells are those of the topmost IntGrid, or else of the lowest layer. */
static void
choose_grid(LdtkReading *reading, JsonNode *level, JsonNode *layers)
{
  int side = ldtk_int(ldtk_item(layers, ldtk_count(layers) - 1), "__gridSize");

  for (guint i = ldtk_count(layers); i-- > 0;)
    side = is_of_type(ldtk_item(layers, i), "IntGrid")
               ? ldtk_int(ldtk_item(layers, i), "__gridSize")
               : side;
  side = reading->map.tile_width = reading->map.tile_height = CLAMP(side, 1, LIMIT_PICTURE_SIDE);
  reading->map.area = (Box){0, 0, (ABS(ldtk_int(level, "pxWid")) + side - 1) / side,
                            (ABS(ldtk_int(level, "pxHei")) + side - 1) / side};
  if ((int64_t)reading->map.area.width * reading->map.area.height > LIMIT_MAP_CELLS)
    ldtk_fail(reading, _("the map has more than the limit of %d cells. Make it smaller"),
              LIMIT_MAP_CELLS);
}

void
ldtk_read_layers(LdtkReading *reading, JsonNode *level)
{
  JsonNode *layers = json_member(level, "layerInstances");

  choose_grid(reading, level, layers);
  /* First, so that the tiles of the topmost IntGrid have its values for their numbers. */
  for (guint i = 0; i < ldtk_count(layers) && !reading->failed; i++)
    if (is_of_type(ldtk_item(layers, i), "IntGrid"))
      add_values(reading, ldtk_item(layers, i));
  read_background(reading, level);
  for (guint i = ldtk_count(layers); i-- > 0 && !reading->failed;) {
    JsonNode *layer = ldtk_item(layers, i);
    if (is_of_type(layer, "IntGrid"))
      read_values(reading, layer);
    if (is_of_type(layer, "Entities"))
      read_entities(reading, layer);
    read_tiles(reading, layer, json_member(layer, "autoLayerTiles"));
    read_tiles(reading, layer, json_member(layer, "gridTiles"));
  }
}
