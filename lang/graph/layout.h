/* Where a graph's nodes lie. One that has a place keeps it, whatever happens to the others; a new
 * one goes beside those that it is wired to. A frame lies round what is in it. */
#pragma once

#include "lang/graph/graph.h"

enum {
  LAYOUT_NODE_WIDTH = 132,
  LAYOUT_COLUMN_GAP = 30,
  LAYOUT_ROW_GAP = 12,
  LAYOUT_FRAME_MARGIN = 9,
  LAYOUT_FRAME_TITLE = 26, /* the height of its bar */
};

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
} GraphWire;

typedef struct {
  ARRAY(GraphBox) boxes; /* one for each node */
  ARRAY(GraphWire) wires;
  GraphBox bounds;
} GraphLayout;

/* Places every node afresh, from the inputs on the left to the result on the right. */
GraphLayout graph_layout_tidy(const Graph *graph, const GraphMetrics *metrics);

/* `places` has a top left corner for each node, whose x is NAN for a new one. The first of those
 * goes as near to `wanted` as there is room, unless that is NULL. */
GraphLayout graph_layout_around(const Graph *graph, const GraphMetrics *metrics,
                                const GraphPoint *places, const GraphPoint *wanted);

/* Adds to `marks` what lies in the frames that are marked. */
void graph_layout_mark_contents(const Graph *graph, const GraphLayout *layout, bool *marks);

/* Call after moving some of the boxes. */
void graph_layout_fit_frames(const Graph *graph, GraphLayout *layout);

void graph_layout_free(GraphLayout *layout);

/* For layout.c and tidy.c. */

/* The wires, and a box of the right size at (0, 0) for each node. */
GraphLayout graph_layout_begin(const Graph *graph, const GraphMetrics *metrics);

/* The frame for something of that size, with its top left corner. */
GraphBox graph_frame_round(const GraphNode *frame, GraphBox contents);

/* The top nearest to its own at which `box` keeps clear of all the others. */
double graph_box_free_y(GraphBox box, const GraphBox *others, size_t count);

GraphBox graph_box_union(GraphBox a, GraphBox b);

static inline bool
graph_boxes_meet(GraphBox a, GraphBox b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline bool
graph_box_holds(GraphBox outer, GraphBox inner)
{
  return inner.x >= outer.x && inner.y >= outer.y &&
         inner.x + inner.width <= outer.x + outer.width &&
         inner.y + inner.height <= outer.y + outer.height;
}
