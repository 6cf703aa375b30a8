#include <math.h>

#include "base/i18n.h"
#include "import/tiled/reading.h"

int
read_image(Reading *reading, const xmlNode *node)
{
  const xmlNode *image = node_child(node, "image");
  const char *source = node_text(image, "source", "");
  if (node_child(image, "data"))
    reading_fail(reading, image, _("Sheen does not support embedded images. Use an image file"));
  Path exact;
  if (!*source || !reading_find(reading, image, source, &exact))
    return -1;

  Color clear = node_color(reading, image, "trans", (Color){0});
  long rgb = lrintf(clear.r * 255) << 16 | lrintf(clear.g * 255) << 8 | lrintf(clear.b * 255);
  MapImage found = {.clear_rgb = clear.a > 0 ? (int)rgb : -1};
  g_autofree char *key = g_strdup_printf("%d %s", found.clear_rgb, exact.text);
  if (!g_hash_table_contains(reading->image_indexes, key)) {
    found.path = arena_format(&reading->map.arena, "%s", exact.text);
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
      .properties = read_properties(reading, node, (MapProperties){0}),
  };
  read_frames(reading, node, &tile);
  tile.solidity = solidity_of(tile.class_name, tile.properties);
  tile.shape.size = tile.part.height ? (Spot){tile.part.width, tile.part.height}
                                     : (Spot){set->tile_width, set->tile_height};
  tile.shape.offset = set->offset;
  read_tile_shape(reading, node, &tile.shape);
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
  if (!g_str_equal(node_text(node, "tilerendersize", "tile"), "tile"))
    reading_fail(
        reading, node,
        _("Sheen does not support the Tile Render Size “Map Grid Size”. Choose “Tile Size”"));
  const xmlNode *offset = node_child(node, "tileoffset");
  TileSet set = {
      .first = first,
      .image = read_image(reading, node),
      .tile_width = MAX(side_of(reading, node, "tilewidth", -1), 1),
      .tile_height = MAX(side_of(reading, node, "tileheight", -1), 1),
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
