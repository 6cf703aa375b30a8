/* Checks a shader's expressions, other than names and calls, and works out their widths. */
#include <float.h>
#include <string.h>

#include "lang/maths.h"
#include "lang/shader/checker.h"

Term *
shader_new_term(Checker *checker, TermKind kind, const Node *node, uint32_t width)
{
  Term *term = ARENA_NEW(&checker->program->arena, Term);
  *term = (Term){.kind = kind, .node = node, .width = width};
  checker->term_count++;
  return term;
}

Term *
shader_fault(Checker *checker)
{
  return shader_new_term(checker, TERM_LITERAL, NULL, 0);
}

Term *
shader_literal(Checker *checker, const Node *node, ShaderValue value)
{
  for (uint32_t i = 0; i < value.width; i++) {
    if (isfinite(value.parts[i]) || !node)
      continue;
    shader_error(
        checker, node->span,
        _("this number is too large for a shader, whose largest is about 3.4e38. Use a smaller one"));
    return shader_fault(checker);
  }
  Term *term = shader_new_term(checker, TERM_LITERAL, node, value.width);
  term->value = value;
  term->is_constant = true;
  return term;
}

Term *
shader_number(Checker *checker, float number)
{
  return shader_literal(checker, NULL, (ShaderValue){1, {number}});
}

Term *
shader_builtin_value(Checker *checker, const Node *node, const Builtin *builtin)
{
  switch (builtin->intrinsic) {
  case INTRINSIC_PI: return shader_literal(checker, node, (ShaderValue){1, {(float)MATHS_PI}});
  case INTRINSIC_TRUE: return shader_literal(checker, node, (ShaderValue){1, {1}});
  case INTRINSIC_FALSE: return shader_literal(checker, node, (ShaderValue){1, {0}});
  case INTRINSIC_OWN: return shader_picture(checker, node, SHADER_PICTURE_OWN);
  case INTRINSIC_BEHIND: return shader_picture(checker, node, SHADER_PICTURE_BEHIND);
  case INTRINSIC_FRAME:
  case INTRINSIC_TIME: checker->shader->reads_time = true; break;
  case INTRINSIC_SCREEN_UV:
  case INTRINSIC_SHEET_UV:
  case INTRINSIC_UV: checker->shader->fine_reads++; break;
  default: break;
  }
  Term *term = shader_new_term(checker, TERM_INPUT, node, width_of_kinds(builtin->result));
  term->intrinsic = builtin->intrinsic;
  return term;
}

Term *
shader_variable(Checker *checker, const Node *node, const Variable *variable)
{
  Term *term = shader_new_term(checker, TERM_VARIABLE, node, variable->width);
  term->variable = variable;
  return term;
}

/* For a literal or a handle. */
Term *
shader_copy_term(Checker *checker, const Node *node, const Term *term)
{
  if (term->width && !term_is_handle(term))
    return shader_literal(checker, node, term->value);
  Term *copy = shader_new_term(checker, term->kind, node, term->width);
  *copy = *term;
  copy->node = node;
  copy->next = NULL;
  return copy;
}

Term *
shader_with_operands(Term *term, Term *operands)
{
  term->operands = operands;
  term->is_constant = true;
  EACH_OPERAND (operand, term) {
    term->is_constant &= operand->is_constant;
    if (operand->width == 0)
      term->width = 0;
  }
  term->is_constant &= term->width > 0;
  return term;
}

Term *
shader_fold(Checker *checker, const Term *term, Symbol *symbol)
{
  if (term_is_handle(term)) {
    symbol->kinds = term->kind == TERM_LIST ? KINDS_LIST : KINDS_STRING;
    return shader_copy_term(checker, NULL, term);
  }
  if (!term->is_constant)
    return NULL;
  Term *literal = shader_literal(checker, term->node, term_evaluate(term));
  symbol->constant.kind = symbol->kinds = kinds_of_width(literal->width);
  for (uint32_t i = 0; i < literal->width; i++)
    symbol->constant.parts[i] = shader_part_as_written(literal->value.parts[i]);
  return literal;
}

static Span
operator_span(const Node *node)
{
  return node->kind == NODE_BINARY
             ? (Span){node->span.file, node->name_start,
                      node->name_start + (uint32_t)strlen(operator_text(node->op))}
             : node->span;
}

/* Gives the width of the result, or 0 after reporting why there is none. */
static uint32_t
operation_width(Checker *checker, const Node *node, Operator op, uint32_t left, uint32_t right)
{
  uint32_t wider = left > right ? left : right;
  bool is_equality = op == OP_EQUAL || op == OP_NOT_EQUAL;
  if (operator_compares(op) && !is_equality && wider > 1) {
    shader_error(
        checker, operator_span(node),
        _("“%s” compares two numbers, but here it has %s. Compare one part, such as .x or .a, or its LENGTH"),
        operator_text(op), shader_describe_width(wider));
    return 0;
  }
  if (left != right && (is_equality || (left > 1 && right > 1))) {
    shader_error(
        checker, operator_span(node),
        _("“%s” has %s on its left and %s on its right. Make them the same size by picking parts, such as .x, .xy or .rgb"),
        operator_text(op), shader_describe_width(left), shader_describe_width(right));
    return 0;
  }
  return operator_compares(op) ? 1 : wider;
}

Term *
shader_operate(Checker *checker, const Node *node, Operator op, Term *left, Term *right)
{
  uint32_t width = left->width;
  if (right && width && right->width)
    width = operation_width(checker, node, op, width, right->width);
  Term *term = shader_new_term(checker, TERM_OPERATOR, node, width);
  term->op = op;
  left->next = right;
  return shader_with_operands(term, left);
}

Term *
shader_check_condition(Checker *checker, Node *node)
{
  Term *term = shader_check_value(checker, node);
  if (term->width <= 1)
    return term;
  shader_error(
      checker, node->span,
      _("a condition is one number, but this is %s. Compare one part of it, as in c.a > 0"),
      shader_describe_width(term->width));
  return shader_fault(checker);
}

static Term *
check_unary(Checker *checker, Node *node)
{
  if (node->op == OP_NOT)
    return shader_operate(checker, node, OP_NOT, shader_check_condition(checker, node->value),
                          NULL);

  Term *operand = shader_check_value(checker, node->value);
  /* The sign is part of the literal, so that dragging a number below zero is no new code. */
  if (node->value->kind == NODE_NUMBER && operand->width)
    return shader_literal(checker, node, (ShaderValue){1, {-operand->value.parts[0]}});
  return shader_operate(checker, node, OP_NEGATE, operand, NULL);
}

static Term *
check_binary(Checker *checker, Node *node)
{
  bool is_logical = node->op == OP_AND || node->op == OP_OR;
  Term *(*check)(Checker *, Node *) = is_logical ? shader_check_condition : shader_check_value;
  Term *left = check(checker, node->left);
  return shader_operate(checker, node, node->op, left, check(checker, node->right));
}

static Term *
check_vector(Checker *checker, Node *node)
{
  Term *term = shader_new_term(checker, TERM_JOIN, node, 0);
  term->operands = shader_check_values(checker, node->items);
  EACH_OPERAND (operand, term)
    term->width += operand->width;
  shader_with_operands(term, term->operands);
  if (term->width <= 4)
    return term;
  shader_error(
      checker, node->span,
      _("these make %u numbers, but a vector holds at most 4. Pick parts, such as .x or .rgb"),
      term->width);
  return shader_fault(checker);
}

uint32_t
shader_check_picks(Checker *checker, const Node *field, uint32_t width, uint8_t picks[4])
{
  static const char letters[] = "xyzwrgba";
  if (!field->name || width == 0)
    return 0;
  const char *written = field->name->text;
  Span span = node_name_span(field);
  if (width == 1) {
    shader_error(checker, span, _("this is one number, which has no part “.%s”. Leave that out"),
                 written);
    return 0;
  }
  if (field->name->size > 4 || strspn(written, letters) != field->name->size) {
    shader_error(checker, span,
                 _("a vector has no “.%s”. Use up to four of the letters x, y, z, w or r, g, b, a"),
                 written);
    return 0;
  }

  for (uint32_t i = 0; i < field->name->size; i++) {
    picks[i] = (uint8_t)((strchr(letters, written[i]) - letters) % 4);
    if (picks[i] < width)
      continue;
    shader_error(checker, span, _("this is %s, which has no “.%c”. Its last part is .%c or .%c"),
                 shader_describe_width(width), written[i], letters[width - 1], letters[width + 3]);
    return 0;
  }
  return field->name->size;
}

static Term *
check_field(Checker *checker, Node *node)
{
  Term *operand = shader_check_value(checker, node->target);
  Term *term = shader_new_term(checker, TERM_SWIZZLE, node, 0);
  term->width = shader_check_picks(checker, node, operand->width, term->picks);
  return shader_with_operands(term, operand);
}

static Term *
check_color(Checker *checker, const Node *node)
{
  ShaderValue value = {4};
  for (int i = 0; i < 4; i++)
    value.parts[i] = (float)(node->color >> (24 - 8 * i) & 0xFF) / 255;
  return shader_literal(checker, node, value);
}

static Term *
check_index(Checker *checker, Node *node)
{
  const Term *list = shader_check_list(checker, node->target);
  Term *index = shader_check_value(checker, node->value);
  if (index->width <= 1)
    return shader_item(checker, node, list, index);
  shader_error(checker, node->value->span,
               _("an index is one number, but this is %s. Pick one part, such as .x"),
               shader_describe_width(index->width));
  return shader_fault(checker);
}

static Term *
check_by_kind(Checker *checker, Node *node)
{
  switch (node->kind) {
  case NODE_NUMBER:
    return shader_literal(
        checker, node, (ShaderValue){1, {node->number > FLT_MAX ? INFINITY : (float)node->number}});
  case NODE_COLOR: return check_color(checker, node);
  case NODE_NAME: return shader_read_name(checker, node);
  case NODE_GROUP: return shader_check_argument(checker, node->value);
  case NODE_LIST: return shader_constant_list(checker, node);
  case NODE_INDEX: return check_index(checker, node);
  case NODE_VECTOR: return check_vector(checker, node);
  case NODE_UNARY: return check_unary(checker, node);
  case NODE_BINARY: return check_binary(checker, node);
  case NODE_FIELD: return check_field(checker, node);
  case NODE_CALL: return shader_check_call(checker, node);
  case NODE_ERROR: checker->shader->is_broken = true; break;
  case NODE_STRING:
    shader_error(checker, node->span,
                 _("a shader has no strings. Use numbers, vectors and colors"));
    break;
  default:
    shader_error(checker, node->span,
                 _("a shader has no maps. Use a vector and its parts, such as v.x, or a list"));
  }
  return shader_fault(checker);
}

Term *
shader_check_argument(Checker *checker, Node *node)
{
  if (!node || !shader_descend(checker, node->span, 1)) {
    checker->shader->is_broken = true;
    return shader_fault(checker);
  }
  Term *term = check_by_kind(checker, node);
  checker->depth--;
  shader_spend(checker, node->span, (Cost){.operations = node->kind != NODE_GROUP});
  return term;
}

Term *
shader_check_value(Checker *checker, Node *node)
{
  return shader_refuse_handle(checker, node, shader_check_argument(checker, node));
}

Term *
shader_check_values(Checker *checker, Node *first)
{
  Term *terms = NULL, **end = &terms;
  EACH_NODE (node, first) {
    *end = shader_check_value(checker, node);
    end = &(*end)->next;
  }
  return terms;
}

Term *
shader_opaque(Checker *checker, Term *light)
{
  if (light->width == 1) {
    light = shader_with_operands(shader_new_term(checker, TERM_BUILTIN, NULL, 3), light);
    light->intrinsic = INTRINSIC_RGB;
  }
  light->next = shader_number(checker, 1);
  return shader_with_operands(shader_new_term(checker, TERM_JOIN, NULL, 4), light);
}
