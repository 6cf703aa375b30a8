#include "lang/graph/flow.h"

#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/graph/order.h"
#include "lang/graph/reading.h"

Spot
flow_place_of(const Graph *graph, Inlet inlet)
{
  const GraphNode *node = graph_node(graph, inlet.node);
  if (node->is_member)
    return (Spot){graph->block, node->statement};
  return graph_input(graph, inlet)->carried ? graph_input(graph, inlet)->spot : node->spot;
}

static bool
is_among_members(const Graph *graph, Spot place)
{
  return place.body == graph->block;
}

/* The first spot at which a node's outputs can be read. */
static Spot
spot_after(const Graph *graph, const GraphNode *node)
{
  if (graph_is_given(node))
    return (Spot){graph->routine, graph->routine ? graph->routine->body : NULL};
  if (node->kind == GRAPH_NODE_ENTRY)
    return (Spot){node->statement, node->statement->body};
  return (Spot){node->spot.body, node->statement->next};
}

static const char *
title_of(const Graph *graph, const Node *statement)
{
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    if (node->statement == statement && node->owner == i && node->kind != GRAPH_NODE_COMMENT)
      return node->title;
  }
  return "";
}

/* Moves `needed`, a statement or a value in the one at `origin`, with all that must come before it.
 * From inside a block, the whole block goes. */
static void
bring_forward(Rewrite *rewrite, Spot origin, const Node *needed, Spot place)
{
  const Graph *graph = rewrite->graph;
  const Node *body = spot_common_body(graph, origin, place);
  const Node *first = spot_lifted(place, body), *last = spot_lifted(origin, body);
  if (first == last) {
    rewrite_refuse(rewrite, _("this is not worked out yet at that place in “%s”"),
                   title_of(graph, first));
    return;
  }
  if (origin.body != body)
    needed = last;

  TreeNodes passed = {0}, moving = {0};
  for (const Node *statement = first; statement && statement != last; statement = statement->next)
    if (!tree_nodes_hold(&rewrite->moved, statement))
      ARRAY_PUSH(&passed, statement);
  Footprint footprint = footprint_new(graph);
  footprint_add(&footprint, needed);
  if (needed == last && !tree_nodes_hold(&rewrite->moved, last))
    ARRAY_PUSH(&moving, last);
  for (size_t i = passed.count; i-- > 0;) {
    if (!footprint_clashes(&footprint, passed.items[i]))
      continue;
    if (i == 0)
      rewrite_refuse(
          rewrite,
          _("“%s” would have to move above “%s”, which would change what one of them reads; give each value a name of its own"),
          title_of(graph, last), title_of(graph, first));
    footprint_add(&footprint, passed.items[i]);
    ARRAY_PUSH(&moving, passed.items[i]);
  }
  for (size_t i = moving.count; i-- > 0 && !rewrite->is_refused;) {
    ARRAY_PUSH(&rewrite->moved, moving.items[i]);
    rewrite_move_line(rewrite, moving.items[i], first);
  }
  footprint_free(&footprint);
  ARRAY_FREE(&passed);
  ARRAY_FREE(&moving);
}

void
flow_bring_sources(Rewrite *rewrite, const GraphNode *node, Spot place)
{
  if (spot_offset(node->spot) > spot_offset(place))
    bring_forward(rewrite, node->spot, node->expression, place);
}

static bool
refuse_wire(Rewrite *rewrite)
{
  return rewrite_refuse(rewrite, _("this is set by hand or by the game, and not by a wire"));
}

/* Refuses what no moving of lines can bring to `place`. */
static bool
check_reaches(Rewrite *rewrite, const GraphNode *node, Spot place)
{
  const Graph *graph = rewrite->graph;
  if (place.before && place.before->kind == NODE_USE)
    return refuse_wire(rewrite);
  if (node->is_member)
    return true;
  if (is_among_members(graph, place))
    return rewrite_refuse(
        rewrite,
        _("this stands outside WHEN DRAWING, so it cannot read what is worked out inside"));
  if (graph_is_given(node))
    return true;
  const Node *body = spot_common_body(graph, node->spot, place);
  return node->spot.body == body || place.body == body ||
         spot_lifted(node->spot, body) != spot_lifted(place, body) ||
         rewrite_refuse(rewrite, _("these lie in different branches, of which only one runs"));
}

bool
flow_is_repeated(const Graph *graph, int node)
{
  const Node *tested = graph_node(graph, graph_node(graph, node)->owner)->tested;
  return tested && node_is_loop(tested);
}

const char *
flow_hoist(Rewrite *rewrite, int number, Spot place, const char *name)
{
  const Graph *graph = rewrite->graph;
  const GraphNode *node = graph_node(graph, number);
  EACH_ITEM (Hoist, hoist, &rewrite->hoists)
    if (hoist->node == number)
      return hoist->name;
  if (!check_reaches(rewrite, node, place))
    return "";
  if (flow_is_repeated(graph, number) && !order_reads_steadily(graph, node))
    rewrite_refuse(
        rewrite,
        _("this is worked out again for each pass of the loop, so it cannot have a line of its own"));

  Spot spot = node->spot;
  bool is_late = !node->is_member && spot_offset(spot) > spot_offset(place);
  bool goes_with_block = is_late && spot_common_body(graph, spot, place) != spot.body;
  if (is_late && !goes_with_block) {
    flow_bring_sources(rewrite, node, place);
    spot.before = spot_lifted(place, spot.body);
  }
  name = name ? name
              : rewrite_new_name(rewrite, palette_name_for(node),
                                 node->is_member ? NAME_OF_MEMBER : NAME_OF_VARIABLE);
  const char *line = rewrite_format(rewrite, "%s%s = %s", node->is_member ? "CONST " : "", name,
                                    rewrite_phrase(rewrite, node->expression).text);
  rewrite_insert_line(rewrite, spot, BELOW_COMMENTS, line);
  rewrite_put(rewrite, node->statement, node->expression, atom(name));
  if (goes_with_block)
    bring_forward(rewrite, spot, node->statement, place);
  ARRAY_PUSH(&rewrite->hoists, (Hoist){number, name});
  if (!graph_is_closed(node))
    ARRAY_PUSH(&rewrite->change->opened, graph_name_key(name, 0));
  return name;
}

/* How far on a name must keep its value to be read at `place`: in a loop, to the loop's end. */
static uint32_t
reach_of(const Graph *graph, Spot origin, Spot place)
{
  for (const Node *body = spot_common_body(graph, origin, place); body != place.body;) {
    const Node *statement = spot_lifted(place, body);
    if (node_is_loop(statement))
      return statement->span.end;
    body = reading_inner_body(statement, place.body);
  }
  return spot_offset(place);
}

/* A value whose name is given to another before `place` is copied while it is still there. */
static const char *
name_at(Rewrite *rewrite, Outlet from, Spot place)
{
  const Graph *graph = rewrite->graph;
  const GraphOutput *output = graph_output(graph, from);
  Spot origin = spot_after(graph, graph_node(graph, from.node));
  if (!graph->routine || is_among_members(graph, place))
    return output->label;
  const Node *setter = order_first_setter(graph, output->symbol->name, spot_offset(origin),
                                          reach_of(graph, origin, place), &rewrite->removed);
  if (!setter)
    return output->label;

  const char *copy = rewrite_new_name(
      rewrite, rewrite_format(rewrite, "old_%s", output->symbol->name->text), NAME_OF_VARIABLE);
  origin.before = reading_holder(origin.body->body, setter);
  rewrite_insert_line(rewrite, origin, ABOVE_COMMENTS,
                      rewrite_format(rewrite, "%s = %s", copy, output->label));
  return copy;
}

static const char *
bring_name(Rewrite *rewrite, Outlet from, Spot place)
{
  const Graph *graph = rewrite->graph;
  const GraphNode *node = graph_node(graph, from.node);
  const char *name = graph_output(graph, from)->label;
  if (!check_reaches(rewrite, node, place))
    return name;
  if (graph_is_given(node) || spot_offset(spot_after(graph, node)) <= spot_offset(place))
    return name_at(rewrite, from, place);

  /* A loop's condition sees what its last pass has left. */
  bool is_at_condition =
      place.before && (place.before->kind == NODE_WHILE || place.before->kind == NODE_DO);
  if (!is_at_condition || node->kind == GRAPH_NODE_MERGE ||
      !reading_holds(place.before, node->statement))
    bring_forward(rewrite, node->spot, node->statement, place);
  return name;
}

Phrase
flow_reference(Rewrite *rewrite, Outlet from, Spot place)
{
  const GraphNode *node = graph_node(rewrite->graph, from.node);
  const char *name = "";
  if (graph_output(rewrite->graph, from)->symbol)
    name = bring_name(rewrite, from, place);
  else if (node->expression)
    name = flow_hoist(rewrite, from.node, place, NULL);
  else
    rewrite_refuse(
        rewrite,
        _("what SET COLOR was given has no name, so it cannot be read; take the wire from before it"));
  return flow_with_parts(rewrite, atom(name), from.parts);
}

static bool
is_plain_text(const char *text)
{
  return !strpbrk(text, " (") || strspn(text, "0123456789.,-() ") == strlen(text);
}

void
flow_feed(Rewrite *rewrite, Inlet inlet, Phrase phrase)
{
  const GraphNode *node = graph_node(rewrite->graph, inlet.node);
  const GraphInput *input = graph_input(rewrite->graph, inlet);
  if (node->parameter || node->kind == GRAPH_NODE_PASS || input->type == GRAPH_STOPS) {
    refuse_wire(rewrite);
    return;
  }
  if (input->carried)
    rewrite_insert_line(rewrite, input->spot, BELOW_COMMENTS,
                        rewrite_format(rewrite, "%s = %s", input->carried, phrase.text));
  else if (input->uses.count == 0)
    rewrite_refuse(rewrite, _("this wire only shows what else the function may return"));

  if (input->uses.count > 1 && !is_plain_text(phrase.text) && !node->is_member &&
      !flow_is_repeated(rewrite->graph, inlet.node)) {
    const char *name = rewrite_new_name(rewrite, "value", NAME_OF_VARIABLE);
    rewrite_insert_line(rewrite, node->spot, BELOW_COMMENTS,
                        rewrite_format(rewrite, "%s = %s", name, phrase.text));
    phrase = atom(name);
  }
  EACH_ITEM (const Node *, use, &input->uses)
    rewrite_put(rewrite, node->statement, *use, phrase);
}

void
flow_rescue(Rewrite *rewrite, Inlet inlet)
{
  const Graph *graph = rewrite->graph;
  const GraphInput *input = graph_input(graph, inlet);
  if (graph_is_wired(input) &&
      graph_node(graph, input->source.node)->kind == GRAPH_NODE_OPERATION &&
      !flow_is_repeated(graph, inlet.node))
    flow_hoist(rewrite, input->source.node, flow_place_of(graph, inlet), NULL);
}

bool
flow_has_room(Rewrite *rewrite, Inlet inlet, Phrase phrase)
{
  const GraphNode *node = graph_node(rewrite->graph, inlet.node);
  const GraphInput *input = graph_input(rewrite->graph, inlet);
  if (graph_is_closed(node) || node->is_member || (node->statement && input->uses.count != 1))
    return false;
  if (node->kind == GRAPH_NODE_RESULT)
    return strlen(phrase.text) <= LONGEST_STATEMENT * 3 / 2;
  Span whole = graph_node(rewrite->graph, node->owner)->span, part = input->uses.items[0]->span;
  return (whole.end - whole.start) + strlen(phrase.text) <=
         LONGEST_STATEMENT + (part.end - part.start);
}

void
flow_keep_open(Rewrite *rewrite, int node)
{
  const Graph *graph = rewrite->graph;
  if (!graph_is_closed(graph_node(graph, node)))
    ARRAY_PUSH(&rewrite->change->opened, graph_node(graph, graph_node(graph, node)->owner)->key);
}

Phrase
flow_plain_value(Rewrite *rewrite, Inlet inlet)
{
  const GraphNode *node = graph_node(rewrite->graph, inlet.node);
  const Node *operation = graph_is_closed(node) ? NULL : node->expression;
  bool is_factor = operation && operation->kind == NODE_BINARY && operation->op <= OP_MOD;
  const char *text = is_factor || graph_is_closed(node) ? "1" : "0";
  switch (graph_input(rewrite->graph, inlet)->type) {
  case GRAPH_PAIR: text = rewrite_format(rewrite, "(%s, %s)", text, text); break;
  case GRAPH_TRIPLE: text = rewrite_format(rewrite, "(%s, %s, %s)", text, text, text); break;
  case GRAPH_COLOR: text = is_factor ? "#FFFFFF" : "#000000"; break;
  case GRAPH_PICTURE: text = "OWN"; break;
  case GRAPH_LIST:
    rewrite_refuse(rewrite, _("“%s” needs a list; wire another to it, or delete it"), node->title);
    break;
  default: break;
  }
  return atom(rewrite_in_style(rewrite, text));
}

typedef struct {
  const Symbol *symbol;
  int count;
} Tally;

static bool
count_mention(const Node *node, const Node *parent, void *context)
{
  Tally *tally = context;
  tally->count += node->kind == NODE_NAME && node->symbol == tally->symbol;
  return true;
}

bool
flow_stands_alone(const Graph *graph, const GraphNode *node)
{
  if (node->kind != GRAPH_NODE_VALUE || node->statement->kind != NODE_ASSIGN ||
      reading_updates(node->statement))
    return false;
  Tally tally = {node->outputs.items[0].symbol};
  reading_walk(graph->routine, NULL, count_mention, &tally);
  return tally.count == 1;
}

bool
flow_is_nameless(const Rewrite *rewrite, const GraphNode *node)
{
  if (!flow_stands_alone(rewrite->graph, node) || graph_is_closed(node) || !node->subtitle ||
      palette_keeps_line(rewrite->graph, node) ||
      rewrite_line_has_comment(rewrite, node->statement))
    return false;
  const char *usual = palette_name_for(node);
  size_t size = strlen(usual);
  return strncmp(node->title, usual, size) == 0 &&
         strspn(node->title + size, "0123456789") == strlen(node->title + size);
}

void
flow_focus_operand(Rewrite *rewrite, Inlet to)
{
  const GraphNode *node = graph_node(rewrite->graph, to.node);
  bool is_whole_value = node->owner == to.node && node->expression &&
                        reading_is_plain(node->expression) &&
                        node->expression == graph_input(rewrite->graph, to)->uses.items[0];
  rewrite->change->focus = is_whole_value ? node->key : graph_operand_key(node->key, to.port);
  flow_keep_open(rewrite, to.node);
}

Phrase
flow_with_parts(Rewrite *rewrite, Phrase phrase, const char *parts)
{
  if (!parts[0])
    return phrase;
  return (Phrase){
      rewrite_format(rewrite, "%s.%s", rewrite_operand(rewrite, phrase, OP_POWER, true), parts),
      PRECEDENCE_ATOM};
}

static Phrase
wrapped(Rewrite *rewrite, const char *before, Phrase phrase, const char *after)
{
  return atom(rewrite_format(rewrite, "%s%s%s", before, phrase.text, after));
}

Phrase
flow_converted(Rewrite *rewrite, Phrase phrase, GraphType from, GraphType to)
{
  if (from == to || from == GRAPH_ANY || (to == GRAPH_ANY && from <= GRAPH_COLOR))
    return phrase;
  if (from == GRAPH_PICTURE && to <= GRAPH_COLOR)
    return flow_converted(rewrite, wrapped(rewrite, "SMOOTHTEXTURE(", phrase, ", UV)"), GRAPH_COLOR,
                          to);
  if (to == GRAPH_PICTURE && ascii_equal_ignoring_case(phrase.text, "IMAGE"))
    return atom("OWN");
  if (from > GRAPH_COLOR)
    return (Phrase){0};

  Phrase rgb = from == GRAPH_COLOR ? flow_with_parts(rewrite, phrase, "rgb") : phrase;
  switch (to) {
  case GRAPH_COLOR: return wrapped(rewrite, "RGB(", phrase, from == GRAPH_PAIR ? ", 0)" : ")");
  case GRAPH_TRIPLE:
    return from == GRAPH_COLOR
               ? rgb
               : flow_with_parts(rewrite, flow_converted(rewrite, phrase, from, GRAPH_COLOR),
                                 "rgb");
  case GRAPH_PAIR:
    return from == GRAPH_NUMBER
               ? atom(rewrite_format(rewrite, "(%s, %s)", phrase.text, phrase.text))
               : flow_with_parts(rewrite, phrase, "xy");
  case GRAPH_NUMBER:
    return from == GRAPH_PAIR ? (Phrase){0} : wrapped(rewrite, "DOT(", rgb, ", (0.3, 0.59, 0.11))");
  default: return (Phrase){0};
  }
}

Phrase
flow_fitted(Rewrite *rewrite, Phrase phrase, GraphType from, Inlet to)
{
  const GraphNode *node = graph_node(rewrite->graph, to.node);
  const GraphInput *input = graph_input(rewrite->graph, to);
  bool sets_color = input->carried ? strcmp(input->carried, GRAPH_COLOR_LABEL) == 0
                                   : node->kind == GRAPH_NODE_RESULT && input->wanted;
  if (sets_color && (from == GRAPH_NUMBER || from == GRAPH_TRIPLE))
    return phrase;
  /* A bare number would stand for all four parts of a color, and so for its alpha too. */
  bool is_grey = from == GRAPH_NUMBER && input->type == GRAPH_COLOR && !sets_color;
  return flow_converted(rewrite, phrase, from,
                        input->wanted || !(is_grey || input->type > GRAPH_COLOR) ? input->wanted
                                                                                 : input->type);
}

void
flow_leave_comments(Rewrite *rewrite, Spot spot)
{
  EACH_ITEM (GraphNode, comment, &rewrite->graph->nodes)
    if (comment->kind == GRAPH_NODE_COMMENT && comment->inside.body == spot.body &&
        comment->inside.before == spot.before && comment->statement != spot.before)
      rewrite_insert_gap(rewrite, spot);
}

Spot
flow_end_of(Rewrite *rewrite, int frame, LinePlace *place)
{
  const Graph *graph = rewrite->graph;
  while (frame != GRAPH_NONE && !graph_node(graph, frame)->inside.body)
    frame = graph_node(graph, frame)->frame;
  const GraphNode *node = graph_node(graph, frame == GRAPH_NONE ? graph_result(graph) : frame);
  Spot spot = frame == GRAPH_NONE ? node->spot : node->inside;
  *place = ABOVE_COMMENTS;
  if (node->kind == GRAPH_NODE_COMMENT) {
    *place = spot.before == node->statement ? BELOW_COMMENTS : ABOVE_GAP;
    return spot;
  }

  /* A jump that ends a body stays at its end. */
  EACH_NODE (statement, spot.body && !spot.before ? spot.body->body : NULL)
    if (!statement->next && (statement->kind == NODE_EXIT || statement->kind == NODE_CONTINUE ||
                             statement->kind == NODE_RETURN))
      spot.before = statement;
  flow_leave_comments(rewrite, spot);
  return spot;
}
