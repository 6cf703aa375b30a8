#include "lang/graph/layout.h"

#include <math.h>
#include <string.h>

enum { COLUMN_STEP = LAYOUT_NODE_WIDTH + LAYOUT_COLUMN_GAP };

/* One with no width stands for nothing. */
GraphBox
graph_box_union(GraphBox a, GraphBox b)
{
  if (a.width == 0)
    return b;
  double x = fmin(a.x, b.x), y = fmin(a.y, b.y);
  return (GraphBox){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                    fmax(a.y + a.height, b.y + b.height) - y};
}

GraphBox
graph_frame_round(const GraphNode *frame, GraphBox contents)
{
  enum { LETTER_WIDTH = 8, BUTTON_ROOM = 36, WIDEST_TITLE = 300 };
  double title = fmin((double)strlen(frame->title) * LETTER_WIDTH + BUTTON_ROOM, WIDEST_TITLE);
  return (GraphBox){contents.x - LAYOUT_FRAME_MARGIN, contents.y - LAYOUT_FRAME_TITLE,
                    fmax(contents.width + 2 * LAYOUT_FRAME_MARGIN, title),
                    contents.height + LAYOUT_FRAME_TITLE + LAYOUT_FRAME_MARGIN};
}

static int
compare_tops(const void *a, const void *b)
{
  double first = ((const GraphBox *)a)->y, second = ((const GraphBox *)b)->y;
  return (first > second) - (first < second);
}

double
graph_box_free_y(GraphBox box, const GraphBox *others, size_t count)
{
  GraphBox *blocking = NEW_MANY(GraphBox, count + 1);
  size_t found = 0;
  for (size_t i = 0; i < count; i++)
    if (others[i].x < box.x + box.width + LAYOUT_ROW_GAP &&
        box.x < others[i].x + others[i].width + LAYOUT_ROW_GAP)
      blocking[found++] = others[i];
  qsort(blocking, found, sizeof *blocking, compare_tops);

  double best = INFINITY, least = -INFINITY;
  for (size_t i = 0; i <= found; i++) {
    double most = i < found ? blocking[i].y - LAYOUT_ROW_GAP - box.height : INFINITY;
    double y = fmin(fmax(box.y, least), most);
    if (least <= most && fabs(y - box.y) <= fabs(best - box.y))
      best = y;
    if (i < found)
      least = fmax(least, blocking[i].y + blocking[i].height + LAYOUT_ROW_GAP);
  }
  free(blocking);
  return best;
}

GraphLayout
graph_layout_begin(const Graph *graph, const GraphMetrics *metrics)
{
  enum { EMPTY_FRAME_HEIGHT = 40 };
  GraphLayout layout = {0};
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    GraphBox box = {0, 0, LAYOUT_NODE_WIDTH,
                    graph_is_frame(node) ? EMPTY_FRAME_HEIGHT : metrics->height(graph, i)};
    if (graph_is_frame(node))
      box = graph_frame_round(node, box);
    ARRAY_PUSH(&layout.boxes, (GraphBox){0, 0, box.width, box.height});
    for (int port = 0; port < (int)node->inputs.count; port++)
      if (graph_is_wired(&node->inputs.items[port]))
        ARRAY_PUSH(&layout.wires, (GraphWire){node->inputs.items[port].source, {i, port}});
  }
  return layout;
}

/* An input belongs to no frame, but one that only a frame reads and that lies beside what is in
 * there looks best inside it. */
static GraphBox
with_own_inputs(const Graph *graph, const GraphLayout *layout, int frame, GraphBox contents)
{
  enum { UNREAD, READ_INSIDE, READ_OUTSIDE };
  uint8_t *reads = NEW_MANY(uint8_t, graph->nodes.count);
  EACH_ITEM (GraphWire, wire, &layout->wires)
    if (graph_is_given(graph_node(graph, wire->from.node)))
      reads[wire->from.node] |=
          graph_lies_in(graph, wire->to.node, frame) ? READ_INSIDE : READ_OUTSIDE;
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (int i = 0; i < graph_count(graph); i++) {
      GraphBox reach = {contents.x - 2 * LAYOUT_COLUMN_GAP, contents.y - 2 * LAYOUT_ROW_GAP,
                        contents.width + 2 * LAYOUT_COLUMN_GAP,
                        contents.height + 4 * LAYOUT_ROW_GAP};
      if (reads[i] != READ_INSIDE || !graph_boxes_meet(reach, layout->boxes.items[i]))
        continue;
      contents = graph_box_union(contents, layout->boxes.items[i]);
      reads[i] = UNREAD;
      has_grown = true;
    }
  }
  free(reads);
  return contents;
}

/* A box whose x is NAN has no place yet, and counts for nothing. */
void
graph_layout_fit_frames(const Graph *graph, GraphLayout *layout)
{
  GraphBox *contents = NEW_MANY(GraphBox, graph->nodes.count);
  layout->bounds = (GraphBox){0};
  for (int i = graph_result(graph); i >= 0; i--) {
    const GraphNode *node = graph_node(graph, i);
    GraphBox *box = &layout->boxes.items[i];
    if (contents[i].width > 0)
      *box = graph_frame_round(node, with_own_inputs(graph, layout, i, contents[i]));
    GraphBox *outer = node->frame == GRAPH_NONE ? &layout->bounds : &contents[node->frame];
    if (!isnan(box->x))
      *outer = graph_box_union(*outer, *box);
  }
  free(contents);
}

void
graph_layout_mark_contents(const Graph *graph, const GraphLayout *layout, bool *marks)
{
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    marks[i] |= node->frame != GRAPH_NONE && marks[node->frame];
    for (int k = 0; marks[i] && graph_is_frame(node) && k < graph_count(graph); k++)
      marks[k] |= graph_is_given(graph_node(graph, k)) &&
                  graph_box_holds(layout->boxes.items[i], layout->boxes.items[k]);
  }
}

/* A new node is placed alone, and a new frame with all that is in it, as a tidy layout has that. */
typedef struct {
  const Graph *graph;
  GraphLayout layout, tidy;
} Placing;

static bool
is_placed(const Placing *placing, int node)
{
  return !isnan(placing->layout.boxes.items[node].x);
}

static bool
is_waiting(const Placing *placing, int node)
{
  int frame = graph_node(placing->graph, node)->frame;
  return !is_placed(placing, node) && (frame == GRAPH_NONE || is_placed(placing, frame));
}

static GraphPoint
nearest_room(const Placing *placing, int node, GraphBox box)
{
  const Graph *graph = placing->graph;
  ARRAY(GraphBox) others = {0};
  for (int i = 0; i < graph_count(graph); i++) {
    bool lets_in = graph_is_frame(graph_node(graph, i)) &&
                   (graph_lies_in(graph, node, i) || graph_is_given(graph_node(graph, node)));
    if (is_placed(placing, i) && !lets_in)
      ARRAY_PUSH(&others, placing->layout.boxes.items[i]);
  }
  static const double sidesteps[] = {0, -0.25, 0.25, -0.5, 0.5, -1, 1};
  GraphPoint best = {0};
  double least = INFINITY;
  for (size_t i = 0; i < COUNT_OF(sidesteps); i++) {
    GraphBox tried = box;
    tried.x += sidesteps[i] * COLUMN_STEP;
    double y = graph_box_free_y(tried, others.items, others.count);
    double distance = fabs(y - box.y) + 2 * fabs(tried.x - box.x);
    if (distance < least) {
      least = distance;
      best = (GraphPoint){round(tried.x), round(y)};
    }
  }
  ARRAY_FREE(&others);
  return best;
}

static void
place(Placing *placing, int node, double x, double middle)
{
  const GraphBox *own = &placing->tidy.boxes.items[node];
  GraphPoint at =
      nearest_room(placing, node, (GraphBox){x, middle - own->height / 2, own->width, own->height});
  for (int i = node; i < graph_count(placing->graph); i++) {
    GraphBox box = placing->tidy.boxes.items[i];
    if (graph_lies_in(placing->graph, i, node))
      placing->layout.boxes.items[i] =
          (GraphBox){box.x - own->x + at.x, box.y - own->y + at.y, box.width, box.height};
  }
  if (graph_node(placing->graph, node)->frame != GRAPH_NONE)
    graph_layout_fit_frames(placing->graph, &placing->layout);
}

/* Puts a node between those that it is wired to, and says whether there were any. */
static bool
place_by_wires(Placing *placing, int node, bool needs_reader)
{
  const Graph *graph = placing->graph;
  double after = -INFINITY, before = INFINITY, sum = 0, count = 0;
  bool only_feeds_result = true;
  EACH_ITEM (GraphWire, wire, &placing->layout.wires) {
    bool reads = graph_lies_in(graph, wire->to.node, node);
    int other = reads ? wire->from.node : wire->to.node;
    if (reads == graph_lies_in(graph, wire->from.node, node) || !is_placed(placing, other))
      continue;
    const GraphBox *box = &placing->layout.boxes.items[other];
    after = reads ? fmax(after, box->x + box->width + LAYOUT_COLUMN_GAP) : after;
    before = reads
                 ? before
                 : fmin(before, box->x - LAYOUT_COLUMN_GAP - placing->tidy.boxes.items[node].width);
    only_feeds_result &= reads || other == graph_result(graph);
    sum += box->y + box->height / 2;
    count++;
  }
  if (count == 0 || (needs_reader && isinf(before)))
    return false;
  /* The room before the result is left for the nodes that are yet to come. */
  if (only_feeds_result && isinf(after))
    after = fmin(placing->layout.bounds.x + COLUMN_STEP, before - 2 * COLUMN_STEP);
  place(placing, node, only_feeds_result ? fmin(after, before) : before, sum / count);
  return true;
}

static void
place_below_last(Placing *placing, int node)
{
  int last = node;
  while (last >= 0 && !is_placed(placing, last))
    last--;
  GraphBox box = last >= 0 ? placing->layout.boxes.items[last] : placing->layout.bounds;
  bool is_inside = last >= 0 && graph_lies_in(placing->graph, node, last);
  place(placing, node, box.x + (is_inside ? LAYOUT_FRAME_MARGIN : 0),
        box.y + (is_inside ? LAYOUT_FRAME_TITLE : box.height) +
            placing->tidy.boxes.items[node].height / 2);
}

/* The one that the user asked for: a line, before the inputs and operations that came with it. */
static int
first_new_node(const Placing *placing)
{
  int first = GRAPH_NONE;
  for (int i = 0; i < graph_count(placing->graph); i++) {
    const GraphNode *node = graph_node(placing->graph, i);
    if (is_waiting(placing, i) && !graph_is_given(node) && node->owner == i)
      return i;
    first = is_waiting(placing, i) ? i : first;
  }
  return first;
}

static void
place_new_nodes(Placing *placing, const GraphPoint *wanted)
{
  const Graph *graph = placing->graph;
  int first = wanted ? first_new_node(placing) : GRAPH_NONE;
  if (first != GRAPH_NONE)
    place(placing, first, wanted->x, wanted->y + placing->tidy.boxes.items[first].height / 2);
  for (int i = graph_result(graph); i >= 0; i--)
    if (is_waiting(placing, i) && !graph_is_given(graph_node(graph, i)))
      place_by_wires(placing, i, true);
  for (int givens = 0; givens < 2; givens++)
    for (int i = 0; i < graph_count(graph); i++)
      if (is_waiting(placing, i) && graph_is_given(graph_node(graph, i)) == givens &&
          !place_by_wires(placing, i, false))
        place_below_last(placing, i);
}

GraphLayout
graph_layout_around(const Graph *graph, const GraphMetrics *metrics, const GraphPoint *places,
                    const GraphPoint *wanted)
{
  Placing placing = {graph, graph_layout_begin(graph, metrics)};
  bool has_new = false;
  for (int i = 0; i < graph_count(graph); i++) {
    bool holds_nodes = i + 1 < graph_count(graph) && graph_is_frame(graph_node(graph, i));
    for (int k = i + 1; holds_nodes && graph_node(graph, k)->frame != i; k++)
      holds_nodes = k < graph_result(graph) && graph_is_given(graph_node(graph, k));
    placing.layout.boxes.items[i].x = holds_nodes ? NAN : places[i].x;
    placing.layout.boxes.items[i].y = places[i].y;
    has_new |= !holds_nodes && isnan(places[i].x);
  }
  graph_layout_fit_frames(graph, &placing.layout);
  if (!has_new)
    return placing.layout;

  placing.tidy = graph_layout_tidy(graph, metrics);
  if (placing.layout.bounds.width == 0) {
    graph_layout_free(&placing.layout);
    return placing.tidy;
  }
  place_new_nodes(&placing, wanted);
  graph_layout_fit_frames(graph, &placing.layout);
  graph_layout_free(&placing.tidy);
  return placing.layout;
}

void
graph_layout_free(GraphLayout *layout)
{
  ARRAY_FREE(&layout->wires);
  ARRAY_FREE(&layout->boxes);
}
