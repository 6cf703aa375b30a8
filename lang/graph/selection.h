/* What some chosen nodes stand for in the text. */
#pragma once

#include "lang/graph/graph.h"

typedef struct {
  bool *marks;          /* the chosen, with all that is in their frames and statements */
  TreeNodes statements; /* in order; none lies in another */
  ARRAY(int) lines;     /* the node of each of those */
  ARRAY(int) roots;     /* operations that are read by a node that is not marked */
} Selection;

/* The result, and what belongs to the words of a block that is not chosen, are left out. */
Selection selection_new(const Graph *graph, const bool *chosen);
void selection_free(Selection *selection);
