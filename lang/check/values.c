/* Routines as values, parameters' defaults, and SWAP. */
#include "lang/check/checker.h"

Kinds
check_reference(Checker *checker, Node *node)
{
  node->symbol = node->name->routine;
  if (node->symbol) {
    if (!checker->is_snippet)
      node->symbol->is_read = true;
    frames_note_reference(checker, node->symbol->routine);
  } else if (node->name->size > 0) {
    hint_unknown_reference(checker, node);
  }
  return KINDS_ROUTINE;
}

void
check_call_by_value(Checker *checker, const Node *call, const Node *callee)
{
  if (checker->in_behavior)
    checker_error(
        checker, call->span,
        _("a behavior cannot call a routine. Put the result in a variable before the behavior starts"));
  else if (callee->flags & NODE_IS_REFERENCE && callee->symbol)
    frames_note_call(checker, callee->symbol->routine);
  else if (callee->kind != NODE_STRING && callee->kind != NODE_NUMBER)
    frames_note_call(checker, NULL);
}

static bool
is_constant(const Node *value)
{
  return value->flags & NODE_IS_REFERENCE || constant_evaluate(value).kind ||
         node_intrinsic(value) == INTRINSIC_NOTHING;
}

void
check_defaults(Checker *checker, const Routine *routine)
{
  const Node *optional = NULL;
  EACH_NODE (parameter, routine->node->kind == NODE_ROUTINE ? routine->node->items : NULL) {
    if (!parameter->value) {
      if (optional)
        checker_error(
            checker, parameter->span,
            _("“%s” follows a parameter with a default, so it needs one too. Give it one, or move it further left"),
            checker_spelling(checker, parameter));
      continue;
    }
    optional = parameter;
    size_t errors = checker->diagnostics->error_count;
    check_expression(checker, parameter->value);
    if (errors == checker->diagnostics->error_count && parameter->value->kind != NODE_ERROR &&
        !is_constant(parameter->value))
      checker_error(
          checker, parameter->value->span,
          _("a default is a constant, such as 3, \"text\" or (0, 0). For anything else, make it NOTHING, and test for that in the routine"));
  }
}

void
check_swapped(Checker *checker, const Node *place)
{
  const Symbol *symbol = place->kind == NODE_NAME ? place->symbol : NULL;
  if (place->kind == NODE_FIELD || place->kind == NODE_INDEX) {
    check_part_target(checker, place);
  } else if (symbol && symbol->kind == SYMBOL_GLOBAL) {
    scopes_require_global(checker, place);
  } else if (symbol && (symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_TUNABLE)) {
    report_read_only(checker, place->span, symbol);
  } else if (symbol ? symbol->kind != SYMBOL_LOCAL
                    : place->kind != NODE_NAME && place->kind != NODE_ERROR) {
    checker_error(
        checker, place->span,
        _("SWAP exchanges variables or their parts, as in SWAP a, list[0]. Put this value in a variable first"));
  }
}
