#include "lang/graph/order.h"

#include "lang/graph/reading.h"

uint32_t
spot_offset(Spot spot)
{
  return spot.before ? spot.before->span.start : spot.body ? spot.body->span.end : UINT32_MAX;
}

const Node *
spot_lifted(Spot spot, const Node *body)
{
  return spot.body == body ? spot.before : reading_holder(body->body, spot.body);
}

const Node *
spot_common_body(const Graph *graph, Spot a, Spot b)
{
  const Node *body = graph->routine;
  while (a.body != body && b.body != body) {
    const Node *inner = reading_inner_body(spot_lifted(a, body), a.body);
    if (!reading_holds(inner, b.body))
      break;
    body = inner;
  }
  return body;
}

bool
tree_nodes_hold(const TreeNodes *nodes, const Node *inner)
{
  EACH_ITEM (const Node *, node, nodes)
    if (reading_holds(*node, inner))
      return true;
  return false;
}

enum { USE_READS = 1, USE_SETS = 2 };

Footprint
footprint_new(const Graph *graph)
{
  return (Footprint){graph, NEW_MANY(uint8_t, graph->program->names.count + 1)};
}

void
footprint_free(Footprint *footprint)
{
  free(footprint->uses);
}

/* What one piece does by itself, and to which name. */
static int
use_by(const Graph *graph, const Node *piece, uint32_t *name)
{
  const Symbol *target = reading_target(piece);
  *name = target                     ? target->name->id
          : piece->kind == NODE_NAME ? piece->name->id
                                     : graph->program->names.count;
  return target || piece->kind == NODE_SET_COLOR ? USE_SETS
         : piece->kind == NODE_NAME              ? USE_READS
                                                 : 0;
}

static bool
leaves(const Node *piece, const Node *whole)
{
  return (piece->kind == NODE_EXIT || piece->kind == NODE_CONTINUE) &&
         !(whole && reading_holds(whole, piece->loop));
}

typedef struct {
  Footprint *adding;
  const Footprint *against;
  const Node *whole;
  uint32_t from, to; /* only pieces that start between these count */
  const TreeNodes *ignored;
  bool clashes;
} FootprintWalk;

static bool
add_use(const Node *piece, const Node *parent, void *context)
{
  FootprintWalk *walk = context;
  Footprint *footprint = walk->adding;
  uint32_t name;
  int use = use_by(footprint->graph, piece, &name);
  footprint->uses[name] |= (uint8_t)use;
  footprint->sets_any |= use == USE_SETS;
  footprint->leaves_loop |= leaves(piece, walk->whole);
  footprint->returns |= piece->kind == NODE_RETURN;
  return true;
}

void
footprint_add(Footprint *footprint, const Node *piece)
{
  reading_walk(piece, NULL, add_use, &(FootprintWalk){footprint, .whole = piece});
}

static bool
look_for_clash(const Node *piece, const Node *parent, void *context)
{
  FootprintWalk *walk = context;
  const Footprint *footprint = walk->against;
  if (walk->ignored && tree_nodes_hold(walk->ignored, piece))
    return false;
  if (piece->span.start < walk->from || piece->span.start >= walk->to)
    return true;
  uint32_t name, color = footprint->graph->program->names.count;
  int use = use_by(footprint->graph, piece, &name), other = footprint->uses[name];
  bool jumps = leaves(piece, walk->whole), returns = piece->kind == NODE_RETURN;
  walk->clashes |= (use && other && (use | other) & USE_SETS) ||
                   (jumps && (footprint->sets_any || footprint->returns)) ||
                   (footprint->leaves_loop && (use == USE_SETS || jumps || returns)) ||
                   (returns && (footprint->uses[color] || footprint->returns)) ||
                   (footprint->returns && use && name == color);
  return !walk->clashes;
}

bool
footprint_clashes(const Footprint *footprint, const Node *statement)
{
  FootprintWalk walk = {.against = footprint, .whole = statement, .to = UINT32_MAX};
  reading_walk(statement, NULL, look_for_clash, &walk);
  return walk.clashes;
}

bool
order_lets_move(const Graph *graph, const Node *statement, Spot spot, const TreeNodes *company)
{
  Footprint footprint = footprint_new(graph);
  footprint_add(&footprint, statement);
  uint32_t goal = spot_offset(spot);
  bool is_up = goal <= statement->span.start;
  FootprintWalk walk = {.against = &footprint,
                        .from = is_up ? goal : statement->span.end,
                        .to = is_up ? statement->span.start : goal,
                        .ignored = company};
  reading_walk(graph->routine, NULL, look_for_clash, &walk);
  footprint_free(&footprint);
  return !walk.clashes;
}

typedef struct {
  const Name *name;
  uint32_t from, to;
  const TreeNodes *ignored;
  const Node *found;
} SetterSearch;

static bool
look_for_setter(const Node *piece, const Node *parent, void *context)
{
  SetterSearch *search = context;
  const Symbol *target = reading_target(piece);
  if (!search->found && target && target->name == search->name &&
      piece->span.start >= search->from && piece->span.start < search->to &&
      !(search->ignored && tree_nodes_hold(search->ignored, piece)))
    search->found = piece;
  return !search->found && piece->kind >= NODE_ASSIGN && piece->span.end > search->from;
}

const Node *
order_first_setter(const Graph *graph, const Name *name, uint32_t from, uint32_t to,
                   const TreeNodes *ignored)
{
  SetterSearch search = {name, from, to, ignored};
  if (graph->routine)
    reading_walk(graph->routine, NULL, look_for_setter, &search);
  return search.found;
}

typedef struct {
  const Graph *graph;
  uint32_t from;
  bool is_steady;
} Steadiness;

static bool
check_steady(const Node *piece, const Node *parent, void *context)
{
  Steadiness *check = context;
  if (piece->kind == NODE_NAME)
    check->is_steady &=
        !order_first_setter(check->graph, piece->name, check->from, UINT32_MAX, NULL);
  return check->is_steady;
}

bool
order_reads_steadily(const Graph *graph, const GraphNode *node)
{
  Steadiness check = {graph, node->statement->span.start, true};
  reading_walk(node->expression, NULL, check_steady, &check);
  return check.is_steady;
}
