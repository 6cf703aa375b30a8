/* Edits to a graph, as the smallest edits to its text. Each is tried on a copy of the program, and
 * is given out only if the result checks; otherwise it is refused with the reason.
 *
 * The lines come out as a person would write them. A new node gets a line and a name of its own.
 * When it is first wired into another, and still has that name, it moves into that expression, so
 * long as the line stays short. An operation that comes to be used twice, or that loses its wire,
 * gets a line again. Lines move only to stand before what reads them, and take their comments. */
#pragma once

#include "lang/graph/palette.h"

/* A zeroed one is empty. Each function below fills one, which is then to be freed, whether or not
 * it was refused. */
typedef struct {
  ARRAY(TextEdit) edits;  /* in order, all in one file, and not overlapping */
  Program *program;       /* with the edits made */
  uint64_t focus;         /* the key of the node to select, or 0 */
  ARRAY(uint64_t) opened; /* statements to open, so that the nodes that were seen still are */
  Problem refusal;
  Arena arena;
} GraphChange;

void graph_change_free(GraphChange *change);

/* Adds a node that nothing reads yet. `from` is NULL, or is wired to the first input that fits. */
bool graph_add(const Graph *graph, const PaletteItem *item, const Outlet *from,
               GraphChange *change);

/* Adds a node that feeds `inlet`, and takes the wire that `inlet` had. */
bool graph_insert(const Graph *graph, const PaletteItem *item, Inlet inlet, GraphChange *change);

/* Drops a node that nothing reads onto the wire that ends at `inlet`. */
bool graph_splice(const Graph *graph, int node, Inlet inlet, GraphChange *change);

bool graph_connect(const Graph *graph, Outlet from, Inlet to, GraphChange *change);

/* Takes the wire that ends at `old` to `to`. */
bool graph_move_wire(const Graph *graph, Inlet old, Inlet to, GraphChange *change);

/* Leaves a plain value in the place of the wire. */
bool graph_disconnect(const Graph *graph, Inlet inlet, GraphChange *change);

/* What read the node reads its input instead where the types allow, or else a plain value. */
bool graph_delete(const Graph *graph, int node, GraphChange *change);

bool graph_can_rename(const GraphNode *node);

/* Naming an operation gives it a line of its own. */
bool graph_rename(const Graph *graph, int node, const char *name, GraphChange *change);

/* `parts` has as many numbers as the literal at `inlet`. */
bool graph_set_literal(const Graph *graph, Inlet inlet, const double *parts, GraphChange *change);

/* Turns the literal at `inlet` into a USE line. */
bool graph_make_parameter(const Graph *graph, Inlet inlet, const char *name, GraphChange *change);

/* Writes an expression of the user's own at `inlet`. */
bool graph_set_input_text(const Graph *graph, Inlet inlet, const char *text, GraphChange *change);

/* Replaces what graph_node_text gives. */
bool graph_set_node_text(const Graph *graph, int node, const char *text, GraphChange *change);

/* Replaces all from SHADER to END SHADER. */
bool graph_set_shader_text(const Graph *graph, const char *text, GraphChange *change);

/* The node's text, with \n between its lines and without the indentation that they share. */
void graph_node_text(const Graph *graph, int node, Buffer *out);

/* What stands at `inlet`; nothing if it has no one place. */
void graph_input_text(const Graph *graph, Inlet inlet, Buffer *out);

/* Writes a free name that would suit the literal at `inlet` as a parameter. */
void graph_suggest_parameter_name(const Graph *graph, Inlet inlet, Buffer *out);
