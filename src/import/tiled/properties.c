#include "base/array.h"
#include "base/i18n.h"
#include "import/tiled/reading.h"

static MapProperties read_at_depth(Reading *reading, const xmlNode *node, MapProperties inherited,
                                   int depth);

static MapProperties
defaults_at_depth(Reading *reading, const char *name, int depth)
{
  return read_at_depth(reading, g_hash_table_lookup(reading->classes, name), (MapProperties){0},
                       depth);
}

MapProperties
class_defaults(Reading *reading, const char *name)
{
  return defaults_at_depth(reading, name, 0);
}

static void
note_project(void *found, const char *name)
{
  char **first = found;
  if (g_str_has_suffix(name, ".tiled-project") && (!*first || strcmp(name, *first) < 0)) {
    g_free(*first);
    *first = g_strdup(name);
  }
}

void
find_classes(Reading *reading)
{
  g_autofree char *folder = g_strdup(reading->path), *name = NULL;

  while (!name && *folder) {
    char *slash = strrchr(folder, '/');
    *(slash ? slash : folder) = '\0';
    reading->files->list(reading->files, folder, note_project, &name);
  }
  g_autofree char *path = name ? g_build_filename(folder, name, NULL) : NULL;
  EACH_CHILD (type, path ? reading_open(reading, path, "map") : NULL, "propertytype")
    g_hash_table_insert(reading->classes, (char *)node_text(type, "name", ""), (void *)type);
}

static bool
check_depth(Reading *reading, const xmlNode *node, int depth)
{
  return depth <= LIMIT_MAP_NESTING ||
         reading_fail(reading, node, _("properties lie more than %d deep within each other"),
                      LIMIT_MAP_NESTING);
}

/* A file is given as a path that the program can load, where it has one. */
static const char *
read_file_name(Reading *reading, const xmlNode *node, const char *written)
{
  g_autofree char *path = node_path(node, written);
  Path clean;
  return *written && path_clean(path, &clean, NULL)
             ? arena_format(&reading->map.arena, "%s", clean.text)
             : written;
}

static MapProperty
read_property(Reading *reading, const xmlNode *node, int depth)
{
  const char *type = node_text(node, "type", "string");
  g_autofree char *name = g_ascii_strdown(node_text(node, "name", ""), -1);
  MapProperty property = {arena_format(&reading->map.arena, "%s", name), MAP_TEXT,
                          node_text(node, "value", node_content(node))};
  if (g_strv_contains((const char *[]){"int", "float", "object", NULL}, type)) {
    property.kind = MAP_NUMBER;
    property.number = node_number(reading, node, "value", 0);
  } else if (g_str_equal(type, "bool")) {
    property.kind = MAP_NUMBER;
    property.number = node_flag(node, "value", false);
  } else if (g_str_equal(type, "color")) {
    property.kind = MAP_COLOR;
    property.color = node_color(reading, node, "value", (Color){0});
  } else if (g_str_equal(type, "class")) {
    property.kind = MAP_GROUP;
    property.members = read_at_depth(
        reading, node,
        defaults_at_depth(reading,
                          node_text(node, "propertytype", node_text(node, "propertyType", "")),
                          depth + 1),
        depth + 1);
  } else if (g_str_equal(type, "list")) {
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(MapProperty));
    EACH_CHILD (child, node, "item") {
      if (!check_depth(reading, child, depth + 1) || !reading_count_items(reading, child, 1))
        break;
      MapProperty item = read_property(reading, child, depth + 1);
      g_array_append_val(items, item);
    }
    property.kind = MAP_LIST;
    KEEP_ITEMS(reading, &property.members, items);
  } else if (g_str_equal(type, "file")) {
    property.text = read_file_name(reading, node, property.text);
  } else if (!g_str_equal(type, "string")) {
    reading_fail(reading, node,
                 _("the property “%s” has the type “%s”, which Sheen does not support"), name,
                 type);
  }
  return property;
}

MapProperties
join_properties(Reading *reading, MapProperties own, MapProperties inherited)
{
  if (!reading_count_items(reading, NULL, own.count + inherited.count) || inherited.count == 0)
    return own;
  g_autoptr(GArray) all = g_array_new(false, false, sizeof(MapProperty));
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  EACH_ITEM (const MapProperty, property, &own) {
    g_hash_table_add(names, (char *)property->name);
    g_array_append_vals(all, property, 1);
  }
  EACH_ITEM (const MapProperty, property, &inherited)
    if (!g_hash_table_contains(names, property->name))
      g_array_append_vals(all, property, 1);
  KEEP_ITEMS(reading, &own, all);
  return own;
}

static MapProperties
read_at_depth(Reading *reading, const xmlNode *node, MapProperties inherited, int depth)
{
  const xmlNode *list = node_child(node, "properties");
  if (!list || reading->failed || !check_depth(reading, node, depth)) {
    reading_count_items(reading, node, inherited.count);
    return inherited;
  }

  g_autoptr(GArray) all = g_array_new(false, false, sizeof(MapProperty));
  EACH_CHILD (child, list, "property") {
    MapProperty property = read_property(reading, child, depth);
    g_array_append_val(all, property);
  }
  MapProperties own;
  KEEP_ITEMS(reading, &own, all);
  return join_properties(reading, own, inherited);
}

MapProperties
read_properties(Reading *reading, const xmlNode *node, MapProperties inherited)
{
  return read_at_depth(reading, node, inherited, 0);
}

Solidity
solidity_of(const char *class_name, MapProperties properties)
{
  if (map_is_marked(class_name, properties, "platform"))
    return SOLIDITY_PLATFORM;
  return map_is_marked(class_name, properties, "solid") ? SOLIDITY_SOLID : SOLIDITY_NONE;
}
