#include "lang/graph/flow.h"

#include <string.h>

#include "base/i18n.h"
#include "lang/graph/reading.h"

static int
owner_of(const Graph *graph, int node)
{
  return graph_node(graph, node)->owner;
}

static bool
sets(const GraphNode *node, const Symbol *symbol)
{
  EACH_ITEM (GraphOutput, output, &node->outputs)
    if (output->label && output->symbol == symbol)
      return true;
  return false;
}

/* A variable also overwrites the built-in value that has its name. */
static bool
overwrites(const GraphNode *node, const Symbol *symbol)
{
  if (node->kind == GRAPH_NODE_INPUT || node->kind == GRAPH_NODE_FUNCTION)
    return false;
  EACH_ITEM (GraphOutput, output, &node->outputs)
    if (symbol && output->symbol && output->symbol->name == symbol->name)
      return true;
  return sets(node, symbol);
}

static int
first_overwriter(const Graph *graph, const Symbol *symbol, int after, int before)
{
  for (int i = after + 1; i < before; i++)
    if (overwrites(graph_node(graph, i), symbol))
      return i;
  return GRAPH_NONE;
}

typedef struct {
  const GraphNode *setter;
  bool is_found;
} Mention;

static bool
look_for_mention(const Node *node, const Node *parent, void *context)
{
  Mention *mention = context;
  if (node->kind == NODE_NAME || reading_target(node) || node->kind == NODE_SET_COLOR)
    mention->is_found |=
        overwrites(mention->setter, node->kind == NODE_NAME ? node->symbol : reading_target(node));
  /* A line must not pass one that may end the drawing. */
  mention->is_found |= node->kind == NODE_RETURN && sets(mention->setter, NULL);
  return !mention->is_found;
}

static bool
mentions_output(const GraphNode *node, const GraphNode *setter)
{
  Mention mention = {setter};
  if (node->statement)
    reading_walk(node->statement, NULL, look_for_mention, &mention);
  return mention.is_found;
}

static bool
is_line(const Graph *graph, int node)
{
  return owner_of(graph, node) == node && !graph_node(graph, node)->is_member;
}

static bool
was_moved(const Draft *draft, int node)
{
  EACH_ITEM (int, moved, &draft->moved)
    if (*moved == node)
      return true;
  return false;
}

void
flow_bring_forward(Draft *draft, int node, int place, bool with_own_line)
{
  const Graph *graph = draft->graph;
  bool *is_needed = NEW_MANY(bool, graph->nodes.count);
  graph_mark_sources(graph, node, is_needed);
  place = owner_of(graph, place);

  for (int i = place + 1; i <= node; i++) {
    const GraphNode *line = graph_node(graph, i);
    if (!is_needed[i] || !is_line(graph, i) || was_moved(draft, i))
      continue;
    for (int passed = place; passed < i; passed++) {
      const GraphNode *other = graph_node(graph, passed);
      bool stays = is_line(graph, passed) && !was_moved(draft, passed);
      if (stays && (mentions_output(other, line) || mentions_output(line, other)))
        draft_refuse(
            draft,
            _("“%s” would have to move above “%s”, which would change what one of them reads; give each value a name of its own"),
            line->title, other->title);
    }
    if (i == node && !with_own_line)
      break;
    ARRAY_PUSH(&draft->moved, i);
    draft_move_line(draft, line->statement, graph_node(graph, place)->statement);
  }
  free(is_needed);
}

static bool
is_steady(const Graph *graph, Outlet source)
{
  const Symbol *symbol = graph_output(graph, source)->symbol;
  bool is_input = graph_node(graph, source.node)->kind == GRAPH_NODE_INPUT;
  return !symbol || first_overwriter(graph, symbol, is_input ? -1 : source.node,
                                     (int)graph->nodes.count) == GRAPH_NONE;
}

bool
flow_reads_steadily(const Graph *graph, int node)
{
  EACH_ITEM (GraphInput, input, &graph_node(graph, node)->inputs) {
    if (!graph_is_wired(input) && !input->literal.node)
      return false;
    if (!graph_is_wired(input))
      continue;
    bool is_inner = graph_node(graph, input->source.node)->kind == GRAPH_NODE_OPERATION;
    if (is_inner ? !flow_reads_steadily(graph, input->source.node)
                 : !is_steady(graph, input->source))
      return false;
  }
  return true;
}

const char *
flow_hoist(Draft *draft, int operation, int place, const char *name)
{
  const Graph *graph = draft->graph;
  const GraphNode *node = graph_node(graph, operation);
  EACH_ITEM (Hoist, hoist, &draft->hoists)
    if (hoist->node == operation)
      return hoist->name;

  int first = owner_of(graph, place) < node->owner ? owner_of(graph, place) : node->owner;
  if (graph_node(graph, first)->is_member && !node->is_member)
    draft_refuse(
        draft, _("this stands outside WHEN DRAWING, so it cannot read what is worked out inside"));
  if (node->is_member)
    first = node->owner;
  flow_bring_forward(draft, operation, first, false);
  if (first < node->owner && !flow_reads_steadily(graph, operation))
    draft_refuse(
        draft,
        _("this reads a name that is set more than once, so it cannot move up; give each value a name of its own"));

  name = name ? name : draft_new_name(draft, palette_name_for(node->expression));
  const char *line = draft_format(draft, "%s%s = %s", node->is_member ? "CONST " : "", name,
                                  draft_phrase(draft, node->expression).text);
  draft_insert_line(draft, graph_node(graph, first)->statement, BELOW_COMMENTS, line);
  draft_put(draft, node->statement, node->expression, (Phrase){name, PRECEDENCE_ATOM});
  ARRAY_PUSH(&draft->hoists, (Hoist){operation, name});
  if (!node->code)
    ARRAY_PUSH(&draft->change->opened, graph_name_key(name, 0));
  return name;
}

/* A value whose name is given to another before `place` is copied while it is still there. */
static const char *
name_at(Draft *draft, Outlet from, int place)
{
  const Graph *graph = draft->graph;
  const GraphOutput *output = graph_output(graph, from);
  bool is_input = graph_node(graph, from.node)->kind == GRAPH_NODE_INPUT;
  int overwriter = first_overwriter(graph, output->symbol, is_input ? -1 : from.node, place);
  if (overwriter == GRAPH_NONE || overwriter == draft->removed)
    return output->label;

  const char *copy =
      draft_new_name(draft, draft_format(draft, "old_%s", output->symbol->name->text));
  draft_insert_line(draft, graph_node(graph, overwriter)->statement, ABOVE_COMMENTS,
                    draft_format(draft, "%s = %s", copy, output->label));
  return copy;
}

static void
check_takes_wires(Draft *draft, int node)
{
  if (graph_node(draft->graph, node)->parameter)
    draft_refuse(
        draft,
        _("a parameter gets its value from its slider or from the game, and not from a wire"));
}

Phrase
flow_reference(Draft *draft, Outlet from, int place)
{
  const Graph *graph = draft->graph;
  const GraphNode *node = graph_node(graph, from.node);
  const GraphOutput *output = graph_output(graph, from);
  const char *name = output->label;
  place = owner_of(graph, place);

  check_takes_wires(draft, place);
  if (node->kind == GRAPH_NODE_OPERATION) {
    name = flow_hoist(draft, from.node, place, NULL);
  } else if (output->type == GRAPH_ROUTINE) {
    draft_refuse(draft, _("a function is not a value; add “%s” from the palette to use it"), name);
  } else if (!output->symbol) {
    draft_refuse(
        draft,
        _("what SET COLOR was given has no name, so it cannot be read; take the wire from before it"));
  } else if (graph_node(graph, place)->is_member && !node->is_member) {
    draft_refuse(
        draft, _("this stands outside WHEN DRAWING, so it cannot read what is worked out inside"));
  } else {
    flow_bring_forward(draft, from.node, place, true);
    name = name_at(draft, from, place);
  }
  return (Phrase){from.parts[0] ? draft_format(draft, "%s.%s", name, from.parts) : name,
                  PRECEDENCE_ATOM};
}

void
flow_feed(Draft *draft, Inlet inlet, Phrase phrase)
{
  const GraphNode *node = graph_node(draft->graph, inlet.node);
  const GraphInput *input = graph_input(draft->graph, inlet);
  check_takes_wires(draft, inlet.node);
  if (input->type == GRAPH_ROUTINE)
    draft_refuse(
        draft,
        _("this wire only shows which function is called; delete the node that calls it instead"));
  else if (input->carried)
    draft_insert_line(draft, node->statement, BELOW_COMMENTS,
                      draft_format(draft, "%s = %s", input->carried, phrase.text));
  EACH_ITEM (const Node *, use, &input->uses)
    draft_put(draft, node->statement, *use, phrase);
}

void
flow_rescue(Draft *draft, Inlet inlet)
{
  const GraphInput *input = graph_input(draft->graph, inlet);
  if (graph_is_wired(input) &&
      graph_node(draft->graph, input->source.node)->kind == GRAPH_NODE_OPERATION)
    flow_hoist(draft, input->source.node, inlet.node, NULL);
}

bool
flow_has_room(Draft *draft, Inlet inlet, Phrase phrase)
{
  const GraphNode *node = graph_node(draft->graph, inlet.node);
  const GraphInput *input = graph_input(draft->graph, inlet);
  if (node->code || node->is_member || (node->statement && input->uses.count != 1))
    return false;
  if (node->kind == GRAPH_NODE_RESULT || !node->statement)
    return strlen(phrase.text) <= LONGEST_STATEMENT * 3 / 2;
  Span whole = node->statement->span, part = input->uses.items[0]->span;
  return (whole.end - whole.start) - (part.end - part.start) + strlen(phrase.text) <=
         LONGEST_STATEMENT;
}

void
flow_keep_open(Draft *draft, int node)
{
  const Graph *graph = draft->graph;
  if (!graph_node(graph, node)->code)
    ARRAY_PUSH(&draft->change->opened, graph_node(graph, owner_of(graph, node))->key);
}

Phrase
flow_plain_value(Draft *draft, Inlet inlet)
{
  const GraphNode *node = graph_node(draft->graph, inlet.node);
  const Node *operation = node->code ? NULL : node->expression;
  bool is_factor = operation && operation->kind == NODE_BINARY && operation->op <= OP_MOD;
  const char *text = is_factor || node->code ? "1" : "0";
  switch (graph_input(draft->graph, inlet)->type) {
  case GRAPH_PAIR: text = draft_format(draft, "(%s, %s)", text, text); break;
  case GRAPH_TRIPLE: text = draft_format(draft, "(%s, %s, %s)", text, text, text); break;
  case GRAPH_COLOR: text = is_factor ? "#FFFFFF" : "#000000"; break;
  case GRAPH_IMAGE:
    draft_refuse(draft, _("TEXTURE needs an image; wire another to it, or delete it"));
    break;
  default: break;
  }
  return (Phrase){draft_in_style(draft, text), PRECEDENCE_ATOM};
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
  reading_walk(graph->block, NULL, count_mention, &tally);
  return tally.count == 1;
}

bool
flow_is_nameless(const Draft *draft, const GraphNode *node)
{
  if (!flow_stands_alone(draft->graph, node) || node->code || !node->subtitle ||
      draft_line_has_comment(draft, node->statement))
    return false;
  const char *usual = palette_name_for(node->expression);
  size_t size = strlen(usual);
  return strncmp(node->title, usual, size) == 0 &&
         strspn(node->title + size, "0123456789") == strlen(node->title + size);
}

void
flow_focus_operand(Draft *draft, Inlet to)
{
  const GraphNode *node = graph_node(draft->graph, to.node);
  bool is_whole_value = node->kind == GRAPH_NODE_VALUE && !node->subtitle;
  draft->change->focus = is_whole_value ? node->key : graph_operand_key(node->key, to.port);
  flow_keep_open(draft, to.node);
}

Phrase
flow_with_parts(Draft *draft, Phrase phrase, const char *parts)
{
  if (!parts[0])
    return phrase;
  return (Phrase){draft_format(draft, "%s.%s", draft_operand(draft, phrase, OP_POWER, true), parts),
                  PRECEDENCE_ATOM};
}
