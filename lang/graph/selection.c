#include "lang/graph/selection.h"

#include "lang/graph/order.h"

static bool
is_line(const GraphNode *node)
{
  return !node->is_member && (node->kind == GRAPH_NODE_VALUE || node->kind == GRAPH_NODE_JUMP ||
                              node->kind == GRAPH_NODE_BLOCK || node->kind == GRAPH_NODE_FOLDED);
}

Selection
selection_new(const Graph *graph, const bool *chosen)
{
  Selection selection = {NEW_MANY(bool, graph->nodes.count)};
  bool *marks = selection.marks, *is_wanted = NEW_MANY(bool, graph->nodes.count);
  for (int i = 0; i < graph_result(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    is_wanted[i] = chosen[i] || (node->frame != GRAPH_NONE && is_wanted[node->frame]);
    if (is_wanted[i] && is_line(node) && !tree_nodes_hold(&selection.statements, node->statement)) {
      ARRAY_PUSH(&selection.statements, node->statement);
      ARRAY_PUSH(&selection.lines, i);
    }
  }
  for (int i = graph_result(graph); i >= 0; i--) {
    const GraphNode *node = graph_node(graph, i);
    marks[i] |= !graph_is_given(node) && node->statement &&
                tree_nodes_hold(&selection.statements, node->statement);
    EACH_ITEM (GraphInput, input, &node->inputs) {
      int source = input->source.node;
      if (source == GRAPH_NONE || graph_node(graph, source)->kind != GRAPH_NODE_OPERATION ||
          node->is_member)
        continue;
      marks[source] = marks[i] || is_wanted[source];
      if (marks[source] && !marks[i])
        ARRAY_PUSH(&selection.roots, source);
    }
  }
  free(is_wanted);
  return selection;
}

void
selection_free(Selection *selection)
{
  free(selection->marks);
  ARRAY_FREE(&selection->statements);
  ARRAY_FREE(&selection->lines);
  ARRAY_FREE(&selection->roots);
}
