#include <math.h>
#include <string.h>

#include "base/suggest.h"
#include "lang/check/checker.h"
#include "lang/syntax/advice.h"
#include "lang/syntax/lexer.h"

static bool
has_room(const Checker *checker)
{
  return checker->diagnostics->error_count < LIMIT_DIAGNOSTICS;
}

static void
consider_builtins(const Checker *checker, Suggestion *near, BuiltinFlags place, bool called)
{
  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(checker->program->library, t)); t++)
    for (const Builtin *builtin = topic->builtins; builtin < topic->builtins + topic->count;
         builtin++)
      if (builtin->flags & place && (builtin->form != BUILTIN_VALUE) == called)
        suggestion_consider(near, builtin->name);
}

/* A routine that has a variable of that name, or NULL. */
static const Routine *
owner_of_local(const Checker *checker, const Name *name)
{
  EACH_ITEM (Routine *, routine, &checker->program->routines)
    EACH_ITEM (Symbol *, local, &(*routine)->locals)
      if ((*local)->name == name && (*local)->slot >= (*routine)->parameter_count)
        return *routine;
  return NULL;
}

static void
report_with_suggestion(Checker *checker, const Node *named, const char *message, const char *near)
{
  checker_error(checker, node_name_span(named), message, checker_spelling(checker, named), near);
  diagnostics_offer_name(checker->diagnostics, node_name_span(named), near);
}

/* Reports a built-in that belongs somewhere else. Gives whether it is one. */
static bool
report_misplaced(Checker *checker, const Node *named, bool called)
{
  Span span = node_name_span(named);
  const Symbol *symbol;
  if (checker->in_behavior && named->flags & NODE_IS_STATEMENT &&
      program_find_builtin(named->name, BUILTIN_IN_PROGRAM, true))
    checker_error(
        checker, span,
        _("a behavior holds only USE SHADER, USE PROPERTY and USE FRAMES lines. Move this line out of it"));
  else if ((symbol = program_find_builtin(named->name, BUILTIN_IN_BEHAVIOR, called)))
    checker_error(
        checker, span,
        _("%s only works inside a behavior. Put it between BEHAVIOR \"name\" and END BEHAVIOR"),
        symbol->spelling);
  else if ((symbol = program_find_builtin(named->name, BUILTIN_IN_SHADER, called)))
    checker_error(checker, span,
                  _("%s only works inside a shader. Put it between WHEN DRAWING and END WHEN"),
                  symbol->spelling);
  else
    return false;
  return true;
}

static void
report_routine_as_value(Checker *checker, const Node *name)
{
  const char *written = checker_spelling(checker, name);
  checker_error(
      checker, name->span,
      _("nothing sets a variable “%s”. To call the routine of that name, put its values in brackets: %s(…). To pass it on, write @%s"),
      written, written, written);
  diagnostics_offer_name(checker->diagnostics, name->span,
                         arena_format(checker->arena, "@%s", written));
}

/* Then a slip of the finger is likelier than a habit. */
static bool
is_near_own_variable(const Checker *checker, const char *near)
{
  const Name *name = near ? names_find(&checker->program->names, near, strlen(near)) : NULL;
  return name && scopes_find_variable(checker, name);
}

void
hint_unknown_value(Checker *checker, const Node *name)
{
  if (!has_room(checker) || name->name->size == 0 || report_misplaced(checker, name, false))
    return;
  const char *written = checker_spelling(checker, name);

  Suggestion near = suggestion_for(name->name->text);
  if (checker->routine)
    EACH_ITEM (Symbol *, local, &checker->routine->locals)
      suggestion_consider(&near, (*local)->spelling);
  EACH_ITEM (Symbol *, global, &checker->program->globals)
    suggestion_consider(&near, (*global)->spelling);
  consider_builtins(checker, &near, BUILTIN_IN_PROGRAM, false);

  const Routine *owner = owner_of_local(checker, name->name);
  const char *advice = advice_for_word(name->name->text, WORD_AS_VALUE);
  if (owner)
    checker_error(
        checker, name->span,
        _("“%s” belongs to the routine “%s”, and cannot be seen from here. To share it, write GLOBAL %s at the top level"),
        written, owner->node->symbol->spelling, written);
  else if (name->name->routine)
    report_routine_as_value(checker, name);
  else if (!near.best && program_find_builtin(name->name, BUILTIN_IN_PROGRAM, true))
    checker_error(
        checker, name->span,
        _("nothing sets a variable “%s”. To call the routine of that name, put its values in brackets: %s(…). If it is text, put quotes round it"),
        written, written);
  else if (advice && !is_near_own_variable(checker, near.best))
    checker_error(checker, name->span, "%s", advice);
  else if (near.best)
    report_with_suggestion(checker, name, _("nothing sets “%s”. Did you mean “%s”?"), near.best);
  else
    checker_error(
        checker, name->span,
        _("nothing sets “%s”. Give it a value first, as in %s = 0, or put quotes round it if it is text"),
        written, written);
}

static void
report_variable_called(Checker *checker, const Node *call)
{
  const char *written = checker_spelling(checker, call);
  if (call->flags & NODE_IS_STATEMENT && !(call->flags & NODE_IS_BRACKETED))
    checker_error(
        checker, node_name_span(call),
        _("“%s” is a variable, not a command. To change it, write %s = and the new value"), written,
        written);
  else
    checker_error(
        checker, node_name_span(call),
        _("“%s” is a variable, not a function. For an item of a list, use square brackets: %s[…]. To call a routine that it holds, write INVOKE(%s, …)"),
        written, written, written);
}

static void
consider_routines(const Checker *checker, Suggestion *near)
{
  EACH_ITEM (Routine *, routine, &checker->program->routines)
    if ((*routine)->node->kind == NODE_ROUTINE)
      suggestion_consider(near, (*routine)->node->symbol->spelling);
}

void
hint_unknown_reference(Checker *checker, const Node *name)
{
  if (!has_room(checker))
    return;
  const char *written = checker_spelling(checker, name);
  Suggestion near = suggestion_for(name->name->text);
  consider_routines(checker, &near);
  if (scopes_find_variable(checker, name->name))
    checker_error(checker, name->span,
                  _("“%s” is a variable, and needs no “@”. Leave the sign out"), written);
  else if (name->name->builtins)
    checker_error(
        checker, name->span,
        _("%s is built in, and only your own routines are values. Write a FUNCTION that calls it"),
        written);
  else if (near.best)
    report_with_suggestion(checker, name, _("there is no routine “%s”. Did you mean %s?"),
                           near.best);
  else
    checker_error(
        checker, name->span,
        _("there is no routine “%s”. Define it with SUB or FUNCTION, or correct the name"),
        written);
}

void
hint_unknown_routine(Checker *checker, const Node *call)
{
  if (!has_room(checker) || report_misplaced(checker, call, true))
    return;
  if (scopes_find_variable(checker, call->name)) {
    report_variable_called(checker, call);
    return;
  }

  bool is_statement = call->flags & NODE_IS_STATEMENT;
  Suggestion near = suggestion_for(call->name->text);
  consider_routines(checker, &near);
  consider_builtins(checker, &near,
                    checker->in_behavior && is_statement ? BUILTIN_IN_BEHAVIOR : BUILTIN_IN_PROGRAM,
                    true);
  for (Word word = WORD_NONE + 1; is_statement && word_is_reserved(word); word++)
    suggestion_consider(&near, word_text(word));

  const char *advice = advice_for_word(call->name->text,
                                       is_statement ? WORD_AS_COMMAND : WORD_AS_FUNCTION),
             *written = checker_spelling(checker, call);
  Span span = node_name_span(call);
  if (advice)
    checker_error(checker, span, "%s", advice);
  else if (program_find_builtin(call->name, BUILTIN_IN_PROGRAM, false))
    checker_error(
        checker, span,
        _("%s is a value, not a command or a function. Write it without brackets, inside an expression"),
        written);
  else if (call->name->starts_command)
    checker_error(checker, span,
                  _("%s needs a second word that says what it is about, such as SPRITE"), written);
  else if (near.best)
    report_with_suggestion(checker, call,
                           is_statement ? _("there is no command or SUB “%s”. Did you mean %s?")
                                        : _("there is no function “%s”. Did you mean %s?"),
                           near.best);
  else
    checker_error(
        checker, span,
        is_statement
            ? _("there is no command or SUB “%s”. Define it with SUB … END SUB, or correct the name")
            : _("there is no function “%s”. Define it with FUNCTION … END FUNCTION, or correct the name"),
        written);
}

void
hint_unknown_property(Checker *checker, const Node *named, const Builtin *builtin)
{
  if (named->name->size == 0)
    return;
  Suggestion near = suggestion_for(named->name->text);
  Buffer known = {0};
  for (const Property *const *property = builtin->properties; *property; property++) {
    suggestion_consider(&near, (*property)->value.name);
    buffer_format(&known, "%s%s", known.size ? ", " : "", (*property)->value.name);
  }

  Span span = node_name_span(named);
  if (near.best) {
    checker_error(checker, span, _("%s has no property “%s”. Did you mean “%s”?"), builtin->name,
                  near.written, near.best);
    diagnostics_offer_name(checker->diagnostics, span, near.best);
  } else {
    checker_error(checker, span, _("%s has no property “%s”. Choose from: %s"), builtin->name,
                  near.written, buffer_text(&known));
  }
  buffer_free(&known);
}

/* The unit that an angle plainly has, or ROLE_NONE. Multiplying by much converts, so it is not
 * followed. */
static Role
unit_of(const Node *value)
{
  value = node_ungrouped(value);
  switch (node_intrinsic(value)) {
  case INTRINSIC_PI:
  case INTRINSIC_RAD:
  case INTRINSIC_ASIN:
  case INTRINSIC_ACOS:
  case INTRINSIC_ATAN:
  case INTRINSIC_ATAN2: return ROLE_RADIANS;
  case INTRINSIC_DEG: return ROLE_DEGREES;
  default: break;
  }
  if (value->kind == NODE_FIELD)
    return value->property ? value->property->value.role : ROLE_NONE;
  if (value->kind == NODE_UNARY)
    return unit_of(value->value);
  if (value->kind == NODE_NUMBER)
    return value->number >= 30 && value->number <= 360 && fmod(value->number, 15) == 0
               ? ROLE_DEGREES
               : ROLE_NONE;
  if (value->kind != NODE_BINARY)
    return ROLE_NONE;

  bool by_little = value->right->kind == NODE_NUMBER && value->right->number <= 12;
  if (value->op == OP_MULTIPLY && value->left->kind == NODE_NUMBER && value->left->number <= 12)
    return node_intrinsic(value->right) == INTRINSIC_PI ? ROLE_RADIANS : ROLE_NONE;
  if (value->op == OP_MULTIPLY || value->op == OP_DIVIDE)
    return by_little && unit_of(value->left) == ROLE_RADIANS ? ROLE_RADIANS : ROLE_NONE;
  return (value->op == OP_ADD || value->op == OP_SUBTRACT) && value->left->kind != NODE_NUMBER
             ? unit_of(value->left)
             : ROLE_NONE;
}

void
hint_angle(Checker *checker, const char *owner, Role role, const Node *value)
{
  bool wants_degrees = role == ROLE_DEGREES;
  if (checker->is_snippet || unit_of(value) != (wants_degrees ? ROLE_RADIANS : ROLE_DEGREES))
    return;

  checker_warning(checker, value->span,
                  wants_degrees
                      ? _("%s takes degrees, but this looks like radians. Convert it with DEG(…)")
                      : _("%s takes radians, but this looks like degrees. Convert it with RAD(…)"),
                  owner);
  const char *converted = arena_format(checker->arena, "%s(%s)", wants_degrees ? "DEG" : "RAD",
                                       checker_text(checker, value));
  diagnostics_offer(checker->diagnostics,
                    wants_degrees ? _("Convert to degrees") : _("Convert to radians"),
                    (TextEdit){value->span, converted});
}

void
hint_unread(Checker *checker, const Symbol *variable)
{
  if (variable->spelling[0] == '_' || checker->diagnostics->warning_count >= LIMIT_DIAGNOSTICS)
    return;

  /* Mostly it is a misspelling of a variable that is read. */
  Suggestion near = suggestion_for(variable->name->text);
  if (variable->routine)
    EACH_ITEM (Symbol *, local, &variable->routine->locals)
      if ((*local)->is_read)
        suggestion_consider(&near, (*local)->spelling);
  EACH_ITEM (Symbol *, global, &checker->program->globals)
    if ((*global)->is_read && (*global)->name != variable->name)
      suggestion_consider(&near, (*global)->spelling);

  Span span = node_name_span(variable->definition);
  if (variable->routine && variable->routine->node->name == variable->name &&
      variable->routine->node->flags & NODE_IS_FUNCTION) {
    checker_warning(
        checker, span,
        _("this only sets a variable. To give the function its result, write RETURN and the value"));
  } else if (near.best) {
    checker_warning(checker, span, _("“%s” is set, but never read. Did you mean “%s”?"),
                    variable->spelling, near.best);
    diagnostics_offer_name(checker->diagnostics, span, near.best);
  } else {
    checker_warning(checker, span,
                    _("“%s” is set, but never read. Use it, remove it, or start its name with _"),
                    variable->spelling);
  }
}
