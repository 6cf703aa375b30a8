#include "lang/graph/layout.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "lang/graph/ranks.h"

enum {
  COLUMN_STEP = LAYOUT_NODE_WIDTH + LAYOUT_COLUMN_GAP,
  LONGEST_LANE = 32, /* columns; a longer wire goes straight, behind the nodes */
};

/* The lanes of the wires from one port, which run together until each turns off. */
typedef struct {
  int node;
  double y;
  ARRAY(int) lanes;
} Bundle;

typedef struct {
  const Graph *graph;
  const GraphMetrics *metrics;
  int count;
  Ranks ranks; /* the nodes are its first items */
  ARRAY(Bundle) bundles;
} Plan;

static void
pull_toward_readers(const Graph *graph, int *columns, const bool *is_movable, const bool *pulls)
{
  int count = (int)graph->nodes.count;
  bool *is_pulled = NEW_MANY(bool, count);
  for (int i = count - 1; i >= 0; i--) {
    EACH_ITEM (GraphInput, input, &graph_node(graph, i)->inputs) {
      int source = input->source.node;
      if (source == GRAPH_NONE || !is_movable[source] || !pulls[i])
        continue;
      if (!is_pulled[source] || columns[source] >= columns[i])
        columns[source] = columns[i] - 1;
      is_pulled[source] = true;
    }
  }
  free(is_pulled);
}

/* What the result needs stands just before its first reader. The rest stands just after its
 * sources, so that adding a node moves no other. */
static int *
choose_columns(const Graph *graph)
{
  int count = (int)graph->nodes.count, result = graph_result(graph), first = 0;
  int *columns = NEW_MANY(int, count);
  bool *is_needed = NEW_MANY(bool, count), *is_spare = NEW_MANY(bool, count);
  graph_mark_sources(graph, result, is_needed);
  pull_toward_readers(graph, columns, is_needed, is_needed);
  for (int i = 0; i < count; i++)
    first = columns[i] < first ? columns[i] : first;

  for (int i = 0; i < count; i++) {
    is_spare[i] = !is_needed[i];
    if (is_needed[i])
      continue;
    columns[i] = first;
    EACH_ITEM (GraphInput, input, &graph_node(graph, i)->inputs)
      if (graph_is_wired(input) && columns[input->source.node] >= columns[i])
        columns[i] = columns[input->source.node] + 1;
    if (columns[i] > columns[result])
      columns[result] = columns[i];
  }
  pull_toward_readers(graph, columns, is_spare, is_spare);

  for (int i = 0; i < count; i++)
    columns[i] -= first;
  free(is_spare);
  free(is_needed);
  return columns;
}

static Bundle *
bundle_of(Plan *plan, Outlet outlet)
{
  double y = plan->metrics->outlet_y(plan->graph, outlet);
  for (size_t i = plan->bundles.count; i-- > 0;)
    if (plan->bundles.items[i].node == outlet.node && plan->bundles.items[i].y == y)
      return &plan->bundles.items[i];
  ARRAY_PUSH(&plan->bundles, (Bundle){outlet.node, y});
  return &ARRAY_LAST(&plan->bundles);
}

static int
columns_passed(const Plan *plan, const GraphWire *wire)
{
  const Item *items = plan->ranks.items.items;
  return items[wire->to.node].column - items[wire->from.node].column - 1;
}

static void
link_wire(Plan *plan, const GraphWire *wire)
{
  int passed = columns_passed(plan, wire);
  if (passed > LONGEST_LANE)
    return;
  Link link = {.from = wire->from.node, .from_y = plan->metrics->outlet_y(plan->graph, wire->from)};
  Bundle *bundle = passed > 0 ? bundle_of(plan, wire->from) : NULL;
  for (int i = 0; i < passed; i++) {
    if (i == (int)bundle->lanes.count) {
      int column = plan->ranks.items.items[link.from].column + 1;
      link.to = ranks_add_item(&plan->ranks, (Item){.column = column, .is_lane = true});
      ranks_add_link(&plan->ranks, link);
      ARRAY_PUSH(&bundle->lanes, link.to);
    }
    link = (Link){.from = bundle->lanes.items[i]};
  }
  link.to = wire->to.node;
  link.to_y = plan->metrics->inlet_y(plan->graph, wire->to);
  ranks_add_link(&plan->ranks, link);
}

static void
add_items(Plan *plan, GraphLayout *layout)
{
  int *columns = choose_columns(plan->graph);
  layout->shape = HASH_START;
  for (int i = 0; i < plan->count; i++) {
    double height = plan->metrics->height(plan->graph, i);
    ranks_add_item(&plan->ranks, (Item){.column = columns[i], .height = height});
    layout->shape = hash_bytes(layout->shape, &height, sizeof height);

    const GraphNode *node = graph_node(plan->graph, i);
    for (int port = 0; port < (int)node->inputs.count; port++)
      if (graph_is_wired(&node->inputs.items[port]))
        ARRAY_PUSH(&layout->wires, (GraphWire){node->inputs.items[port].source, {i, port}});
  }
  EACH_ITEM (GraphWire, wire, &layout->wires) {
    double ends[] = {wire->from.node, plan->metrics->outlet_y(plan->graph, wire->from),
                     wire->to.node, plan->metrics->inlet_y(plan->graph, wire->to)};
    layout->shape = hash_bytes(layout->shape, ends, sizeof ends);
    link_wire(plan, wire);
  }
  free(columns);
}

/* Where the first column goes, to leave the most nodes in the column that they had. */
static double
steadiest_left(const Plan *plan, const GraphLayout *earlier, const int *match)
{
  typedef struct {
    double left;
    int votes;
  } Choice;
  ARRAY(Choice) choices = {0};
  Choice best = {earlier->bounds.x, 0};
  for (int i = 0; i < plan->count; i++) {
    if (match[i] == GRAPH_NONE)
      continue;
    double left =
        earlier->boxes.items[match[i]].x - plan->ranks.items.items[i].column * COLUMN_STEP;
    size_t k = 0;
    while (k < choices.count && choices.items[k].left != left)
      k++;
    if (k == choices.count)
      ARRAY_PUSH(&choices, (Choice){left});
    if (++choices.items[k].votes > best.votes)
      best = choices.items[k];
  }
  ARRAY_FREE(&choices);
  return best.left;
}

/* Holds the nodes that keep their columns, and moves a free arrangement level with them. */
static void
hold_nodes(Plan *plan, const GraphLayout *earlier, const int *match, double left)
{
  double drift = 0, count = 0;
  for (int i = 0; i < plan->count; i++) {
    Item *item = &plan->ranks.items.items[i];
    if (match[i] == GRAPH_NONE)
      continue;
    const GraphBox *box = &earlier->boxes.items[match[i]];
    item->is_held = box->x == left + item->column * COLUMN_STEP;
    item->held_y = box->y;
    drift += box->y - item->y;
    count++;
  }
  EACH_ITEM (Item, item, &plan->ranks.items)
    item->y += drift / fmax(count, 1);
}

static double
height_of(const Ranks *ranks)
{
  double top = INFINITY, bottom = -INFINITY;
  EACH_ITEM (Item, item, &ranks->items) {
    top = fmin(top, item->y);
    bottom = fmax(bottom, item->y + item->height);
  }
  return bottom - top;
}

/* Staying put is worth a few crossings and some room, but not a tangle. */
static size_t
arrange_after_edit(Plan *plan, size_t free_crossings)
{
  Ranks *ranks = &plan->ranks;
  double free_height = height_of(ranks), *free_ys = NEW_MANY(double, ranks->items.count);
  for (size_t i = 0; i < ranks->items.count; i++)
    free_ys[i] = ranks->items.items[i].y;

  size_t crossings = ranks_arrange_around_held(ranks);
  if (crossings > free_crossings * 3 / 2 + 3 || height_of(ranks) > free_height * 1.3 + 160) {
    crossings = free_crossings;
    for (size_t i = 0; i < ranks->items.count; i++)
      ranks->items.items[i].y = free_ys[i];
  }
  free(free_ys);
  return crossings;
}

static void
copy_places(GraphLayout *layout, const GraphLayout *earlier)
{
  EACH_ITEM (GraphBox, box, &earlier->boxes)
    ARRAY_PUSH(&layout->boxes, *box);
  for (size_t i = 0; i < layout->wires.count; i++)
    EACH_ITEM (GraphPoint, lane, &earlier->wires.items[i].lanes)
      ARRAY_PUSH(&layout->wires.items[i].lanes, *lane);
  layout->bounds = earlier->bounds;
  layout->crossings = earlier->crossings;
}

static void
take_places(Plan *plan, GraphLayout *layout, double left)
{
  const Item *items = plan->ranks.items.items;
  double top = INFINITY;
  for (size_t i = 0; i < plan->ranks.items.count; i++) {
    top = fmin(top, round(items[i].y));
    if (!items[i].is_lane)
      ARRAY_PUSH(&layout->boxes, (GraphBox){left + items[i].column * COLUMN_STEP, round(items[i].y),
                                            LAYOUT_NODE_WIDTH, items[i].height});
  }
  EACH_ITEM (GraphWire, wire, &layout->wires) {
    int passed = columns_passed(plan, wire);
    for (int i = 0; i < passed && passed <= LONGEST_LANE; i++) {
      const Item *lane = &items[bundle_of(plan, wire->from)->lanes.items[i]];
      ARRAY_PUSH(&wire->lanes, (GraphPoint){left + lane->column * COLUMN_STEP, round(lane->y)});
    }
  }
  double width = (double)plan->ranks.columns.count * COLUMN_STEP - LAYOUT_COLUMN_GAP;
  layout->bounds = (GraphBox){left, top, width, ceil(height_of(&plan->ranks)) + 1};
}

GraphLayout
graph_layout(const Graph *graph, const GraphMetrics *metrics, const GraphLayout *earlier,
             const int *match)
{
  GraphLayout layout = {0};
  Plan plan = {graph, metrics, (int)graph->nodes.count};
  add_items(&plan, &layout);

  if (earlier && earlier->shape == layout.shape && earlier->wires.count == layout.wires.count &&
      earlier->boxes.count == graph->nodes.count) {
    copy_places(&layout, earlier);
  } else {
    double left = earlier ? steadiest_left(&plan, earlier, match) : 0;
    layout.crossings = ranks_arrange_freely(&plan.ranks);
    if (earlier) {
      hold_nodes(&plan, earlier, match, left);
      layout.crossings = arrange_after_edit(&plan, layout.crossings);
    }
    take_places(&plan, &layout, left);
  }

  EACH_ITEM (Bundle, bundle, &plan.bundles)
    ARRAY_FREE(&bundle->lanes);
  ARRAY_FREE(&plan.bundles);
  ranks_free(&plan.ranks);
  return layout;
}

void
graph_layout_free(GraphLayout *layout)
{
  EACH_ITEM (GraphWire, wire, &layout->wires)
    ARRAY_FREE(&wire->lanes);
  ARRAY_FREE(&layout->wires);
  ARRAY_FREE(&layout->boxes);
}
