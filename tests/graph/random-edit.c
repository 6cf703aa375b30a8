#include "tests/graph/random-edit.h"

static int
roll(GRand *chance, size_t sides)
{
  return g_rand_int_range(chance, 0, (int)sides);
}

/* The result always has an input. */
static Inlet
any_inlet(const Graph *graph, GRand *chance, EditKind kind)
{
  for (int tries = 0;; tries++) {
    Inlet inlet = {roll(chance, graph->nodes.count)};
    size_t count = graph_node(graph, inlet.node)->inputs.count;
    if (count == 0)
      continue;
    inlet.port = roll(chance, count);
    const GraphInput *input = graph_input(graph, inlet);
    bool suits = kind == EDIT_SET_STOPS   ? input->type == GRAPH_STOPS
                 : kind == EDIT_SET_RANGE ? graph_node(graph, inlet.node)->parameter != NULL
                 : kind == EDIT_SET_LITERAL || kind == EDIT_MAKE_PARAMETER
                     ? input->literal.node != NULL
                     : true;
    if (suits || tries > 200)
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

static int
any_frame(const Graph *graph, GRand *chance)
{
  for (int tries = 0; tries < 10; tries++) {
    int node = roll(chance, graph->nodes.count);
    if (graph_is_frame(graph_node(graph, node)))
      return node;
  }
  return GRAPH_NONE;
}

static bool
copy_and_paste(const Graph *graph, const bool *chosen, int frame, GraphChange *change)
{
  Buffer text = {0};
  graph_copy(graph, chosen, &text);
  bool is_accepted = graph_paste(graph, buffer_text(&text), frame, change);
  buffer_free(&text);
  return is_accepted;
}

static bool
make_bulk_edit(const Graph *graph, GRand *chance, RandomEdit *edit, GraphChange *change)
{
  g_autofree bool *chosen = g_new0(bool, graph->nodes.count);
  int frame = any_frame(graph, chance), count = 1 + roll(chance, 3),
      first = roll(chance, graph->nodes.count);
  for (int i = 0; i < 3; i++) {
    int next = first + (i < count ? i * (1 + roll(chance, 2)) : 0);
    chosen[edit->nodes[i] = next % graph_count(graph)] = true;
  }
  switch (edit->kind) {
  case EDIT_PASTE: return copy_and_paste(graph, chosen, frame, change);
  case EDIT_DUPLICATE: return graph_duplicate(graph, chosen, change);
  case EDIT_MAKE_FUNCTION: return graph_make_function(graph, chosen, change);
  case EDIT_MAKE_PASS: return graph_make_pass(graph, chosen, change);
  case EDIT_COMMENT: return graph_add_comment(graph, chosen, "Said of it", change);
  case EDIT_MOVE_INTO: return graph_move_into(graph, chosen, frame, change);
  case EDIT_ADD_BRANCH:
    edit->nodes[0] = frame == GRAPH_NONE ? first : frame;
    return graph_add_branch(graph, edit->nodes[0], change);
  default: edit->kind = EDIT_DELETE; return graph_delete(graph, chosen, change);
  }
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
  Inlet inlet = any_inlet(graph, chance, edit->kind);
  edit->nodes[0] = edit->nodes[1] = edit->nodes[2] = inlet.node;

  switch (edit->kind) {
  case EDIT_ADD:
    return graph_add(graph, item, has_outlet && roll(chance, 2) ? &outlet : NULL,
                     any_frame(graph, chance), change);
  case EDIT_RENAME: return graph_rename(graph, edit->nodes[0] = outlet.node, name, change);
  case EDIT_MAKE_PARAMETER: return graph_make_parameter(graph, inlet, change);
  case EDIT_SET_RANGE:
    return graph_set_range(graph, inlet.node, parts[0], 3, roll(chance, 2), change);
  case EDIT_SET_STOPS:
    return graph_set_stops(
        graph, inlet, &(GraphStops){2, roll(chance, 2), {{0.25, {1, 0, 0, 1}}, {1, {0, 0, 1, 1}}}},
        change);
  case EDIT_DISCONNECT: return graph_disconnect(graph, inlet, change);
  case EDIT_INSERT: return graph_insert(graph, item, inlet, change);
  case EDIT_SPLICE:
    return graph_splice(graph, edit->nodes[1] = any_unread(graph, chance), inlet, change);
  case EDIT_SET_LITERAL: return graph_set_literal(graph, inlet, parts, change);
  case EDIT_SET_INPUT_TEXT:
    return graph_set_input_text(graph, inlet, texts[roll(chance, G_N_ELEMENTS(texts))], change);
  case EDIT_MOVE_WIRE: {
    Inlet old = any_inlet(graph, chance, edit->kind);
    edit->nodes[1] = old.node;
    return graph_is_wired(graph_input(graph, old)) ? graph_move_wire(graph, old, inlet, change)
                                                   : graph_disconnect(graph, old, change);
  }
  case EDIT_SAME_TEXT: return retype(graph, inlet.node, change);
  default: break;
  }
  if (edit->kind == EDIT_CONNECT && has_outlet)
    return graph_connect(graph, outlet, inlet, change);
  return make_bulk_edit(graph, chance, edit, change);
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
