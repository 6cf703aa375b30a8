/* Reads a part of a shader from top to bottom, remembering which node last set each name. build.c
 * has the names and statements, build-values.c the expressions, and build-frames.c the blocks. */
#pragma once

#include "lang/graph/reading.h"

/* Where the value of a symbol comes from at this point. The color being set has no symbol. */
typedef struct {
  const Symbol *symbol;
  Outlet outlet;
  uint32_t assignments;
} Binding;

typedef struct {
  Graph *graph;
  const GraphView *view;
  ARRAY(Binding) bindings;
  GraphKeys frame_keys;
  int frame; /* the one being filled */
} Builder;

/* build.c */

/* The pointer lasts until the next call. */
Binding *builder_binding(Builder *builder, const Symbol *symbol);

/* Adds the node of an input or parameter when it is first read. */
Outlet builder_source(Builder *builder, const Symbol *symbol, Span read_at);

const char *builder_label(const Symbol *symbol);
void builder_add_output(GraphNode *node, const Symbol *symbol);

/* An input for a name that the node carries on, from `source`. */
GraphInput builder_carried(const Symbol *symbol, Outlet source, Spot spot);

/* Adds the node to the present frame, makes it the source of its outputs, and gives its number. */
int builder_push(Builder *builder, GraphNode node);

void builder_add_statement(Builder *builder, Spot spot);

/* build-values.c */

/* Makes the node show the outermost operation of `value`, or read it at a port called `label` if it
 * is plain. */
void builder_show_value(Builder *builder, GraphNode *node, const Node *value, const char *label);

/* Gives the node a port that reads `value`, from a node of its own if it is an operation. */
void builder_add_operand(Builder *builder, GraphNode *node, const Node *value, const char *label);

/* Gives the node a port for each name that is read in a piece of the tree, and some sliders. */
void builder_gather(Builder *builder, GraphNode *node, const Node *piece);

/* build-frames.c */

void builder_add_body(Builder *builder, const Node *body);
void builder_add_block(Builder *builder, Spot spot);

/* Drops the ports of loops and merges that nothing reads. */
void builder_prune(Graph *graph);
