/* The order of a part's statements, and how far it may change before a value does. */
#pragma once

#include "lang/graph/graph.h"

/* Spots later in the text have greater offsets. */
uint32_t spot_offset(Spot spot);

/* The innermost body that both lie in. */
const Node *spot_common_body(const Graph *graph, Spot a, Spot b);

/* The statement of `body` that the spot is just before or inside; NULL at the end of `body`. */
const Node *spot_lifted(Spot spot, const Node *body);

/* What some statements or values read and set. A variable and the built-in value that it hides
 * count as one. */
typedef struct {
  const Graph *graph;
  uint8_t *uses; /* for each name, and last for the color */
  bool sets_any, leaves_loop, returns;
} Footprint;

Footprint footprint_new(const Graph *graph);
void footprint_free(Footprint *footprint);
void footprint_add(Footprint *footprint, const Node *piece);

/* Whether it matters which of the two comes first. */
bool footprint_clashes(const Footprint *footprint, const Node *statement);

/* Whether a statement can go to `spot` and change no value on its way. It may pass the statements
 * in `company`. */
bool order_lets_move(const Graph *graph, const Node *statement, Spot spot,
                     const TreeNodes *company);

/* The first statement that sets `name` and starts between two offsets, but lies in none of
 * `ignored`; or NULL. */
const Node *order_first_setter(const Graph *graph, const Name *name, uint32_t from, uint32_t to,
                               const TreeNodes *ignored);

/* Whether neither its own nor a later line sets a name that the node reads, so that its expression
 * means the same further down. */
bool order_reads_steadily(const Graph *graph, const GraphNode *node);

bool tree_nodes_hold(const TreeNodes *nodes, const Node *inner);
