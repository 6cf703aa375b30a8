/* Reading and editing a Markup that is XML. */
#include <glib/gi18n.h>

#include "ui/maps/markup-syntax.h"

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

static gboolean
parse(Markup *self, Problem *problem)
{
  static const GMarkupParser parser = {on_start, on_end, on_text};
  g_autoptr(GError) error = NULL;
  const char *text = markup_get_text(self);
  Parsing parsing = {self, text};
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &parsing, NULL);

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
    return TRUE;
  return problem_set(problem, _("“%s” cannot be read: %s"), self->path,
                     error ? error->message : "XML");
}

/* Edits */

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

static void
set_attributes(Markup *self, const Element *element, const char *const *pairs)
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
  markup_edit(self, element->start + 1 + (uint32_t)strlen(element->tag), end_of_attributes(element),
              xml->str);
}

static void
set_content(Markup *self, const Element *element, const char *xml)
{
  if (is_closed_at_once(element))
    markup_edit(self, end_of_attributes(element), element->end,
                arena_format(&self->arena, ">%s</%s>", xml, element->tag));
  else
    markup_edit(self, element->content_start, element->content_end, xml);
}

static void
insert(Markup *self, const Element *parent, const Element *after, const char *xml)
{
  const char *outer = markup_get_indent(self, parent);
  const char *lines = markup_join_lines(self, arena_format(&self->arena, "\n%s", xml),
                                        arena_format(&self->arena, "\n%s ", outer));

  if (parent->children)
    markup_edit(self, after ? after->end : parent->content_start,
                after ? after->end : parent->content_start, lines);
  else
    set_content(self, parent, arena_format(&self->arena, "%s\n%s", lines, outer));
}

static void
remove_element(Markup *self, const Element *element)
{
  uint32_t start = markup_skip_back(self, element->start, " \t");
  markup_edit(self, start - (start > 0 && markup_get_text(self)[start - 1] == '\n'), element->end,
              "");
}

const MarkupSyntax markup_xml = {parse, set_attributes, set_content, insert, remove_element};
