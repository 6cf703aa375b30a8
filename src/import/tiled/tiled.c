#include "import/tiled/tiled.h"

#include "base/array.h"
#include "base/i18n.h"
#include "import/tiled/reading.h"
#include "lang/assist/file-kinds.h"

static void
read_map(Reading *reading, const xmlNode *node)
{
  const char *orientation = node_text(node, "orientation", "orthogonal");
  if (!g_str_equal(orientation, "orthogonal"))
    reading_fail(reading, node, _("Sheen does not support %s maps. Use an orthogonal one"),
                 orientation);
  const char *order = node_text(node, "renderorder", "");
  TileMap *map = &reading->map;
  map->draws_leftwards = g_str_has_prefix(order, "left");
  map->draws_upwards = g_str_has_suffix(order, "up");
  map->tile_width = node_int(reading, node, "tilewidth", 0, 1, LIMIT_PICTURE_SIDE);
  map->tile_height = node_int(reading, node, "tileheight", 0, 1, LIMIT_PICTURE_SIDE);
  map->background = node_color(reading, node, "backgroundcolor", (Color){0});
  map->parallax_origin = (Spot){node_number(reading, node, "parallaxoriginx", 0),
                                node_number(reading, node, "parallaxoriginy", 0)};
  map->properties = read_properties(reading, node, (MapProperties){0});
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
  if (file_kind_of(path) != FILE_KIND_MAP)
    return problem_set(problem, _("“%s” is not a map. Use a .tmx or .tmj file from Tiled"), path);
  Reading reading = reading_start(files, path, problem);
  bool ok = reading_run(&reading, out);
  reading_end(&reading);
  return ok;
}
