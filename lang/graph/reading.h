/* What a piece of a shader's tree, or of the text round it, means to the graph. */
#pragma once

#include "lang/graph/graph.h"

/* Values. */

/* Its node is NULL unless `value` is written out in full. */
GraphLiteral reading_literal(const Node *value);

/* Of a call of RAMP. There are none unless all are written out, as numbers or as colors. */
GraphStops reading_stops(const Node *ramp);

/* The NODE_NAME of `c` or `c.rgb`. NULL for anything else. */
const Node *reading_name(const Node *value);

/* A name or a literal, which needs no node of its own. */
bool reading_is_plain(const Node *value);

bool reading_calls_color(const Node *value);

/* The shader's own function that `value` calls, or NULL. */
const Node *reading_callee(const Node *value);

GraphType reading_type(const Graph *graph, const Node *value);
GraphType reading_symbol_type(const Symbol *symbol);

/* Statements. */

/* The symbol that a statement itself sets, or NULL. */
const Symbol *reading_target(const Node *statement);

/* Whether the statement keeps something of its target's old value. */
bool reading_updates(const Node *statement);

bool reading_is_block(const Node *statement);

/* The first branch of an IF or CASE of a SELECT; NULL for anything else. */
const Node *reading_branches(const Node *statement);

/* Whether `inner` is `outer`, or lies in its text. */
bool reading_holds(const Node *outer, const Node *inner);

/* The one that holds `inner` among `first` and those after it, or NULL. */
const Node *reading_holder(const Node *first, const Node *inner);

/* The loop, branch or CASE of a block that holds `inner`, or NULL. */
const Node *reading_inner_body(const Node *statement, const Node *inner);

/* Visits `node` and what is inside it, but not what follows it. The visitor gives false to pass
 * over a node's children. `parent` is NULL for the first. */
typedef bool ReadingVisitor(const Node *node, const Node *parent, void *context);
void reading_walk(const Node *node, const Node *parent, ReadingVisitor *visit, void *context);

/* Text. */

uint32_t reading_skip_blanks(const Source *source, uint32_t offset);
uint32_t reading_skip_blanks_back(const Source *source, uint32_t offset);
Span reading_line(const Source *source, uint32_t offset);
bool reading_starts_line(const Source *source, uint32_t offset);
bool reading_starts_comment(const Source *source, uint32_t offset);

/* The comment lines directly above the line at `offset`; if there are none, that line's start. */
Span reading_comment_above(const Source *source, uint32_t offset);

/* Whether an empty line lies above that line and its comments. */
bool reading_follows_gap(const Source *source, uint32_t offset);

/* The span's text, with \n between its lines and without the indentation of the first. */
void reading_add_text(const Graph *graph, Span span, Buffer *out);
const char *reading_text(Graph *graph, Span span);

static inline bool
reading_is_one_line_if(const Node *statement)
{
  return statement->kind == NODE_IF && statement->flags & NODE_IS_ONE_LINE;
}
