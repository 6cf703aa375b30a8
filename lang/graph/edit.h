/* Edits to a graph, as the smallest edits to its text. Each is tried on a copy of the program, and
 * is given out only if the result checks; otherwise it is refused with the reason.
 *
 * The lines come out as a person would write them. A new node gets a line and a name of its own.
 * One that is a single operation moves into the expression that it is first wired to, so long as
 * it still has that name and the line stays short. An operation that comes to be used twice, or
 * that loses its wire, gets a line again. Lines move only to stand before what reads them, and take
 * their comments.
 *
 * `chosen` has a flag for each node. `frame` is the node of one, or GRAPH_NONE for none. */
#pragma once

#include "lang/graph/palette.h"

enum { LIMIT_PASTED_BYTES = 64 << 10 };

/* A zeroed one is empty. Each function below fills one, which is then to be freed, whether or not
 * it was refused. */
typedef struct {
  ARRAY(TextEdit) edits; /* in order, all in one file, and not overlapping */
  Program *program;      /* with the edits made */
  uint64_t focus;        /* the key of the node to select, or 0 */
  GraphKeys opened;      /* statements to open, so that the nodes that were seen still are */
  GraphKeys offered;     /* what to show though nothing reads it yet */
  Problem refusal;
  Arena arena;
} GraphChange;

void graph_change_free(GraphChange *change);

/* Adding. */

/* `from` is NULL, or is wired to the input that suits it. Nothing reads the new node, unless it is
 * a shader's first or grows from the wire to the result: then the result does. */
bool graph_add(const Graph *graph, const PaletteItem *item, const Outlet *from, int frame,
               GraphChange *change);

/* Adds a node that feeds `inlet`, and takes the wire that `inlet` had. */
bool graph_insert(const Graph *graph, const PaletteItem *item, Inlet inlet, GraphChange *change);

/* Drops a node that nothing reads onto the wire that ends at `inlet`. */
bool graph_splice(const Graph *graph, int node, Inlet inlet, GraphChange *change);

/* Wires. A value of another type is converted where that has an obvious meaning. */

bool graph_connect(const Graph *graph, Outlet from, Inlet to, GraphChange *change);

/* The input that a wire is meant for when it is dropped on the node as a whole, or NO_INLET. */
Inlet graph_meant_inlet(const Graph *graph, Outlet from, int number);

/* Takes the wire that ends at `old` to `to`. */
bool graph_move_wire(const Graph *graph, Inlet old, Inlet to, GraphChange *change);

/* Leaves a plain value in the place of the wire. */
bool graph_disconnect(const Graph *graph, Inlet inlet, GraphChange *change);

/* Several nodes at once. A frame stands for all that is in it. */

/* What read a node reads its input instead where the types allow, or else a plain value. Deleting a
 * comment leaves its lines. */
bool graph_delete(const Graph *graph, const bool *chosen, GraphChange *change);

/* Writes their lines, after the parameters and functions that those need. */
void graph_copy(const Graph *graph, const bool *chosen, Buffer *out);

/* Takes such text, or a whole SHADER. Names that are taken get a number. */
bool graph_paste(const Graph *graph, const char *text, int frame, GraphChange *change);
bool graph_duplicate(const Graph *graph, const bool *chosen, GraphChange *change);

/* These two leave one node in their place. A pass also takes all that they read. */
bool graph_make_function(const Graph *graph, const bool *chosen, GraphChange *change);
bool graph_make_pass(const Graph *graph, const bool *chosen, GraphChange *change);

/* Moves their lines into another frame. */
bool graph_move_into(const Graph *graph, const bool *chosen, int frame, GraphChange *change);

/* Puts a comment above the first of their lines, and a gap after the last. */
bool graph_add_comment(const Graph *graph, const bool *chosen, const char *text,
                       GraphChange *change);

/* Gives the IF or SELECT CASE of that frame an ELSE, or if it has one another branch before it. */
bool graph_add_branch(const Graph *graph, int frame, GraphChange *change);

/* What is written on a node. */

bool graph_can_rename(const GraphNode *node);

/* Naming an operation gives it a line of its own. A comment's name is its text. */
bool graph_rename(const Graph *graph, int node, const char *name, GraphChange *change);

/* Renames the function or pass being shown. */
bool graph_rename_part(const Graph *graph, const char *name, GraphChange *change);

/* `parts` has as many numbers as the literal at `inlet`. */
bool graph_set_literal(const Graph *graph, Inlet inlet, const double *parts, GraphChange *change);

/* Their places are in order. */
bool graph_set_stops(const Graph *graph, Inlet inlet, const GraphStops *stops, GraphChange *change);

/* Turns the literal at `inlet` into a USE line, named after its port. */
bool graph_make_parameter(const Graph *graph, Inlet inlet, GraphChange *change);

/* Of a parameter's slider. A `step` of 0 is left out. */
bool graph_set_range(const Graph *graph, int node, double from, double to, double step,
                     GraphChange *change);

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
