/* Puts Tiled's JSON into the shape of its XML, as far as the editor looks into it. */
#include <glib/gi18n.h>

#include "import/tiled/json-shape.h"
#include "ui/maps/markup-syntax.h"

typedef struct {
  Arena *arena;
  const char *outdated; /* a member that was no list before Tiled 1.2 */
} Parsing;

static void read_members(Parsing *parsing, Element *element);

uint32_t
markup_json_start(const GlslJson *item)
{
  return item->key.end > item->key.start ? item->key.start - 1 : item->range.start;
}

/* It has room for all the members of `object`, and for one attribute more. */
static Element *
new_element(Parsing *parsing, Element *parent, const char *tag, const GlslJson *object,
            const GlslJson *place)
{
  Element *element = ARENA_NEW(parsing->arena, Element);
  size_t room = 2;

  EACH_JSON (member, object)
    room++;
  *element = (Element){tag,
                       ARENA_NEW_MANY(parsing->arena, const char *, room),
                       ARENA_NEW_MANY(parsing->arena, const char *, room),
                       "",
                       parent,
                       .start = markup_json_start(place),
                       .end = place->range.end,
                       .json = object};
  return element;
}

static void
add_attribute(Element *element, const char *name, const char *value)
{
  guint count = g_strv_length((char **)element->names);

  element->names[count] = name;
  element->values[count] = value;
}

/* The link to its first child with that tag, or else the one after its last child. */
static Element **
find_link(Element *parent, const char *tag)
{
  Element **link = &parent->children;

  while (*link && g_strcmp0((*link)->tag, tag) != 0)
    link = &(*link)->next;
  return link;
}

/* A child that only XML has. What it holds is in members of its parent. */
static Element *
get_holder(Parsing *parsing, Element *parent, const char *tag, const GlslJson *member)
{
  Element **link = find_link(parent, tag);

  if (!*link)
    *link = new_element(parsing, parent, tag, parent->json, member);
  return *link;
}

static const char *
type_of(Parsing *parsing, const GlslJson *object)
{
  return glsl_json_text(parsing->arena, glsl_json_member(object, "type"));
}

static void
read_items(Parsing *parsing, Element *parent, const char *tag, const GlslJson *list)
{
  Element **link = find_link(parent, NULL);

  EACH_JSON (item, list) {
    if (item->kind != GLSL_JSON_OBJECT)
      continue;
    const char *type = g_str_equal(tag, "layer") ? type_of(parsing, item) : "";
    *link = new_element(parsing, parent, g_strv_contains(tiled_json_layer_tags, type) ? type : tag,
                        item, item);
    read_members(parsing, *link);
    link = &(*link)->next;
  }
}

static void
read_list(Parsing *parsing, Element *element, const char *name, const GlslJson *list)
{
  for (size_t i = 0; i < G_N_ELEMENTS(tiled_json_lists); i++) {
    const char *holder = tiled_json_lists[i].holder;
    if (!g_str_equal(name, tiled_json_lists[i].name))
      continue;
    if (list->kind == GLSL_JSON_ARRAY)
      read_items(parsing, holder ? get_holder(parsing, element, holder, list) : element,
                 tiled_json_lists[i].tag, list);
    else
      parsing->outdated = name;
  }
}

static void
read_plain(Parsing *parsing, Element *element, const char *name, const GlslJson *member)
{
  const char *value = glsl_json_text(parsing->arena, member);

  for (size_t i = 0; i < G_N_ELEMENTS(tiled_json_moved); i++)
    if (g_str_equal(name, tiled_json_moved[i].name)) {
      add_attribute(get_holder(parsing, element, tiled_json_moved[i].holder, member),
                    tiled_json_moved[i].attribute, value);
      return;
    }
  /* XML has true and false only as the values of properties. */
  if (member->kind == GLSL_JSON_PLAIN && g_ascii_isalpha(*value) && !g_str_equal(name, "value"))
    value = glsl_json_is_true(member) ? "1" : "0";
  add_attribute(element, name, value);
}

static void
read_cells(Parsing *parsing, Element *element, const GlslJson *cells)
{
  Element *holder =
      g_str_equal(element->tag, "chunk") ? element : get_holder(parsing, element, "data", cells);

  holder->text = cells->kind == GLSL_JSON_ARRAY
                     ? arena_copy(parsing->arena, cells->text + cells->range.start + 1,
                                  cells->range.end - cells->range.start - 2)
                     : glsl_json_text(parsing->arena, cells);
}

static void
read_members(Parsing *parsing, Element *element)
{
  EACH_JSON (member, element->json) {
    const char *name = arena_copy(parsing->arena, member->text + member->key.start,
                                  member->key.end - member->key.start);
    if (g_str_equal(name, "data")) {
      read_cells(parsing, element, member);
    } else if (member->kind >= GLSL_JSON_STRING) {
      read_plain(parsing, element, name, member);
    } else if (member->kind == GLSL_JSON_OBJECT &&
               g_strv_contains(
                   (const char *[]){"tileoffset", "objectgroup", "object", "tileset", NULL},
                   name)) {
      Element *child = new_element(parsing, element, name, member, member);
      *find_link(element, NULL) = child;
      read_members(parsing, child);
    } else {
      read_list(parsing, element, name, member);
    }
  }

  Element *data = *find_link(element, "data");
  if (data && !element_text(data, "encoding", NULL))
    add_attribute(data, "encoding", "csv");
}

gboolean
markup_parse_json(Markup *self, Problem *problem)
{
  const char *text = markup_get_text(self);
  Parsing parsing = {&self->arena};
  uint32_t end = 0;
  const GlslJson *top = glsl_json_parse(&self->arena, text, &end);

  if (!top || text[end + strspn(text + end, " \t\r\n")]) {
    guint line = 1;
    for (uint32_t i = 0; i < end; i++)
      line += text[i] == '\n';
    return problem_set(problem, _("“%s”, line %u: %s"), self->path, line,
                       _("this is not JSON. Look for a missing quote, comma or bracket"));
  }
  const char *type = type_of(&parsing, top);
  self->root = new_element(&parsing, NULL, *type ? type : "map", top, top);
  read_members(&parsing, self->root);
  return !parsing.outdated ||
         problem_set(problem,
                     _("“%s” has its “%s” as an old Tiled wrote them. Save it again in Tiled"),
                     self->path, parsing.outdated);
}
