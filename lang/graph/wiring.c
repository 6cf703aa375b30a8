/* The edits that change which node reads which. */
#include <string.h>

#include "base/i18n.h"
#include "lang/graph/flow.h"
#include "lang/graph/reading.h"

static bool
check_no_cycle(Draft *draft, int from, int to)
{
  const Graph *graph = draft->graph;
  if (from == to)
    return draft_refuse(draft, _("a node cannot read itself"));
  if (graph_depends_on(graph, from, to))
    return draft_refuse(draft, _("this would make a circle: “%s” already reads “%s”"),
                        graph_node(graph, from)->title, graph_node(graph, to)->title);
  return true;
}

/* The checker speaks of text that the user has not seen, so a clash of types gets its own words. */
static bool
finish_wire(Draft *draft, GraphType carried, Inlet to)
{
  bool was_refused = draft->is_refused;
  if (draft_finish(draft))
    return true;
  GraphType wanted = graph_input(draft->graph, to)->type;
  if (was_refused || carried == wanted || !carried || !wanted)
    return false;
  bool has_parts = carried > wanted && carried <= GRAPH_COLOR;
  return problem_set(
      &draft->change->refusal,
      has_parts ? _("this takes %s, but the wire carries %s; drag from one of its parts instead")
      : wanted == GRAPH_COLOR
          ? _("this takes %s, but the wire carries %s; make a color of it with RGB or Tint")
          : _("this takes %s, but the wire carries %s"),
      graph_type_text(wanted), graph_type_text(carried));
}

static bool
fold_into(Draft *draft, Outlet from, Inlet to)
{
  const Graph *graph = draft->graph;
  const GraphNode *node = graph_node(graph, from.node);
  if (!flow_is_nameless(draft, node) || reading_literal(node->expression).node ||
      !flow_reads_steadily(graph, from.node))
    return false;
  Phrase phrase = draft_phrase(draft, node->expression);
  if (from.parts[0] && phrase.precedence < PRECEDENCE_ATOM)
    return false;
  if (from.parts[0])
    phrase.text = draft_format(draft, "%s.%s", phrase.text, from.parts);
  if (!flow_has_room(draft, to, phrase))
    return false;

  flow_bring_forward(draft, from.node, to.node, false);
  draft_remove_line(draft, node->statement);
  flow_rescue(draft, to);
  flow_feed(draft, to, phrase);
  flow_focus_operand(draft, to);
  return true;
}

bool
graph_connect(const Graph *graph, Outlet from, Inlet to, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  Outlet old = graph_input(graph, to)->source;
  bool is_same =
      old.node == from.node && old.port == from.port && strcmp(old.parts, from.parts) == 0;
  if (!is_same && check_no_cycle(&draft, from.node, to.node) && !fold_into(&draft, from, to)) {
    Phrase phrase = flow_reference(&draft, from, to.node);
    flow_rescue(&draft, to);
    flow_feed(&draft, to, phrase);
    flow_keep_open(&draft, to.node);
  }
  return finish_wire(&draft, graph_outlet_type(graph, from), to);
}

bool
graph_move_wire(const Graph *graph, Inlet old, Inlet to, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  Outlet from = graph_input(graph, old)->source;
  if ((old.node != to.node || old.port != to.port) && check_no_cycle(&draft, from.node, to.node)) {
    Phrase phrase = flow_reference(&draft, from, to.node);
    flow_feed(&draft, old, flow_plain_value(&draft, old));
    flow_rescue(&draft, to);
    flow_feed(&draft, to, phrase);
  }
  return finish_wire(&draft, graph_outlet_type(graph, from), to);
}

bool
graph_disconnect(const Graph *graph, Inlet inlet, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  if (graph_is_wired(graph_input(graph, inlet))) {
    flow_rescue(&draft, inlet);
    flow_feed(&draft, inlet, flow_plain_value(&draft, inlet));
  }
  return draft_finish(&draft);
}

/* The input whose wire can stand in for an output of that type, or NULL. */
static const GraphInput *
bypass_of(const Graph *graph, const GraphNode *node, const GraphOutput *output)
{
  const GraphInput *found = NULL;
  EACH_ITEM (GraphInput, input, &node->inputs) {
    if (!graph_is_wired(input) || input->type != output->type)
      continue;
    const GraphOutput *source = graph_output(graph, input->source);
    if (output->symbol && source->symbol == output->symbol)
      return input;
    if (!found && node->kind != GRAPH_NODE_BLOCK)
      found = input;
  }
  return found;
}

static void
replace_for_reader(Draft *draft, int doomed, Inlet reader)
{
  const Graph *graph = draft->graph;
  const GraphNode *node = graph_node(graph, doomed);
  const GraphInput *input = graph_input(graph, reader);
  const GraphInput *bypass = bypass_of(graph, node, graph_output(graph, input->source));
  if (input->type == GRAPH_ROUTINE || input->type == GRAPH_IMAGE) {
    draft_refuse(draft, _("“%s” still uses this; delete that first"),
                 graph_node(graph, reader.node)->title);
    return;
  }
  if (input->carried)
    return;

  Phrase phrase;
  const GraphNode *source = bypass ? graph_node(graph, bypass->source.node) : NULL;
  if (source && source->kind == GRAPH_NODE_OPERATION && node->kind == GRAPH_NODE_OPERATION) {
    phrase =
        flow_with_parts(draft, draft_phrase(draft, bypass->uses.items[0]), input->source.parts);
    ARRAY_PUSH(&draft->hoists, (Hoist){bypass->source.node, ""});
  } else if (source) {
    phrase = flow_with_parts(draft, flow_reference(draft, bypass->source, reader.node),
                             input->source.parts);
  } else if (node->parameter && node->statement->value && !input->source.parts[0] &&
             reading_type(graph, node->statement->value) == input->type) {
    phrase = draft_phrase(draft, node_ungrouped(node->statement->value));
  } else {
    phrase = flow_plain_value(draft, reader);
  }

  /* The other operands are saved before the text that holds them goes. */
  for (int port = 0; node->kind == GRAPH_NODE_OPERATION && port < (int)node->inputs.count; port++)
    flow_rescue(draft, (Inlet){doomed, port});
  flow_feed(draft, reader, phrase);
}

bool
graph_delete(const Graph *graph, int node, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  const GraphNode *doomed = graph_node(graph, node);
  draft.removed = node;
  if (doomed->kind == GRAPH_NODE_RESULT)
    draft_refuse(&draft, _("every shader has a result; take its wire away instead"));

  for (int port = 0; doomed->kind == GRAPH_NODE_VALUE && port < (int)doomed->inputs.count; port++)
    flow_rescue(&draft, (Inlet){node, port});
  for (int i = node + 1; i < (int)graph->nodes.count; i++) {
    const GraphNode *reader = graph_node(graph, i);
    for (int port = 0; port < (int)reader->inputs.count; port++)
      if (reader->inputs.items[port].source.node == node)
        replace_for_reader(&draft, node, (Inlet){i, port});
  }
  if (doomed->statement && doomed->owner == node)
    draft_remove_line(&draft, doomed->statement);
  return draft_finish(&draft);
}
