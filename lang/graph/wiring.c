/* The edits that change which node reads which. */
#include <string.h>

#include "base/i18n.h"
#include "lang/graph/flow.h"
#include "lang/graph/reading.h"

static bool
is_unread(const GraphNode *node)
{
  EACH_ITEM (GraphOutput, output, &node->outputs)
    if (output->wire_count > 0)
      return false;
  return true;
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

/* A line that sets a name which is mentioned nowhere else. */
static bool
stands_alone(const Graph *graph, const GraphNode *node)
{
  if (node->kind != GRAPH_NODE_VALUE || node->statement->kind != NODE_ASSIGN ||
      reading_updates(node->statement))
    return false;
  Tally tally = {node->outputs.items[0].symbol};
  reading_walk(graph->block, NULL, count_mention, &tally);
  return tally.count == 1;
}

/* A name that was only made up, for a line that nobody has written anything about. */
static bool
is_nameless(const Draft *draft, const GraphNode *node)
{
  if (!stands_alone(draft->graph, node) || node->code || !node->subtitle ||
      draft_line_has_comment(draft, node->statement))
    return false;
  const char *usual = palette_name_for(node->expression);
  size_t size = strlen(usual);
  return strncmp(node->title, usual, size) == 0 &&
         strspn(node->title + size, "0123456789") == strlen(node->title + size);
}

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

/* A line that is folded into `to` is known by its place there from then on. */
static void
focus_operand(Draft *draft, Inlet to)
{
  const GraphNode *node = graph_node(draft->graph, to.node);
  bool is_whole_value = node->kind == GRAPH_NODE_VALUE && !node->subtitle;
  draft->change->focus = is_whole_value ? node->key : graph_operand_key(node->key, to.port);
  flow_keep_open(draft, to.node);
}

static bool
fold_into(Draft *draft, Outlet from, Inlet to)
{
  const Graph *graph = draft->graph;
  const GraphNode *node = graph_node(graph, from.node);
  if (!is_nameless(draft, node) || reading_literal(node->expression).node ||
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
  focus_operand(draft, to);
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

static Phrase
with_parts(Draft *draft, Phrase phrase, const char *parts)
{
  if (!parts[0])
    return phrase;
  return (Phrase){draft_format(draft, "%s.%s", draft_operand(draft, phrase, OP_POWER, true), parts),
                  PRECEDENCE_ATOM};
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
    phrase = with_parts(draft, draft_phrase(draft, bypass->uses.items[0]), input->source.parts);
    ARRAY_PUSH(&draft->hoists, (Hoist){bypass->source.node, ""});
  } else if (source) {
    phrase =
        with_parts(draft, flow_reference(draft, bypass->source, reader.node), input->source.parts);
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

/* Adding. */

static int
operand_count(const PaletteItem *item)
{
  int count = 0;
  while (count < PALETTE_MOST_OPERANDS && item->operands[count])
    count++;
  return count;
}

/* The item's expression, with `wired` as its operand number `slot` if there is such a one. */
static Phrase
compose(Draft *draft, const PaletteItem *item, int slot, Phrase wired)
{
  Phrase operands[PALETTE_MOST_OPERANDS] = {{"", 0}, {"", 0}};
  int count = operand_count(item);
  for (int i = 0; i < count; i++)
    operands[i] =
        i == slot ? wired : (Phrase){draft_in_style(draft, item->operands[i]), PRECEDENCE_ATOM};

  if (item->kind == PALETTE_OPERATOR) {
    const char *sign = operator_text(item->op);
    const char *first = draft_operand(draft, operands[0], item->op, count == 1);
    const char *text = count == 1
                           ? draft_format(draft, item->op == OP_NOT ? "%s %s" : "%s%s", sign, first)
                           : draft_format(draft, "%s %s %s", first, sign,
                                          draft_operand(draft, operands[1], item->op, true));
    return (Phrase){text, operator_precedence(item->op)};
  }
  if (item->kind != PALETTE_CALL)
    return (Phrase){item->text, PRECEDENCE_ATOM};
  const char *list = "";
  for (int i = 0; i < count; i++)
    list = draft_format(draft, "%s%s%s", list, i ? ", " : "", operands[i].text);
  return (Phrase){draft_format(draft, "%s(%s)", item->text, list), PRECEDENCE_ATOM};
}

static const char *
fill_in_name(Draft *draft, const char *text, const char *name)
{
  const char *filled = "";
  for (const char *mark; (mark = strchr(text, '$')); text = mark + 1)
    filled = draft_format(draft, "%s%.*s%s", filled, (int)(mark - text), text, name);
  return draft_format(draft, "%s%s", filled, text);
}

/* Writes the item as a line before `place`, and gives its name. */
static const char *
declare(Draft *draft, const PaletteItem *item, Phrase value, int place, LinePlace line_place)
{
  const Node *statement =
      graph_node(draft->graph, graph_node(draft->graph, place)->owner)->statement;
  const char *name = draft_new_name(draft, item->name);
  draft->change->focus =
      graph_name_key(name, item->kind == PALETTE_FUNCTION ? GRAPH_KEY_OF_FUNCTION : 0);
  if (item->kind == PALETTE_PARAMETER || item->kind == PALETTE_FUNCTION) {
    draft_insert_member(draft, item->kind == PALETTE_PARAMETER,
                        fill_in_name(draft, item->text, name));
  } else if (item->kind == PALETTE_BLOCK) {
    draft_insert_block(draft, statement, fill_in_name(draft, item->text, name));
  } else {
    draft_insert_line(draft, statement, line_place,
                      draft_format(draft, "%s = %s", name, value.text));
    ARRAY_PUSH(&draft->change->opened, draft->change->focus);
  }
  return name;
}

/* A color goes into an operand that starts as the red, green and blue of the picture as those. */
static Outlet
fitted_to(const Graph *graph, Outlet from, const char *operand)
{
  if (graph_outlet_type(graph, from) == GRAPH_COLOR && !from.parts[0] &&
      strcmp(operand, "IMAGE.rgb") == 0)
    memcpy(from.parts, "rgb", 4);
  return from;
}

static bool
add_with_slot(const Graph *graph, const PaletteItem *item, const Outlet *from, int slot,
              GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  int result = graph_result(graph);
  Phrase wired = {0};
  if (from)
    wired = flow_reference(&draft, fitted_to(graph, *from, item->operands[slot]), result);

  /* A line that grows from a nameless one takes that in, as it will once it is wired up. */
  const GraphNode *source = from && !from->parts[0] ? graph_node(graph, from->node) : NULL;
  if (source && strcmp(wired.text, source->title) == 0 && is_nameless(&draft, source) &&
      !reading_literal(source->expression).node && flow_reads_steadily(graph, from->node) &&
      source->span.end - source->span.start < LONGEST_STATEMENT * 2 / 3) {
    wired = draft_phrase(&draft, source->expression);
    draft_remove_line(&draft, source->statement);
  }

  if (item->kind == PALETTE_INPUT)
    change->focus = graph_name_key(item->text, GRAPH_KEY_OF_INPUT);
  else
    declare(&draft, item, compose(&draft, item, from ? slot : -1, wired), result,
            draft.hoists.count ? BELOW_COMMENTS : ABOVE_COMMENTS);
  return draft_finish(&draft);
}

/* The operands in the order in which a wire should try them. */
static int
slot_to_try(const PaletteItem *item, int attempt)
{
  return attempt == 0 ? item->main : attempt <= item->main ? attempt - 1 : attempt;
}

bool
graph_add(const Graph *graph, const PaletteItem *item, const Outlet *from, GraphChange *change)
{
  if (!from)
    return add_with_slot(graph, item, NULL, 0, change);
  for (int attempt = 0; attempt < operand_count(item); attempt++)
    if (add_with_slot(graph, item, from, slot_to_try(item, attempt), change))
      return true;
  if (operand_count(item) > 0 && !change->program)
    return false;
  graph_change_free(change);
  return problem_set(&change->refusal, _("“%s” has no input for %s"), item->title,
                     graph_type_text(graph_outlet_type(graph, *from)));
}

/* Text for what `inlet` gets now, to be written just before its statement or inside it. */
static Phrase
take_wire(Draft *draft, Inlet inlet, const char *operand)
{
  const GraphInput *input = graph_input(draft->graph, inlet);
  const char *parts =
      fitted_to(draft->graph, input->source, operand).parts[0] && !input->source.parts[0] ? "rgb"
                                                                                          : "";
  if (input->uses.count)
    return with_parts(draft, draft_phrase(draft, input->uses.items[0]), parts);
  return with_parts(draft, flow_reference(draft, input->source, inlet.node), parts);
}

static bool
insert_with_slot(const Graph *graph, const PaletteItem *item, Inlet inlet, int slot,
                 GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  Phrase wired = slot >= 0 ? take_wire(&draft, inlet, item->operands[slot]) : (Phrase){0};
  Phrase phrase = compose(&draft, item, slot, wired);
  if (slot < 0)
    flow_rescue(&draft, inlet);

  /* With only numbers in it, a vector would be a slider and not a node. */
  bool is_literal =
      slot < 0 && item->kind == PALETTE_CALL && strspn(item->text, "RGBA") == strlen(item->text);
  bool is_operation = item->kind == PALETTE_OPERATOR || item->kind == PALETTE_CALL;
  if (item->kind == PALETTE_INPUT)
    change->focus = graph_name_key(item->text, GRAPH_KEY_OF_INPUT);
  else if (is_operation && !is_literal && flow_has_room(&draft, inlet, phrase))
    focus_operand(&draft, inlet);
  else
    phrase = (Phrase){declare(&draft, item, phrase, inlet.node, BELOW_COMMENTS), PRECEDENCE_ATOM};
  flow_feed(&draft, inlet, phrase);
  flow_keep_open(&draft, inlet.node);
  return draft_finish(&draft);
}

bool
graph_insert(const Graph *graph, const PaletteItem *item, Inlet inlet, GraphChange *change)
{
  const GraphInput *input = graph_input(graph, inlet);
  bool takes_wire = graph_is_wired(input) && operand_count(item) > 0;
  for (int attempt = 0; attempt < (takes_wire ? operand_count(item) : 1); attempt++)
    if (insert_with_slot(graph, item, inlet, takes_wire ? slot_to_try(item, attempt) : -1, change))
      return true;
  if (!change->program)
    return false;
  return problem_set(&change->refusal, _("“%s” does not fit here, where %s is needed"), item->title,
                     graph_type_text(input->type));
}

static bool
splice_with_port(const Graph *graph, Inlet own, Inlet inlet, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  const GraphNode *node = graph_node(graph, own.node);
  const GraphInput *input = graph_input(graph, own);
  const char *operand = input->uses.count ? draft_text(&draft, input->uses.items[0]->span) : "";
  if (!flow_reads_steadily(graph, own.node))
    draft_refuse(
        &draft,
        _("this reads a name that is set more than once, so it cannot move; wire it up by hand"));

  flow_bring_forward(&draft, own.node, inlet.node, false);
  flow_rescue(&draft, own);
  flow_feed(&draft, own, take_wire(&draft, inlet, operand));
  Phrase phrase = draft_phrase(&draft, node->expression);
  if (is_nameless(&draft, node) && flow_has_room(&draft, inlet, phrase)) {
    focus_operand(&draft, inlet);
  } else {
    const Node *place = graph_node(graph, graph_node(graph, inlet.node)->owner)->statement;
    draft_insert_line(&draft, place, BELOW_COMMENTS, draft_text(&draft, node->span));
    phrase = (Phrase){node->title, PRECEDENCE_ATOM};
    change->focus = node->key;
    flow_keep_open(&draft, own.node);
  }
  draft_remove_line(&draft, node->statement);
  flow_feed(&draft, inlet, phrase);
  return draft_finish(&draft);
}

bool
graph_splice(const Graph *graph, int node, Inlet inlet, GraphChange *change)
{
  const GraphNode *dropped = graph_node(graph, node);
  const GraphInput *wire = graph_input(graph, inlet);
  graph_change_free(change);
  if (!is_unread(dropped) || !stands_alone(graph, dropped))
    return problem_set(&change->refusal,
                       _("only a value that nothing reads yet can be dropped on a wire"));
  if (graph_node(graph, inlet.node)->owner == node || !graph_is_wired(wire) ||
      graph_depends_on(graph, node, inlet.node))
    return problem_set(&change->refusal, _("this would make a circle: “%s” already reads “%s”"),
                       dropped->title, graph_node(graph, inlet.node)->title);

  /* First an input that has that wire already, then the one that it is meant for, then any. */
  int count = (int)dropped->inputs.count, main = palette_main_operand(dropped->expression);
  for (int attempt = 0; attempt < 3 * count; attempt++) {
    int port = attempt % count, round = attempt / count;
    const GraphInput *input = &dropped->inputs.items[port];
    bool is_due = round == 0   ? input->source.node == wire->source.node
                  : round == 1 ? port == main && !dropped->code
                               : true;
    if (is_due && splice_with_port(graph, (Inlet){node, port}, inlet, change))
      return true;
  }
  if (count > 0 && !change->program)
    return false;
  return problem_set(&change->refusal, _("“%s” does not fit here, where %s is needed"),
                     dropped->title, graph_type_text(wire->type));
}
