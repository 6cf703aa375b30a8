#include "import/tiled/tiled.h"

#include "base/array.h"
#include "base/i18n.h"
#include "import/tiled/reading.h"

static void
read_orientation(Reading *reading, const xmlNode *node)
{
  static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
  const char *name = node_text(node, "orientation", names[MAP_ORTHOGONAL]);
  TileMap *map = &reading->map;

  while (map->orientation < MAP_HEXAGONAL && !g_str_equal(name, names[map->orientation]))
    map->orientation++;
  if (!g_str_equal(name, names[map->orientation]))
    reading_fail(reading, node, _("Sheen does not support %s maps. Use an orthogonal one"), name);
  const char *order = map->orientation == MAP_ORTHOGONAL ? node_text(node, "renderorder", "") : "";
  map->draws_leftwards = g_str_has_prefix(order, "left");
  map->draws_upwards = g_str_has_suffix(order, "up");
  map->origin_rows = node_int(reading, node, "height", 0, 0, LIMIT_MAP_REACH);
  map->hexagon_side = node_int(reading, node, "hexsidelength", 0, 0, LIMIT_PICTURE_SIDE);
  map->staggers_columns =
      map_is_staggered(map) && g_str_equal(node_text(node, "staggeraxis", "y"), "x");
  map->staggers_even = g_str_equal(node_text(node, "staggerindex", "odd"), "even");
}

static void
read_map(Reading *reading, const xmlNode *node)
{
  TileMap *map = &reading->map;
  read_orientation(reading, node);
  map->tile_width = node_int(reading, node, "tilewidth", 0, 1, LIMIT_PICTURE_SIDE);
  map->tile_height = node_int(reading, node, "tileheight", 0, 1, LIMIT_PICTURE_SIDE);
  map->background = node_color(reading, node, "backgroundcolor", (Color){0});
  map->parallax_origin = (Point){node_number(reading, node, "parallaxoriginx", 0),
                                 node_number(reading, node, "parallaxoriginy", 0)};
  find_classes(reading);
  map->properties =
      read_properties(reading, node, class_defaults(reading, node_text(node, "class", "")));
  read_tile_sets(reading, node);
  read_layers(reading, node);
  KEEP_ITEMS(reading, &map->images, reading->images);
  KEEP_ITEMS(reading, &map->layers, reading->layers);
  KEEP_ITEMS(reading, &map->objects, reading->objects);
  KEEP_ITEMS(reading, &map->obstacles, reading->obstacles);
}

/* The map's texts point into the documents, so it lasts only until reading_end. */
static Reading
reading_start(Files *files, const char *path, Problem *problem)
{
  return (Reading){
      .files = files,
      .problem = problem,
      .path = path,
      .documents =
          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)xmlFreeDoc),
      .images = g_array_new(false, false, sizeof(MapImage)),
      .sets = g_array_new(false, false, sizeof(TileSet)),
      .layers = g_array_new(false, false, sizeof(MapLayer)),
      .objects = g_array_new(false, false, sizeof(MapObject)),
      .obstacles = g_array_new(false, false, sizeof(Obstacle)),
      .classes = g_hash_table_new(g_str_hash, g_str_equal),
      .set_nodes = g_ptr_array_new(),
      .image_indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
  };
}

static bool
reading_run(Reading *reading, Buffer *out)
{
  const xmlNode *top = reading_open(reading, reading->path, "map");
  if (top)
    read_map(reading, top);
  if (!reading->failed && !tile_map_write(&reading->map, out))
    reading_fail(reading, NULL,
                 _("with its templates filled in, the map is larger than the limit of %d MiB"),
                 LIMIT_MAP_STORED_BYTES >> 20);
  return !reading->failed;
}

static void
reading_end(Reading *reading)
{
  g_hash_table_unref(reading->documents);
  g_hash_table_unref(reading->image_indexes);
  g_hash_table_unref(reading->classes);
  g_array_unref(reading->images);
  g_array_unref(reading->sets);
  g_array_unref(reading->layers);
  g_array_unref(reading->objects);
  g_array_unref(reading->obstacles);
  g_ptr_array_unref(reading->set_nodes);
  arena_free(&reading->map.arena);
}

bool
tiled_import(Files *files, const char *path, Buffer *out, Problem *problem)
{
  Reading reading = reading_start(files, path, problem);
  bool ok = reading_run(&reading, out);
  reading_end(&reading);
  return ok;
}
