#include "lang/graph/reading.h"

#include <string.h>

bool
reading_calls_color(const Node *node)
{
  return node_intrinsic(node) == INTRINSIC_RGB || node_intrinsic(node) == INTRINSIC_RGBA;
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
  GraphLiteral literal = {.node = value, .is_color = reading_calls_color(value)};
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
  return literal.count > 1 ? literal : (GraphLiteral){0};
}

static bool
read_stop(GraphStops *stops, const Node *value, const Node *place)
{
  GraphLiteral literal = reading_literal(value), where = place ? reading_literal(place) : literal;
  bool is_color = literal.count > 2;
  if (!literal.node || literal.count == 2 || (place && where.count != 1) ||
      stops->count == GRAPH_MOST_STOPS || (stops->count > 0 && is_color != stops->is_color))
    return false;
  /* Three numbers in brackets are no color to a shader, and would change their size. */
  if (is_color && !literal.is_color && literal.count == 3)
    return false;
  struct GraphStop *stop = &stops->at[stops->count++];
  *stop = (struct GraphStop){where.parts[0], {0, 0, 0, 1}};
  memcpy(stop->parts, literal.parts, literal.count * sizeof(double));
  stops->is_color = is_color;
  return true;
}

GraphStops
reading_stops(const Node *ramp)
{
  const Node *values = ramp->items ? ramp->items->next : NULL;
  const Node *places = values ? values->next : NULL;
  if (!values || values->kind != NODE_LIST || (places && places->kind != NODE_LIST))
    return (GraphStops){0};
  GraphStops stops = {0};
  const Node *place = places ? places->items : NULL;
  EACH_NODE (value, values->items) {
    if ((places && !place) || !read_stop(&stops, value, place))
      return (GraphStops){0};
    place = place ? place->next : NULL;
  }
  for (int i = 0; !places && i < stops.count; i++)
    stops.at[i].place = i ? (double)i / (stops.count - 1) : 0;
  return stops;
}

const Node *
reading_name(const Node *value)
{
  value = node_ungrouped(value);
  if (value->kind == NODE_FIELD)
    value = node_ungrouped(value->target);
  return value->kind == NODE_NAME ? value : NULL;
}

bool
reading_is_plain(const Node *value)
{
  return reading_name(value) || reading_literal(value).node;
}

const Symbol *
reading_target(const Node *statement)
{
  switch (statement->kind) {
  case NODE_ASSIGN: return reading_name(statement->target)->symbol;
  case NODE_CONST:
  case NODE_LOCAL:
  case NODE_DIM:
  case NODE_FOR:
  case NODE_FOR_EACH: return statement->symbol;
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
  return kinds & KINDS_STRING ? GRAPH_PICTURE : kinds & KINDS_LIST ? GRAPH_LIST : GRAPH_ANY;
}

GraphType
reading_symbol_type(const Symbol *symbol)
{
  if (symbol->builtin)
    return type_of_kinds(symbol->builtin->result);
  if (symbol->definition->kind == NODE_WHEN)
    return GRAPH_PICTURE;
  if (symbol->parameter)
    return symbol->parameter->use == USE_LIST ? GRAPH_LIST
                                              : type_of_kinds(symbol->parameter->value.kind);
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
    return value->symbol ? reading_symbol_type(value->symbol) : GRAPH_ANY;
  if (value->kind == NODE_STRING)
    return GRAPH_PICTURE;
  if (value->kind == NODE_LIST)
    return GRAPH_LIST;
  return (GraphType)shader_width_of(graph->shader, value);
}

const Node *
reading_callee(const Node *value)
{
  const Symbol *symbol = value->kind == NODE_CALL ? value->symbol : NULL;
  return symbol && symbol->kind == SYMBOL_IN_SHADER ? symbol->definition : NULL;
}

bool
reading_is_block(const Node *statement)
{
  return statement->kind == NODE_IF || statement->kind == NODE_SELECT || node_is_loop(statement);
}

const Node *
reading_branches(const Node *statement)
{
  return statement->kind == NODE_IF       ? statement->items
         : statement->kind == NODE_SELECT ? statement->body
                                          : NULL;
}

bool
reading_holds(const Node *outer, const Node *inner)
{
  return inner->span.file == outer->span.file && inner->span.start >= outer->span.start &&
         inner->span.end <= outer->span.end;
}

const Node *
reading_holder(const Node *first, const Node *inner)
{
  while (first && !reading_holds(first, inner))
    first = first->next;
  return first;
}

const Node *
reading_inner_body(const Node *statement, const Node *inner)
{
  return node_is_loop(statement) ? statement : reading_holder(reading_branches(statement), inner);
}

uint32_t
reading_skip_blanks_back(const Source *source, uint32_t offset)
{
  while (offset > 0 && (source->text[offset - 1] == ' ' || source->text[offset - 1] == '\t'))
    offset--;
  return offset;
}

uint32_t
reading_skip_blanks(const Source *source, uint32_t offset)
{
  for (;;) {
    offset += (uint32_t)strspn(source->text + offset, " \t");
    if (strncmp(source->text + offset, "\u00A0", 2) != 0)
      return offset;
    offset += 2;
  }
}

Span
reading_line(const Source *source, uint32_t offset)
{
  return source_line(source, source_position(source, offset).line);
}

bool
reading_starts_line(const Source *source, uint32_t offset)
{
  return reading_skip_blanks(source, reading_line(source, offset).start) == offset;
}

static int
compare_start(const void *offset, const void *span)
{
  uint32_t a = *(const uint32_t *)offset, b = ((const Span *)span)->start;
  return (a > b) - (a < b);
}

bool
reading_starts_comment(const Source *source, uint32_t offset)
{
  return source->comments.count > 0 && bsearch(&offset, source->comments.items,
                                               source->comments.count, sizeof(Span), compare_start);
}

Span
reading_comment_above(const Source *source, uint32_t offset)
{
  uint32_t own = source_position(source, offset).line, line = own;
  while (line > 1 && reading_starts_comment(
                         source, reading_skip_blanks(source, source_line(source, line - 1).start)))
    line--;
  uint32_t start = source_line(source, line).start;
  return (Span){source->file, start, line == own ? start : source_line(source, own - 1).end};
}

bool
reading_follows_gap(const Source *source, uint32_t offset)
{
  uint32_t line = source_position(source, reading_comment_above(source, offset).start).line;
  Span above = source_line(source, line > 1 ? line - 1 : 1);
  return reading_skip_blanks(source, above.start) == above.end;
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
