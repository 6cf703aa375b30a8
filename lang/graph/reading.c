#include "lang/graph/reading.h"

#include <string.h>

#include "base/i18n.h"
#include "lang/graph/palette.h"
#include "lang/shader/shader.h"

static Intrinsic
intrinsic_of(const Node *node)
{
  bool is_builtin = node->kind == NODE_CALL && node->symbol && node->symbol->builtin;
  return is_builtin ? node->symbol->builtin->intrinsic : INTRINSIC_NONE;
}

static bool
calls_color(const Node *node)
{
  return intrinsic_of(node) == INTRINSIC_RGB || intrinsic_of(node) == INTRINSIC_RGBA;
}

static bool
add_number(GraphLiteral *literal, const Node *node)
{
  bool is_negative = node->kind == NODE_UNARY && node->op == OP_NEGATE;
  const Node *digits = is_negative ? node->value : node;
  if (digits->kind != NODE_NUMBER || literal->count == 4)
    return false;
  literal->part_nodes[literal->count] = node;
  literal->parts[literal->count++] = is_negative ? -digits->number : digits->number;
  return true;
}

GraphLiteral
reading_literal(const Node *value)
{
  value = node_ungrouped(value);
  GraphLiteral literal = {.node = value, .is_color = calls_color(value)};
  if (value->kind == NODE_COLOR) {
    for (literal.is_color = true; literal.count < 4; literal.count++)
      literal.parts[literal.count] = (value->color >> (24 - 8 * literal.count) & 0xFF) / 255.0;
    return literal;
  }
  if (value->kind != NODE_VECTOR && !literal.is_color)
    return add_number(&literal, value) ? literal : (GraphLiteral){0};
  EACH_NODE (item, value->items)
    if (!add_number(&literal, item))
      return (GraphLiteral){0};
  return literal;
}

const Node *
reading_name(const Node *value)
{
  value = node_ungrouped(value);
  if (value->kind == NODE_FIELD)
    value = node_ungrouped(value->target);
  return value->kind == NODE_NAME ? value : NULL;
}

const Node *
reading_first_operand(const Node *operation)
{
  return operation->kind == NODE_BINARY || operation->kind == NODE_FIELD ? operation->left
                                                                         : operation->items;
}

const Node *
reading_next_operand(const Node *operation, const Node *operand)
{
  if (operation->kind == NODE_BINARY)
    return operand == operation->left ? operation->right : NULL;
  return operand->next;
}

const Symbol *
reading_target(const Node *statement)
{
  switch (statement->kind) {
  case NODE_ASSIGN: return reading_name(statement->target)->symbol;
  case NODE_CONST:
  case NODE_LOCAL:
  case NODE_DIM:
  case NODE_FOR: return statement->symbol;
  default: return NULL;
  }
}

bool
reading_updates(const Node *statement)
{
  return statement->kind == NODE_ASSIGN &&
         (statement->op != OP_NONE || statement->target->kind != NODE_NAME);
}

static GraphType
type_of_kinds(Kinds kinds)
{
  for (int width = GRAPH_COLOR; width >= GRAPH_NUMBER; width--)
    if (kinds & (KINDS_NUMBER << (width - 1)))
      return (GraphType)width;
  return kinds & KINDS_STRING ? GRAPH_IMAGE : GRAPH_UNKNOWN;
}

GraphType
reading_symbol_type(const Symbol *symbol)
{
  if (symbol->builtin)
    return type_of_kinds(symbol->builtin->result);
  if (symbol->definition->kind == NODE_ROUTINE)
    return GRAPH_ROUTINE;
  if (symbol->parameter)
    return type_of_kinds(symbol->parameter->value.kind);
  return type_of_kinds(symbol->constant.kind ? symbol->constant.kind : symbol->kinds);
}

GraphType
reading_type(const Graph *graph, const Node *value)
{
  value = node_ungrouped(value);
  GraphLiteral literal = reading_literal(value);
  if (literal.node)
    return literal.is_color ? GRAPH_COLOR : (GraphType)literal.count;
  if (value->kind == NODE_FIELD)
    return (GraphType)value->name->size;
  if (value->kind == NODE_NAME)
    return value->symbol ? reading_symbol_type(value->symbol) : GRAPH_UNKNOWN;
  if (value->kind == NODE_STRING)
    return GRAPH_IMAGE;
  return (GraphType)shader_width_of(graph->shader, value);
}

const char *
reading_title(const Node *operation)
{
  switch (operation->kind) {
  case NODE_UNARY:
  case NODE_BINARY: return palette_operator_title(operation->op);
  case NODE_CALL:
    return operation->symbol->builtin ? operation->symbol->builtin->name
                                      : operation->symbol->spelling;
  case NODE_FIELD: return _("Parts");
  default: return _("Vector");
  }
}

const char *
reading_block_title(const Node *statement)
{
  switch (statement->kind) {
  case NODE_IF: return "IF";
  case NODE_SELECT: return "SELECT CASE";
  case NODE_FOR: return "FOR";
  case NODE_WHILE: return "WHILE";
  case NODE_DO: return "DO";
  case NODE_DIM: return "DIM";
  case NODE_LOCAL: return "LOCAL";
  default: return "RETURN";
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
    return "";
  if (calls_color(vector) && count == 1)
    return _(channels[first]);
  return arena_copy(&graph->arena, (calls_color(vector) ? "rgba" : "xyzw") + first, count);
}

static const char *
argument_label(const Node *call, const Node *operand)
{
  const Builtin *builtin = call->symbol->builtin;
  const Node *parameter = builtin ? NULL : call->symbol->definition->items;
  size_t index = 0;
  for (const Node *item = call->items; item != operand; item = item->next, index++)
    parameter = parameter ? parameter->next : NULL;
  if (parameter)
    return parameter->name->text;
  const Argument *argument = builtin ? builtin_argument(builtin, index) : NULL;
  return argument ? argument->name : "y";
}

const char *
reading_operand_label(Graph *graph, const Node *operation, const Node *operand)
{
  if (operation->kind == NODE_VECTOR || calls_color(operation))
    return parts_label(graph, operation, operand);
  if (operation->kind == NODE_CALL)
    return argument_label(operation, operand);
  if (operation->kind == NODE_BINARY)
    return operand == operation->left ? "a" : "b";
  return _("value");
}

static const char *
operator_sign(Operator op)
{
  switch (op) {
  case OP_MULTIPLY: return "×";
  case OP_DIVIDE: return "÷";
  case OP_SUBTRACT: return "−";
  default: return operator_text(op);
  }
}

const char *
reading_literal_label(Graph *graph, const Node *parent, const Node *literal)
{
  enum { LONGEST_NEIGHBOR = 9 };
  switch (parent->kind) {
  case NODE_BINARY: break;
  case NODE_CALL:
  case NODE_VECTOR: return reading_operand_label(graph, parent, literal);
  case NODE_FOR: return literal == parent->from ? "FOR" : literal == parent->limit ? "TO" : "STEP";
  case NODE_ASSIGN: return reading_text(graph, parent->target->span);
  case NODE_TEST: return "CASE";
  default: return _("value");
  }

  bool is_left = literal == parent->left;
  const Node *beside = is_left ? parent->right : parent->left;
  Span other = beside->kind == NODE_CALL ? node_name_span(beside) : beside->span;
  const char *neighbor =
      other.end - other.start > LONGEST_NEIGHBOR ? "…" : reading_text(graph, other);
  const char *sign = operator_sign(parent->op);
  return arena_format(&graph->arena, "%s %s", is_left ? sign : neighbor, is_left ? neighbor : sign);
}

void
reading_add_text(const Graph *graph, Span span, Buffer *out)
{
  const Source *source = program_source(graph->program, span);
  uint32_t line = span.start;
  while (line > 0 && source->text[line - 1] != '\n' && source->text[line - 1] != '\r')
    line--;
  size_t indent = strspn(source->text + line, " \t");

  for (uint32_t at = span.start; at < span.end; at++) {
    char byte = source->text[at];
    if (byte != '\r' && byte != '\n') {
      buffer_add_char(out, byte);
      continue;
    }
    at += byte == '\r' && source->text[at + 1] == '\n';
    buffer_add_char(out, '\n');
    size_t blanks = strspn(source->text + at + 1, " \t");
    at += (uint32_t)(blanks < indent ? blanks : indent);
  }
}

const char *
reading_text(Graph *graph, Span span)
{
  Buffer text = {0};
  reading_add_text(graph, span, &text);
  const char *kept = arena_copy(&graph->arena, buffer_text(&text), text.size);
  buffer_free(&text);
  return kept;
}

void
reading_walk(const Node *node, const Node *parent, ReadingVisitor *visit, void *context)
{
  if (!visit(node, parent, context))
    return;
  for (size_t i = 0; i < COUNT_OF(node->children); i++)
    EACH_NODE (child, node->children[i])
      reading_walk(child, node, visit, context);
}
