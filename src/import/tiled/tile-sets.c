#include <math.h>

#include "base/i18n.h"
#include "import/images/images.h"
#include "import/tiled/reading.h"

static void
read_embedded(Reading *reading, const xmlNode *data, MapImage *image)
{
  gsize size = 0;
  g_autofree guchar *bytes = g_base64_decode(node_content(data), &size);
  Buffer file = {0}, stored = {0};
  Problem problem;

  buffer_add(&file, bytes, size);
  if (!image_convert(&file, reading->path, &stored, &problem))
    reading_fail(reading, data, "%s", problem.message);
  image->embedded.items = arena_copy(&reading->map.arena, buffer_text(&stored), stored.size);
  image->embedded.count = stored.size;
  buffer_free(&stored);
}

int
read_image(Reading *reading, const xmlNode *node)
{
  const xmlNode *image = node_child(node, "image");
  const char *source = node_text(image, "source", "");
  const xmlNode *data = node_child(image, "data");
  Path exact = {""};
  if (!data && (!*source || !reading_find(reading, image, source, &exact)))
    return -1;

  Color clear = node_color(reading, image, "trans", (Color){0});
  long rgb = lrintf(clear.r * 255) << 16 | lrintf(clear.g * 255) << 8 | lrintf(clear.b * 255);
  MapImage found = {.clear_rgb = clear.a > 0 ? (int)rgb : -1};
  g_autofree char *key = g_strdup_printf("%d %p %s", found.clear_rgb, (void *)data, exact.text);
  if (!g_hash_table_contains(reading->image_indexes, key)) {
    found.path = arena_format(&reading->map.arena, "%s", exact.text);
    if (data)
      read_embedded(reading, data, &found);
    g_hash_table_insert(reading->image_indexes, g_strdup(key),
                        GUINT_TO_POINTER(reading->images->len));
    g_array_append_val(reading->images, found);
  }
  return GPOINTER_TO_INT(g_hash_table_lookup(reading->image_indexes, key));
}

static int
side_of(Reading *reading, const xmlNode *node, const char *name, int otherwise)
{
  return node_int(reading, node, name, otherwise, 0, LIMIT_PICTURE_SIDE);
}

static void
read_frames(Reading *reading, const xmlNode *node, Tile *tile)
{
  g_autoptr(GArray) frames = g_array_new(false, false, sizeof(TileFrame));
  EACH_CHILD (child, node_child(node, "animation"), "frame") {
    TileFrame frame = {node_int(reading, child, "tileid", -1, 0, LIMIT_MAP_TILE),
                       node_int(reading, child, "duration", 0, 0, G_MAXINT)};
    g_array_append_val(frames, frame);
  }
  KEEP_ITEMS(reading, &tile->frames, frames);
}

static void
scale_to_cell(const TileMap *map, bool keeps_aspect, TileShape *shape)
{
  Point cell = {map->tile_width, map->tile_height},
        scale = {cell.x / shape->size.x, cell.y / shape->size.y};
  if (keeps_aspect)
    scale.x = scale.y = fmin(scale.x, scale.y);
  EACH_ITEM (Piece, piece, &shape->pieces)
    EACH_ITEM (Point, corner, piece)
      *corner = (Point){(corner->x - shape->size.x / 2) * scale.x + cell.x / 2,
                        (corner->y - shape->size.y / 2) * scale.y + cell.y / 2};
  shape->offset = (Point){shape->offset.x * scale.x, shape->offset.y * scale.y};
  shape->size = cell;
}

static Tile
read_tile(Reading *reading, const xmlNode *node, TileSet *set)
{
  const xmlNode *image = node_child(node, "image");
  Tile tile = {
      .id = node_int(reading, node, "id", -1, 0, LIMIT_MAP_TILE),
      .image = read_image(reading, node),
      .part = {side_of(reading, node, "x", 0), side_of(reading, node, "y", 0),
               side_of(reading, node, "width", side_of(reading, image, "width", 0)),
               side_of(reading, node, "height", side_of(reading, image, "height", 0))},
      .class_name = node_class(node, ""),
      .properties = read_properties(reading, node, class_defaults(reading, node_class(node, ""))),
  };
  read_frames(reading, node, &tile);
  tile.solidity = map_is_marked(tile.class_name, tile.properties, "slope up") ? SOLIDITY_SLOPE_UP
                  : map_is_marked(tile.class_name, tile.properties, "slope down")
                      ? SOLIDITY_SLOPE_DOWN
                      : solidity_of(tile.class_name, tile.properties);
  tile.shape.size = tile.part.height ? (Point){tile.part.width, tile.part.height}
                                     : (Point){set->tile_width, set->tile_height};
  tile.shape.offset = set->offset;
  read_tile_shape(reading, node, &tile.shape);
  if (set->scaling && tile.shape.size.x > 0)
    scale_to_cell(&reading->map, set->scaling == TILES_FITTED, &tile.shape);
  if (tile.shape.pieces.count > 0 && tile.solidity == SOLIDITY_NONE &&
      !map_property(tile.properties, "solid"))
    tile.solidity = SOLIDITY_SOLID;
  return tile;
}

static void
add_tile_set(Reading *reading, const xmlNode *node, int first)
{
  if (reading->sets->len == LIMIT_MAP_TILE_SETS) {
    reading_fail(reading, NULL, _("the map has more than the limit of %d tile sets"),
                 LIMIT_MAP_TILE_SETS);
    return;
  }
  bool fits = g_str_equal(node_text(node, "fillmode", ""), "preserve-aspect-fit");
  bool is_scaled = g_str_equal(node_text(node, "tilerendersize", ""), "grid");
  const xmlNode *offset = node_child(node, "tileoffset");
  TileSet set = {
      .first = first,
      .image = read_image(reading, node),
      .tile_width = MAX(side_of(reading, node, "tilewidth", -1), 1),
      .tile_height = MAX(side_of(reading, node, "tileheight", -1), 1),
      .scaling = !is_scaled ? TILES_AS_THEY_ARE
                 : fits     ? TILES_FITTED
                            : TILES_STRETCHED,
      .margin = side_of(reading, node, "margin", 0),
      .spacing = side_of(reading, node, "spacing", 0),
      .offset = {node_int(reading, offset, "x", 0, -LIMIT_PICTURE_SIDE, LIMIT_PICTURE_SIDE),
                 node_int(reading, offset, "y", 0, -LIMIT_PICTURE_SIDE, LIMIT_PICTURE_SIDE)},
  };
  g_autoptr(GArray) tiles = g_array_new(false, false, sizeof(Tile));
  EACH_CHILD (child, node, "tile") {
    if (!reading_count_items(reading, child, 1))
      break;
    Tile tile = read_tile(reading, child, &set);
    g_array_append_val(tiles, tile);
  }
  KEEP_ITEMS(reading, &set.tiles, tiles);
  tile_set_sort(&set);
  g_array_append_val(reading->sets, set);
  g_ptr_array_add(reading->set_nodes, (void *)node);
  reading->map.sets.items = (TileSet *)reading->sets->data;
  reading->map.sets.count = reading->sets->len;
}

void
read_tile_sets(Reading *reading, const xmlNode *map)
{
  int least = 1;
  EACH_CHILD (child, map, "tileset") {
    least = node_int(reading, child, "firstgid", -1, least, LIMIT_MAP_TILE);
    const xmlNode *outer = reading_follow(reading, child, "source", "tileset");
    if (!reading->failed)
      add_tile_set(reading, outer ? outer : child, least - 1);
  }
}

int
find_tile_set(Reading *reading, const xmlNode *reference)
{
  /* Further than any sheet of the map's own is likely to go. */
  enum { ROOM_FOR_A_SET = 1 << 16 };
  const xmlNode *node = reading_follow(reading, reference, "source", "tileset");
  guint index;
  if (node && g_ptr_array_find(reading->set_nodes, node, &index))
    return g_array_index(reading->sets, TileSet, index).first;
  guint count = reading->sets->len;
  int first = count ? g_array_index(reading->sets, TileSet, count - 1).first + ROOM_FOR_A_SET : 0;
  if (!node || first > LIMIT_MAP_TILE)
    reading_fail(reading, reference,
                 _("the template’s tile set is missing from the map. Add it in Tiled"));
  else
    add_tile_set(reading, node, first);
  return first;
}
