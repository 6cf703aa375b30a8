/* The elements of one of Tiled's files with their places in its text, so that an edit can leave all
 * the rest of the text as it is. A file in JSON is read and edited as the XML that it stands for.
 */
#pragma once

#include <glib.h>

#include "base/problem.h"
#include "lang/assist/edits.h"
#include "lang/glsl/json.h"

typedef struct Element Element;
struct Element {
  const char *tag;
  const char **names, **values; /* of its attributes, up to a NULL */
  const char *text;             /* what stands directly inside it, before any element */
  Element *parent, *children, *next;
  uint32_t start, content_start, content_end, end; /* the middle two equal `end` in <tag/> */
  const GlslJson *json; /* the object that has its attributes, if the file is JSON */
};

typedef struct MarkupSyntax MarkupSyntax;

typedef struct {
  const MarkupSyntax *syntax;
  char *path;
  GBytes *source;
  Element *root;
  Arena arena;
  Edits edits; /* that the functions below have gathered */
} Markup;

/* NULL if it is neither XML nor JSON. `source` has a zero byte after it. */
Markup *markup_parse(const char *path, GBytes *source, Problem *problem);
void markup_free(Markup *self);

/* A NULL element has no children and no attributes. A NULL tag means any. */
const Element *element_child(const Element *element, const char *tag);
const Element *element_next(const Element *element, const char *tag);
const char *element_text(const Element *element, const char *name, const char *otherwise);
double element_number(const Element *element, const char *name, double otherwise);

/* From 0 to a million. */
int element_size(const Element *element, const char *name);

#define EACH_ELEMENT(child, element, tag)                           \
  for (const Element *(child) = element_child(element, tag); child; \
       (child) = element_next(child, tag))

/* Edits, which must not overlap. */

/* Names and values in turn, up to a NULL name. A NULL value takes the attribute away. */
void markup_set_attributes(Markup *self, const Element *element, const char *const *pairs);

/* The cells of a <data> or a <chunk>, as XML has them. */
void markup_set_text(Markup *self, const Element *element, const char *text);

/* On lines of its own, indented: after that child, or first if it is NULL. */
void markup_insert(Markup *self, const Element *parent, const Element *after, const char *xml);
void markup_remove(Markup *self, const Element *element);
void markup_replace(Markup *self, const Element *element, const char *xml);

/* As it is written. It lasts as long as the markup. */
const char *markup_get_source(Markup *self, const Element *element);

/* The spaces before it. */
const char *markup_get_indent(Markup *self, const Element *element);

/* All the edits, in order. No more can be added. */
const Edits *markup_finish(Markup *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Markup, markup_free)
