#include "import/ldtk/ldtk.h"

#include "import/ldtk/reading.h"

#define TAKE_ITEMS(slice, array) ((slice)->items = (array)->items, (slice)->count = (array)->count)

void
ldtk_fail(LdtkReading *reading, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!reading->failed)
    problem_set(reading->problem, _("in “%s”: %s"), reading->path, message);
  reading->failed = true;
}

bool
ldtk_find(LdtkReading *reading, const char *written, Path *exact)
{
  g_autofree char *folder = g_path_get_dirname(reading->path);
  g_autofree char *path = g_str_equal(folder, ".") || *written == '/'
                              ? g_strdup(written)
                              : g_strconcat(folder, "/", written, NULL);
  Problem problem;

  if (!reading->failed && !files_find(reading->files, path, exact, &problem))
    ldtk_fail(reading, "%s", problem.message);
  return !reading->failed;
}

/* NULL on a fault. */
static JsonNode *
load(LdtkReading *reading, const char *path)
{
  g_autoptr(GError) error = NULL;
  Buffer file = {0};
  JsonNode *root = NULL;

  reading->failed |=
      !files_read(reading->files, path, LIMIT_MAP_FILE_BYTES, &file, reading->problem);
  if (!reading->failed && !(root = json_read_object(buffer_text(&file), file.size, &error)))
    reading->failed =
        !problem_set(reading->problem, _("“%s” is damaged or cut off (%s). Save it again in LDtk"),
                     path, error ? error->message : "JSON");
  buffer_free(&file);
  return root;
}

static void
store_level(LdtkReading *reading, const char *name, Buffer *world)
{
  TileMap *map = &reading->map;
  Buffer stored = {0};

  TAKE_ITEMS(&map->images, &reading->images);
  TAKE_ITEMS(&map->sets, &reading->sets);
  TAKE_ITEMS(&map->layers, &reading->layers);
  TAKE_ITEMS(&map->objects, &reading->objects);
  TAKE_ITEMS(&map->obstacles, &reading->obstacles);
  if (tile_map_write(map, &stored) && world->size + stored.size < LIMIT_MAP_STORED_BYTES)
    world_add_level(world, name, &stored);
  else
    ldtk_fail(reading, _("the map is larger than the limit of %d MiB"),
              LIMIT_MAP_STORED_BYTES >> 20);
  buffer_free(&stored);
}

static bool
read_level(LdtkReading reading, JsonNode *level, Buffer *world)
{
  const char *separate = ldtk_text(level, "externalRelPath");
  Path exact;
  g_autoptr(JsonNode) own =
      *separate && ldtk_find(&reading, separate, &exact) ? load(&reading, exact.text) : NULL;

  level = own ? own : level;
  reading.map.background = ldtk_color(ldtk_text(level, "__bgColor"));
  reading.map.properties = ldtk_read_fields(&reading.map.arena, level);
  ldtk_read_layers(&reading, level);
  if (!reading.failed)
    store_level(&reading, ldtk_text(level, "identifier"), world);
  ARRAY_FREE(&reading.images);
  ARRAY_FREE(&reading.sets);
  ARRAY_FREE(&reading.set_sources);
  ARRAY_FREE(&reading.layers);
  ARRAY_FREE(&reading.objects);
  ARRAY_FREE(&reading.obstacles);
  arena_free(&reading.map.arena);
  return !reading.failed;
}

static bool
read_levels(const LdtkReading *reading, JsonNode *owner, Buffer *world)
{
  JsonNode *levels = json_member(owner, "levels");
  bool is_fine = true;

  for (guint i = 0; is_fine && i < ldtk_count(levels); i++)
    is_fine = read_level(*reading, ldtk_item(levels, i), world);
  return is_fine;
}

/* Earlier ones keep their IntGrids, and the sizes of entities and tile sets, in other ways. */
static bool
check_version(LdtkReading *reading, JsonNode *project)
{
  const char *version = ldtk_text(project, "jsonVersion");
  if (g_regex_match_simple("^0\\.[0-8]\\.", version, G_REGEX_RAW, 0))
    ldtk_fail(reading, _("the project is from LDtk %s. Save it again in LDtk 0.9 or later"),
              version);
  return !reading->failed;
}

/* It must be a key: a Tiled map may have a property of that name. */
bool
ldtk_recognizes(const Buffer *file)
{
  return g_regex_match_simple("\"jsonVersion\"\\s*:", buffer_text(file), G_REGEX_RAW, 0);
}

bool
ldtk_import(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  LdtkReading reading = {files, path, .problem = problem};
  g_autoptr(JsonNode) project = load(&reading, path);
  JsonNode *worlds = json_member(project, "worlds");

  reading.definitions = json_member(project, "defs");
  bool is_fine =
      project && check_version(&reading, project) && read_levels(&reading, project, stored);
  for (guint i = 0; is_fine && i < ldtk_count(worlds); i++)
    is_fine = read_levels(&reading, ldtk_item(worlds, i), stored);
  return is_fine &&
         (stored->size > 0 || problem_set(problem, _("“%s” has no level. Add one in LDtk"), path));
}
