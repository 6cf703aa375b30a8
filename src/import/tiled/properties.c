#include "base/array.h"
#include "base/i18n.h"
#include "import/tiled/reading.h"

static MapProperties read_at_depth(Reading *reading, const xmlNode *node, MapProperties inherited,
                                   int depth);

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
    property.members = read_at_depth(reading, node, (MapProperties){0}, depth + 1);
  } else if (g_str_equal(type, "file")) {
    property.text = read_file_name(reading, node, property.text);
  } else if (!g_str_equal(type, "string")) {
    reading_fail(reading, node,
                 _("the property “%s” has the type “%s”, which Sheen does not support"), name,
                 type);
  }
  return property;
}

static MapProperties
read_at_depth(Reading *reading, const xmlNode *node, MapProperties inherited, int depth)
{
  const xmlNode *list = node_child(node, "properties");
  if (!reading_count_items(reading, node, inherited.count) || !list)
    return inherited;
  if (depth > LIMIT_MAP_NESTING) {
    reading_fail(reading, node, _("properties lie more than %d deep within each other"),
                 LIMIT_MAP_NESTING);
    return inherited;
  }

  g_autoptr(GArray) all = g_array_new(false, false, sizeof(MapProperty));
  g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
  EACH_CHILD (child, list, "property") {
    MapProperty property = read_property(reading, child, depth);
    g_array_append_val(all, property);
    g_hash_table_add(own, (char *)property.name);
  }
  reading_count_items(reading, node, all->len);
  EACH_ITEM (const MapProperty, property, &inherited)
    if (!g_hash_table_contains(own, property->name))
      g_array_append_vals(all, property, 1);
  MapProperties properties;
  KEEP_ITEMS(reading, &properties, all);
  return properties;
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
