/* The edits that bring a node into the graph, or onto a wire. */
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
  if (source && strcmp(wired.text, source->title) == 0 && flow_is_nameless(&draft, source) &&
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
    return flow_with_parts(draft, draft_phrase(draft, input->uses.items[0]), parts);
  return flow_with_parts(draft, flow_reference(draft, input->source, inlet.node), parts);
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
    flow_focus_operand(&draft, inlet);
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
  if (flow_is_nameless(&draft, node) && flow_has_room(&draft, inlet, phrase)) {
    flow_focus_operand(&draft, inlet);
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
  if (!is_unread(dropped) || !flow_stands_alone(graph, dropped))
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
