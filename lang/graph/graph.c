#include "lang/graph/graph.h"

#include <string.h>

#include "base/hash.h"
#include "base/i18n.h"
#include "base/utf8.h"

void
graph_free(Graph *graph)
{
  if (!graph)
    return;
  EACH_ITEM (GraphNode, node, &graph->nodes) {
    EACH_ITEM (GraphInput, input, &node->inputs)
      ARRAY_FREE(&input->uses);
    ARRAY_FREE(&node->inputs);
    ARRAY_FREE(&node->outputs);
  }
  ARRAY_FREE(&graph->nodes);
  arena_free(&graph->arena);
  program_unref(graph->program);
  free(graph);
}

GraphType
graph_outlet_type(const Graph *graph, Outlet outlet)
{
  return outlet.parts[0] ? (GraphType)strlen(outlet.parts) : graph_output(graph, outlet)->type;
}

int
graph_node_at(const Graph *graph, uint32_t file, uint32_t offset)
{
  /* Operations come before those that hold them. */
  for (int i = 0; i < (int)graph->nodes.count; i++)
    if (graph_node(graph, i)->statement && span_touches(graph_node(graph, i)->span, file, offset))
      return i;
  return GRAPH_NONE;
}

int
graph_find(const Graph *graph, uint64_t key)
{
  for (int i = 0; i < (int)graph->nodes.count; i++)
    if (graph_node(graph, i)->key == key)
      return i;
  return GRAPH_NONE;
}

uint64_t
graph_name_key(const char *name, uint32_t earlier)
{
  uint64_t hash = HASH_START;
  for (; *name; name++)
    hash = hash_byte(hash, (uint8_t)ascii_lower(*name));
  return hash_bytes(hash, &earlier, sizeof earlier);
}

uint64_t
graph_operand_key(uint64_t reader, int port)
{
  return hash_bytes(reader, &port, sizeof port);
}

void
graph_mark_sources(const Graph *graph, int node, bool *marks)
{
  marks[node] = true;
  for (int i = node; i >= 0; i--)
    EACH_ITEM (GraphInput, input, &graph_node(graph, i)->inputs)
      if (marks[i] && graph_is_wired(input))
        marks[input->source.node] = true;
}

bool
graph_depends_on(const Graph *graph, int node, int other)
{
  bool *marks = NEW_MANY(bool, graph->nodes.count);
  graph_mark_sources(graph, node, marks);
  bool depends = marks[other];
  free(marks);
  return depends;
}

/* The ways in which a node may be known again, from the surest to the least. Each gives 0 for a
 * node to which it does not apply. */
typedef enum { BY_NAME, BY_TEXT, BY_PLACE, BY_OPERATION, BY_KIND, LIKENESS_COUNT } Likeness;

static uint64_t
likeness_of(const Graph *graph, const GraphNode *node, Likeness likeness)
{
  bool is_operation = node->kind == GRAPH_NODE_OPERATION;
  const char *operation = is_operation ? node->title : node->subtitle;
  uint64_t operation_hash = operation ? hash_bytes(HASH_START, operation, strlen(operation)) : 0;
  switch (likeness) {
  case BY_NAME: return is_operation || node->kind == GRAPH_NODE_BLOCK ? 0 : node->key;
  case BY_TEXT: {
    Span span = node->expression ? node->expression->span : node->span;
    if (!node->statement)
      return 0;
    return hash_bytes(HASH_START, program_source(graph->program, span)->text + span.start,
                      span.end - span.start);
  }
  case BY_PLACE: return node->key ^ operation_hash;
  case BY_OPERATION: return operation_hash;
  default: return is_operation || !node->statement ? 0 : node->kind + 1;
  }
}

int *
graph_match(const Graph *graph, const Graph *earlier)
{
  size_t count = graph->nodes.count, earlier_count = earlier->nodes.count;
  int *match = NEW_MANY(int, count);
  bool *is_taken = NEW_MANY(bool, earlier_count);
  uint64_t *marks = NEW_MANY(uint64_t, earlier_count);
  for (size_t i = 0; i < count; i++)
    match[i] = GRAPH_NONE;

  for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++) {
    for (size_t k = 0; k < earlier_count; k++)
      marks[k] = is_taken[k] ? 0 : likeness_of(earlier, &earlier->nodes.items[k], likeness);
    /* The order rarely changes, so each search starts where the last one ended. */
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
      uint64_t mark =
          match[i] == GRAPH_NONE ? likeness_of(graph, &graph->nodes.items[i], likeness) : 0;
      for (size_t tried = 0; mark && tried < earlier_count; tried++) {
        size_t k = (next + tried) % earlier_count;
        if (marks[k] != mark)
          continue;
        match[i] = (int)k;
        is_taken[k] = true;
        marks[k] = mark = 0;
        next = k + 1;
      }
    }
  }
  free(marks);
  free(is_taken);
  return match;
}

const char *
graph_type_text(GraphType type)
{
  switch (type) {
  case GRAPH_NUMBER: return _("a number");
  case GRAPH_PAIR: return _("a pair");
  case GRAPH_TRIPLE: return _("three numbers");
  case GRAPH_COLOR: return _("a color");
  case GRAPH_IMAGE: return _("an image");
  case GRAPH_ROUTINE: return _("a function");
  default: return _("a value");
  }
}

void
graph_view_set_open(GraphView *view, uint64_t key, bool open)
{
  EACH_ITEM (uint64_t, known, &view->opened)
    if (*known == key)
      *known = view->opened.items[--view->opened.count];
  if (open != view->opens_all)
    ARRAY_PUSH(&view->opened, key);
}

bool
graph_view_is_open(const GraphView *view, uint64_t key)
{
  EACH_ITEM (uint64_t, known, &view->opened)
    if (*known == key)
      return !view->opens_all;
  return view->opens_all;
}

void
graph_view_set_all_open(GraphView *view, bool open)
{
  view->opens_all = open;
  view->opened.count = 0;
}

void
graph_view_offer(GraphView *view, const Builtin *value, bool offered)
{
  EACH_ITEM (const Builtin *, known, &view->offered)
    if (*known == value)
      *known = view->offered.items[--view->offered.count];
  if (offered)
    ARRAY_PUSH(&view->offered, value);
}

void
graph_view_free(GraphView *view)
{
  ARRAY_FREE(&view->opened);
  ARRAY_FREE(&view->offered);
  view->opens_all = false;
}
