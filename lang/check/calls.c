#include <string.h>

#include "lang/check/checker.h"

/* DIM makes a(i) an index, unless the brackets only suit a function of that name. */
static bool
indexes_variable(const Checker *checker, const Node *call)
{
  const Symbol *variable = scopes_find_variable(checker, call->name);
  if (!variable || !variable->is_dimmed || !call->items || call->properties ||
      call->flags & NODE_IS_STATEMENT)
    return false;
  size_t count = node_count(call->items);
  bool has_function =
      call->name->routine || program_find_builtin(call->name, BUILTIN_IN_PROGRAM, true);
  return count <= LIMIT_ARGUMENTS &&
         (!has_function || (count == variable->dimensions && call->items->kind != NODE_STRING));
}

bool
call_becomes_index(Checker *checker, Node *call)
{
  if (!indexes_variable(checker, call))
    return false;

  Node *target = ARENA_NEW(checker->arena, Node);
  *target = (Node){.kind = NODE_NAME,
                   .span = node_name_span(call),
                   .name = call->name,
                   .name_start = call->name_start,
                   .name_end = call->name_end};
  Node *index = call->items;
  for (Node *next; (next = index->next); index = next) {
    Node *inner = ARENA_NEW(checker->arena, Node);
    *inner = (Node){.kind = NODE_INDEX, .span = call->span, .target = target, .value = index};
    index->next = NULL;
    target = inner;
  }
  *call = (Node){.kind = NODE_INDEX,
                 .flags = call->flags & (NODE_THEN_JOIN | NODE_THEN_TAB),
                 .span = call->span,
                 .next = call->next,
                 .target = target,
                 .value = index};
  return true;
}

void
check_argument(Checker *checker, const char *owner, const Argument *described, Node *value,
               const Node *statement)
{
  Kinds kinds = check_expression(checker, value);
  if (described->kinds && !(kinds & described->kinds)) {
    Buffer wanted = {0}, given = {0}, message = {0};
    argument_describe(described, &wanted);
    kinds_describe(kinds, &given);
    buffer_format(&message,
                  _("%s needs %s here, but this is %s. The program will stop when it gets here"),
                  owner, buffer_text(&wanted), buffer_text(&given));
    const char *advice = argument_advice(described, kinds);
    if (advice)
      buffer_format(&message, ". %s", advice);
    checker_warning(checker, value->span, "%s", message.data);
    buffer_free(&message);
    buffer_free(&wanted);
    buffer_free(&given);
  } else if (described->kinds == KINDS_COLOR && value->kind == NODE_VECTOR) {
    habits_check_color(checker, value->items, value->span);
  } else if (described->role == ROLE_RADIANS || described->role == ROLE_DEGREES) {
    hint_angle(checker, owner, described->role, value);
  } else if (!checker->is_snippet) {
    assets_note_argument(checker, described, value, statement);
  }
}

static void
check_properties(Checker *checker, Node *call, const Builtin *builtin)
{
  if (node_count(call->properties) > LIMIT_ARGUMENTS)
    checker_error(checker, node_name_span(call),
                  _("a statement can have at most %d properties. Split it in two"),
                  LIMIT_ARGUMENTS);
  if (call->properties && !(builtin && builtin->properties))
    checker_error(checker, call->properties->span,
                  _("%s takes no properties. Remove the !! and what follows it"),
                  call->symbol->spelling);

  EACH_NODE (node, call->properties) {
    node->property = builtin ? builtin_property(builtin, node->name->text) : NULL;
    if (node->property)
      check_argument(checker, node->name->text, &node->property->value, node->value, call);
    else
      check_expression(checker, node->value);

    if (node->property && node->property->read_only)
      checker_error(checker, node_name_span(node), _("“%s” can be read, but not set. Leave it out"),
                    node->name->text);
    else if (!node->property && builtin && builtin->properties)
      hint_unknown_property(checker, node, builtin);
  }
}

/* Only PRINT gives a meaning to semicolons and to a comma at the end. */
static void
check_separators(Checker *checker, const Node *call)
{
  EACH_NODE (argument, call->items) {
    if (argument->flags & NODE_THEN_JOIN || (argument->flags & NODE_THEN_TAB && !argument->next)) {
      checker_error(
          checker, argument->span,
          argument->next
              ? _("only PRINT joins with “;”. Put a comma between arguments, or join strings with “+”")
              : _("nothing follows the sign after this value. Remove the sign, or add the next value"));
      return;
    }
  }
}

static void
report_count(Checker *checker, const Node *call, bool too_few, const char *signature)
{
  if (call->flags & NODE_IS_BROKEN)
    return;
  if (too_few)
    checker_error(checker, node_name_span(call),
                  _("%s needs more values than it is given here. Write it as %s"),
                  call->symbol->spelling, signature);
  else
    checker_error(checker, node_name_span(call),
                  _("%s is given more values than it takes. Write it as %s"),
                  call->symbol->spelling, signature);
}

static void
report_no_result(Checker *checker, const Node *call)
{
  checker_error(
      checker, node_name_span(call),
      call->symbol->kind == SYMBOL_ROUTINE
          ? _("%s is a SUB, so it gives no value. Make it a FUNCTION that RETURNs one, or call it on a line of its own")
          : _("%s gives no value. Put it on a line of its own"),
      call->symbol->spelling);
}

/* Makes the call's brackets serve a vector too, if they hold enough for one. */
static void
gather_into_vector(Checker *checker, Node *call)
{
  size_t count = node_count(call->items);
  if (!(call->flags & NODE_IS_BRACKETED) || count < 2 || count > 4)
    return;
  Node *vector = ARENA_NEW(checker->arena, Node);
  *vector = (Node){.kind = NODE_VECTOR, .span = call->items->span, .items = call->items};
  EACH_NODE (item, vector->items)
    vector->span.end = item->span.end;
  call->items = vector;
  call->flags &= (uint16_t)~NODE_IS_BRACKETED;
}

static bool
could_be_vector(const Node *items)
{
  for (const Node *item = items; item; item = item->next)
    if (item->kind == NODE_STRING || item->kind == NODE_LIST || item->kind == NODE_MAP ||
        item->kind == NODE_COLOR || item->flags & NODE_IS_REFERENCE)
      return false;
  return true;
}

static Kinds
check_routine_call(Checker *checker, Node *call)
{
  const Routine *routine = call->symbol->routine;
  if (routine->parameter_count == 1 && could_be_vector(call->items))
    gather_into_vector(checker, call);
  size_t count = node_count(call->items);
  check_expressions(checker, call->items);
  check_separators(checker, call);
  check_properties(checker, call, NULL);
  frames_note_call(checker, routine);

  if (checker->in_behavior) {
    checker_error(
        checker, node_name_span(call),
        _("a behavior cannot call a routine. Put the result in a variable before the behavior starts"));
  } else if ((count < routine->least_arguments || count > routine->parameter_count) &&
             !(routine->node->flags & NODE_IS_BROKEN)) {
    Buffer signature = {0};
    routine_signature(checker->program, routine->node, &signature);
    report_count(checker, call, count < routine->least_arguments, signature.data);
    buffer_free(&signature);
  } else if (!(call->flags & NODE_IS_STATEMENT) && !(routine->node->flags & NODE_IS_FUNCTION)) {
    report_no_result(checker, call);
  }
  return KINDS_ANY;
}

/* Commands take expressions, so `PRINT (1, 2)` and `CLS (0, 0, 1)` are each given a vector. */
static void
gather_command_vector(Checker *checker, Node *call, const Builtin *builtin)
{
  if (builtin->form != BUILTIN_COMMAND || !call->items || builtin->intrinsic == INTRINSIC_ASSERT ||
      builtin_least_arguments(builtin) > 1 || !(builtin->arguments[0].kinds & KINDS_VECTOR))
    return;
  if (!builtin->arguments[1].name ||
      (call->items->kind != NODE_VECTOR && call->items->kind != NODE_COLOR))
    gather_into_vector(checker, call);
}

static void
check_builtin_arguments(Checker *checker, Node *call, const Builtin *builtin)
{
  size_t count = 0;
  EACH_NODE (value, call->items) {
    const Argument *described = builtin_argument(builtin, count++);
    if (described)
      check_argument(checker, builtin->name, described, value, call);
    else
      check_expression(checker, value);
  }

  if (count < builtin_least_arguments(builtin) || count > builtin_most_arguments(builtin)) {
    Buffer signature = {0};
    builtin_signature(builtin, &signature);
    /* RECT 10, 10, 20, 20 */
    if (count > builtin_most_arguments(builtin) && builtin->arguments[0].kinds == KINDS_PAIR &&
        call->items->kind != NODE_VECTOR)
      buffer_format(&signature, ". %s", argument_advice(&builtin->arguments[0], KINDS_NUMBER));
    report_count(checker, call, count < builtin_least_arguments(builtin), signature.data);
    buffer_free(&signature);
  } else if (count > LIMIT_ARGUMENTS) {
    checker_error(checker, node_name_span(call),
                  _("a call can have at most %d values. Split it in two"), LIMIT_ARGUMENTS);
  }
  frames_note_builtin(checker, builtin);
}

static Kinds
check_builtin_call(Checker *checker, Node *call)
{
  const Builtin *builtin = call->symbol->builtin;
  bool is_statement = call->flags & NODE_IS_STATEMENT;
  if (!is_statement && (builtin->form == BUILTIN_COMMAND ||
                        (builtin->form == BUILTIN_FUNCTION && !builtin->result))) {
    report_no_result(checker, call);
    check_expressions(checker, call->items);
    return KINDS_ANY;
  }

  if (habits_refuse_call(checker, call))
    return KINDS_ANY;
  gather_command_vector(checker, call, builtin);
  check_builtin_arguments(checker, call, builtin);
  if (builtin->intrinsic == INTRINSIC_INVOKE && call->items)
    check_call_by_value(checker, call, call->items);
  if (builtin->intrinsic == INTRINSIC_SORT && call->items && call->items->next)
    check_call_by_value(checker, call, call->items->next);
  EACH_NODE (place, builtin->intrinsic == INTRINSIC_SWAP ? call->items : NULL)
    check_swapped(checker, place);
  if (builtin->intrinsic != INTRINSIC_PRINT)
    check_separators(checker, call);
  check_properties(checker, call, builtin);

  if (builtin->form == BUILTIN_OBJECT)
    checker_error(checker, call->span,
                  _("%s(…) is followed by a dot and a property, as in %s(0).%s"), builtin->name,
                  builtin->name, builtin->properties[0]->value.name);
  else if (is_statement && builtin->flags & BUILTIN_PURE)
    checker_warning(
        checker, call->span,
        _("%s only gives a result, and nothing takes it here. Store it, as in x = %s(…)"),
        builtin->name, builtin->name);
  return builtin->result ? builtin->result : KINDS_ANY;
}

void
check_object_field(Checker *checker, Node *field, const Builtin *object)
{
  check_builtin_arguments(checker, field->target, object);
  field->property = builtin_property(object, field->name->text);
  if (!field->property)
    hint_unknown_property(checker, field, object);
}

Kinds
check_call(Checker *checker, Node *call)
{
  bool is_statement = call->flags & NODE_IS_STATEMENT;
  BuiltinFlags place =
      checker->in_behavior && is_statement ? BUILTIN_IN_BEHAVIOR : BUILTIN_IN_PROGRAM;
  if (call->flags & NODE_CALLS_VALUE) {
    call->symbol = names_find(&checker->program->names, "invoke", strlen("invoke"))->builtins;
    return check_builtin_call(checker, call);
  }
  call->symbol =
      call->name->routine ? call->name->routine : program_find_builtin(call->name, place, true);
  if (call->symbol)
    return call->symbol->kind == SYMBOL_ROUTINE ? check_routine_call(checker, call)
                                                : check_builtin_call(checker, call);

  /* TIME() means TIME, even where a variable hides that. */
  Symbol *value = call->items || call->properties || is_statement
                      ? NULL
                      : program_find_builtin(call->name, place, false);
  if (value) {
    call->kind = NODE_NAME;
    call->symbol = value;
    frames_note_builtin(checker, value->builtin);
    return value->builtin->result;
  }

  /* What follows an unknown name may not be meant as values at all, so it is left alone. */
  if (!(call->flags & NODE_IS_BROKEN))
    hint_unknown_routine(checker, call);
  return KINDS_ANY;
}
