/* Makes in Tiled's JSON the edits that are asked for in terms of its XML. What is new is laid out
 * as Tiled would. */
#include "import/tiled/json-shape.h"
#include "lang/source.h"
#include "ui/maps/markup-syntax.h"

#define SPACES " \t\r\n"
#define LIST_INDENT "       "

/* What XML leaves out and JSON must say: without them, Tiled would show no layer. */
static const struct {
  const char *tag, *name, *json;
} defaults[] = {{"layer", "opacity", "1"},
                {"layer", "type", "\"tilelayer\""},
                {"layer", "visible", "true"},
                {"layer", "x", "0"},
                {"layer", "y", "0"},
                {"objectgroup", "draworder", "\"topdown\""},
                {"objectgroup", "objects", "[]"},
                {"objectgroup", "opacity", "1"},
                {"objectgroup", "type", "\"objectgroup\""},
                {"objectgroup", "visible", "true"},
                {"objectgroup", "x", "0"},
                {"objectgroup", "y", "0"},
                {"object", "name", "\"\""},
                {"object", "rotation", "0"},
                {"object", "visible", "true"},
                {"property", "type", "\"string\""}};

static const char *
find_default(const char *tag, const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
    if (g_str_equal(tag, defaults[i].tag) && g_str_equal(name, defaults[i].name))
      return defaults[i].json;
  return NULL;
}

/* Values. Their texts last as long as the markup. */

static const char *
write_string(Markup *self, const char *text)
{
  g_autoptr(GString) json = g_string_new(NULL);

  for (; *text; text++)
    g_string_append_printf(json,
                           (guchar)*text < ' '     ? "\\u%04x"
                           : strchr("\"\\", *text) ? "\\%c"
                                                   : "%c",
                           *text);
  return arena_format(&self->arena, "\"%s\"", json->str);
}

/* `type` is that of a property, if this is its value. */
static const char *
write_attribute(Markup *self, const char *name, const char *value, const char *type)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  gboolean is_value = g_str_equal(name, "value");

  if (g_str_equal(name, "visible"))
    return g_str_equal(value, "0") ? "false" : "true";
  if (is_value && g_str_equal(type, "bool"))
    return value;
  if (is_value ? !g_strv_contains((const char *[]){"int", "float", "object", NULL}, type)
               : g_strv_contains((const char *[]){"name", "class", "type", NULL}, name))
    return write_string(self, value);
  /* JSON has no 007 and no .5. */
  double number = g_ascii_strtod(value, NULL);
  g_ascii_formatd(digits, sizeof digits, "%.15g", CLAMP(number, -1e308, 1e308));
  return arena_format(&self->arena, "%s", digits);
}

static gboolean
holds_base64(const Element *element)
{
  return g_str_equal(
      element_text(element, "encoding", element_text(element->parent, "encoding", "")), "base64");
}

static const char *
write_cells(Markup *self, const char *text, gboolean is_base64)
{
  g_autofree char *cells = g_strstrip(g_strdup(text));
  g_autoptr(GString) json = g_string_new(NULL);

  if (is_base64)
    return arena_format(&self->arena, "\"%s\"", cells);
  for (const char *at = cells; *at; at++) {
    g_string_append_c(json, *at);
    g_string_append(json, *at == '\n' ? "   " : *at == ',' && at[1] != '\n' ? " " : "");
  }
  return arena_format(&self->arena, "[%s]", json->str);
}

/* Elements */

static const char *write_element(Markup *self, const Element *element);

/* Of the list that has elements with that tag. */
static const char *
name_list_of(const char *tag)
{
  for (size_t i = 0; i < G_N_ELEMENTS(tiled_json_lists); i++)
    if (g_str_equal(tag, tiled_json_lists[i].tag))
      return tiled_json_lists[i].name;
  return "layers";
}

static const char *
write_items(Markup *self, const Element *holder)
{
  g_autoptr(GString) json = g_string_new(NULL);

  EACH_ELEMENT (item, holder, NULL)
    g_string_append_printf(json, "%s%s", json->len ? ", \n" : "", write_element(self, item));
  return arena_format(&self->arena, "%s", json->str);
}

static const char *
write_list(Markup *self, const char *items)
{
  return markup_join_lines(self, arena_format(&self->arena, "[\n%s]", items), "\n" LIST_INDENT);
}

static const char *
write_member(Markup *self, const char *name, const char *json)
{
  return arena_format(&self->arena, "\"%s\":%s", name, json);
}

static int
compare_texts(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *
write_element(Markup *self, const Element *element)
{
  const Element *properties = element_child(element, "properties"),
                *data = element_child(element, "data");
  g_autoptr(GPtrArray) members = g_ptr_array_new_null_terminated(0, NULL, TRUE);

#define ADD(name, json) g_ptr_array_add(members, (gpointer)write_member(self, name, json))
  for (size_t i = 0; element->names[i]; i++)
    ADD(element->names[i], write_attribute(self, element->names[i], element->values[i],
                                           element_text(element, "type", "")));
  for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
    if (g_str_equal(element->tag, defaults[i].tag) &&
        !element_text(element, defaults[i].name, NULL))
      ADD(defaults[i].name, defaults[i].json);
  if (properties)
    ADD("properties", write_list(self, write_items(self, properties)));
  for (size_t i = 0; data && holds_base64(data) && data->names[i]; i++)
    ADD(data->names[i], write_string(self, data->values[i]));
  if (data && !*data->text) /* a new layer of an infinite map */
    ADD("chunks", "[]");
  else if (data)
    ADD("data", write_cells(self, data->text, holds_base64(data)));
  if (g_str_equal(element->tag, "chunk"))
    ADD("data", write_cells(self, element->text, holds_base64(element)));
#undef ADD

  g_ptr_array_sort(members, compare_texts);
  g_autofree char *lines = g_strjoinv(",\n", (char **)members->pdata);
  return arena_format(&self->arena, "{\n %s\n}", markup_join_lines(self, lines, "\n "));
}

/* Edits. They leave a comma with all that is added or removed, and `finish` drops the spare ones:
 * only then is it known what has a neighbor. */

static const char *
spaces_before(Markup *self, uint32_t offset)
{
  uint32_t start = markup_skip_back(self, offset, SPACES);
  return arena_copy(&self->arena, markup_get_text(self) + start, offset - start);
}

/* What starts a line under the item; "" if that has no line of its own. */
static const char *
line_end_for(Markup *self, const GlslJson *item)
{
  const char *line_end = strrchr(spaces_before(self, markup_json_start(item)), '\n');
  return line_end ? line_end : "";
}

static const GlslJson *
last_item(const GlslJson *container)
{
  const GlslJson *last = NULL;
  EACH_JSON (item, container)
    last = item;
  return last;
}

/* Into an object or a list: after that item, or first if it is NULL. */
static void
add_item(Markup *self, const GlslJson *container, const GlslJson *after, const char *json)
{
  const GlslJson *model = last_item(container);
  uint32_t place = after ? after->range.end : container->range.start + 1;

  markup_edit(self, place, place,
              arena_format(&self->arena, after ? ",%s%s" : "%s%s,",
                           model ? spaces_before(self, markup_json_start(model)) : "",
                           markup_join_lines(self, json, model ? line_end_for(self, model) : "")));
}

static void
remove_between(Markup *self, uint32_t start, uint32_t end)
{
  markup_edit(self, markup_skip_back(self, start, SPACES), end, "");
}

/* A NULL `json` takes it away. A new one goes where the alphabet puts it. */
static void
set_member(Markup *self, const GlslJson *object, const char *name, const char *json)
{
  const GlslJson *old = glsl_json_member(object, name), *after = NULL;

  EACH_JSON (member, object)
    after = strncmp(member->text + member->key.start, name, strlen(name)) < 0 ? member : after;
  if (old && json)
    markup_edit(self, old->range.start, old->range.end,
                markup_join_lines(self, json, line_end_for(self, old)));
  else if (old)
    remove_between(self, markup_json_start(old), old->range.end);
  else if (json)
    add_item(self, object, after, write_member(self, name, json));
}

static void
set_attributes(Markup *self, const Element *element, const char *const *pairs)
{
  const char *type = element_text(element, "type", "");

  for (const char *const *pair = pairs; *pair; pair += 2)
    type = !g_str_equal(*pair, "type") ? type : pair[1] ? pair[1] : "";
  for (const char *const *pair = pairs; *pair; pair += 2)
    set_member(self, element->json, pair[0],
               pair[1] ? write_attribute(self, pair[0], pair[1], type)
                       : find_default(element->tag, pair[0]));
}

static size_t
count_items(const GlslJson *list)
{
  size_t count = 0;
  EACH_JSON (item, list)
    count++;
  return count;
}

static size_t
count_cells(const char *csv)
{
  size_t count = 1;
  for (; *csv; csv++)
    count += *csv == ',';
  return count;
}

/* A list that keeps its length keeps its layout too. */
static void
set_text(Markup *self, const Element *element, const char *text)
{
  const GlslJson *old = glsl_json_member(element->json, "data");

  if (holds_base64(element) || count_items(old) != count_cells(text)) {
    set_member(self, element->json, "data", write_cells(self, text, holds_base64(element)));
    return;
  }
  EACH_JSON (cell, old) {
    text += strspn(text, "," SPACES);
    size_t size = strcspn(text, "," SPACES);
    if (size != cell->range.end - cell->range.start ||
        memcmp(text, cell->text + cell->range.start, size) != 0)
      markup_edit(self, cell->range.start, cell->range.end, arena_copy(&self->arena, text, size));
    text += size;
  }
}

/* JSON has a list for each kind of child. If `after` is in another, they go first, unless it is
 * the very last child. */
static void
insert(Markup *self, const Element *parent, const Element *after, const char *xml)
{
  const char *wrapped = arena_format(&self->arena, "<parent encoding=\"%s\">%s</parent>",
                                     holds_base64(parent) ? "base64" : "csv", xml);
  g_autoptr(GBytes) source = g_bytes_new_static(wrapped, strlen(wrapped));
  g_autoptr(Markup) added = markup_parse(self->path, source, NULL);
  const Element *properties = element_child(added->root, "properties"),
                *holder = properties ? properties : added->root;
  const char *name = name_list_of(holder->children->tag), *items = write_items(self, holder);
  const GlslJson *list = glsl_json_member(parent->json, name),
                 *previous = after && !after->next ? last_item(list) : NULL;

  EACH_JSON (item, list)
    previous = after && after->json == item ? item : previous;
  if (last_item(list))
    add_item(self, list, previous, items);
  else
    set_member(self, parent->json, name, write_list(self, items));
}

static void
remove_element(Markup *self, const Element *element)
{
  remove_between(self, element->start, element->end);
}

/* Of a string, a comment, or else one character. */
static size_t
token_size(const char *text)
{
  size_t size = 1;

  if (*text != '"')
    return *text == '/' ? MAX(glsl_space_size(text), 1) : 1;
  while (text[size] && text[size] != '"')
    size += text[size] == '\\' && text[size + 1] ? 2 : 1;
  return size + (text[size] == '"');
}

static GString *
drop_spare_commas(const char *text)
{
  GString *json = g_string_new(NULL);
  gssize last = 0; /* the place of the last token that is no space */

  for (size_t size; *text; text += size) {
    char previous = json->str[last];
    size = token_size(text);
    if (*text == ',' && strchr("[{,", previous)) {
      size += previous == ',' ? 0 : strspn(text + 1, " ");
      continue;
    }
    if (previous == ',' && strchr("]}", *text))
      g_string_erase(json, last, 1);
    last = strchr(SPACES "/", *text) ? last : (gssize)json->len;
    g_string_append_len(json, text, (gssize)size);
  }
  return json;
}

static void
finish(Markup *self)
{
  uint32_t size = (uint32_t)g_bytes_get_size(self->source);
  Buffer edited = {0};

  edits_apply(&self->edits, &(Source){.text = (char *)markup_get_text(self), .size = size},
              &edited);
  g_autoptr(GString) json = drop_spare_commas(buffer_text(&edited));
  edits_free(&self->edits);
  markup_edit(self, 0, size, json->str);
  buffer_free(&edited);
}

const MarkupSyntax markup_json = {markup_parse_json, set_attributes, set_text, insert,
                                  remove_element,    finish};
