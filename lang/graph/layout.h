/* Places a graph's nodes in columns from the inputs to the result, with few crossings. Given the
 * layout from before an edit, it keeps the nodes where they were as far as it can. */
#pragma once

#include "lang/graph/graph.h"

enum { LAYOUT_NODE_WIDTH = 140, LAYOUT_COLUMN_GAP = 46, LAYOUT_ROW_GAP = 16, LAYOUT_LANE_GAP = 9 };

typedef struct {
  double x, y;
} GraphPoint;

typedef struct {
  double x, y, width, height;
} GraphBox;

/* How the nodes are drawn. Ports lie on a node's left and right edges, so far below its top. */
typedef struct {
  double (*height)(const Graph *graph, int node);
  double (*inlet_y)(const Graph *graph, Inlet inlet);
  double (*outlet_y)(const Graph *graph, Outlet outlet);
} GraphMetrics;

typedef struct {
  Outlet from;
  Inlet to;
  ARRAY(GraphPoint) lanes; /* where it enters each column that it passes between its ends */
} GraphWire;

typedef struct {
  ARRAY(GraphBox) boxes; /* one for each node */
  ARRAY(GraphWire) wires;
  GraphBox bounds;
  size_t crossings;
  uint64_t shape; /* a hash of the sizes and wires that it was made for */
} GraphLayout;

/* `earlier` is NULL, or the layout from before an edit, and `match` what graph_match gave. */
GraphLayout graph_layout(const Graph *graph, const GraphMetrics *metrics,
                         const GraphLayout *earlier, const int *match);
void graph_layout_free(GraphLayout *layout);
