/* One part of a shader (WHEN DRAWING, a pass or a function) as nodes and wires. A graph is only a
 * reading of the checked tree: it stores nothing of its own, never changes, and is built again
 * after every edit to the text (see edit.h).
 *
 * Each statement is a node. One that is open shows its outermost operation, and each operation
 * inside it is a node too. A block is a frame round the nodes of its own statements. Taking parts
 * of a vector, as in `c.rgb`, belongs to the wire. Every node comes after those that it reads and
 * after its frame, and the result is the last. */
#pragma once

#include "lang/shader/shader.h"

enum {
  GRAPH_NONE = -1,         /* in the place of a node's or a port's number */
  GRAPH_MOST_LITERALS = 6, /* sliders on a closed statement or a folded block */
  GRAPH_MOST_STOPS = 16,   /* of a gradient or curve that has an editor */
};

/* Those of numbers and vectors are their number of parts. */
typedef enum {
  GRAPH_ANY, /* a number or vector of any size, or of one that is not known */
  GRAPH_NUMBER,
  GRAPH_PAIR,
  GRAPH_TRIPLE,
  GRAPH_COLOR,
  GRAPH_PICTURE,
  GRAPH_LIST,
  GRAPH_STOPS, /* the lists of a RAMP, written out; no wire carries these */
} GraphType;

typedef enum {
  GRAPH_NODE_INPUT,     /* a built-in value, or a constant from outside */
  GRAPH_NODE_PARAMETER, /* a USE line */
  GRAPH_NODE_PASS,      /* the picture of a pass */
  GRAPH_NODE_FUNCTION,  /* one that nothing calls */
  GRAPH_NODE_ARGUMENT,  /* what the function being shown is given */
  GRAPH_NODE_VALUE,     /* an assignment, or a SET COLOR or RETURN that is not the last word */
  GRAPH_NODE_OPERATION, /* a part of an open statement */
  GRAPH_NODE_TEST,      /* a condition, the subject of a SELECT, or the tests of a CASE */
  GRAPH_NODE_ENTRY,     /* a loop's counter, and what each pass starts with */
  GRAPH_NODE_MERGE,     /* what a block leaves in the names that it sets */
  GRAPH_NODE_JUMP,      /* EXIT, CONTINUE, or a RETURN with no value */
  GRAPH_NODE_BLOCK,     /* the frame of an IF, a SELECT CASE or a loop */
  GRAPH_NODE_BRANCH,    /* the frame of one of several branches */
  GRAPH_NODE_COMMENT,   /* the frame of the lines from a comment to the next gap */
  GRAPH_NODE_FOLDED,    /* a whole block as one node */
  GRAPH_NODE_RESULT,    /* the last SET COLOR or RETURN, or what the blocks leave of the color */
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

#define NO_OUTLET ((Outlet){.node = GRAPH_NONE})
#define NO_INLET ((Inlet){.node = GRAPH_NONE})

/* A place between two statements. */
typedef struct {
  const Node *body;   /* the WHEN DRAWING, function, loop, branch or CASE that they stand in */
  const Node *before; /* NULL at its end */
} Spot;

/* A number, a vector of numbers or a color that is written out. */
typedef struct {
  const Node *node; /* NULL if there is none */
  int count;
  bool is_color;
  double parts[4];
  const Node *part_nodes[4]; /* each number with its sign; NULL for a color such as #FF8000 */
} GraphLiteral;

/* A gradient, or with one part to each stop a curve. */
typedef struct {
  int count;
  bool is_color;
  struct GraphStop {
    double place, parts[4];
  } at[GRAPH_MOST_STOPS];
} GraphStops;

typedef ARRAY(const Node *) TreeNodes;

typedef struct {
  const char *label;
  GraphType type;   /* of what it gets now */
  GraphType wanted; /* the only one that it is meant for, or GRAPH_ANY */
  Outlet source;    /* its node is GRAPH_NONE if no wire ends here */
  GraphLiteral literal;
  TreeNodes uses; /* the places in the text that a new wire would rewrite; for stops, the RAMP */

  /* A name that is not read but carried on, as by `x += 1` or a merge, or else NULL. A new wire
   * sets it in a line at `spot`. */
  const char *carried;
  Spot spot;
  bool is_also_read; /* inside a folded block, so it counts even if nothing reads it after that */
} GraphInput;

typedef struct {
  const char *label; /* the name that reads it, as written; NULL for an operation */
  GraphType type;
  const Symbol *symbol; /* NULL for an operation, and for the color or result being set */
  Outlet before;        /* of a block's: where its value comes from if the block does not set it */
  int wire_count;
} GraphOutput;

typedef struct Recipe Recipe; /* see recipes.h */

typedef struct {
  GraphNodeKind kind;
  uint64_t key;         /* stays the same while other lines are edited */
  const char *title;    /* its name, what it does, or a frame's heading */
  const char *subtitle; /* what a named node does; may be NULL */
  Span span;            /* the text that it stands for; an input's is its first use */

  const Node *statement;  /* NULL for an input, and for a result that no line stands for */
  const Node *expression; /* what it works out, if that is one expression */
  const Node *tested;     /* the branch, CASE or loop that a test decides on */
  const Node *routine;    /* the function or pass that it calls or stands for, and so leads to */
  const Recipe *recipe;   /* what its expression is an instance of; may be NULL */
  const Parameter *parameter;
  Spot spot;   /* just before its statement */
  Spot inside; /* of a frame: where it takes a new line; its body is NULL if it takes none */

  int owner;              /* the node of its statement, which is itself unless it is an operation */
  int frame;              /* the innermost round it, or GRAPH_NONE */
  bool can_open, is_open; /* of the node that shows a statement's expression */
  bool is_member;         /* it stands outside the part being shown */

  ARRAY(GraphInput) inputs;
  ARRAY(GraphOutput) outputs;
} GraphNode;

typedef ARRAY(uint64_t) GraphKeys;

/* What the user has chosen to see. A zeroed one is the nameless WHEN DRAWING, with every statement
 * closed and no block folded. */
typedef struct {
  uint64_t part;     /* the key of a function or pass, or 0 */
  GraphKeys opened;  /* statements that differ from `opens_all` */
  GraphKeys folded;  /* blocks */
  GraphKeys offered; /* inputs and parameters to show even while nothing reads them */
  bool opens_all;
} GraphView;

typedef struct {
  Program *program;
  const Shader *shader;
  const Node *block;   /* the NODE_SHADER */
  const Node *routine; /* the NODE_WHEN or NODE_ROUTINE being shown; NULL if there is no such */
  ARRAY(GraphNode) nodes;
  struct Catalog *catalog;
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
graph_count(const Graph *graph)
{
  return (int)graph->nodes.count;
}

static inline int
graph_result(const Graph *graph)
{
  return graph_count(graph) - 1;
}

static inline bool
graph_is_wired(const GraphInput *input)
{
  return input->source.node != GRAPH_NONE;
}

static inline bool
graph_is_frame(const GraphNode *node)
{
  return node->kind >= GRAPH_NODE_BLOCK && node->kind <= GRAPH_NODE_COMMENT;
}

/* Whether it can be read anywhere, and so belongs to no frame. */
static inline bool
graph_is_given(const GraphNode *node)
{
  return node->is_member || node->kind == GRAPH_NODE_ARGUMENT;
}

/* Whether it stands for an expression with operations inside that have no nodes. */
static inline bool
graph_is_closed(const GraphNode *node)
{
  return node->kind == GRAPH_NODE_FOLDED || (node->can_open && !node->is_open);
}

static inline bool
graph_shows_function(const Graph *graph)
{
  return graph->routine && graph->routine->kind == NODE_ROUTINE;
}

/* Whether `node` is `frame`, or lies in it at any depth. Everything lies in GRAPH_NONE. */
bool graph_lies_in(const Graph *graph, int node, int frame);

/* The type that a wire from `outlet` carries. */
GraphType graph_outlet_type(const Graph *graph, Outlet outlet);

/* The stops at an input of that type. */
GraphStops graph_input_stops(const GraphInput *input);

/* The node that best stands for the text at that place, or else for its line, or GRAPH_NONE. */
int graph_node_at(const Graph *graph, uint32_t file, uint32_t offset);

/* The node with that key, or GRAPH_NONE. */
int graph_find(const Graph *graph, uint64_t key);

/* The key of the line that sets `name` after `earlier` others have, and that of an operation. */
#define GRAPH_KEY_OF_GIVEN UINT32_MAX /* for `earlier`: an input, parameter, pass or argument */
#define GRAPH_KEY_OF_FUNCTION (UINT32_MAX - 1)
uint64_t graph_name_key(const char *name, uint32_t earlier);
uint64_t graph_operand_key(uint64_t reader, int port);

/* For GraphView.part: that of a shader's function or WHEN DRAWING, which may be NULL. */
uint64_t graph_part_key(const Node *routine);

/* The function or WHEN DRAWING of the shader that has that key, or holds that place; or NULL. */
const Node *graph_find_part(const Shader *shader, uint64_t key);
const Node *graph_part_at(const Shader *shader, uint32_t file, uint32_t offset);

/* Whether `node` is `other`, or reads it along any path of wires. */
bool graph_depends_on(const Graph *graph, int node, int other);

/* Adds to `marks`, which has a flag for each node, all whose values may change with theirs. */
void graph_mark_affected(const Graph *graph, bool *marks);

/* For each node of `graph`, the node of `earlier` that it was before an edit, or GRAPH_NONE.
 * Release with free(). */
int *graph_match(const Graph *graph, const Graph *earlier);

/* Translated words such as "a pair". */
const char *graph_type_text(GraphType type);

bool graph_keys_hold(const GraphKeys *keys, uint64_t key);
void graph_keys_set(GraphKeys *keys, uint64_t key, bool is_held);

void graph_view_set_open(GraphView *view, uint64_t key, bool open);
bool graph_view_is_open(const GraphView *view, uint64_t key);
void graph_view_set_all_open(GraphView *view, bool open);
void graph_view_free(GraphView *view);
