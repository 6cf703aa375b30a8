#include "lang/graph/catalog.h"

#include <string.h>

#include "base/i18n.h"
#include "lang/graph/reading.h"
#include "lang/syntax/parse.h"

int
recipe_input_count(const Recipe *recipe)
{
  int count = 0;
  while (count < RECIPE_MOST_INPUTS && recipe->inputs[count].name)
    count++;
  return count;
}

/* The input that a piece of the form is the hole of, or GRAPH_NONE. */
static int
recipe_hole(const Recipe *recipe, const Node *piece)
{
  for (int i = 0; piece->kind == NODE_NAME && i < recipe_input_count(recipe); i++)
    if (strcmp(recipe->inputs[i].name, piece->name->text) == 0)
      return i;
  return GRAPH_NONE;
}

/* An operation outweighs any number of holes, among which the more particular win. */
enum { WEIGHT_OF_OPERATION = 100 };

static bool
weigh(const Node *piece, const Node *parent, void *context)
{
  Form *form = context;
  int hole = recipe_hole(form->recipe, piece);
  if (hole != GRAPH_NONE)
    form->weight +=
        (form->recipe->inputs[hole].type != GRAPH_ANY) + form->recipe->inputs[hole].is_exact;
  else if (piece->kind != NODE_GROUP)
    form->weight += WEIGHT_OF_OPERATION;
  return true;
}

Form
catalog_parse(Catalog *catalog, const Recipe *recipe)
{
  Buffer text = {0};
  Diagnostics diagnostics = {0};
  buffer_add_text(&text, recipe->form);
  Source *source = source_new(0, "", buffer_take(&text), (uint32_t)strlen(recipe->form));
  ParseJob job = {&catalog->arena, &catalog->names, &diagnostics};
  Form form = {recipe, parse_lone_expression(&job, source)};
  reading_walk(form.tree, NULL, weigh, &form);
  source_free(source);
  diagnostics_free(&diagnostics);
  return form;
}

Catalog *
catalog_new(void)
{
  static const Recipe *const tables[] = {picture_recipes, number_recipes};
  Catalog *catalog = NEW(Catalog);
  catalog->names.arena = &catalog->arena;
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    for (const Recipe *recipe = tables[i]; recipe->form; recipe++)
      ARRAY_PUSH(&catalog->forms, catalog_parse(catalog, recipe));
  return catalog;
}

void
catalog_free(Catalog *catalog)
{
  ARRAY_FREE(&catalog->forms);
  names_free(&catalog->names);
  arena_free(&catalog->arena);
  free(catalog);
}

bool
form_is_compound(const Form *form)
{
  const Recipe *recipe = form->recipe;
  return form->weight / WEIGHT_OF_OPERATION != 1 || recipe->function ||
         recipe->inputs[1].type == GRAPH_STOPS;
}

static bool
has_same_name(const Node *a, const Node *b)
{
  return strcmp(a->name->text, b->name->text) == 0;
}

bool
form_fits_function(const Form *form, const Node *routine)
{
  const Node *hole = form->tree->items, *parameter = routine->items;
  for (; hole && parameter && has_same_name(hole, parameter); hole = hole->next)
    parameter = parameter->next;
  return !hole && !parameter;
}

typedef struct {
  const Recipe *recipe;
  HoleFiller *fill;
  void *context;
  Buffer *out;
  uint32_t written;
} Filling;

static bool
write_piece(const Node *piece, const Node *parent, void *context)
{
  Filling *filling = context;
  int hole = recipe_hole(filling->recipe, piece);
  if (hole != GRAPH_NONE) {
    buffer_add(filling->out, filling->recipe->form + filling->written,
               piece->span.start - filling->written);
    buffer_add_text(filling->out, filling->fill(filling->context, hole, piece, parent));
    filling->written = piece->span.end;
  }
  return true;
}

void
form_write(const Form *form, HoleFiller *fill, void *context, Buffer *out)
{
  Filling filling = {form->recipe, fill, context, out};
  reading_walk(form->tree, NULL, write_piece, &filling);
  buffer_add_text(out, form->recipe->form + filling.written);
}

typedef struct {
  const Graph *graph;
  const Form *form;
  TreeNodes uses[RECIPE_MOST_INPUTS];
} Match;

static bool
has_same_text(const Graph *graph, const Node *a, const Node *b)
{
  const char *text = graph->shader->source->text;
  uint32_t size = a->span.end - a->span.start;
  return size == b->span.end - b->span.start &&
         memcmp(text + a->span.start, text + b->span.start, size) == 0;
}

static bool
fill_hole(Match *match, int hole, const Node *value)
{
  const RecipeInput *input = &match->form->recipe->inputs[hole];
  TreeNodes *uses = &match->uses[hole];
  ARRAY_PUSH(uses, value);
  if (uses->count > 1)
    return reading_is_plain(value) && has_same_text(match->graph, value, uses->items[0]);
  if (input->is_exact)
    return value->kind == NODE_NUMBER && value->number == input->start[0] - '0';
  return input->type == GRAPH_ANY || input->type == reading_type(match->graph, value);
}

static bool
is_same_piece(const Match *match, const Node *piece, const Node *value)
{
  if (piece->kind != value->kind)
    return false;
  switch (piece->kind) {
  case NODE_NUMBER: return piece->number == value->number;
  case NODE_UNARY:
  case NODE_BINARY: return piece->op == value->op;
  case NODE_FIELD: return has_same_name(piece, value);
  case NODE_NAME:
  case NODE_CALL:
    if (!has_same_name(piece, value) || !value->symbol)
      return false;
    return match->form->recipe->function
               ? reading_callee(value) && form_fits_function(match->form, reading_callee(value))
               : value->symbol->builtin != NULL;
  default: return true;
  }
}

static bool
matches(Match *match, const Node *piece, const Node *value)
{
  const Recipe *recipe = match->form->recipe;
  piece = node_ungrouped(piece);
  value = node_ungrouped(value);
  int hole = recipe_hole(recipe, piece);
  if (hole != GRAPH_NONE)
    return fill_hole(match, hole, value);
  if (!is_same_piece(match, piece, value))
    return false;

  if (recipe->inputs[1].type == GRAPH_STOPS) {
    GraphStops stops = reading_stops(value);
    ARRAY_PUSH(&match->uses[1], value);
    return stops.count > 0 && stops.is_color == (recipe->result == GRAPH_COLOR) &&
           matches(match, piece->items, value->items);
  }
  for (size_t i = 0; i < COUNT_OF(piece->children); i++) {
    const Node *inner = value->children[i];
    EACH_NODE (wanted, piece->children[i]) {
      if (!inner || !matches(match, wanted, inner))
        return false;
      inner = inner->next;
    }
    if (inner)
      return false;
  }
  return true;
}

static void
match_free(Match *match)
{
  for (size_t i = 0; i < COUNT_OF(match->uses); i++)
    ARRAY_FREE(&match->uses[i]);
}

static Match
best_match(const Graph *graph, const Node *expression)
{
  Match best = {graph};
  EACH_ITEM (Form, form, &graph->catalog->forms) {
    Match match = {graph, form};
    bool is_better = form->tree->kind == expression->kind &&
                     (!best.form || form->weight > best.form->weight) &&
                     matches(&match, form->tree, expression);
    match_free(is_better ? &best : &match);
    best = is_better ? match : best;
  }
  return best;
}

static const char *
title_of(const Node *expression)
{
  switch (expression->kind) {
  case NODE_UNARY:
  case NODE_BINARY: return operator_text(expression->op);
  case NODE_CALL:
    return expression->symbol->builtin ? expression->symbol->builtin->name
                                       : expression->symbol->spelling;
  case NODE_FIELD: return _("Split");
  case NODE_LIST: return _("List");
  case NODE_INDEX: return _("Item");
  default: return _("Combine");
  }
}

/* In a vector, an operand is called after the parts that it fills. */
static const char *
parts_label(Graph *graph, const Node *vector, const Node *operand)
{
  static const char *const channels[] = {N_("red"), N_("green"), N_("blue"), N_("alpha")};
  size_t first = 0, count = reading_type(graph, operand);
  for (const Node *item = vector->items; item != operand; item = item->next)
    first += reading_type(graph, item);
  if (count == 0 || first + count > 4)
    return _("value");
  if (reading_calls_color(vector) && count == 1)
    return _(channels[first]);
  return arena_copy(&graph->arena, (reading_calls_color(vector) ? "rgba" : "xyzw") + first, count);
}

static const char *
argument_label(const Node *call, size_t index)
{
  const Builtin *builtin = call->symbol->builtin;
  const Argument *argument = builtin ? builtin_argument(builtin, index) : NULL;
  const Node *parameter = builtin ? NULL : call->symbol->definition->items;
  for (; parameter && index > 0; index--)
    parameter = parameter->next;
  return parameter ? parameter->name->text : argument ? argument->name : "y";
}

static const char *
label_of(Graph *graph, const Node *expression, const Node *operand, size_t index)
{
  if (expression->kind == NODE_VECTOR || reading_calls_color(expression))
    return parts_label(graph, expression, operand);
  switch (expression->kind) {
  case NODE_CALL: return argument_label(expression, index);
  case NODE_LIST: return arena_format(&graph->arena, _("item %zu"), index);
  case NODE_INDEX: return index ? _("index") : _("list");
  default: return index ? _("other") : _("value");
  }
}

Operation
catalog_read(Graph *graph, const Node *expression)
{
  Match match = best_match(graph, expression);
  const Recipe *recipe = match.form ? match.form->recipe : NULL;
  Operation operation = {match.form,
                         recipe && recipe->title ? _(recipe->title) : title_of(expression)};
  for (int i = 0; recipe && i < recipe_input_count(recipe); i++)
    ARRAY_PUSH(&operation.operands,
               (Operand){_(recipe->inputs[i].name), recipe->inputs[i].type, match.uses[i]});

  for (size_t i = 0; !recipe && i < COUNT_OF(expression->children); i++) {
    EACH_NODE (value, expression->children[i]) {
      Operand operand = {label_of(graph, expression, value, operation.operands.count)};
      ARRAY_PUSH(&operand.uses, node_ungrouped(value));
      ARRAY_PUSH(&operation.operands, operand);
    }
  }
  return operation;
}

void
operation_free(Operation *operation)
{
  EACH_ITEM (Operand, operand, &operation->operands)
    ARRAY_FREE(&operand->uses);
  ARRAY_FREE(&operation->operands);
}
