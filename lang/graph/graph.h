/* A shader as nodes and wires. A graph is only a reading of the checked tree: it stores nothing of
 * its own, never changes, and is built again after every edit to the text (see edit.h).
 *
 * Each statement of the shader is one node. A statement that is open shows its outermost operation,
 * and each operation inside it is a node too. Taking parts of a vector, as in `c.rgb`, belongs to
 * the wire. Every node comes after those that it reads, and the result is the last. */
#pragma once

#include "lang/program.h"

enum {
  GRAPH_NONE = -1,         /* in the place of a node's or a port's number */
  GRAPH_MOST_LITERALS = 4, /* sliders on a closed statement or a block */
};

/* Those of numbers and vectors are their number of parts. */
typedef enum {
  GRAPH_UNKNOWN,
  GRAPH_NUMBER,
  GRAPH_PAIR,
  GRAPH_TRIPLE,
  GRAPH_COLOR,
  GRAPH_IMAGE,
  GRAPH_ROUTINE,
} GraphType;

typedef enum {
  GRAPH_NODE_INPUT,     /* a built-in value, or a constant from outside the shader */
  GRAPH_NODE_PARAMETER, /* a USE line */
  GRAPH_NODE_VALUE,     /* an assignment, a CONST, or a SET COLOR that is not the last word */
  GRAPH_NODE_OPERATION, /* a part of an open statement */
  GRAPH_NODE_BLOCK,     /* an IF, a SELECT CASE, a loop or any other statement */
  GRAPH_NODE_FUNCTION,
  GRAPH_NODE_RESULT, /* the last SET COLOR, or what the blocks leave of the color */
} GraphNodeKind;

/* Where a wire starts. */
typedef struct {
  int node, port;
  char parts[5]; /* such as "rgb"; empty for the whole value */
} Outlet;

/* Where a wire ends. */
typedef struct {
  int node, port;
} Inlet;

/* A number, a vector of numbers or a color that is written out. */
typedef struct {
  const Node *node; /* NULL if there is none */
  int count;
  bool is_color;
  double parts[4];
  const Node *part_nodes[4]; /* each number with its sign; NULL for a color such as #FF8000 */
} GraphLiteral;

typedef struct {
  const char *label;
  GraphType type;
  Outlet source; /* its node is GRAPH_NONE if no wire ends here */
  GraphLiteral literal;
  ARRAY(const Node *) uses; /* the places in the text that a new wire would rewrite */
  const char *carried; /* what the statement changes in place, as `x += 1` does, or else NULL */
} GraphInput;

typedef struct {
  const char *label; /* the name that reads it, as written; NULL for an operation */
  GraphType type;
  const Symbol *symbol; /* NULL for an operation and for the color being set */
  int wire_count;
} GraphOutput;

typedef struct {
  GraphNodeKind kind;
  uint64_t key;         /* stays the same while other lines are edited */
  const char *title;    /* its name, or what it does */
  const char *subtitle; /* what a named node does; may be NULL */
  const char *code;     /* of a closed statement, a block or a function; else NULL */
  Span span;            /* the text that it stands for; an input's is its first use */

  const Node *statement;  /* NULL for an input, and for a result that no line stands for */
  const Node *expression; /* what it works out, if that is one expression */
  const Parameter *parameter;
  int owner;              /* the node of its statement, which is itself unless it is an operation */
  bool can_open, is_open; /* of the node that shows a statement's expression */
  bool is_member;         /* it stands outside WHEN DRAWING */

  ARRAY(GraphInput) inputs;
  ARRAY(GraphOutput) outputs;
} GraphNode;

/* What the user has chosen to see. A zeroed one has every statement closed. */
typedef struct {
  ARRAY(uint64_t) opened;         /* the keys of statements that differ from `opens_all` */
  ARRAY(const Builtin *) offered; /* built-in values to show even while nothing reads them */
  bool opens_all;
} GraphView;

typedef struct {
  Program *program;
  const Shader *shader;
  const Node *block;   /* the NODE_SHADER */
  const Node *drawing; /* its NODE_WHEN; may be NULL */
  ARRAY(GraphNode) nodes;
  Arena arena;
} Graph;

/* The label of the color being set, which flows through the graph as a variable does. */
#define GRAPH_COLOR_LABEL "SET COLOR"

/* `shader` is a SHADER block of `program`, which has no errors. `view` may be NULL. */
Graph *graph_new(Program *program, const Shader *shader, const GraphView *view);
void graph_free(Graph *graph);

static inline const GraphNode *
graph_node(const Graph *graph, int node)
{
  return &graph->nodes.items[node];
}

static inline const GraphInput *
graph_input(const Graph *graph, Inlet inlet)
{
  return &graph->nodes.items[inlet.node].inputs.items[inlet.port];
}

static inline const GraphOutput *
graph_output(const Graph *graph, Outlet outlet)
{
  return &graph->nodes.items[outlet.node].outputs.items[outlet.port];
}

static inline int
graph_result(const Graph *graph)
{
  return (int)graph->nodes.count - 1;
}

static inline bool
graph_is_wired(const GraphInput *input)
{
  return input->source.node != GRAPH_NONE;
}

/* The type that a wire from `outlet` carries. */
GraphType graph_outlet_type(const Graph *graph, Outlet outlet);

/* The innermost node whose text touches that place, or GRAPH_NONE. */
int graph_node_at(const Graph *graph, uint32_t file, uint32_t offset);

/* The node with that key, or GRAPH_NONE. */
int graph_find(const Graph *graph, uint64_t key);

/* The key of the line that sets `name` after `earlier` others have, and that of an operation. */
#define GRAPH_KEY_OF_INPUT UINT32_MAX /* for `earlier` */
#define GRAPH_KEY_OF_FUNCTION (UINT32_MAX - 1)
uint64_t graph_name_key(const char *name, uint32_t earlier);
uint64_t graph_operand_key(uint64_t reader, int port);

/* Sets the flag of `node`, and of each that it reads along any path of wires. */
void graph_mark_sources(const Graph *graph, int node, bool *marks);

/* Whether `node` is `other`, or reads it along any path of wires. */
bool graph_depends_on(const Graph *graph, int node, int other);

/* For each node of `graph`, the node of `earlier` that it was before an edit, or GRAPH_NONE.
 * Release with free(). */
int *graph_match(const Graph *graph, const Graph *earlier);

/* Translated words such as "a pair". */
const char *graph_type_text(GraphType type);

void graph_view_set_open(GraphView *view, uint64_t key, bool open);
bool graph_view_is_open(const GraphView *view, uint64_t key);
void graph_view_set_all_open(GraphView *view, bool open);
void graph_view_offer(GraphView *view, const Builtin *value, bool offered);
void graph_view_free(GraphView *view);
