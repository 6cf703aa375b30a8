#include "ui/maps/markup.h"

#include <math.h>

#include "ui/maps/markup-syntax.h"

const char *
markup_get_text(const Markup *self)
{
  return g_bytes_get_size(self->source) ? g_bytes_get_data(self->source, NULL) : "";
}

Markup *
markup_parse(const char *path, GBytes *source, Problem *problem)
{
  g_autoptr(Markup) self = g_new0(Markup, 1);

  self->path = g_strdup(path);
  self->source = g_bytes_ref(source);
  const char *text = markup_get_text(self);
  self->syntax = text[strspn(text, " \t\r\n\uFEFF")] == '{' ? &markup_json : &markup_xml;
  return self->syntax->parse(self, problem) ? g_steal_pointer(&self) : NULL;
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

void
markup_edit(Markup *self, uint32_t start, uint32_t end, const char *text)
{
  edits_add(&self->edits, (Span){0, start, end}, text);
}

uint32_t
markup_skip_back(const Markup *self, uint32_t offset, const char *characters)
{
  while (offset > 0 && strchr(characters, markup_get_text(self)[offset - 1]))
    offset--;
  return offset;
}

const char *
markup_join_lines(Markup *self, const char *text, const char *line_end)
{
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  g_autofree char *joined = g_strjoinv(line_end, lines);
  return arena_copy(&self->arena, joined, strlen(joined));
}

void
markup_set_attributes(Markup *self, const Element *element, const char *const *pairs)
{
  self->syntax->set_attributes(self, element, pairs);
}

void
markup_set_text(Markup *self, const Element *element, const char *text)
{
  self->syntax->set_text(self, element, text);
}

void
markup_insert(Markup *self, const Element *parent, const Element *after, const char *xml)
{
  self->syntax->insert(self, parent, after, xml);
}

void
markup_remove(Markup *self, const Element *element)
{
  self->syntax->remove(self, element);
}

void
markup_replace(Markup *self, const Element *element, const char *xml)
{
  markup_edit(self, element->start, element->end, xml);
}

const char *
markup_get_source(Markup *self, const Element *element)
{
  return arena_format(&self->arena, "%.*s", (int)(element->end - element->start),
                      markup_get_text(self) + element->start);
}

const char *
markup_get_indent(Markup *self, const Element *element)
{
  uint32_t start = markup_skip_back(self, element->start, " \t");
  return arena_copy(&self->arena, markup_get_text(self) + start, element->start - start);
}

const Edits *
markup_finish(Markup *self)
{
  edits_sort(&self->edits);
  if (self->syntax->finish)
    self->syntax->finish(self);
  return &self->edits;
}
