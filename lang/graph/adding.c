/* The edits that bring a node into the graph, or onto a wire. */
#include <string.h>

#include "base/i18n.h"
#include "lang/graph/arguments.h"
#include "lang/graph/flow.h"
#include "lang/graph/order.h"
#include "lang/graph/reading.h"

typedef struct {
  Rewrite *rewrite;
  const Recipe *recipe;
  int slot;
  Phrase wired;
} Composing;

static const char *
fill_hole(void *context, int hole, const Node *piece, const Node *parent)
{
  Composing *composing = context;
  Rewrite *rewrite = composing->rewrite;
  if (hole == composing->slot)
    return rewrite_child(rewrite, composing->wired, parent, piece);
  return rewrite_in_style(rewrite, composing->recipe->inputs[hole].start);
}

/* The name under which the shader has the item's function, which is added if it has not. */
static const char *
provide_function(Rewrite *rewrite, const PaletteItem *item)
{
  const char *wanted = item->form.tree->name->text;
  EACH_NODE (member, item->kind == PALETTE_RECIPE ? rewrite->graph->block->body : NULL)
    if (member->kind == NODE_ROUTINE && strcmp(member->name->text, wanted) == 0 &&
        form_fits_function(&item->form, member))
      return wanted;

  /* Only another function stands in its way, since a variable hides none. */
  const Name *known = names_find(&rewrite->graph->program->names, wanted, strlen(wanted));
  bool is_taken = known && known->routine;
  EACH_NODE (member, rewrite->graph->block->body)
    is_taken |= member->kind == NODE_ROUTINE && member->name == known;
  if (is_taken)
    ARRAY_PUSH(&rewrite->new_names, wanted);
  const char *name = is_taken ? rewrite_new_name(rewrite, wanted, NAME_OF_MEMBER) : wanted;
  const Recipe *recipe = item->form.recipe;
  const char *heading = rewrite_format(rewrite, "FUNCTION %s%s", name, strchr(recipe->form, '('));
  rewrite_insert_member(rewrite, MEMBER_FUNCTION,
                        rewrite_enclosed(rewrite, heading, recipe->function, "END FUNCTION"));
  return name;
}

/* The item's expression, with `wired` at the input `slot` unless that is GRAPH_NONE. */
static Phrase
compose(Rewrite *rewrite, const PaletteItem *item, int slot, Phrase wired)
{
  const Form *form = &item->form;
  if (!form->recipe)
    return atom(item->text);
  Buffer text = {0};
  form_write(form, fill_hole, &(Composing){rewrite, form->recipe, slot, wired}, &text);
  const char *filled = rewrite_keep(rewrite, &text);
  if (form->recipe->function)
    filled = rewrite_format(rewrite, "%s%s", provide_function(rewrite, item), strchr(filled, '('));
  bool is_operator = form->tree->kind == NODE_BINARY || form->tree->kind == NODE_UNARY;
  return (Phrase){filled, is_operator ? operator_precedence(form->tree->op) : PRECEDENCE_ATOM};
}

/* $ stands for the item's name, and @ for a loop's counter. */
static const char *
fill_in_names(Rewrite *rewrite, const char *text, const char *name)
{
  const char *counter = strchr(text, '@') ? rewrite_new_name(rewrite, "i", NAME_OF_VARIABLE) : "";
  Buffer filled = {0};
  for (bool is_quoted = false; *text; text++) {
    is_quoted ^= *text == '"';
    if (!is_quoted && (*text == '$' || *text == '@'))
      buffer_add_text(&filled, *text == '$' ? name : counter);
    else
      buffer_add_char(&filled, *text);
  }
  return rewrite_keep(rewrite, &filled);
}

static bool
needs_line(const PaletteItem *item)
{
  return item->form.recipe || item->kind == PALETTE_CONSTANT || item->kind == PALETTE_BLOCK;
}

/* Writes the item where its kind belongs, which for a line is at `spot`, and gives its name. */
static const char *
declare(Rewrite *rewrite, const PaletteItem *item, Phrase value, Spot spot, LinePlace place)
{
  GraphChange *change = rewrite->change;
  bool is_member = item->kind == PALETTE_PARAMETER || item->kind == PALETTE_PASS;
  const char *name =
      item->kind == PALETTE_GIVEN || !item->name[0]
          ? item->text
          : rewrite_new_name(rewrite, item->name, is_member ? NAME_OF_MEMBER : NAME_OF_VARIABLE);
  change->focus = graph_name_key(name, needs_line(item) ? 0 : GRAPH_KEY_OF_GIVEN);
  ARRAY_PUSH(needs_line(item) ? &change->opened : &change->offered, change->focus);

  if (is_member)
    rewrite_insert_member(rewrite, item->kind == PALETTE_PASS ? MEMBER_PASS : MEMBER_PARAMETER,
                          fill_in_names(rewrite, item->text, name));
  else if (item->kind == PALETTE_ARGUMENT)
    arguments_add(rewrite, name, item->text);
  else if (item->kind == PALETTE_BLOCK)
    rewrite_insert_block(rewrite, spot, place, fill_in_names(rewrite, item->text, name));
  else if (item->kind != PALETTE_GIVEN)
    rewrite_insert_line(rewrite, spot, place, rewrite_format(rewrite, "%s = %s", name, value.text));
  return name;
}

static bool
is_compound(const PaletteItem *item)
{
  return item->form.recipe && form_is_compound(&item->form);
}

/* A wire's value for an input of the item. A form may repeat it, so there it must be a name. */
static Phrase
fit_to_input(Rewrite *rewrite, const PaletteItem *item, int slot, Phrase phrase, GraphType carried,
             Spot spot, LinePlace place)
{
  Phrase fitted = flow_converted(rewrite, phrase, carried, item->form.recipe->inputs[slot].type);
  if (!fitted.text || !is_compound(item) || !strchr(fitted.text, '(') || fitted.text == phrase.text)
    return fitted.text ? fitted : phrase;
  const char *name =
      rewrite_new_name(rewrite, carried == GRAPH_PICTURE ? "texel" : "paint", NAME_OF_VARIABLE);
  rewrite_insert_line(rewrite, spot, place, rewrite_format(rewrite, "%s = %s", name, fitted.text));
  return atom(name);
}

static bool
is_untouched(const Graph *graph)
{
  EACH_ITEM (GraphNode, node, &graph->nodes)
    if (!graph_is_given(node) && node->kind != GRAPH_NODE_RESULT)
      return false;
  Outlet source = graph_input(graph, (Inlet){graph_result(graph)})->source;
  return source.node == GRAPH_NONE || graph_node(graph, source.node)->kind == GRAPH_NODE_INPUT;
}

/* Whether the result should show the new node, so that there is something to see at once. */
static bool
takes_result(const Graph *graph, const PaletteItem *item, const Outlet *from, GraphType type)
{
  const GraphNode *result = graph_node(graph, graph_result(graph));
  if (!needs_line(item) || item->kind == PALETTE_CONSTANT || result->inputs.count != 1 ||
      type > GRAPH_COLOR || (type == GRAPH_PAIR && item->group != GROUP_PLACES))
    return false;
  const GraphInput *input = &result->inputs.items[0];
  bool continues = from && from->node == input->source.node && from->port == input->source.port;
  if (graph_shows_function(graph))
    return continues && type == input->type;
  return continues || (is_untouched(graph) &&
                       (from || item->group <= GROUP_PLACES || item->kind != PALETTE_RECIPE));
}

bool
graph_add(const Graph *graph, const PaletteItem *item, const Outlet *from, int frame,
          GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  GraphType carried = from ? graph_outlet_type(graph, *from) : GRAPH_ANY;
  int slot = from ? palette_input_for(graph, item, *from) : GRAPH_NONE;
  if (from && slot == GRAPH_NONE) {
    rewrite_refuse(&rewrite, _("“%s” has no input for %s"), item->title, graph_type_text(carried));
    return rewrite_finish(&rewrite);
  }
  LinePlace place = ABOVE_COMMENTS;
  Spot spot = needs_line(item) ? flow_end_of(&rewrite, frame, &place) : (Spot){0};
  Phrase wired = from ? flow_reference(&rewrite, *from, spot) : (Phrase){0};

  /* A line that grows from a nameless one takes that in, as it will once it is wired up. */
  const GraphNode *source = from && !from->parts[0] ? graph_node(graph, from->node) : NULL;
  if (source && !is_compound(item) && strcmp(wired.text, source->title) == 0 &&
      flow_is_nameless(&rewrite, source) && source->spot.body == spot.body &&
      !rewrite.moved.count && !reading_literal(source->expression).node &&
      order_reads_steadily(graph, source) &&
      source->span.end - source->span.start < LONGEST_STATEMENT * 2 / 3) {
    wired = rewrite_phrase(&rewrite, source->expression);
    rewrite_remove_line(&rewrite, source->statement);
  }
  if (from)
    wired = fit_to_input(&rewrite, item, slot, wired, carried, spot, place);
  const char *name = declare(&rewrite, item, compose(&rewrite, item, slot, wired), spot, place);

  GraphType type = palette_result(item, slot, carried);
  bool is_at_top = spot.body == graph->routine &&
                   spot.before == graph_node(graph, graph_result(graph))->statement;
  if (is_at_top && takes_result(graph, item, from, type)) {
    bool is_place = type == GRAPH_PAIR && !graph_shows_function(graph);
    Phrase shown = atom(is_place ? rewrite_format(&rewrite, "OWNTEXTURE(%s)", name) : name);
    flow_feed(&rewrite, (Inlet){graph_result(graph)}, shown);
  }
  return rewrite_finish(&rewrite);
}

/* Text for what `inlet` gets now, to be written just before its statement or inside it. */
static Phrase
take_wire(Rewrite *rewrite, Inlet inlet, bool needs_name)
{
  const Graph *graph = rewrite->graph;
  const GraphInput *input = graph_input(graph, inlet);
  bool is_operation = graph_node(graph, input->source.node)->kind == GRAPH_NODE_OPERATION;
  if (input->uses.count && !(needs_name && is_operation))
    return rewrite_phrase(rewrite, input->uses.items[0]);
  if (input->carried && graph_output(graph, input->source)->symbol &&
      strcmp(input->carried, GRAPH_COLOR_LABEL) != 0)
    return atom(input->carried);
  return flow_reference(rewrite, input->source, flow_place_of(graph, inlet));
}

/* Whether the node's value would change its size if this input did. */
static bool
sets_size(const Graph *graph, Inlet inlet)
{
  const GraphNode *node = graph_node(graph, inlet.node);
  const GraphInput *own = graph_input(graph, inlet);
  if (!node->recipe || graph_is_closed(node))
    return true;
  EACH_ITEM (GraphInput, input, &node->inputs)
    if (input != own && input->type == own->type)
      return false;
  return node->recipe->result == GRAPH_ANY;
}

/* Feeds `inlet` a value of that type, or says that it does not fit. */
static bool
finish_feeding(Rewrite *rewrite, const char *title, Phrase phrase, GraphType type, Inlet inlet)
{
  const GraphInput *input = graph_input(rewrite->graph, inlet);
  Phrase fitted = flow_fitted(rewrite, phrase, type, inlet);
  if (fitted.text && type == GRAPH_NUMBER && !input->wanted && fitted.text == phrase.text &&
      sets_size(rewrite->graph, inlet))
    fitted = flow_converted(rewrite, phrase, type, input->type);
  if (fitted.text)
    flow_feed(rewrite, inlet, fitted);
  flow_keep_open(rewrite, inlet.node);
  bool was_refused = rewrite->is_refused;
  bool is_made = rewrite_finish(rewrite) && fitted.text;
  if (is_made || was_refused)
    return is_made;
  rewrite->change->edits.count = 0;
  return problem_set(&rewrite->change->refusal, _("“%s” does not fit here, where %s is needed"),
                     title, graph_type_text(input->type));
}

bool
graph_insert(const Graph *graph, const PaletteItem *item, Inlet inlet, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const GraphInput *input = graph_input(graph, inlet);
  Spot spot = flow_place_of(graph, inlet);
  bool is_repeated = flow_is_repeated(graph, inlet.node);
  int slot = graph_is_wired(input) ? palette_input_for(graph, item, input->source) : GRAPH_NONE;
  /* A built-in value is only a start, and is not pushed into a setting such as a scale. */
  if (slot != GRAPH_NONE && slot != item->form.recipe->main &&
      graph_node(graph, input->source.node)->kind == GRAPH_NODE_INPUT)
    slot = GRAPH_NONE;
  if (graph_node(graph, inlet.node)->is_member && needs_line(item) && !item->form.recipe)
    rewrite_refuse(
        &rewrite,
        _("this stands outside WHEN DRAWING, so it cannot read what is worked out inside"));

  Phrase wired = {0};
  if (slot == GRAPH_NONE) {
    flow_rescue(&rewrite, inlet);
  } else {
    wired = take_wire(&rewrite, inlet, is_compound(item) && !is_repeated);
    wired = fit_to_input(&rewrite, item, slot, wired, input->type, spot, BELOW_COMMENTS);
  }
  Phrase phrase = compose(&rewrite, item, slot, wired);

  /* With only numbers in it, a vector would be a slider and not a node. */
  bool is_literal = slot == GRAPH_NONE && item->form.recipe &&
                    (item->form.tree->kind == NODE_VECTOR || strncmp(phrase.text, "RGB", 3) == 0);
  bool has_room = !is_compound(item) && !is_literal && flow_has_room(&rewrite, inlet, phrase);
  if (item->form.recipe && (has_room || is_repeated || graph_node(graph, inlet.node)->is_member))
    flow_focus_operand(&rewrite, inlet);
  else
    phrase = atom(declare(&rewrite, item, phrase, spot, BELOW_COMMENTS));
  return finish_feeding(&rewrite, item->title, phrase, palette_result(item, slot, input->type),
                        inlet);
}

static bool
splice_with_port(const Graph *graph, Inlet own, Inlet inlet, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const GraphNode *node = graph_node(graph, own.node);
  Spot spot = flow_place_of(graph, inlet);
  GraphType carried = graph_input(graph, inlet)->type, type = node->outputs.items[0].type;
  if (!order_reads_steadily(graph, node) || flow_is_repeated(graph, inlet.node) ||
      graph_node(graph, inlet.node)->is_member ||
      spot_common_body(graph, node->spot, spot) != node->spot.body) {
    rewrite_refuse(&rewrite, _("this cannot move there and keep its value; wire it up by hand"));
    return rewrite_finish(&rewrite);
  }

  flow_bring_sources(&rewrite, node, spot);
  flow_rescue(&rewrite, own);
  bool is_shared = graph_input(graph, own)->uses.count > 1;
  Phrase wire = take_wire(&rewrite, inlet, is_shared);
  Phrase fitted = flow_fitted(&rewrite, wire, carried, own);
  EACH_ITEM (const Node *, use, &graph_input(graph, own)->uses)
    rewrite_put(&rewrite, node->statement, *use, fitted.text ? fitted : wire);
  if (!graph_input(graph, own)->wanted && (!node->recipe || !node->recipe->result))
    type = carried > type ? carried : type;

  Phrase phrase = rewrite_phrase(&rewrite, node->expression);
  if (flow_is_nameless(&rewrite, node) && flow_has_room(&rewrite, inlet, phrase)) {
    flow_focus_operand(&rewrite, inlet);
  } else {
    rewrite_insert_line(&rewrite, spot, BELOW_COMMENTS, rewrite_text(&rewrite, node->span));
    phrase = atom(node->title);
    change->focus = node->key;
    flow_keep_open(&rewrite, own.node);
  }
  rewrite_remove_line(&rewrite, node->statement);
  return finish_feeding(&rewrite, node->title, phrase, type, inlet);
}

bool
graph_splice(const Graph *graph, int node, Inlet inlet, GraphChange *change)
{
  const GraphNode *dropped = graph_node(graph, node);
  const GraphInput *wire = graph_input(graph, inlet);
  graph_change_free(change);
  if (!flow_stands_alone(graph, dropped))
    return problem_set(&change->refusal,
                       _("only a value that nothing reads yet can be dropped on a wire"));
  if (graph_node(graph, inlet.node)->owner == node || !graph_is_wired(wire) ||
      graph_depends_on(graph, node, inlet.node))
    return problem_set(&change->refusal, _("this would make a circle: “%s” already reads “%s”"),
                       dropped->title, graph_node(graph, inlet.node)->title);

  /* An input that has that wire already comes before the one that it is meant for. */
  Inlet own = graph_meant_inlet(graph, wire->source, node);
  for (int port = (int)dropped->inputs.count; port-- > 0;)
    if (dropped->inputs.items[port].source.node == wire->source.node)
      own = (Inlet){node, port};
  if (own.node == GRAPH_NONE)
    return problem_set(&change->refusal, _("“%s” has no input for %s"), dropped->title,
                       graph_type_text(wire->type));
  return splice_with_port(graph, own, inlet, change);
}
