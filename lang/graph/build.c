/* Reads a shader from top to bottom, remembering which node last set each name. */
#include <string.h>

#include "base/i18n.h"
#include "lang/graph/reading.h"
#include "lang/shader/shader.h"

/* Where the value of a symbol comes from at this point. The color being set has no symbol. */
typedef struct {
  const Symbol *symbol;
  Outlet outlet;
  uint32_t assignments;
} Binding;

typedef struct {
  Graph *graph;
  const GraphView *view;
  ARRAY(Binding) bindings;
  uint32_t block_count;
} Builder;

/* For the walks that fill one node. */
typedef struct {
  Builder *builder;
  GraphNode *node;
  ARRAY(GraphInput) literals;
} Filling;

static const Outlet nowhere = {.node = GRAPH_NONE};

static void add_function(Builder *builder, const Node *routine);

static Binding *
binding_of(Builder *builder, const Symbol *symbol)
{
  EACH_ITEM (Binding, binding, &builder->bindings)
    if (binding->symbol == symbol)
      return binding;
  ARRAY_PUSH(&builder->bindings, (Binding){.symbol = symbol, .outlet = nowhere});
  return &ARRAY_LAST(&builder->bindings);
}

static const char *
label_of(const Symbol *symbol)
{
  return !symbol ? GRAPH_COLOR_LABEL : symbol->builtin ? symbol->builtin->name : symbol->spelling;
}

static GraphType
type_of(const Symbol *symbol)
{
  return symbol ? reading_symbol_type(symbol) : GRAPH_COLOR;
}

static void
add_output(GraphNode *node, const Symbol *symbol)
{
  EACH_ITEM (GraphOutput, output, &node->outputs)
    if (output->symbol == symbol)
      return;
  ARRAY_PUSH(&node->outputs, (GraphOutput){label_of(symbol), type_of(symbol), symbol});
}

static int
push(Builder *builder, GraphNode node)
{
  Graph *graph = builder->graph;
  int number = node.owner = (int)graph->nodes.count;
  EACH_ITEM (GraphInput, input, &node.inputs)
    if (graph_is_wired(input))
      graph->nodes.items[input->source.node].outputs.items[input->source.port].wire_count++;
  for (int port = 0; port < (int)node.outputs.count && node.kind != GRAPH_NODE_OPERATION; port++) {
    Binding *binding = binding_of(builder, node.outputs.items[port].symbol);
    binding->outlet = (Outlet){number, port};
    binding->assignments++;
  }
  ARRAY_PUSH(&graph->nodes, node);

  for (int inner = number - 1; inner >= 0 && node.statement; inner--) {
    GraphNode *other = &graph->nodes.items[inner];
    if (other->statement == node.statement)
      other->owner = number;
    else if (other->kind != GRAPH_NODE_INPUT)
      break;
  }
  return number;
}

static bool
lies_in(Span inner, Span outer)
{
  return inner.file == outer.file && inner.start >= outer.start && inner.end <= outer.end;
}

static Outlet
source_of(Builder *builder, const Symbol *symbol, Span read_at)
{
  Outlet known = binding_of(builder, symbol)->outlet;
  if (known.node != GRAPH_NONE)
    return known;

  if (symbol && symbol->kind == SYMBOL_IN_SHADER) {
    /* A variable that is not set yet is 0, or else the built-in value that it will hide. */
    const Symbol *hidden = program_find_builtin(symbol->name, BUILTIN_IN_SHADER, false);
    return hidden && !symbol->parameter ? source_of(builder, hidden, read_at) : nowhere;
  }
  if (!symbol)
    return nowhere;

  GraphNode node = {.kind = GRAPH_NODE_INPUT,
                    .key = graph_name_key(label_of(symbol), GRAPH_KEY_OF_INPUT),
                    .title = label_of(symbol),
                    .span = read_at,
                    .is_member = true};
  add_output(&node, symbol);
  return (Outlet){.node = push(builder, node)};
}

static void
take_parts(GraphInput *input, const Node *use)
{
  if (use->kind == NODE_FIELD)
    memcpy(input->source.parts, use->name->text, use->name->size);
}

/* The input for `c` or `c.rgb`. */
static GraphInput
read_name(Builder *builder, const Node *use)
{
  const Node *name = reading_name(use);
  GraphInput input = {.label = reading_text(builder->graph, use->span),
                      .type = reading_type(builder->graph, use),
                      .source =
                          name->symbol ? source_of(builder, name->symbol, name->span) : nowhere};
  take_parts(&input, use);
  ARRAY_PUSH(&input.uses, use);
  return input;
}

static GraphInput
read_literal(Builder *builder, const Node *value, const char *label)
{
  GraphInput input = {.label = label,
                      .type = reading_type(builder->graph, value),
                      .source = nowhere,
                      .literal = reading_literal(value)};
  ARRAY_PUSH(&input.uses, node_ungrouped(value));
  return input;
}

static void
carry(Builder *builder, GraphNode *node, const Symbol *symbol)
{
  ARRAY_PUSH(&node->inputs, (GraphInput){.label = label_of(symbol),
                                         .type = type_of(symbol),
                                         .source = source_of(builder, symbol, node->span),
                                         .carried = label_of(symbol)});
}

static void
read_function(Builder *builder, GraphNode *node, const Node *call)
{
  const Symbol *symbol = call->symbol;
  if (call->kind != NODE_CALL || !symbol || symbol->kind != SYMBOL_IN_SHADER)
    return;
  add_function(builder, symbol->definition);
  Outlet source = binding_of(builder, symbol)->outlet;
  EACH_ITEM (GraphInput, input, &node->inputs)
    if (input->source.node == source.node)
      return;
  ARRAY_PUSH(&node->inputs, (GraphInput){symbol->spelling, GRAPH_ROUTINE, source});
}

/* A closed node has one input for each name that it reads, however often. */
static void
gather_name(Filling *filling, const Node *use)
{
  const Node *name = reading_name(use);
  GraphNode *node = filling->node;
  bool is_block = node->kind == GRAPH_NODE_BLOCK, is_function = node->kind == GRAPH_NODE_FUNCTION;
  if (!name->symbol || (is_function && name->symbol->definition &&
                        lies_in(name->symbol->definition->span, node->span)))
    return;
  EACH_ITEM (GraphOutput, output, &node->outputs)
    if (is_block && output->symbol == name->symbol)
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
    input->label = label_of(name->symbol);
    input->type = type_of(name->symbol);
    memset(input->source.parts, 0, sizeof input->source.parts);
    return;
  }
  GraphInput input = read_name(filling->builder, use);
  ARRAY_PUSH(&node->inputs, input);
}

static bool
gather(const Node *node, const Node *parent, void *context)
{
  Filling *filling = context;
  if (node->kind == NODE_GROUP)
    return true;
  if (parent && parent->kind == NODE_ASSIGN && node == parent->target)
    return false;
  if (reading_name(node)) {
    gather_name(filling, node);
    return false;
  }
  if (!reading_literal(node).node) {
    read_function(filling->builder, filling->node, node);
    return true;
  }
  /* A zero in a vector or call only fills a place, and is not worth one of the few sliders. */
  GraphLiteral literal = reading_literal(node);
  bool is_filler = literal.count == 1 && literal.parts[0] == 0 && parent &&
                   (parent->kind == NODE_CALL || parent->kind == NODE_VECTOR);
  if (parent && !is_filler && filling->literals.count < GRAPH_MOST_LITERALS) {
    const char *label = reading_literal_label(filling->builder->graph, parent, node);
    ARRAY_PUSH(&filling->literals, read_literal(filling->builder, node, label));
  }
  return false;
}

static void
fill_closed(Builder *builder, GraphNode *node, const Node *text)
{
  Filling filling = {builder, node};
  node->code = reading_text(builder->graph, text->span);
  reading_walk(text, NULL, gather, &filling);
  EACH_ITEM (GraphInput, literal, &filling.literals)
    ARRAY_PUSH(&node->inputs, *literal);
  ARRAY_FREE(&filling.literals);
}

static bool
is_plain(const Node *value)
{
  return reading_name(value) || reading_literal(value).node;
}

static bool
has_inner_operations(const Node *operation)
{
  for (const Node *operand = reading_first_operand(operation); operand;
       operand = reading_next_operand(operation, operand))
    if (!is_plain(operand))
      return true;
  return false;
}

static void add_operand(Builder *builder, GraphNode *node, const Node *value, const char *label,
                        bool is_open);

static void
fill_operation(Builder *builder, GraphNode *node, bool is_open)
{
  const Node *operation = node->expression;
  if (!is_open && has_inner_operations(operation)) {
    fill_closed(builder, node, operation);
    return;
  }
  for (const Node *operand = reading_first_operand(operation); operand;
       operand = reading_next_operand(operation, operand))
    add_operand(builder, node, operand, reading_operand_label(builder->graph, operation, operand),
                true);
  read_function(builder, node, operation);
}

static GraphInput
read_operation(Builder *builder, const GraphNode *reader, const Node *use, bool is_open)
{
  const Node *target = use->kind == NODE_FIELD ? node_ungrouped(use->target) : use;
  const Node *operation = is_plain(target) ? use : target;
  GraphNode node = {.kind = GRAPH_NODE_OPERATION,
                    .key = graph_operand_key(reader->key, (int)reader->inputs.count),
                    .title = reading_title(operation),
                    .span = operation->span,
                    .statement = reader->statement,
                    .expression = operation,
                    .is_member = reader->is_member};
  node.can_open = reader->kind == GRAPH_NODE_RESULT && has_inner_operations(operation);
  node.is_open = node.can_open && is_open;
  fill_operation(builder, &node, is_open);
  ARRAY_PUSH(&node.outputs, (GraphOutput){.type = reading_type(builder->graph, operation)});

  GraphInput input = {.type = reading_type(builder->graph, use), .source = {push(builder, node)}};
  if (operation != use)
    take_parts(&input, use);
  ARRAY_PUSH(&input.uses, use);
  return input;
}

static void
add_operand(Builder *builder, GraphNode *node, const Node *value, const char *label, bool is_open)
{
  value = node_ungrouped(value);
  GraphInput input = reading_name(value)           ? read_name(builder, value)
                     : reading_literal(value).node ? read_literal(builder, value, label)
                                                   : read_operation(builder, node, value, is_open);
  input.label = label;
  ARRAY_PUSH(&node->inputs, input);
}

static bool
is_opened(const Builder *builder, uint64_t key)
{
  return builder->view && graph_view_is_open(builder->view, key);
}

static GraphNode
start_statement(Builder *builder, GraphNodeKind kind, const Node *statement, const Symbol *symbol)
{
  GraphNode node = {.kind = kind,
                    .key =
                        graph_name_key(label_of(symbol), binding_of(builder, symbol)->assignments),
                    .title = label_of(symbol),
                    .span = statement->span,
                    .statement = statement};
  add_output(&node, symbol);
  return node;
}

static void
add_value(Builder *builder, const Node *statement, bool is_member)
{
  const Symbol *symbol = reading_target(statement);
  GraphNode node = start_statement(builder, GRAPH_NODE_VALUE, statement, symbol);
  const Node *value = node.expression = node_ungrouped(statement->value);
  node.is_member = is_member;

  bool has_operands = value->kind == NODE_VECTOR || value->kind == NODE_CALL || !is_plain(value);
  if (has_operands) {
    node.can_open = has_inner_operations(value);
    node.is_open = node.can_open && is_opened(builder, node.key);
    node.subtitle = node.can_open && !node.is_open ? NULL : reading_title(value);
    fill_operation(builder, &node, node.is_open);
  } else {
    const char *label =
        reading_name(value) ? reading_text(builder->graph, value->span) : _("value");
    add_operand(builder, &node, value, label, false);
  }
  if (reading_updates(statement)) {
    node.title = arena_format(&builder->graph->arena,
                              "%s %s=", reading_text(builder->graph, statement->target->span),
                              operator_text(statement->op));
    carry(builder, &node, symbol);
  }
  push(builder, node);
}

static bool
note_output(const Node *node, const Node *parent, void *context)
{
  if (reading_target(node) || node->kind == NODE_SET_COLOR)
    add_output(context, reading_target(node));
  return true;
}

static void
add_block(Builder *builder, const Node *statement)
{
  GraphNode node = {.kind = GRAPH_NODE_BLOCK,
                    .key = graph_name_key("IF", builder->block_count++),
                    .title = reading_block_title(statement),
                    .span = statement->span,
                    .statement = statement};
  reading_walk(statement, NULL, note_output, &node);
  EACH_ITEM (GraphOutput, output, &node.outputs)
    if ((!output->symbol || output->symbol != reading_target(statement)) &&
        source_of(builder, output->symbol, node.span).node != GRAPH_NONE)
      carry(builder, &node, output->symbol);
  fill_closed(builder, &node, statement);
  push(builder, node);
}

static void
add_function(Builder *builder, const Node *routine)
{
  if (binding_of(builder, routine->symbol)->assignments++)
    return;
  GraphNode node = start_statement(builder, GRAPH_NODE_FUNCTION, routine, routine->symbol);
  node.key = graph_name_key(node.title, GRAPH_KEY_OF_FUNCTION);
  node.is_member = true;
  fill_closed(builder, &node, routine);
  push(builder, node);
}

static void
add_parameter(Builder *builder, const Node *use)
{
  GraphNode node = start_statement(builder, GRAPH_NODE_PARAMETER, use, use->symbol);
  const Parameter *parameter = node.parameter = use->symbol->parameter;
  node.is_member = true;

  /* The control shows the value that was worked out, however that is written. */
  GraphInput input = {.label = "", .type = type_of(use->symbol), .source = nowhere};
  if (use->value)
    ARRAY_PUSH(&input.uses, node_ungrouped(use->value));
  if (use->use == USE_IMAGE) {
    input.label = use->value ? reading_text(builder->graph, use->value->span) : "";
  } else if (!use->value || !(input.literal = reading_literal(use->value)).node) {
    input.literal = (GraphLiteral){.node = use, .count = (int)input.type};
    memcpy(input.literal.parts, parameter->value.parts, sizeof input.literal.parts);
  }
  input.literal.is_color = use->use == USE_COLOR;
  ARRAY_PUSH(&node.inputs, input);
  push(builder, node);
}

/* Leaves out a closing SET COLOR, and gives it. */
static const Node *
add_statements(Builder *builder)
{
  EACH_NODE (statement, builder->graph->drawing->body) {
    if (statement->kind == NODE_SET_COLOR && !statement->next)
      return statement;
    bool has_value = statement->kind == NODE_ASSIGN || statement->kind == NODE_CONST ||
                     statement->kind == NODE_SET_COLOR ||
                     (statement->kind == NODE_LOCAL && statement->value);
    if (has_value)
      add_value(builder, statement, false);
    else
      add_block(builder, statement);
  }
  return NULL;
}

static void
add_result(Builder *builder, const Node *statement)
{
  const Graph *graph = builder->graph;
  Span end = (graph->drawing ? graph->drawing : graph->block)->span;
  GraphNode node = {.kind = GRAPH_NODE_RESULT,
                    .key = graph_name_key("", 0),
                    .title = GRAPH_COLOR_LABEL,
                    .span = statement ? statement->span : (Span){end.file, end.end, end.end},
                    .statement = statement};
  if (statement) {
    add_operand(builder, &node, statement->value, _("color"), is_opened(builder, node.key));
  } else {
    carry(builder, &node, NULL);
    GraphInput *input = &ARRAY_LAST(&node.inputs);
    const Name *image = names_find(&graph->program->names, "image", 5);
    input->label = _("color");
    if (!graph_is_wired(input))
      input->source =
          source_of(builder, program_find_builtin(image, BUILTIN_IN_SHADER, false), node.span);
  }
  push(builder, node);
}

static void
add_offered_inputs(Builder *builder)
{
  const Graph *graph = builder->graph;
  EACH_ITEM (const Builtin *, value, &builder->view->offered) {
    const Name *name = names_find(&graph->program->names, (*value)->name, strlen((*value)->name));
    source_of(builder, program_find_builtin(name, BUILTIN_IN_SHADER, false),
              (Span){.file = UINT32_MAX});
  }
}

Graph *
graph_new(Program *program, const Shader *shader, const GraphView *view)
{
  Graph *graph = NEW(Graph);
  *graph = (Graph){.program = program_ref(program), .shader = shader, .block = shader->node};
  Builder builder = {graph, view};

  EACH_NODE (member, graph->block->body) {
    if (member->kind == NODE_USE)
      add_parameter(&builder, member);
    else if (member->kind == NODE_CONST)
      add_value(&builder, member, true);
    else if (member->kind == NODE_WHEN)
      graph->drawing = member;
  }
  EACH_NODE (member, graph->block->body)
    if (member->kind == NODE_ROUTINE)
      add_function(&builder, member);

  const Node *last_word = graph->drawing ? add_statements(&builder) : NULL;
  if (view)
    add_offered_inputs(&builder);
  add_result(&builder, last_word);
  ARRAY_FREE(&builder.bindings);
  return graph;
}
