#include <string.h>

#include "base/i18n.h"
#include "lang/graph/builder.h"
#include "lang/graph/catalog.h"

Binding *
builder_binding(Builder *builder, const Symbol *symbol)
{
  EACH_ITEM (Binding, binding, &builder->bindings)
    if (binding->symbol == symbol)
      return binding;
  ARRAY_PUSH(&builder->bindings, (Binding){.symbol = symbol, .outlet = NO_OUTLET});
  return &ARRAY_LAST(&builder->bindings);
}

const char *
builder_label(const Symbol *symbol)
{
  return !symbol ? GRAPH_COLOR_LABEL : symbol->builtin ? symbol->builtin->name : symbol->spelling;
}

static GraphType
type_of(const Symbol *symbol)
{
  return symbol ? reading_symbol_type(symbol) : GRAPH_COLOR;
}

void
builder_add_output(GraphNode *node, const Symbol *symbol)
{
  EACH_ITEM (GraphOutput, output, &node->outputs)
    if (output->symbol == symbol)
      return;
  ARRAY_PUSH(&node->outputs,
             (GraphOutput){builder_label(symbol), type_of(symbol), symbol, NO_OUTLET});
}

GraphInput
builder_carried(const Symbol *symbol, Outlet source, Spot spot)
{
  return (GraphInput){.label = symbol ? builder_label(symbol) : _("color"),
                      .type = type_of(symbol),
                      .wanted = type_of(symbol),
                      .source = source,
                      .carried = builder_label(symbol),
                      .spot = spot};
}

int
builder_push(Builder *builder, GraphNode node)
{
  Graph *graph = builder->graph;
  int number = node.owner = graph_count(graph);
  node.frame = graph_is_given(&node) ? GRAPH_NONE : builder->frame;
  EACH_ITEM (GraphInput, input, &node.inputs)
    if (graph_is_wired(input))
      graph->nodes.items[input->source.node].outputs.items[input->source.port].wire_count++;
  for (int port = 0; port < (int)node.outputs.count; port++)
    if (node.outputs.items[port].label)
      builder_binding(builder, node.outputs.items[port].symbol)->outlet = (Outlet){number, port};
  ARRAY_PUSH(&graph->nodes, node);

  /* Until its statement comes, an operation is its own owner. */
  for (int inner = number - 1; inner >= 0 && node.kind != GRAPH_NODE_OPERATION; inner--) {
    GraphNode *other = &graph->nodes.items[inner];
    if (other->kind == GRAPH_NODE_OPERATION && other->owner == inner &&
        other->statement == node.statement)
      other->owner = number;
    else if (!graph_is_given(other))
      break;
  }
  return number;
}

static GraphNode
start_given(GraphNodeKind kind, const Symbol *symbol, const Node *statement)
{
  GraphNode node = {.kind = kind,
                    .key = graph_name_key(builder_label(symbol), GRAPH_KEY_OF_GIVEN),
                    .title = builder_label(symbol),
                    .span = statement ? statement->span : (Span){.file = UINT32_MAX},
                    .statement = statement,
                    .is_member = kind != GRAPH_NODE_ARGUMENT};
  builder_add_output(&node, symbol);
  return node;
}

static GraphNode
read_parameter(Graph *graph, const Node *use)
{
  GraphNode node = start_given(GRAPH_NODE_PARAMETER, use->symbol, use);
  const Parameter *parameter = node.parameter = use->symbol->parameter;

  /* The control shows the value that was worked out, however that is written. */
  GraphInput input = {.label = "", .type = type_of(use->symbol), .source = NO_OUTLET};
  if (use->value)
    ARRAY_PUSH(&input.uses, node_ungrouped(use->value));
  if (input.type > GRAPH_COLOR) {
    input.label = use->value ? reading_text(graph, use->value->span) : "";
  } else if (!use->value || !(input.literal = reading_literal(use->value)).node) {
    input.literal = (GraphLiteral){.node = use, .count = (int)input.type};
    memcpy(input.literal.parts, parameter->value.parts, sizeof input.literal.parts);
  }
  input.literal.is_color = use->use == USE_COLOR;
  ARRAY_PUSH(&node.inputs, input);
  return node;
}

static GraphNode
read_pass(const Node *pass)
{
  GraphNode node = start_given(GRAPH_NODE_PASS, pass->symbol, pass);
  node.routine = pass;
  node.subtitle = _("Pass");
  EACH_NODE (property, pass->properties) {
    GraphInput input = {_("scale"), GRAPH_NUMBER, .source = NO_OUTLET,
                        .literal = reading_literal(property->value)};
    ARRAY_PUSH(&input.uses, node_ungrouped(property->value));
    ARRAY_PUSH(&node.inputs, input);
  }
  return node;
}

static bool
is_variable(const Graph *graph, const Symbol *symbol)
{
  const Node *definition = symbol->kind == SYMBOL_IN_SHADER ? symbol->definition : NULL;
  return definition && graph->routine && definition != graph->routine &&
         reading_holds(graph->routine, definition);
}

Outlet
builder_source(Builder *builder, const Symbol *symbol, Span read_at)
{
  Outlet known = builder_binding(builder, symbol)->outlet;
  if (known.node != GRAPH_NONE || !symbol)
    return known;
  if (is_variable(builder->graph, symbol)) {
    /* One that is not set yet is 0, or else the built-in value that it will hide. */
    const Symbol *hidden = program_find_builtin(symbol->name, BUILTIN_IN_SHADER, false);
    return hidden ? builder_source(builder, hidden, read_at) : NO_OUTLET;
  }

  const Node *member = symbol->kind == SYMBOL_IN_SHADER ? symbol->definition : NULL;
  GraphNode node = member && member->kind == NODE_USE ? read_parameter(builder->graph, member)
                   : member && member->kind == NODE_WHEN
                       ? read_pass(member)
                       : start_given(GRAPH_NODE_INPUT, symbol, NULL);
  if (node.kind == GRAPH_NODE_INPUT)
    node.span = read_at;
  return (Outlet){.node = builder_push(builder, node)};
}

static GraphNode
start_statement(Builder *builder, GraphNodeKind kind, Spot spot, const char *title,
                const Symbol *symbol)
{
  return (GraphNode){.kind = kind,
                     .key = graph_name_key(title, builder_binding(builder, symbol)->assignments++),
                     .title = title,
                     .span = spot.before->span,
                     .statement = spot.before,
                     .spot = spot,
                     .is_member = spot.body->kind == NODE_SHADER};
}

static void
add_value(Builder *builder, Spot spot)
{
  const Node *statement = spot.before;
  const Symbol *symbol = reading_target(statement);
  bool returns = statement->kind == NODE_RETURN;
  GraphNode node = start_statement(builder, GRAPH_NODE_VALUE, spot,
                                   returns ? "RETURN" : builder_label(symbol), symbol);
  if (returns)
    ARRAY_PUSH(&node.outputs,
               (GraphOutput){.type = reading_type(builder->graph, statement->value)});
  else
    builder_add_output(&node, symbol);

  if (statement->value && statement->kind != NODE_DIM)
    builder_show_value(builder, &node, statement->value, _("value"));
  if (reading_updates(statement)) {
    node.title = arena_format(&builder->graph->arena,
                              "%s %s=", reading_text(builder->graph, statement->target->span),
                              operator_text(statement->op));
    GraphInput old = builder_carried(symbol, builder_source(builder, symbol, node.span), spot);
    ARRAY_PUSH(&node.inputs, old);
  }
  builder_push(builder, node);
}

static Outlet
own_pixel(Builder *builder)
{
  const Name *image = names_find(&builder->graph->program->names, "image", 5);
  return builder_source(builder, program_find_builtin(image, BUILTIN_IN_SHADER, false),
                        (Span){.file = UINT32_MAX});
}

/* A block that ends the drawing and sets its color needs no merge beside the result. */
static bool
take_over_merge(Builder *builder, GraphNode *result)
{
  Graph *graph = builder->graph;
  Outlet color = builder_binding(builder, NULL)->outlet;
  GraphNode *merge = color.node == GRAPH_NONE ? NULL : &ARRAY_LAST(&graph->nodes);
  if (color.node != graph_count(graph) - 1 || !merge || merge->kind != GRAPH_NODE_MERGE ||
      node_is_loop(merge->statement))
    return false;
  EACH_ITEM (GraphInput, input, &merge->inputs) {
    if (graph_is_wired(input))
      graph->nodes.items[input->source.node].outputs.items[input->source.port].wire_count--;
    if (strcmp(input->carried, GRAPH_COLOR_LABEL) == 0)
      ARRAY_PUSH(&result->inputs, *input);
  }
  ARRAY_FREE(&merge->inputs);
  ARRAY_FREE(&merge->outputs);
  graph->nodes.count--;
  return true;
}

static void
read_color_left(Builder *builder, GraphNode *result)
{
  if (take_over_merge(builder, result))
    return;
  Outlet color = builder_binding(builder, NULL)->outlet;
  /* A pass that sets no color keeps its own. */
  if (color.node == GRAPH_NONE && !graph_part_key(builder->graph->routine))
    color = own_pixel(builder);
  ARRAY_PUSH(&result->inputs, builder_carried(NULL, color, result->spot));
}

static void
add_result(Builder *builder, const Node *statement)
{
  const Graph *graph = builder->graph;
  bool is_function = graph_shows_function(graph);
  Span end = (graph->routine ? graph->routine : graph->block)->span;
  GraphNode node = {.kind = GRAPH_NODE_RESULT,
                    .key = graph_name_key("", 0),
                    .title = is_function ? "RETURN" : GRAPH_COLOR_LABEL,
                    .span = statement ? statement->span : (Span){end.file, end.end, end.end},
                    .statement = statement,
                    .spot = {graph->routine, statement}};
  if (statement) {
    builder_add_operand(builder, &node, statement->value, is_function ? _("value") : _("color"));
    node.inputs.items[0].wanted = is_function ? GRAPH_ANY : GRAPH_COLOR;
  } else if (!is_function) {
    read_color_left(builder, &node);
  }
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *early = graph_node(graph, i);
    if (early->kind == GRAPH_NODE_VALUE && early->statement->kind == NODE_RETURN)
      ARRAY_PUSH(&node.inputs,
                 (GraphInput){_("early"), early->outputs.items[0].type, .source = {i}});
  }
  builder_push(builder, node);
}

void
builder_add_statement(Builder *builder, Spot spot)
{
  const Node *statement = spot.before;
  bool gives =
      statement->kind == NODE_SET_COLOR || (statement->kind == NODE_RETURN && statement->value);
  if (gives && !statement->next && spot.body == builder->graph->routine)
    add_result(builder, statement);
  else if (reading_is_block(statement))
    builder_add_block(builder, spot);
  else if (gives || reading_target(statement))
    add_value(builder, spot);
  else
    builder_push(builder, start_statement(builder, GRAPH_NODE_JUMP, spot,
                                          reading_text(builder->graph, statement->span), NULL));
}

static void
add_function(Builder *builder, const Node *routine)
{
  builder_push(builder, (GraphNode){.kind = GRAPH_NODE_FUNCTION,
                                    .key = graph_part_key(routine),
                                    .title = routine->symbol->spelling,
                                    .subtitle = _("Unused"),
                                    .span = routine->span,
                                    .statement = routine,
                                    .routine = routine,
                                    .is_member = true});
}

static bool
is_offered(const Builder *builder, const char *name)
{
  return graph_keys_hold(&builder->view->offered, graph_name_key(name, GRAPH_KEY_OF_GIVEN));
}

/* The nameless WHEN DRAWING shows every member, and the other parts those that they read. */
static void
add_members(Builder *builder)
{
  const Graph *graph = builder->graph;
  bool is_main = !graph_part_key(graph->routine);
  EACH_NODE (member, graph->block->body) {
    if (!member->name)
      continue;
    if (member->kind == NODE_CONST && is_main)
      add_value(builder, (Spot){graph->block, member});
    else if (member->kind == NODE_ROUTINE && is_main && !member->symbol->is_read)
      add_function(builder, member);
    else if (member->kind != NODE_ROUTINE && (is_main || is_offered(builder, member->name->text)))
      builder_source(builder, member->symbol, (Span){.file = UINT32_MAX});
  }
  EACH_NODE (argument, graph_shows_function(graph) ? graph->routine->items : NULL)
    builder_push(builder, start_given(GRAPH_NODE_ARGUMENT, argument->symbol, argument));
}

static void
add_offered_builtins(Builder *builder)
{
  const Program *program = builder->graph->program;
  const Topic *topic;
  for (size_t i = 0; (topic = library_topic(program->library, i)); i++) {
    for (const Builtin *row = topic->builtins; row < topic->builtins + topic->count; row++) {
      if (row->form != BUILTIN_VALUE || !(row->flags & BUILTIN_IN_SHADER) ||
          !is_offered(builder, row->name))
        continue;
      const Name *name = names_find(&program->names, row->name, strlen(row->name));
      builder_source(builder, program_find_builtin(name, BUILTIN_IN_SHADER, false),
                     (Span){.file = UINT32_MAX});
    }
  }
}

Graph *
graph_new(Program *program, const Shader *shader, const GraphView *view)
{
  static const GraphView plain_view;
  Graph *graph = NEW(Graph);
  Builder builder = {graph, view ? view : &plain_view, .frame = GRAPH_NONE};
  const Node *routine = graph_find_part(shader, builder.view->part);
  *graph = (Graph){.program = program_ref(program),
                   .shader = shader,
                   .block = shader->node,
                   .routine = routine ? routine : graph_find_part(shader, 0),
                   .catalog = catalog_new()};

  add_members(&builder);
  add_offered_builtins(&builder);
  if (graph->routine)
    builder_add_body(&builder, graph->routine);
  if (graph->nodes.count == 0 || ARRAY_LAST(&graph->nodes).kind != GRAPH_NODE_RESULT)
    add_result(&builder, NULL);
  builder_prune(graph);
  ARRAY_FREE(&builder.bindings);
  ARRAY_FREE(&builder.frame_keys);
  return graph;
}
