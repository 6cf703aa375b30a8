/* Deletes nodes, and mends the wires that ran through them. */
#include "base/i18n.h"
#include "lang/graph/arguments.h"
#include "lang/graph/flow.h"
#include "lang/graph/order.h"
#include "lang/graph/reading.h"

typedef struct {
  Rewrite rewrite;
  bool *is_deleted;
  int count; /* of those */
} Deletion;

/* The wire that can stand in for an output of a deleted node, or NO_OUTLET. `port` is its input. */
static Outlet
bypass_of(const Graph *graph, Outlet deleted, int *port)
{
  const GraphNode *node = graph_node(graph, deleted.node);
  const GraphOutput *output = graph_output(graph, deleted);
  *port = GRAPH_NONE;
  if (!node->expression)
    return node->kind == GRAPH_NODE_MERGE || node->kind == GRAPH_NODE_FOLDED ? output->before
                                                                             : NO_OUTLET;
  for (int i = 0; i < (int)node->inputs.count; i++) {
    const GraphInput *input = &node->inputs.items[i];
    if (!graph_is_wired(input) || input->type != output->type)
      continue;
    if (*port == GRAPH_NONE ||
        (output->symbol && graph_output(graph, input->source)->symbol == output->symbol))
      *port = i;
  }
  return *port == GRAPH_NONE ? NO_OUTLET : node->inputs.items[*port].source;
}

/* The operand that takes a lone deleted operation's place in its line, or GRAPH_NONE. */
static int
inlined_port(const Deletion *deletion, int deleted)
{
  const Graph *graph = deletion->rewrite.graph;
  int port = GRAPH_NONE;
  if (deletion->count > 1 || graph_node(graph, deleted)->kind != GRAPH_NODE_OPERATION)
    return GRAPH_NONE;
  Outlet bypass = bypass_of(graph, (Outlet){deleted}, &port);
  return port != GRAPH_NONE && graph_node(graph, bypass.node)->kind == GRAPH_NODE_OPERATION
             ? port
             : GRAPH_NONE;
}

/* What stands for `outlet` once the deleted nodes are gone. Its text is NULL if nothing does. */
static Phrase
stand_in(Deletion *deletion, Outlet outlet, Spot place)
{
  Rewrite *rewrite = &deletion->rewrite;
  if (outlet.node == GRAPH_NONE)
    return (Phrase){0};
  const GraphNode *node = graph_node(rewrite->graph, outlet.node);
  if (!deletion->is_deleted[outlet.node])
    return flow_reference(rewrite, outlet, place);

  int port = inlined_port(deletion, outlet.node);
  const Node *start = node->parameter ? node->statement->value : NULL;
  Phrase phrase = {0};
  if (port != GRAPH_NONE)
    phrase = rewrite_phrase(rewrite, node->inputs.items[port].uses.items[0]);
  else if (!node->parameter)
    phrase = stand_in(deletion, bypass_of(rewrite->graph, outlet, &port), place);
  else if (start && !outlet.parts[0] && node->outputs.items[0].type <= GRAPH_COLOR &&
           reading_type(rewrite->graph, start) == node->outputs.items[0].type)
    phrase = rewrite_phrase(rewrite, node_ungrouped(start));
  return phrase.text ? flow_with_parts(rewrite, phrase, outlet.parts) : phrase;
}

static void
mend_inputs(Deletion *deletion, int reader)
{
  Rewrite *rewrite = &deletion->rewrite;
  const GraphNode *node = graph_node(rewrite->graph, reader);
  for (int port = 0; port < (int)node->inputs.count; port++) {
    const GraphInput *input = &node->inputs.items[port];
    Inlet inlet = {reader, port};
    if (!graph_is_wired(input) || !deletion->is_deleted[input->source.node] || !input->uses.count)
      continue;
    Phrase phrase = stand_in(deletion, input->source, flow_place_of(rewrite->graph, inlet));
    flow_feed(rewrite, inlet, phrase.text ? phrase : flow_plain_value(rewrite, inlet));
  }
}

/* Operands that are to stay get lines, before the text that holds them goes. */
static void
rescue_operands(Deletion *deletion, int deleted)
{
  const Graph *graph = deletion->rewrite.graph;
  const GraphNode *node = graph_node(graph, deleted);
  for (int port = 0; port < (int)node->inputs.count; port++)
    if (graph_is_wired(&node->inputs.items[port]) &&
        !deletion->is_deleted[node->inputs.items[port].source.node] &&
        port != inlined_port(deletion, deleted))
      flow_rescue(&deletion->rewrite, (Inlet){deleted, port});
}

static void
remove_branch(Rewrite *rewrite, const GraphNode *frame)
{
  const Node *branch = frame->statement, *block = frame->spot.before;
  Span span = branch->span;
  if (branch == block->items && block->kind == NODE_IF)
    rewrite_refuse(rewrite, _("an IF needs its first branch; delete the whole frame instead"));
  else if (reading_starts_line(rewrite->source, span.start))
    rewrite_remove_lines(rewrite, span);
  else
    rewrite_replace(rewrite, span, "");
}

static void
remove_text(Rewrite *rewrite, const GraphNode *node)
{
  if (node->kind == GRAPH_NODE_COMMENT)
    rewrite_remove_lines(rewrite,
                         reading_comment_above(rewrite->source, node->statement->span.start));
  else if (node->kind == GRAPH_NODE_BRANCH)
    remove_branch(rewrite, node);
  else if (node->statement && node->kind != GRAPH_NODE_OPERATION &&
           node->kind != GRAPH_NODE_ARGUMENT)
    rewrite_remove_line(rewrite, node->statement);
}

static bool
is_deletable(const GraphNode *node)
{
  return node->kind != GRAPH_NODE_RESULT && node->kind != GRAPH_NODE_TEST &&
         node->kind != GRAPH_NODE_ENTRY && node->kind != GRAPH_NODE_MERGE;
}

static bool
goes_with_frame(const Deletion *deletion, const GraphNode *node)
{
  for (const Graph *graph = deletion->rewrite.graph; node->frame != GRAPH_NONE;) {
    bool is_deleted = deletion->is_deleted[node->frame];
    node = graph_node(graph, node->frame);
    if (is_deleted && node->kind != GRAPH_NODE_COMMENT)
      return true;
  }
  return false;
}

static void
mark_deleted(Deletion *deletion, const bool *chosen)
{
  const Graph *graph = deletion->rewrite.graph;
  int chosen_count = 0;
  for (int i = 0; i < graph_count(graph); i++)
    chosen_count += chosen[i];
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    /* Among others, a built-in value that stays in use was only caught in the box. */
    bool is_spared = node->kind == GRAPH_NODE_INPUT && chosen_count > 1;
    deletion->is_deleted[i] =
        (chosen[i] && is_deletable(node) && !is_spared) || goes_with_frame(deletion, node);
    deletion->count += deletion->is_deleted[i];
    if (deletion->is_deleted[i] && node->owner == i && node->statement &&
        node->kind != GRAPH_NODE_COMMENT && is_deletable(node))
      ARRAY_PUSH(&deletion->rewrite.removed, node->statement);
  }
}

bool
graph_delete(const Graph *graph, const bool *chosen, GraphChange *change)
{
  Deletion deletion = {rewrite_begin(graph, change), NEW_MANY(bool, graph->nodes.count)};
  Rewrite *rewrite = &deletion.rewrite;
  mark_deleted(&deletion, chosen);
  if (deletion.count == 0)
    rewrite_refuse(rewrite, "%s",
                   chosen[graph_result(graph)]
                       ? _("every shader has a result; take its wire away instead")
                       : _("this belongs to its frame; delete that instead"));

  /* Operands come first, so each piece of text is changed before one that holds it. */
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    if (!deletion.is_deleted[i])
      mend_inputs(&deletion, i);
    else if (!goes_with_frame(&deletion, node))
      rescue_operands(&deletion, i);
  }
  for (int i = 0; i < graph_count(graph); i++)
    if (deletion.is_deleted[i] && !goes_with_frame(&deletion, graph_node(graph, i)))
      remove_text(rewrite, graph_node(graph, i));
  if (graph_shows_function(graph))
    arguments_remove(rewrite);
  free(deletion.is_deleted);
  return rewrite_finish(rewrite);
}
