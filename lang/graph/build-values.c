#include <string.h>

#include "base/i18n.h"
#include "lang/graph/builder.h"
#include "lang/graph/catalog.h"

/* For the walk that fills a closed node. */
typedef struct {
  Builder *builder;
  GraphNode *node;
  ARRAY(GraphInput) controls;
} Gathering;

static void
take_parts(GraphInput *input, const Node *use)
{
  if (use->kind == NODE_FIELD)
    memcpy(input->source.parts, use->name->text, use->name->size);
}

/* The input for `c` or `c.rgb`, without its uses. */
static GraphInput
read_name(Builder *builder, const Node *use)
{
  const Node *name = reading_name(use);
  GraphInput input = {.label = reading_text(builder->graph, use->span),
                      .type = reading_type(builder->graph, use),
                      .source = name->symbol ? builder_source(builder, name->symbol, name->span)
                                             : NO_OUTLET};
  take_parts(&input, use);
  return input;
}

static bool
is_control(const Operand *operand)
{
  return operand->wanted == GRAPH_STOPS || reading_literal(operand->uses.items[0]).node;
}

static GraphInput
read_control(Builder *builder, const Operand *operand)
{
  const Node *value = operand->uses.items[0];
  if (operand->wanted == GRAPH_STOPS)
    return (GraphInput){.type = GRAPH_STOPS, .source = NO_OUTLET};
  return (GraphInput){.type = reading_type(builder->graph, value),
                      .source = NO_OUTLET,
                      .literal = reading_literal(value)};
}

static void
take_uses(GraphInput *input, const Operand *operand)
{
  input->label = operand->label;
  input->wanted = operand->wanted;
  EACH_ITEM (const Node *, use, &operand->uses)
    ARRAY_PUSH(&input->uses, *use);
}

/* A closed node has one input for each name that it reads, however often. */
/* Whether a folded block sets the name that it reads. The input that carries it in then serves. */
static bool
note_own_name(GraphNode *block, const Symbol *symbol)
{
  EACH_ITEM (GraphInput, input, &block->inputs)
    input->is_also_read |= input->carried && strcmp(input->carried, builder_label(symbol)) == 0;
  EACH_ITEM (GraphOutput, output, &block->outputs)
    if (output->symbol == symbol)
      return true;
  return false;
}

static void
gather_name(Gathering *gathering, const Node *use)
{
  const Node *name = reading_name(use);
  GraphNode *node = gathering->node;
  if (node->kind == GRAPH_NODE_FOLDED && note_own_name(node, name->symbol))
    return;

  EACH_ITEM (GraphInput, input, &node->inputs) {
    const Node *first = input->uses.count ? input->uses.items[0] : NULL;
    if (!first || reading_name(first)->symbol != name->symbol)
      continue;
    ARRAY_PUSH(&input->uses, use);
    if (first->kind == use->kind && first->name == use->name)
      return;
    /* They take different parts, so the wire carries the whole. */
    EACH_ITEM (const Node *, other, &input->uses)
      *other = reading_name(*other);
    input->label = builder_label(name->symbol);
    input->type = reading_symbol_type(name->symbol);
    memset(input->source.parts, 0, sizeof input->source.parts);
    return;
  }
  GraphInput input = read_name(gathering->builder, use);
  ARRAY_PUSH(&input.uses, use);
  ARRAY_PUSH(&node->inputs, input);
}

/* The name that a number beside `value` is most likely felt to belong to. */
static const char *
nearest_name(Graph *graph, const Node *value, bool is_on_left)
{
  value = node_ungrouped(value);
  if (reading_name(value))
    return reading_text(graph, value->span);
  if (value->kind == NODE_CALL)
    return reading_text(graph, node_name_span(value));
  if (value->kind != NODE_BINARY)
    return NULL;
  const char *near = nearest_name(graph, is_on_left ? value->right : value->left, is_on_left);
  return near ? near : nearest_name(graph, is_on_left ? value->left : value->right, is_on_left);
}

/* What a number does to the other side of its operator, with a %s for the name there. */
static const char *
role_of(const Node *binary, bool is_left)
{
  switch (binary->op) {
  case OP_MULTIPLY: return _("%s scale");
  case OP_ADD: return _("%s offset");
  case OP_SUBTRACT: return is_left ? _("%s start") : _("%s offset");
  case OP_POWER: return is_left ? _("%s base") : _("%s power");
  case OP_DIVIDE:
  case OP_FLOOR_DIVIDE: return is_left ? _("%s scale") : _("%s divisor");
  case OP_MOD: return _("%s period");
  default: return _("%s limit");
  }
}

/* For a slider that stands apart from its operation. NULL inside a constant such as 4 / 3. */
static const char *
describe_control(Graph *graph, const Node *expression, const Operation *operation,
                 const Operand *operand)
{
  const Node *value = operand->uses.items[0];
  bool is_operator = expression->kind == NODE_BINARY && operation->operands.count == 2 &&
                     !(operation->form && form_is_compound(operation->form));
  if (is_operator) {
    bool is_left = value == node_ungrouped(expression->left);
    const char *name =
        nearest_name(graph, is_left ? expression->right : expression->left, !is_left);
    const char *role = role_of(expression, is_left), *hole = strstr(role, "%s");
    return name && hole
               ? arena_format(&graph->arena, "%.*s%s%s", (int)(hole - role), role, name, hole + 2)
               : NULL;
  }
  return strlen(operand->label) > 3 || expression->kind == NODE_VECTOR
             ? operand->label
             : arena_format(&graph->arena, "%s %s", operation->title, operand->label);
}

static void
gather_control(Gathering *gathering, const Operand *operand, const char *label)
{
  if (!label || gathering->controls.count == GRAPH_MOST_LITERALS)
    return;
  GraphInput input = read_control(gathering->builder, operand);
  take_uses(&input, operand);
  input.label = label;
  int twins = 0;
  EACH_ITEM (GraphInput, other, &gathering->controls)
    twins += strncmp(other->label, label, strlen(label)) == 0;
  if (twins)
    input.label = arena_format(&gathering->builder->graph->arena, "%s %d", label, twins + 1);
  ARRAY_PUSH(&gathering->controls, input);
}

static void
gather_value(Gathering *gathering, const Node *value)
{
  Graph *graph = gathering->builder->graph;
  if (reading_name(value) && reading_name(value)->symbol)
    gather_name(gathering, value);
  if (reading_is_plain(value))
    return;

  Operation operation = catalog_read(graph, value);
  bool is_list = value->kind == NODE_VECTOR || value->kind == NODE_CALL;
  EACH_ITEM (Operand, operand, &operation.operands) {
    /* A 0 or 1 in a vector or call only fills a place, and is not worth one of the few sliders. */
    const Node *first = operand->uses.items[0];
    bool is_filler =
        is_list && first->kind == NODE_NUMBER && (first->number == 0 || first->number == 1);
    if (!is_control(operand)) {
      EACH_ITEM (const Node *, use, &operand->uses)
        gather_value(gathering, *use);
    } else if (!is_filler) {
      gather_control(gathering, operand, describe_control(graph, value, &operation, operand));
    }
  }
  operation_free(&operation);
}

static bool
gather_piece(const Node *piece, const Node *parent, void *context)
{
  bool is_target = parent && parent->kind == NODE_ASSIGN && piece == parent->target;
  if (piece->kind >= NODE_ASSIGN)
    return true;
  if (!is_target)
    gather_value(context, node_ungrouped(piece));
  return false;
}

void
builder_gather(Builder *builder, GraphNode *node, const Node *piece)
{
  Gathering gathering = {builder, node};
  reading_walk(piece, NULL, gather_piece, &gathering);
  EACH_ITEM (GraphInput, control, &gathering.controls)
    ARRAY_PUSH(&node->inputs, *control);
  ARRAY_FREE(&gathering.controls);
}

static void add_input(Builder *builder, GraphNode *node, const Operand *operand);

/* Only a node that `may_close` looks at the view; the operations inside it are always open. */
static const char *
show_operation(Builder *builder, GraphNode *node, uint64_t key, bool may_close)
{
  Operation operation = catalog_read(builder->graph, node->expression);
  node->recipe = operation.form ? operation.form->recipe : NULL;
  node->routine = reading_callee(node->expression);
  EACH_ITEM (Operand, operand, &operation.operands)
    node->can_open |=
        may_close && !is_control(operand) && !reading_is_plain(operand->uses.items[0]);
  node->is_open = node->can_open && graph_view_is_open(builder->view, key);

  if (graph_is_closed(node))
    builder_gather(builder, node, node->expression);
  else
    EACH_ITEM (Operand, operand, &operation.operands)
      add_input(builder, node, operand);
  const char *title = operation.title;
  operation_free(&operation);
  return title;
}

static GraphInput
read_operation(Builder *builder, const GraphNode *reader, const Node *use)
{
  const Node *target = use->kind == NODE_FIELD ? node_ungrouped(use->target) : use;
  const Node *expression = reading_is_plain(target) ? use : target;
  GraphNode node = {.kind = GRAPH_NODE_OPERATION,
                    .key = graph_operand_key(reader->key, (int)reader->inputs.count),
                    .span = expression->span,
                    .statement = reader->statement,
                    .expression = expression,
                    .spot = reader->spot,
                    .is_member = reader->is_member};
  node.title = show_operation(builder, &node, reader->key, reader->kind == GRAPH_NODE_RESULT);
  ARRAY_PUSH(&node.outputs, (GraphOutput){.type = reading_type(builder->graph, expression)});

  GraphInput input = {.type = reading_type(builder->graph, use),
                      .source = {builder_push(builder, node)}};
  if (expression != use)
    take_parts(&input, use);
  return input;
}

static void
add_input(Builder *builder, GraphNode *node, const Operand *operand)
{
  const Node *value = operand->uses.items[0];
  GraphInput input = is_control(operand)   ? read_control(builder, operand)
                     : reading_name(value) ? read_name(builder, value)
                                           : read_operation(builder, node, value);
  take_uses(&input, operand);
  ARRAY_PUSH(&node->inputs, input);
}

void
builder_add_operand(Builder *builder, GraphNode *node, const Node *value, const char *label)
{
  value = node_ungrouped(value);
  add_input(builder, node, &(Operand){label, GRAPH_ANY, {&value, 1}});
}

void
builder_show_value(Builder *builder, GraphNode *node, const Node *value, const char *label)
{
  value = node->expression = node_ungrouped(value);
  if (value->kind == NODE_VECTOR || value->kind == NODE_CALL || !reading_is_plain(value)) {
    node->subtitle = show_operation(builder, node, node->key, true);
    return;
  }
  builder_add_operand(builder, node, value, label);
  if (node->kind == GRAPH_NODE_VALUE && reading_name(value) && !reading_updates(node->statement) &&
      ARRAY_LAST(&node->inputs).type > GRAPH_NUMBER)
    node->subtitle = _("Split");
}
