#include "ui/maps/markup.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MOST_DEPTH = 64 };

/* GMarkup tells no offsets, so it is fed one tag at a time. */
typedef struct {
  Markup *markup;
  const char *text;
  uint32_t tag_start, tag_end;
  Element *open, *last_closed;
  int depth;
} Parsing;

static const char **
keep_list(Arena *arena, const char **list)
{
  guint count = g_strv_length((char **)list);
  const char **kept = ARENA_NEW_MANY(arena, const char *, count + 1);

  for (guint i = 0; i < count; i++)
    kept[i] = arena_format(arena, "%s", list[i]);
  return kept;
}

static void
on_start(GMarkupParseContext *context, const char *tag, const char **names, const char **values,
         gpointer data, GError **error)
{
  Parsing *parsing = data;
  Arena *arena = &parsing->markup->arena;
  Element *element = ARENA_NEW_MANY(arena, Element, 1);

  if (++parsing->depth > MOST_DEPTH)
    g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                        _("it is nested too deeply"));
  *element = (Element){arena_format(arena, "%s", tag),
                       keep_list(arena, names),
                       keep_list(arena, values),
                       "",
                       parsing->open,
                       .start = parsing->tag_start,
                       parsing->tag_end};
  if (parsing->last_closed)
    parsing->last_closed->next = element;
  else
    *(parsing->open ? &parsing->open->children : &parsing->markup->root) = element;
  parsing->open = element;
  parsing->last_closed = NULL;
}

static void
on_end(GMarkupParseContext *context, const char *tag, gpointer data, GError **error)
{
  Parsing *parsing = data;
  Element *element = parsing->open;

  element->content_end = MAX(parsing->tag_start, element->content_start);
  element->end = parsing->tag_end;
  parsing->last_closed = element;
  parsing->open = element->parent;
  parsing->depth--;
}

static void
on_text(GMarkupParseContext *context, const char *text, gsize size, gpointer data, GError **error)
{
  Parsing *parsing = data;

  if (parsing->open && !parsing->open->children)
    parsing->open->text =
        arena_format(&parsing->markup->arena, "%s%.*s", parsing->open->text, (int)size, text);
}

Markup *
markup_parse(const char *path, GBytes *source, Problem *problem)
{
  static const GMarkupParser parser = {on_start, on_end, on_text};
  g_autoptr(Markup) self = g_new0(Markup, 1);
  g_autoptr(GError) error = NULL;
  const char *text = g_bytes_get_size(source) ? g_bytes_get_data(source, NULL) : "";
  Parsing parsing = {self, text};
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &parsing, NULL);

  self->path = g_strdup(path);
  self->source = g_bytes_ref(source);
  for (const char *next = text + (g_str_has_prefix(text, "\uFEFF") ? 3 : 0); *next && !error;) {
    size_t size = strcspn(next, ">");
    const char *opening = g_strrstr_len(next, (gssize)size, "<");
    size += next[size] == '>';
    parsing.tag_start = opening ? (uint32_t)(opening - text) : parsing.tag_start;
    parsing.tag_end = (uint32_t)(next + size - text);
    g_markup_parse_context_parse(context, next, (gssize)size, &error);
    next += size;
  }
  if (!error && g_markup_parse_context_end_parse(context, &error) && self->root)
    return g_steal_pointer(&self);
  problem_set(problem, _("“%s” cannot be read: %s"), path, error ? error->message : "XML");
  return NULL;
}

void
markup_free(Markup *self)
{
  g_free(self->path);
  g_bytes_unref(self->source);
  arena_free(&self->arena);
  edits_free(&self->edits);
  g_free(self);
}

static const Element *
first_from(const Element *element, const char *tag)
{
  while (element && tag && !g_str_equal(element->tag, tag))
    element = element->next;
  return element;
}

const Element *
element_child(const Element *element, const char *tag)
{
  return element ? first_from(element->children, tag) : NULL;
}

const Element *
element_next(const Element *element, const char *tag)
{
  return first_from(element->next, tag);
}

const char *
element_text(const Element *element, const char *name, const char *otherwise)
{
  for (size_t i = 0; element && element->names[i]; i++)
    if (g_str_equal(element->names[i], name))
      return element->values[i];
  return otherwise;
}

double
element_number(const Element *element, const char *name, double otherwise)
{
  const char *text = element_text(element, name, NULL);
  double number = text ? g_ascii_strtod(text, NULL) : otherwise;
  return fabs(number) <= G_MAXUINT32 ? number : otherwise;
}

int
element_size(const Element *element, const char *name)
{
  return (int)fmin(fmax(element_number(element, name, 0), 0), 1e6);
}

/* Edits */

static const char *
text_of(const Markup *self)
{
  return g_bytes_get_data(self->source, NULL);
}

static void
edit(Markup *self, uint32_t start, uint32_t end, const char *text)
{
  edits_add(&self->edits, (Span){0, start, end}, text);
}

static gboolean
is_closed_at_once(const Element *element)
{
  return element->content_start == element->end;
}

/* Where the > or /> of its opening tag starts. */
static uint32_t
end_of_attributes(const Element *element)
{
  return element->content_start - 1 - (uint32_t)is_closed_at_once(element);
}

static void
add_attribute(GString *xml, const char *name, const char *value)
{
  g_autofree char *written = value ? g_markup_printf_escaped(" %s=\"%s\"", name, value) : NULL;
  g_string_append(xml, written ? written : "");
}

void
markup_set_attributes(Markup *self, const Element *element, const char *const *pairs)
{
  g_autoptr(GString) xml = g_string_new(NULL);

  for (size_t i = 0; element->names[i]; i++) {
    const char *value = element->values[i];
    for (const char *const *pair = pairs; *pair; pair += 2)
      value = g_str_equal(*pair, element->names[i]) ? pair[1] : value;
    add_attribute(xml, element->names[i], value);
  }
  for (const char *const *pair = pairs; *pair; pair += 2)
    if (!element_text(element, *pair, NULL))
      add_attribute(xml, pair[0], pair[1]);
  edit(self, element->start + 1 + (uint32_t)strlen(element->tag), end_of_attributes(element),
       xml->str);
}

void
markup_set_content(Markup *self, const Element *element, const char *xml)
{
  if (is_closed_at_once(element))
    edit(self, end_of_attributes(element), element->end,
         arena_format(&self->arena, ">%s</%s>", xml, element->tag));
  else
    edit(self, element->content_start, element->content_end, xml);
}

static uint32_t
start_of_indent(const Markup *self, const Element *element)
{
  uint32_t start = element->start;
  while (start > 0 && strchr(" \t", text_of(self)[start - 1]))
    start--;
  return start;
}

const char *
markup_get_indent(Markup *self, const Element *element)
{
  uint32_t start = start_of_indent(self, element);
  return arena_format(&self->arena, "%.*s", (int)(element->start - start), text_of(self) + start);
}

/* Each of its line ends is followed by the indent. */
static const char *
indented(Markup *self, const char *xml, const char *indent)
{
  g_autoptr(GString) text = g_string_new(xml);
  g_string_replace(text, "\n", arena_format(&self->arena, "\n%s", indent), 0);
  return arena_format(&self->arena, "%s", text->str);
}

void
markup_insert(Markup *self, const Element *parent, const Element *after, const char *xml)
{
  const char *outer = markup_get_indent(self, parent);
  const char *lines = indented(self, arena_format(&self->arena, "\n%s", xml),
                               arena_format(&self->arena, "%s ", outer));

  if (parent->children)
    edit(self, after ? after->end : parent->content_start,
         after ? after->end : parent->content_start, lines);
  else
    markup_set_content(self, parent, arena_format(&self->arena, "%s\n%s", lines, outer));
}

void
markup_remove(Markup *self, const Element *element)
{
  uint32_t start = start_of_indent(self, element);
  edit(self, start - (start > 0 && text_of(self)[start - 1] == '\n'), element->end, "");
}

void
markup_replace(Markup *self, const Element *element, const char *xml)
{
  edit(self, element->start, element->end, xml);
}

const char *
markup_get_source(Markup *self, const Element *element)
{
  return arena_format(&self->arena, "%.*s", (int)(element->end - element->start),
                      text_of(self) + element->start);
}
