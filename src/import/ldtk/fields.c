/* The values in LDtk's JSON. */
#include <math.h>

#include "import/ldtk/reading.h"

guint
ldtk_count(JsonNode *array)
{
  return array && JSON_NODE_HOLDS_ARRAY(array) ? json_array_get_length(json_node_get_array(array))
                                               : 0;
}

JsonNode *
ldtk_item(JsonNode *array, guint index)
{
  return index < ldtk_count(array) ? json_array_get_element(json_node_get_array(array), index)
                                   : NULL;
}

double
ldtk_number(JsonNode *value)
{
  double number = value && JSON_NODE_HOLDS_VALUE(value) ? json_node_get_double(value) : 0;
  return isfinite(number) ? number : 0;
}

static const char *
text_in(JsonNode *value)
{
  return value && JSON_NODE_HOLDS_VALUE(value) ? json_node_get_string(value) : NULL;
}

const char *
ldtk_text(JsonNode *object, const char *name)
{
  const char *text = text_in(json_member(object, name));
  return text ? text : "";
}

static double
within_reach(JsonNode *value)
{
  return fmin(fmax(ldtk_number(value), -LIMIT_MAP_REACH), LIMIT_MAP_REACH);
}

int
ldtk_int(JsonNode *object, const char *name)
{
  return (int)within_reach(json_member(object, name));
}

Point
ldtk_pair(JsonNode *object, const char *name)
{
  JsonNode *pair = json_member(object, name);
  return (Point){within_reach(ldtk_item(pair, 0)), within_reach(ldtk_item(pair, 1))};
}

Color
ldtk_color(const char *text)
{
  guint64 rgb = *text == '#' ? g_ascii_strtoull(text + 1, NULL, 16) : 0;
  return (Color){(float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255,
                 (float)(rgb & 255) / 255, *text == '#'};
}

static void add_value(Arena *arena, MapProperties *to, const char *name, JsonNode *value,
                      bool is_color, int depth);

static MapProperties
read_members(Arena *arena, JsonNode *value, bool are_colors, int depth)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT(value) ? json_node_get_object(value) : NULL;
  g_autoptr(GList) names = object ? json_object_get_members(object) : NULL;
  MapProperties members = {
      ARENA_NEW_MANY(arena, MapProperty, g_list_length(names) + ldtk_count(value))};

  for (const GList *name = names; name; name = name->next)
    add_value(arena, &members, name->data, json_member(value, name->data), false, depth);
  for (guint i = 0; i < ldtk_count(value); i++)
    add_value(arena, &members, "", ldtk_item(value, i), are_colors, depth);
  return members;
}

/* A field that is not set is left out. */
static void
add_value(Arena *arena, MapProperties *to, const char *name, JsonNode *value, bool is_color,
          int depth)
{
  if (!value || JSON_NODE_HOLDS_NULL(value) || depth >= LIMIT_MAP_NESTING)
    return;
  g_autofree char *lower = g_ascii_strdown(name, -1);
  const char *text = text_in(value);
  MapProperty property = {arena_format(arena, "%s", lower), .text = text,
                          .number = ldtk_number(value)};

  if (!JSON_NODE_HOLDS_VALUE(value)) {
    property.kind = JSON_NODE_HOLDS_ARRAY(value) ? MAP_LIST : MAP_GROUP;
    property.members = read_members(arena, value, is_color, depth + 1);
  } else {
    property.kind = !text ? MAP_NUMBER : is_color ? MAP_COLOR : MAP_TEXT;
    property.color = ldtk_color(text ? text : "");
  }
  to->items[to->count++] = property;
}

MapProperties
ldtk_read_fields(Arena *arena, JsonNode *owner)
{
  static const char *const built_in[][2] = {
      {"worldX", "world_x"}, {"worldY", "world_y"}, {"iid", "iid"}};
  JsonNode *fields = json_member(owner, "fieldInstances");
  MapProperties all = {
      ARENA_NEW_MANY(arena, MapProperty, ldtk_count(fields) + G_N_ELEMENTS(built_in))};

  for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
    add_value(arena, &all, built_in[i][1], json_member(owner, built_in[i][0]), false, 0);
  for (guint i = 0; i < ldtk_count(fields); i++) {
    JsonNode *field = ldtk_item(fields, i);
    const char *type = ldtk_text(field, "__type");
    add_value(arena, &all, ldtk_text(field, "__identifier"), json_member(field, "__value"),
              g_str_equal(type, "Color") || g_str_equal(type, "Array<Color>"), 0);
  }
  return all;
}
