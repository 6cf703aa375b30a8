/* Puts Tiled's JSON into the shape of its XML. Most members are attributes of the same name. */
#include "import/json.h"

#include "base/i18n.h"
#include "import/tiled/json-shape.h"
#include "import/tiled/reading.h"

static void add_members(xmlNode *node, JsonObject *object);

static xmlNode *
add_child(xmlNode *parent, const char *tag)
{
  return xmlNewChild(parent, NULL, (const xmlChar *)tag, NULL);
}

static xmlNode *
child_of(xmlNode *parent, const char *tag)
{
  xmlNode *child = (xmlNode *)node_child(parent, tag);
  return child ? child : add_child(parent, tag);
}

static void
set_text(xmlNode *node, const char *name, const char *text)
{
  xmlSetProp(node, (const xmlChar *)name, (const xmlChar *)text);
}

static const char *
text_of(JsonNode *value, char digits[G_ASCII_DTOSTR_BUF_SIZE])
{
  if (!value || !JSON_NODE_HOLDS_VALUE(value))
    return "";
  if (json_node_get_value_type(value) == G_TYPE_STRING)
    return json_node_get_string(value);
  return g_ascii_dtostr(digits, G_ASCII_DTOSTR_BUF_SIZE, json_node_get_double(value));
}

static void
set_value(xmlNode *node, const char *name, JsonNode *value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  set_text(node, name, text_of(value, digits));
}

/* Members of a class come without their types, but for what JSON itself tells. */
static void
set_property_value(xmlNode *property, JsonNode *value)
{
  if (JSON_NODE_HOLDS_ARRAY(value)) {
    set_text(property, "type", "list");
    for (guint i = 0; i < json_array_get_length(json_node_get_array(value)); i++) {
      JsonNode *item = json_array_get_element(json_node_get_array(value), i);
      if (json_member(item, "value"))
        add_members(add_child(property, "item"), json_node_get_object(item));
      else
        set_property_value(add_child(property, "item"), item);
    }
    return;
  }
  if (!JSON_NODE_HOLDS_OBJECT(value)) {
    set_value(property, "value", value);
    if (!node_text(property, "type", NULL) && JSON_NODE_HOLDS_VALUE(value) &&
        json_node_get_value_type(value) != G_TYPE_STRING)
      set_text(property, "type", "float");
    return;
  }
  set_text(property, "type", "class");
  xmlNode *members = add_child(property, "properties");
  JsonObjectIter each;
  const char *name;
  json_object_iter_init_ordered(&each, json_node_get_object(value));
  for (JsonNode *member; json_object_iter_next_ordered(&each, &name, &member);) {
    xmlNode *inner = add_child(members, "property");
    set_text(inner, "name", name);
    set_property_value(inner, member);
  }
}

static char *
join_numbers(JsonArray *array, bool are_points)
{
  GString *text = g_string_new(NULL);
  char x[G_ASCII_DTOSTR_BUF_SIZE], y[G_ASCII_DTOSTR_BUF_SIZE];
  for (guint i = 0; i < json_array_get_length(array); i++) {
    JsonNode *item = json_array_get_element(array, i);
    if (are_points)
      g_string_append_printf(text, "%s,%s ", text_of(json_member(item, "x"), x),
                             text_of(json_member(item, "y"), y));
    else
      g_string_append_c(g_string_append(text, text_of(item, x)), ',');
  }
  return g_string_free(text, false);
}

static void
add_cells(xmlNode *node, JsonNode *value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *joined =
      JSON_NODE_HOLDS_ARRAY(value) ? join_numbers(json_node_get_array(value), false) : NULL;
  xmlNode *holder = node_is(node, "chunk") ? node : child_of(node, "data");
  xmlNodeAddContent(holder, (const xmlChar *)(joined ? joined : text_of(value, digits)));
  if (joined)
    set_text(node_is(node, "chunk") ? node->parent : holder, "encoding", "csv");
}

static const char *
tag_for(JsonNode *item, const char *usual)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  const char *type = g_str_equal(usual, "layer") ? text_of(json_member(item, "type"), digits) : "";
  for (const char *const *tag = tiled_json_layer_tags; *tag; tag++)
    if (g_str_equal(type, *tag))
      return *tag;
  return usual;
}

static void
add_list(xmlNode *node, const char *name, JsonArray *array)
{
  for (size_t kind = 0; kind < G_N_ELEMENTS(tiled_json_lists); kind++) {
    if (!g_str_equal(name, tiled_json_lists[kind].name))
      continue;
    xmlNode *holder =
        tiled_json_lists[kind].holder ? child_of(node, tiled_json_lists[kind].holder) : node;
    for (guint i = 0; i < json_array_get_length(array); i++) {
      JsonNode *item = json_array_get_element(array, i);
      if (JSON_NODE_HOLDS_OBJECT(item))
        add_members(add_child(holder, tag_for(item, tiled_json_lists[kind].tag)),
                    json_node_get_object(item));
    }
  }
}

static void
add_scalar(xmlNode *node, const char *name, JsonNode *value)
{
  for (size_t i = 0; i < G_N_ELEMENTS(tiled_json_moved); i++)
    if (g_str_equal(name, tiled_json_moved[i].name)) {
      set_value(child_of(node, tiled_json_moved[i].holder), tiled_json_moved[i].attribute, value);
      return;
    }

  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (g_strv_contains((const char *[]){"ellipse", "point", "capsule", NULL}, name) &&
      json_node_get_boolean(value))
    add_child(node, name);
  else if (node_is(node, "text") && g_str_equal(name, "text"))
    xmlNodeAddContent(node, (const xmlChar *)text_of(value, digits));
  else
    set_value(node, name, value);
}

static void
add_member(JsonObject *object, const char *name, JsonNode *value, void *node)
{
  if ((node_is(node, "property") || node_is(node, "item")) && g_str_equal(name, "value")) {
    set_property_value(node, value);
  } else if (g_str_equal(name, "data")) {
    add_cells(node, value);
  } else if (JSON_NODE_HOLDS_ARRAY(value) && g_str_has_prefix(name, "poly")) {
    g_autofree char *points = join_numbers(json_node_get_array(value), true);
    set_text(add_child(node, name), "points", points);
  } else if (JSON_NODE_HOLDS_ARRAY(value)) {
    add_list(node, name, json_node_get_array(value));
  } else if (JSON_NODE_HOLDS_OBJECT(value)) {
    add_members(add_child(node, name), json_node_get_object(value));
  } else if (JSON_NODE_HOLDS_VALUE(value)) {
    add_scalar(node, name, value);
  }
}

/* Setting an attribute looks through all the others, and no part of a map has nearly so many. */
static void
add_members(xmlNode *node, JsonObject *object)
{
  enum { MOST_MEMBERS = 256 };
  if (json_object_get_size(object) <= MOST_MEMBERS)
    json_object_foreach_member(object, add_member, node);
}

xmlDoc *
json_read_as_xml(const char *text, size_t size, GError **error)
{
  g_autoptr(JsonNode) root = json_read_object(text, size, error);
  if (!root) {
    if (!*error)
      g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                          _("it is not JSON as Tiled writes it"));
    return NULL;
  }

  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  const char *type = text_of(json_member(root, "type"), digits);
  xmlDoc *document = xmlNewDoc((const xmlChar *)"1.0");
  xmlNode *top = xmlNewDocNode(document, NULL, (const xmlChar *)(*type ? type : "map"), NULL);
  xmlDocSetRootElement(document, top);
  add_members(top, json_node_get_object(root));
  return document;
}
