/* What a Markup needs of the XML or the JSON that it is written in. */
#pragma once

#include "ui/maps/markup.h"

/* The edits are those of markup.h. */
struct MarkupSyntax {
  gboolean (*parse)(Markup *self, Problem *problem);
  void (*set_attributes)(Markup *self, const Element *element, const char *const *pairs);
  void (*set_text)(Markup *self, const Element *element, const char *text);
  void (*insert)(Markup *self, const Element *parent, const Element *after, const char *xml);
  void (*remove)(Markup *self, const Element *element);

  /* Is given the edits in order, when all are there. May be NULL. */
  void (*finish)(Markup *self);
};

extern const MarkupSyntax markup_xml, markup_json;

const char *markup_get_text(const Markup *self);
void markup_edit(Markup *self, uint32_t start, uint32_t end, const char *text);

/* Where the run of those characters that ends at `offset` starts. */
uint32_t markup_skip_back(const Markup *self, uint32_t offset, const char *characters);

/* With `line_end` for each of its line ends. It lasts as long as the markup. */
const char *markup_join_lines(Markup *self, const char *text, const char *line_end);

/* markup-json-read.c */
gboolean markup_parse_json(Markup *self, Problem *problem);

/* Where a member's key starts, or an item of a list. */
uint32_t markup_json_start(const GlslJson *item);
