#include "lang/check/checker.h"

void
check_expressions(Checker *checker, Node *first)
{
  EACH_NODE (node, first)
    check_expression(checker, node);
}

/* The program's own names come first, so that a new built-in never changes what one means. */
static Kinds
check_name(Checker *checker, Node *node)
{
  node->symbol = scopes_find_variable(checker, node->name);
  if (node->symbol) {
    if (!checker->is_snippet)
      node->symbol->is_read = true;
    return node->symbol->constant.kind ? node->symbol->constant.kind : KINDS_ANY;
  }

  const Symbol *routine = node->name->routine;
  bool is_own_function = routine && routine->definition->flags & NODE_IS_FUNCTION &&
                         routine->routine->parameter_count == 0;
  node->symbol =
      is_own_function ? NULL : program_find_builtin(node->name, BUILTIN_IN_PROGRAM, false);
  if (node->symbol) {
    frames_note_builtin(checker, node->symbol->builtin);
    return node->symbol->builtin->result ? node->symbol->builtin->result : KINDS_ANY;
  }

  /* As in other BASICs, a function that takes nothing needs no brackets. */
  const Symbol *function =
      routine ? NULL : program_find_builtin(node->name, BUILTIN_IN_PROGRAM, true);
  if (is_own_function || (function && function->builtin->form == BUILTIN_FUNCTION &&
                          builtin_least_arguments(function->builtin) == 0)) {
    node->kind = NODE_CALL;
    return check_call(checker, node);
  }
  hint_unknown_value(checker, node);
  return KINDS_ANY;
}

static Kinds
check_vector(Checker *checker, Node *vector)
{
  static const Kinds by_width[] = {KINDS_VECTOR, KINDS_VECTOR, KINDS_PAIR, KINDS_TRIPLE,
                                   KINDS_QUAD};
  size_t width = 0;
  bool is_known = true;
  EACH_NODE (item, vector->items) {
    is_known &= check_expression(checker, item) == KINDS_NUMBER;
    width++;
  }
  return is_known || width == 4 ? by_width[width] : KINDS_VECTOR;
}

static bool
orders(const Node *node)
{
  return node->kind == NODE_BINARY && node->op >= OP_LESS && node->op <= OP_GREATER_EQUAL;
}

static Kinds
check_binary(Checker *checker, Node *node)
{
  Kinds left = check_expression(checker, node->left),
        right = check_expression(checker, node->right);
  if (orders(node) && orders(node->left))
    checker_warning(
        checker, node->span,
        _("this compares the first comparison’s result, 1 or 0, with the last value. Join two comparisons with AND, as in a < b AND b < c"));

  if (operator_compares(node->op) || node->op == OP_AND || node->op == OP_OR)
    return KINDS_NUMBER;
  if (node->op == OP_ADD && (left == KINDS_STRING || right == KINDS_STRING))
    return KINDS_STRING;
  if (left == right || right == KINDS_NUMBER)
    return left;
  return left == KINDS_NUMBER ? right : KINDS_ANY;
}

static void
check_field(Checker *checker, Node *field)
{
  Node *target = field->target;
  if (target->kind == NODE_CALL && !call_becomes_index(checker, target) && !target->name->routine) {
    Symbol *object = program_find_object(target->name);
    if (object) {
      target->symbol = object;
      check_object_field(checker, field, object->builtin);
      return;
    }
  }
  check_expression(checker, target);
}

Kinds
check_expression(Checker *checker, Node *node)
{
  switch (node->kind) {
  case NODE_NUMBER: return KINDS_NUMBER;
  case NODE_STRING: return KINDS_STRING;
  case NODE_COLOR: return KINDS_QUAD;
  case NODE_NAME:
    return node->flags & NODE_IS_REFERENCE ? check_reference(checker, node)
                                           : check_name(checker, node);
  case NODE_GROUP: return check_expression(checker, node->value);
  case NODE_ENTRY:
    check_expression(checker, node->target);
    return check_expression(checker, node->value);
  case NODE_VECTOR: return check_vector(checker, node);
  case NODE_LIST:
  case NODE_MAP:
    check_expressions(checker, node->items);
    return node->kind == NODE_LIST ? KINDS_LIST : KINDS_MAP;
  case NODE_UNARY: {
    Kinds kinds = check_expression(checker, node->value);
    return node->op == OP_NOT ? KINDS_NUMBER : kinds;
  }
  case NODE_BINARY: return check_binary(checker, node);
  case NODE_FIELD: check_field(checker, node); return KINDS_ANY;
  case NODE_INDEX:
    check_expression(checker, node->target);
    check_expression(checker, node->value);
    return KINDS_ANY;
  case NODE_CALL:
    return call_becomes_index(checker, node) ? check_expression(checker, node)
                                             : check_call(checker, node);
  default: return KINDS_ANY;
  }
}
