#include "lang/graph/graph.h"

#include <string.h>

#include "base/hash.h"
#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/graph/catalog.h"
#include "lang/graph/reading.h"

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
  catalog_free(graph->catalog);
  arena_free(&graph->arena);
  program_unref(graph->program);
  free(graph);
}

bool
graph_lies_in(const Graph *graph, int node, int frame)
{
  while (node > frame)
    node = graph_node(graph, node)->frame;
  return node == frame;
}

GraphStops
graph_input_stops(const GraphInput *input)
{
  return reading_stops(input->uses.items[0]);
}

GraphType
graph_outlet_type(const Graph *graph, Outlet outlet)
{
  return outlet.parts[0] ? (GraphType)strlen(outlet.parts) : graph_output(graph, outlet)->type;
}

int
graph_node_at(const Graph *graph, uint32_t file, uint32_t offset)
{
  const Source *source = graph->shader->source;
  if (!span_touches(graph->block->span, file, offset))
    return GRAPH_NONE;
  Span line = source_line(source, source_position(source, offset).line);

  int best = GRAPH_NONE;
  uint64_t least = UINT64_MAX;
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    Span span = node->span;
    if (!node->statement || span.end < line.start || span.start > line.end)
      continue;
    /* The text under the cursor, then a statement on its line, then a frame round that. */
    bool is_around = graph_is_frame(node) && span.start < line.start;
    bool is_under = span_touches(span, file, offset);
    uint64_t rank = is_around ? 2 : !is_under;
    uint64_t distance = rank << 32 | (span.end - span.start);
    if (distance < least && (is_under || node->owner == i)) {
      least = distance;
      best = i;
    }
  }
  bool is_in_part = graph->routine && span_touches(graph->routine->span, file, offset);
  return best == GRAPH_NONE && is_in_part ? graph_result(graph) : best;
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

static bool
is_part(const Node *member)
{
  return member->kind == NODE_ROUTINE || member->kind == NODE_WHEN;
}

uint64_t
graph_part_key(const Node *routine)
{
  if (!routine || !routine->name)
    return 0;
  return graph_name_key(routine->name->text,
                        routine->kind == NODE_ROUTINE ? GRAPH_KEY_OF_FUNCTION : GRAPH_KEY_OF_GIVEN);
}

const Node *
graph_find_part(const Shader *shader, uint64_t key)
{
  EACH_NODE (member, shader->node->body)
    if (is_part(member) && graph_part_key(member) == key)
      return member;
  return NULL;
}

const Node *
graph_part_at(const Shader *shader, uint32_t file, uint32_t offset)
{
  const Source *source = shader->source;
  uint32_t line = file == source->file ? source_position(source, offset).line : 0;
  EACH_NODE (member, shader->node->body)
    if (is_part(member) && source_position(source, member->span.start).line <= line &&
        line <= source_position(source, member->span.end).line)
      return member;
  return NULL;
}

bool
graph_depends_on(const Graph *graph, int node, int other)
{
  bool *marks = NEW_MANY(bool, graph->nodes.count);
  marks[node] = true;
  for (int i = node; i > other; i--)
    EACH_ITEM (GraphInput, input, &graph_node(graph, i)->inputs)
      if (marks[i] && graph_is_wired(input))
        marks[input->source.node] = true;
  bool depends = marks[other];
  free(marks);
  return depends;
}

static int
outermost_block(const Graph *graph, int node)
{
  int block = GRAPH_NONE;
  for (; node != GRAPH_NONE; node = graph_node(graph, node)->frame)
    block = graph_node(graph, node)->kind == GRAPH_NODE_BLOCK ? node : block;
  return block;
}

/* Tests, jumps and a loop's next pass have no wires, so a block is affected as a whole. */
void
graph_mark_affected(const Graph *graph, bool *marks)
{
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    int block = outermost_block(graph, i);
    EACH_ITEM (GraphInput, input, &node->inputs)
      marks[i] |= graph_is_wired(input) && marks[input->source.node];
    if (block == GRAPH_NONE)
      continue;
    if (marks[i] && !marks[block]) {
      marks[block] = true;
      i = block;
    }
    marks[i] |= marks[block];
  }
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
  case BY_NAME: return is_operation || node->kind == GRAPH_NODE_COMMENT ? 0 : node->key;
  case BY_TEXT: {
    Span span = node->expression ? node->expression->span : node->span;
    if (graph_is_frame(node))
      return hash_bytes(node->kind, node->title, node->title ? strlen(node->title) : 0);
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
  case GRAPH_PICTURE: return _("a picture");
  case GRAPH_LIST:
  case GRAPH_STOPS: return _("a list");
  default: return _("a value");
  }
}

bool
graph_keys_hold(const GraphKeys *keys, uint64_t key)
{
  EACH_ITEM (uint64_t, known, keys)
    if (*known == key)
      return true;
  return false;
}

void
graph_keys_set(GraphKeys *keys, uint64_t key, bool is_held)
{
  EACH_ITEM (uint64_t, known, keys)
    if (*known == key)
      *known = keys->items[--keys->count];
  if (is_held)
    ARRAY_PUSH(keys, key);
}

void
graph_view_set_open(GraphView *view, uint64_t key, bool open)
{
  graph_keys_set(&view->opened, key, open != view->opens_all);
}

bool
graph_view_is_open(const GraphView *view, uint64_t key)
{
  return graph_keys_hold(&view->opened, key) != view->opens_all;
}

void
graph_view_set_all_open(GraphView *view, bool open)
{
  view->opens_all = open;
  view->opened.count = 0;
}

void
graph_view_free(GraphView *view)
{
  ARRAY_FREE(&view->opened);
  ARRAY_FREE(&view->folded);
  ARRAY_FREE(&view->offered);
  *view = (GraphView){0};
}
