#include "tests/graph/random-edit.h"

static int
roll(GRand *chance, size_t sides)
{
  return g_rand_int_range(chance, 0, (int)sides);
}

/* The result always has an input, and a graph always has a node with an output. */
static Inlet
any_inlet(const Graph *graph, GRand *chance, bool wants_literal)
{
  for (int tries = 0;; tries++) {
    Inlet inlet = {roll(chance, graph->nodes.count)};
    size_t count = graph_node(graph, inlet.node)->inputs.count;
    if (count == 0)
      continue;
    inlet.port = roll(chance, count);
    if (!wants_literal || tries > 20 || graph_input(graph, inlet)->literal.node)
      return inlet;
  }
}

static bool
any_outlet(const Graph *graph, GRand *chance, Outlet *outlet)
{
  *outlet = (Outlet){roll(chance, graph->nodes.count)};
  size_t count = graph_node(graph, outlet->node)->outputs.count;
  if (count == 0)
    return false;
  outlet->port = roll(chance, count);
  GraphType type = graph_output(graph, *outlet)->type;
  if (type >= GRAPH_PAIR && type <= GRAPH_COLOR && roll(chance, 2))
    outlet->parts[0] = "rgba"[roll(chance, type)];
  return true;
}

static int
any_unread(const Graph *graph, GRand *chance)
{
  int node = 0;
  for (int tries = 0; tries < 20; tries++) {
    const GraphNode *found = graph_node(graph, node = roll(chance, graph->nodes.count));
    if (found->kind == GRAPH_NODE_VALUE && found->outputs.items[0].wire_count == 0)
      break;
  }
  return node;
}

static bool
retype(const Graph *graph, int node, GraphChange *change)
{
  Buffer text = {0};
  graph_node_text(graph, node, &text);
  bool is_accepted = graph_set_node_text(graph, node, buffer_text(&text), change);
  buffer_free(&text);
  return is_accepted;
}

static bool
make_edit(const Graph *graph, GRand *chance, const PaletteItem *item, RandomEdit *edit,
          GraphChange *change)
{
  static const char *const texts[] = {"1 + 2", "-TIME", "(1, 2)", "1 +",
                                      "NOT 0", "IMAGE", "1) + (2"};
  static const char *const names[] = {"glow", "wave", "sum", "time", "color",
                                      "a_b",  "ß",    "if",  "2x"};
  const char *name = names[roll(chance, G_N_ELEMENTS(names))];
  double parts[] = {roll(chance, 9) / 2.0 - 2, 0.25, 1, 0.5};
  Outlet outlet;
  bool has_outlet = any_outlet(graph, chance, &outlet);
  Inlet inlet =
      any_inlet(graph, chance, edit->kind == EDIT_SET_LITERAL || edit->kind == EDIT_MAKE_PARAMETER);
  edit->node = inlet.node;

  switch (edit->kind) {
  case EDIT_ADD:
    return graph_add(graph, item, has_outlet && roll(chance, 2) ? &outlet : NULL, change);
  case EDIT_RENAME: return graph_rename(graph, outlet.node, name, change);
  case EDIT_MAKE_PARAMETER: return graph_make_parameter(graph, inlet, name, change);
  case EDIT_DISCONNECT: return graph_disconnect(graph, inlet, change);
  case EDIT_INSERT: return graph_insert(graph, item, inlet, change);
  case EDIT_SPLICE: return graph_splice(graph, any_unread(graph, chance), inlet, change);
  case EDIT_SET_LITERAL: return graph_set_literal(graph, inlet, parts, change);
  case EDIT_SET_INPUT_TEXT:
    return graph_set_input_text(graph, inlet, texts[roll(chance, G_N_ELEMENTS(texts))], change);
  case EDIT_MOVE_WIRE: {
    Inlet old = any_inlet(graph, chance, false);
    return graph_is_wired(graph_input(graph, old)) ? graph_move_wire(graph, old, inlet, change)
                                                   : graph_disconnect(graph, old, change);
  }
  case EDIT_SAME_TEXT: return retype(graph, inlet.node, change);
  default: break;
  }
  if (edit->kind == EDIT_CONNECT && has_outlet)
    return graph_connect(graph, outlet, inlet, change);
  edit->kind = EDIT_DELETE;
  return graph_delete(graph, edit->node = outlet.node, change);
}

RandomEdit
random_edit(const Graph *graph, GRand *chance, GraphChange *change)
{
  int kind = roll(chance, EDIT_KIND_COUNT + 3);
  RandomEdit edit = {kind < EDIT_KIND_COUNT ? (EditKind)kind : EDIT_CONNECT};
  GraphPalette *palette = graph_palette_new(graph);
  const PaletteItem *item = &palette->items.items[roll(chance, palette->items.count)];
  edit.is_accepted = make_edit(graph, chance, item, &edit, change);
  graph_palette_free(palette);
  return edit;
}
