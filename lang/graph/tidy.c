/* Lays a graph out afresh, from the innermost frames outward. What lies directly in one frame, be
 * it a node or a whole frame, is a unit there. Units stand as far right as their readers allow, and
 * are then drawn level with those that they are wired to, a column at a time. */
#include <math.h>

#include "lang/graph/layout.h"

enum { SWEEPS = 5, ROOM_TO_GROW = 3 * (LAYOUT_NODE_WIDTH + LAYOUT_COLUMN_GAP) };
enum { USUAL_WIDTH = 890, USUAL_HEIGHT = 440, WRAP_GAP = 44 };
#define GRAVITY 0.3
#define WORTH_WRAPPING 1.12

typedef struct {
  int other;      /* a unit */
  double other_y; /* of the port at that end, below its top */
  bool is_to_reader;
} Link;

typedef struct {
  int node;
  GraphBox box;
  ARRAY(Link) links;
  double rank; /* in its column, from the top */
  bool is_placed;
} Unit;

typedef struct {
  const Graph *graph;
  const GraphMetrics *metrics;
  GraphLayout layout; /* until the end, each box counts from the corner of its home */
  int *homes;         /* the frame that each node is laid out in */
  int *unit_of;
  ARRAY(Unit) units; /* of the frame in hand */
} Tidying;

static int
common_frame(const Graph *graph, int a, int b)
{
  while (!graph_lies_in(graph, b, a))
    a = graph_node(graph, a)->frame;
  return a;
}

/* An input goes into the innermost frame that holds all its readers. */
static int *
find_homes(const Graph *graph, const GraphLayout *layout)
{
  int *homes = NEW_MANY(int, graph->nodes.count);
  bool *is_read = NEW_MANY(bool, graph->nodes.count);
  for (int i = 0; i < graph_count(graph); i++)
    homes[i] = graph_node(graph, i)->frame;
  EACH_ITEM (GraphWire, wire, &layout->wires) {
    int source = wire->from.node, frame = graph_node(graph, wire->to.node)->frame;
    if (graph_node(graph, source)->kind <= GRAPH_NODE_ARGUMENT)
      homes[source] = is_read[source] ? common_frame(graph, homes[source], frame) : frame;
    is_read[source] = true;
  }
  free(is_read);
  return homes;
}

/* The unit of `frame` that a node lies in, or GRAPH_NONE. Adds how far down in that it lies. */
static int
lift(const Tidying *tidying, int node, int frame, double *y)
{
  for (; node != GRAPH_NONE && tidying->homes[node] != frame; node = tidying->homes[node])
    *y += tidying->layout.boxes.items[node].y;
  return node == GRAPH_NONE ? GRAPH_NONE : tidying->unit_of[node];
}

static void
gather_units(Tidying *tidying, int frame)
{
  const Graph *graph = tidying->graph;
  /* A frame comes before the inputs that are first read inside it, so those are taken first. */
  for (int givens = 1; givens >= 0; givens--) {
    for (int i = 0; i < graph_count(graph); i++) {
      if (tidying->homes[i] != frame || graph_is_given(graph_node(graph, i)) != givens)
        continue;
      tidying->unit_of[i] = (int)tidying->units.count;
      ARRAY_PUSH(&tidying->units, (Unit){i, tidying->layout.boxes.items[i]});
    }
  }
  EACH_ITEM (GraphWire, wire, &tidying->layout.wires) {
    double from_y = 0, to_y = 0;
    int from = lift(tidying, wire->from.node, frame, &from_y),
        to = lift(tidying, wire->to.node, frame, &to_y);
    if (from == GRAPH_NONE || to == GRAPH_NONE || from == to)
      continue;
    ARRAY_PUSH(&tidying->units.items[from].links,
               (Link){to, to_y + tidying->metrics->inlet_y(graph, wire->to), true});
    ARRAY_PUSH(&tidying->units.items[to].links,
               (Link){from, from_y + tidying->metrics->outlet_y(graph, wire->from)});
  }
}

static double
right_of(const Unit *unit)
{
  return unit->box.x + unit->box.width + LAYOUT_COLUMN_GAP;
}

static void
choose_columns(Tidying *tidying)
{
  Unit *units = tidying->units.items;
  double end = 0, branches = 0;
  bool has_lines = false;
  EACH_ITEM (Unit, unit, &tidying->units) {
    const GraphNode *node = graph_node(tidying->graph, unit->node);
    unit->box.x = node->kind == GRAPH_NODE_RESULT || node->kind == GRAPH_NODE_MERGE ? end : 0;
    EACH_ITEM (Link, link, &unit->links)
      if (!link->is_to_reader)
        unit->box.x = fmax(unit->box.x, right_of(&units[link->other]));
    if (node->kind == GRAPH_NODE_BRANCH)
      unit->box.x = fmax(unit->box.x, branches);
    if (node->kind == GRAPH_NODE_TEST || node->kind == GRAPH_NODE_BRANCH)
      branches = node->kind == GRAPH_NODE_TEST ? right_of(unit) : unit->box.x;
    if (node->kind == GRAPH_NODE_RESULT && !has_lines && node->frame == GRAPH_NONE)
      unit->box.x += ROOM_TO_GROW;
    has_lines |= !graph_is_given(node) && node->kind != GRAPH_NODE_RESULT;
    end = fmax(end, right_of(unit));
  }

  for (size_t i = tidying->units.count; has_lines && i-- > 0;) {
    const GraphNode *node = graph_node(tidying->graph, units[i].node);
    double limit = INFINITY;
    EACH_ITEM (Link, link, &units[i].links)
      if (link->is_to_reader)
        limit = fmin(limit, units[link->other].box.x);
    if (!isinf(limit) && !graph_is_frame(node) && node->kind != GRAPH_NODE_ENTRY)
      units[i].box.x = limit - LAYOUT_COLUMN_GAP - units[i].box.width;
  }
}

/* Sets where the unit should be if there is room, and its rank by the ports that it is wired to. */
static void
aim_unit(const Tidying *tidying, Unit *unit, bool looks_right)
{
  double middle = 0, count = 0, port = 0, ports = 0;
  EACH_ITEM (Link, link, &unit->links) {
    const Unit *other = &tidying->units.items[link->other];
    if (!other->is_placed)
      continue;
    bool is_frame = graph_is_frame(graph_node(tidying->graph, other->node));
    double weight = 1 / (1 + fabs(other->box.x - unit->box.x) / LAYOUT_NODE_WIDTH);
    middle += weight * (other->box.y + (is_frame ? link->other_y : other->box.height / 2));
    count += weight;
    weight *= link->is_to_reader == looks_right ? 1 : 0.01;
    port += weight * (other->box.y + link->other_y);
    ports += weight;
  }
  GraphNodeKind kind = graph_node(tidying->graph, unit->node)->kind;
  unit->box.y = (count > 0 ? middle / count * (1 - GRAVITY) : 0) - unit->box.height / 2;
  unit->rank = kind == GRAPH_NODE_TEST || kind == GRAPH_NODE_ENTRY ? -INFINITY
               : kind == GRAPH_NODE_BRANCH || ports == 0           ? INFINITY
                                                                   : port / ports;
}

static int
compare_ranks(const void *a, const void *b)
{
  const Unit *first = *(Unit *const *)a, *second = *(Unit *const *)b;
  return first->rank != second->rank ? (first->rank > second->rank ? 1 : -1)
                                     : first->node - second->node;
}

static int
compare_columns(const void *a, const void *b)
{
  const Unit *first = *(Unit *const *)a, *second = *(Unit *const *)b;
  return first->box.x != second->box.x ? (first->box.x > second->box.x ? 1 : -1)
                                       : first->node - second->node;
}

/* Moves the units as little as keeps them in order and apart: those that collide become one run,
 * which lies at the mean of their aims. */
static void
separate(Unit **column, size_t count)
{
  typedef struct {
    size_t end;
    double top, weight;
  } Run;
  Run *runs = NEW_MANY(Run, count + 1);
  double *offsets = NEW_MANY(double, count + 1);
  size_t run_count = 0;
  for (size_t i = 0; i < count; i++) {
    offsets[i + 1] = offsets[i] + column[i]->box.height + LAYOUT_ROW_GAP;
    Run run = {i + 1, column[i]->box.y - offsets[i], 1};
    while (run_count > 0 && runs[run_count - 1].top > run.top) {
      Run before = runs[--run_count];
      run.top = (run.top * run.weight + before.top * before.weight) / (run.weight + before.weight);
      run.weight += before.weight;
    }
    runs[run_count++] = run;
  }
  for (size_t r = 0, i = 0; r < run_count; r++)
    for (; i < runs[r].end; i++)
      column[i]->box.y = floor(runs[r].top) + offsets[i];
  free(offsets);
  free(runs);
}

static void
place_column(Tidying *tidying, Unit **column, size_t count, bool looks_right)
{
  for (size_t i = 0; i < count; i++) {
    aim_unit(tidying, column[i], looks_right);
    column[i]->is_placed = false;
  }
  qsort(column, count, sizeof(Unit *), compare_ranks);
  separate(column, count);

  /* A frame is wider than its column, and stands in the way in others. */
  ARRAY(GraphBox) others = {0};
  EACH_ITEM (Unit, unit, &tidying->units)
    if (unit->is_placed)
      ARRAY_PUSH(&others, unit->box);
  for (size_t i = 0; i < count; i++) {
    column[i]->box.y = graph_box_free_y(column[i]->box, others.items, others.count);
    column[i]->is_placed = true;
    ARRAY_PUSH(&others, column[i]->box);
  }
  ARRAY_FREE(&others);
}

static void
choose_rows(Tidying *tidying)
{
  size_t count = tidying->units.count;
  Unit **order = NEW_MANY(Unit *, count);
  for (size_t i = 0; i < count; i++)
    order[i] = &tidying->units.items[i];
  qsort(order, count, sizeof(Unit *), compare_columns);
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
    bool goes_left = sweep % 2 == 0;
    for (size_t done = 0, size; done < count; done += size) {
      size_t at = goes_left ? count - 1 - done : done;
      for (size = 1; done + size < count &&
                     order[goes_left ? at - size : at + size]->box.x == order[at]->box.x;)
        size++;
      place_column(tidying, order + (goes_left ? at + 1 - size : at), size, goes_left);
    }
  }
  free(order);
}

/* How many times a pane of the usual shape would have to shrink something of that size. */
static double
shrinking(double width, double height)
{
  return fmax(fmax(width / USUAL_WIDTH, height / USUAL_HEIGHT), 1);
}

/* The units to the left of `cut` and those to its right. Gives false if one lies across it. */
static bool
split_at(const Tidying *tidying, double cut, GraphBox *left, GraphBox *right)
{
  *left = *right = (GraphBox){0};
  EACH_ITEM (Unit, unit, &tidying->units) {
    GraphBox *side = unit->box.x < cut ? left : right;
    *side = graph_box_union(*side, unit->box);
  }
  return left->width > 0 && left->x + left->width <= cut;
}

/* A long, low graph goes on in a second row, as text does, if that lets it be seen much larger. */
static void
wrap(Tidying *tidying)
{
  GraphBox whole = {0}, left, right;
  EACH_ITEM (Unit, unit, &tidying->units)
    whole = graph_box_union(whole, unit->box);
  double least = shrinking(whole.width, whole.height) / WORTH_WRAPPING, cut = 0;
  if (whole.width < 1.5 * USUAL_WIDTH)
    return;
  EACH_ITEM (Unit, unit, &tidying->units) {
    if (!split_at(tidying, unit->box.x, &left, &right))
      continue;
    double shrunk = shrinking(fmax(left.width, right.width), left.height + WRAP_GAP + right.height);
    cut = shrunk < least ? unit->box.x : cut;
    least = fmin(least, shrunk);
  }
  if (!split_at(tidying, cut, &left, &right))
    return;
  /* It ends where the first row does, which keeps the wires between them short. */
  EACH_ITEM (Unit, unit, &tidying->units) {
    if (unit->box.x < cut)
      continue;
    unit->box.x += left.x + fmax(left.width - right.width, 0) - right.x;
    unit->box.y += left.y + left.height + WRAP_GAP - right.y;
  }
}

static void
lay_out_frame(Tidying *tidying, int frame)
{
  gather_units(tidying, frame);
  if (tidying->units.count == 0)
    return;
  choose_columns(tidying);
  choose_rows(tidying);
  if (frame == GRAPH_NONE)
    wrap(tidying);

  GraphBox whole = {0};
  EACH_ITEM (Unit, unit, &tidying->units)
    whole = graph_box_union(whole, unit->box);
  if (frame != GRAPH_NONE)
    whole = tidying->layout.boxes.items[frame] =
        graph_frame_round(graph_node(tidying->graph, frame), whole);
  EACH_ITEM (Unit, unit, &tidying->units) {
    tidying->layout.boxes.items[unit->node] =
        (GraphBox){unit->box.x - whole.x, unit->box.y - whole.y, unit->box.width, unit->box.height};
    ARRAY_FREE(&unit->links);
  }
  tidying->units.count = 0;
}

GraphLayout
graph_layout_tidy(const Graph *graph, const GraphMetrics *metrics)
{
  Tidying tidying = {graph, metrics, graph_layout_begin(graph, metrics)};
  tidying.homes = find_homes(graph, &tidying.layout);
  tidying.unit_of = NEW_MANY(int, graph->nodes.count);
  for (int i = graph_result(graph); i >= GRAPH_NONE; i--)
    if (i == GRAPH_NONE || graph_is_frame(graph_node(graph, i)))
      lay_out_frame(&tidying, i);

  GraphBox *boxes = tidying.layout.boxes.items;
  for (int frames = 1; frames >= 0; frames--) {
    for (int i = 0; i < graph_count(graph); i++) {
      if (graph_is_frame(graph_node(graph, i)) != frames || tidying.homes[i] == GRAPH_NONE)
        continue;
      boxes[i].x += boxes[tidying.homes[i]].x;
      boxes[i].y += boxes[tidying.homes[i]].y;
    }
  }
  graph_layout_fit_frames(graph, &tidying.layout);
  free(tidying.homes);
  free(tidying.unit_of);
  ARRAY_FREE(&tidying.units);
  return tidying.layout;
}
