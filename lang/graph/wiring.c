/* The edits that change which node reads which. */
#include <string.h>

#include "base/i18n.h"
#include "lang/graph/flow.h"
#include "lang/graph/order.h"
#include "lang/graph/reading.h"

static bool
check_no_cycle(Rewrite *rewrite, int from, int to)
{
  const Graph *graph = rewrite->graph;
  if (from == to)
    return rewrite_refuse(rewrite, _("a node cannot read itself"));
  if (graph_depends_on(graph, from, to))
    return rewrite_refuse(rewrite, _("this would make a circle: “%s” already reads “%s”"),
                          graph_node(graph, from)->title, graph_node(graph, to)->title);
  return true;
}

static bool
fold_into(Rewrite *rewrite, Outlet from, Inlet to, Phrase *phrase)
{
  const Graph *graph = rewrite->graph;
  const GraphNode *node = graph_node(graph, from.node);
  Spot place = flow_place_of(graph, to);
  if (!flow_is_nameless(rewrite, node) || reading_literal(node->expression).node ||
      node->spot.body != place.body || !order_reads_steadily(graph, node))
    return false;
  *phrase = rewrite_phrase(rewrite, node->expression);
  if (from.parts[0] && phrase->precedence < PRECEDENCE_ATOM)
    return false;
  *phrase = flow_with_parts(rewrite, *phrase, from.parts);
  if (!flow_has_room(rewrite, to, *phrase))
    return false;

  flow_bring_sources(rewrite, node, place);
  rewrite_remove_line(rewrite, node->statement);
  flow_focus_operand(rewrite, to);
  return true;
}

static const char *
describe_clash(GraphType carried, GraphType wanted)
{
  if (wanted == GRAPH_PICTURE)
    return _("this reads a whole picture; make a pass of the nodes before it, and wire that here");
  return carried > wanted && carried <= GRAPH_COLOR
             ? _("the wire carries more numbers than this takes; drag from one of its parts instead")
             : _("this input cannot take what the wire carries");
}

/* Wires `from` to `to`, taking the wire away from `old` if that has a node. An input that may take
 * any size gets the value as it is, unless it `is_forced` to keep the size that it has. */
static bool
try_wire(const Graph *graph, Outlet from, Inlet old, Inlet to, bool is_forced, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const GraphInput *input = graph_input(graph, to);
  GraphType carried = graph_outlet_type(graph, from);
  if (!check_no_cycle(&rewrite, from.node, to.node))
    return rewrite_finish(&rewrite);

  Phrase phrase;
  bool is_moved = old.node != GRAPH_NONE;
  if (is_moved || carried != input->type || !fold_into(&rewrite, from, to, &phrase))
    phrase = flow_reference(&rewrite, from, flow_place_of(graph, to));
  phrase = is_forced ? flow_converted(&rewrite, phrase, carried, input->type)
                     : flow_fitted(&rewrite, phrase, carried, to);
  if (is_moved)
    flow_feed(&rewrite, old, flow_plain_value(&rewrite, old));
  flow_rescue(&rewrite, to);
  flow_feed(&rewrite, to, phrase.text ? phrase : atom(""));
  flow_keep_open(&rewrite, to.node);
  if (!phrase.text)
    rewrite_refuse(&rewrite, "%s", describe_clash(carried, input->type));

  /* The checker speaks of text that the user has not seen, so a clash gets its own words. */
  if (rewrite_finish(&rewrite) || !change->program || carried == input->type || !carried ||
      !input->type)
    return !rewrite.is_refused;
  return is_forced || input->wanted
             ? problem_set(&change->refusal, "%s", describe_clash(carried, input->type))
             : try_wire(graph, from, old, to, true, change);
}

static bool
change_nothing(const Graph *graph, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  return rewrite_finish(&rewrite);
}

bool
graph_connect(const Graph *graph, Outlet from, Inlet to, GraphChange *change)
{
  Outlet old = graph_input(graph, to)->source;
  if (old.node == from.node && old.port == from.port && strcmp(old.parts, from.parts) == 0)
    return change_nothing(graph, change);
  return try_wire(graph, from, NO_INLET, to, false, change);
}

Inlet
graph_meant_inlet(const Graph *graph, Outlet from, int number)
{
  const GraphNode *node = graph_node(graph, number);
  Inlet found = NO_INLET;
  int best = 0;
  for (int port = 0; port < (int)node->inputs.count && !node->is_member; port++) {
    const GraphInput *input = &node->inputs.items[port];
    Fit fit = palette_fit(graph, from, graph_is_closed(node) ? input->type : input->wanted);
    bool is_main = node->recipe && !graph_is_closed(node) && port == node->recipe->main;
    bool is_free =
        !graph_is_wired(input) || graph_node(graph, input->source.node)->kind == GRAPH_NODE_INPUT;
    bool is_same_size = input->type == graph_outlet_type(graph, from);
    /* What holds only a start or a built-in value is waiting for a wire. */
    int score =
        fit ? 8 * (int)fit + 4 * is_free + 2 * is_same_size + is_main : node->inputs.count == 1;
    if (score > best && input->type != GRAPH_STOPS && (input->uses.count || input->carried)) {
      best = score;
      found = (Inlet){number, port};
    }
  }
  return found;
}

bool
graph_move_wire(const Graph *graph, Inlet old, Inlet to, GraphChange *change)
{
  if (old.node == to.node && old.port == to.port)
    return change_nothing(graph, change);
  return try_wire(graph, graph_input(graph, old)->source, old, to, false, change);
}

bool
graph_disconnect(const Graph *graph, Inlet inlet, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  if (graph_is_wired(graph_input(graph, inlet))) {
    flow_rescue(&rewrite, inlet);
    flow_feed(&rewrite, inlet, flow_plain_value(&rewrite, inlet));
  }
  return rewrite_finish(&rewrite);
}
