/* Small pictures of what every node works out. The shader is run on the CPU once for each pixel,
 * and all the nodes' values are taken from that one run, so nothing is compiled when a graph
 * changes. Making them only reads the graph, and may be done on another thread. */
#pragma once

#include <stdatomic.h>

#include "lang/graph/graph.h"
#include "lang/shader/evaluate.h"

typedef struct {
  uint8_t *pixels;    /* straight RGBA; transparent where it is not reached; NULL if it has none */
  ShaderValue sample; /* its value at the last pixel that reached it */
  float least, most;  /* of all its parts, everywhere */
  bool is_flat;       /* it has that one value everywhere */
  bool is_stretched;  /* a number or pair that leaves 0 to 1 is shown from `least` to `most` */
} Thumbnail;

typedef struct {
  int width, height;
  ARRAY(Thumbnail) nodes;
} Thumbnails;

/* Makes those of the nodes whose flag in `wanted` is set, or of all if that is NULL. Gives up early
 * once `cancelled`, which may be NULL, is set. */
Thumbnails thumbnails_make(const Graph *graph, const ShaderInputs *inputs, int width, int height,
                           const bool *wanted, const atomic_bool *cancelled);
void thumbnails_free(Thumbnails *thumbnails);

/* A flag for each node that changes with TIME, or NULL if none does. Release with free(). */
bool *thumbnails_find_moving(const Graph *graph);

/* The output that a node's thumbnail shows: the one that is read most, the last of equals. */
int thumbnails_shown_port(const GraphNode *node);

/* The options with which the GPU draws the same in the place of the shader's result. They have no
 * `shown_node` if no code works the node out. */
ShaderOptions thumbnails_enlarge(const Graph *graph, const GraphNode *node);
