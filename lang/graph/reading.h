/* What a piece of a shader's tree means to the graph, and what to call it. */
#pragma once

#include "lang/graph/graph.h"

/* Its node is NULL unless `value` is written out in full. */
GraphLiteral reading_literal(const Node *value);

/* The NODE_NAME of `c` or `c.rgb`. NULL for anything else. */
const Node *reading_name(const Node *value);

/* The first of an operation's operands, and the one after `operand`. */
const Node *reading_first_operand(const Node *operation);
const Node *reading_next_operand(const Node *operation, const Node *operand);

/* The symbol that a statement itself sets, or NULL. */
const Symbol *reading_target(const Node *statement);

/* Whether the statement keeps something of its target's old value. */
bool reading_updates(const Node *statement);

GraphType reading_type(const Graph *graph, const Node *value);
GraphType reading_symbol_type(const Symbol *symbol);

/* These give translated text that lives as long as the graph. */
const char *reading_title(const Node *operation);
const char *reading_block_title(const Node *statement);
const char *reading_operand_label(Graph *graph, const Node *operation, const Node *operand);

/* For a slider that stands apart from its operation, such as "c.r ×". */
const char *reading_literal_label(Graph *graph, const Node *parent, const Node *literal);

/* The span's text, with \n between its lines and without the indentation of the first. */
void reading_add_text(const Graph *graph, Span span, Buffer *out);
const char *reading_text(Graph *graph, Span span);

/* Visits `node` and what is inside it, but not what follows it. The visitor gives false to pass
 * over a node's children. `parent` is NULL for the first. */
typedef bool ReadingVisitor(const Node *node, const Node *parent, void *context);
void reading_walk(const Node *node, const Node *parent, ReadingVisitor *visit, void *context);
