/* What the names in a shader mean: its function's variables first, then its own parameters and
 * constants, then the program's constants, then the built-ins. */
#include "base/suggest.h"
#include "lang/shader/checker.h"
#include "lang/syntax/advice.h"

const char *
shader_spelling(const Checker *checker, const Node *node)
{
  const char *text = program_source(checker->program, node->span)->text;
  return arena_copy(&checker->program->arena, text + node->name_start,
                    node->name_end - node->name_start);
}

void
shader_note_symbol(const Checker *checker, Node *node, Symbol *symbol)
{
  if (!checker->scope->is_foreign)
    node->symbol = symbol;
}

Local *
shader_find_local(const Checker *checker, const Name *name)
{
  EACH_ITEM (Local, local, &checker->scope->locals)
    if (local->name == name)
      return local;
  return NULL;
}

const Member *
shader_find_member(const Checker *checker, const Name *name, bool is_function)
{
  if (checker->scope->is_foreign)
    return NULL;
  EACH_ITEM (Member, member, &checker->members)
    if (member->node->name == name && (member->node->kind == NODE_ROUTINE) == is_function)
      return member;
  return NULL;
}

Variable *
shader_new_variable(Checker *checker, uint32_t width)
{
  Scope *scope = checker->scope;
  Variable *variable = ARENA_NEW(&checker->program->arena, Variable);
  *variable = (Variable){.slot = scope->function->variable_count++, .width = width};
  *scope->variables_end = variable;
  scope->variables_end = &variable->next;
  return variable;
}

void
shader_settle_width(Checker *checker, Local *local, uint32_t width)
{
  local->is_typed = true;
  local->variable->width = width;
  if (!checker->is_trial || local->statement)
    local->symbol->kinds |= kinds_of_width(width);
}

/* One that a variable can start as, which a picture is not. */
static Symbol *
find_builtin_value(const Name *name)
{
  Symbol *symbol = program_find_builtin(name, BUILTIN_IN_SHADER, false);
  return symbol && symbol->builtin->result & KINDS_NUMERIC ? symbol : NULL;
}

static Local *
declare(Checker *checker, Node *definition, Node *statement)
{
  Scope *scope = checker->scope;
  if (scope->locals.count == LIMIT_SHADER_NAMES) {
    shader_give_up(
        checker, node_name_span(definition),
        _("a shader can have at most %d variables in one place. Move some lines into a FUNCTION"),
        LIMIT_SHADER_NAMES);
    return NULL;
  }

  /* All the instances of a function share their symbols. */
  Symbol *symbol = scope->is_foreign ? NULL : definition->symbol;
  if (!symbol || symbol->definition != definition)
    symbol = program_new_symbol(checker->program, SYMBOL_IN_SHADER, definition);
  shader_note_symbol(checker, definition, symbol);

  Local local = {.name = definition->name,
                 .statement = statement,
                 .symbol = symbol,
                 .variable = shader_new_variable(checker, 0)};
  local.variable->symbol = symbol;
  if (statement && statement->kind != NODE_CONST)
    local.hidden = find_builtin_value(local.name);
  ARRAY_PUSH(&scope->locals, local);
  return &ARRAY_LAST(&scope->locals);
}

static bool
is_top_level_constant(const Symbol *symbol)
{
  return symbol && (symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_TUNABLE);
}

/* The name that an assignment gives a value to, if it may thereby make a variable. */
static Node *
assigned_name(const Checker *checker, Node *assignment)
{
  Node *target = assignment->target;
  bool is_whole = target->kind == NODE_NAME;
  if (target->kind == NODE_FIELD)
    target = target->target;
  if (target->kind != NODE_NAME)
    return NULL;
  const Member *member = shader_find_member(checker, target->name, false);
  if (member && member->node->kind != NODE_WHEN)
    return NULL;
  if (is_whole)
    return assignment->op == OP_NONE || !is_top_level_constant(target->name->global) ? target
                                                                                     : NULL;
  return find_builtin_value(target->name) ? target : NULL;
}

static bool
declare_if_assigned(Node *node, void *context)
{
  Checker *checker = context;
  Node *definition = NULL;
  switch (node->kind) {
  case NODE_ASSIGN: definition = assigned_name(checker, node); break;
  case NODE_CONST:
  case NODE_LOCAL:
  case NODE_DIM:
  case NODE_FOR:
  case NODE_FOR_EACH: definition = node; break;
  default: break;
  }
  if (definition && definition->name && !shader_find_local(checker, definition->name))
    declare(checker, definition, node);
  return !checker->has_given_up && node->kind != NODE_ROUTINE;
}

void
shader_declare_locals(Checker *checker, Node *routine, const Term *arguments)
{
  EACH_NODE (parameter, routine->kind == NODE_ROUTINE ? routine->items : NULL) {
    if (shader_find_local(checker, parameter->name))
      shader_error(checker, parameter->span,
                   _("this function already has a “%s”. Give one of them another name"),
                   shader_spelling(checker, parameter));
    Local *local = declare(checker, parameter, NULL);
    if (!local)
      return;
    if (arguments && term_is_handle(arguments)) {
      local->constant = local->variable->handle = arguments;
      local->variable->width = arguments->width;
      local->is_typed = true;
      local->symbol->kinds |= arguments->kind == TERM_LIST ? KINDS_LIST : KINDS_STRING;
    } else {
      shader_settle_width(checker, local, arguments ? arguments->width : 0);
    }
    arguments = arguments ? arguments->next : NULL;
    checker->scope->function->parameter_count++;
  }
  node_walk(routine->body, declare_if_assigned, checker);
}

/* A variable that is read before it is set, as a running total is, needs its width early. That is
 * the width of its first value, worked out as if the variable still held 0. */
static void
type_ahead(Checker *checker, Local *local)
{
  Node *statement = local->statement;
  if (statement->kind == NODE_ASSIGN && statement->target->kind == NODE_FIELD) {
    shader_settle_width(checker, local, width_of_kinds(local->hidden->builtin->result));
    return;
  }

  Cost cost = checker->scope->cost;
  bool was_trial = checker->is_trial;
  checker->is_trial = local->is_being_typed = true;
  uint32_t width = 1;
  if (statement->kind == NODE_FOR_EACH)
    width = shader_check_list(checker, statement->value)->width;
  else if (statement->kind != NODE_FOR)
    width = shader_check_assigned(checker, statement)->width;
  checker->is_trial = was_trial;
  local->is_being_typed = false;
  checker->scope->cost = cost;

  /* If the trial failed, a number stands in, and the real check will say what is wrong. */
  shader_settle_width(checker, local, width || checker->scope->is_uncalled ? width : 1);
}

static Term *
read_builtin(Checker *checker, Node *node, Symbol *symbol)
{
  shader_note_symbol(checker, node, symbol);
  return shader_builtin_value(checker, node, symbol->builtin);
}

static Term *
read_local(Checker *checker, Node *node, Local *local)
{
  /* Before its first assignment it is the built-in, unless a loop can bring a new value back. */
  bool is_before_hiding = local->hidden && local->assignments == 0;
  if (is_before_hiding && (!checker->scope->loop || local->is_being_typed))
    return read_builtin(checker, node, local->hidden);
  if (local->is_being_typed)
    return shader_number(checker, 0);
  if (!local->is_typed)
    type_ahead(checker, local);
  if (is_before_hiding && local->variable->width != width_of_kinds(local->hidden->builtin->result))
    return read_builtin(checker, node, local->hidden);

  shader_note_symbol(checker, node, local->symbol);
  local->symbol->is_read = true;
  return local->constant ? shader_copy_term(checker, node, local->constant)
                         : shader_variable(checker, node, local->variable);
}

static Term *
read_member(Checker *checker, Node *node, const Member *member)
{
  shader_note_symbol(checker, node, member->node->symbol);
  member->node->symbol->is_read = true;
  if (member->constant)
    return shader_copy_term(checker, node, member->constant);
  if (!member->parameter)
    return shader_fault(checker);
  Term *term = shader_new_term(checker, TERM_PARAMETER, node, member->parameter->width);
  term->parameter = member->parameter;
  return term;
}

static Term *
read_top_level(Checker *checker, Node *node, Symbol *symbol)
{
  shader_note_symbol(checker, node, symbol);
  symbol->is_read = true;
  const Term *list = shader_top_level_list(checker, symbol);
  if (list)
    return shader_copy_term(checker, node, list);
  bool is_tunable = symbol->kind == SYMBOL_TUNABLE && symbol->parameter;
  Constant constant = is_tunable ? symbol->parameter->value : symbol->constant;
  if (!(constant.kind & KINDS_NUMERIC)) {
    shader_error(
        checker, node->span,
        _("“%s” is not a number or vector that is known before the program runs. Make it a USE parameter of the shader"),
        symbol->spelling);
    return shader_fault(checker);
  }
  if (!is_tunable)
    return shader_literal(checker, node, shader_value_of_constant(constant));
  Term *term = shader_new_term(checker, TERM_TUNABLE, node, width_of_kinds(constant.kind));
  term->tunable = symbol->parameter;
  return term;
}

/* `behind = TEXTURE(BEHIND, SCREEN_UV)` is a natural thing to write, and leaves no doubt. */
Term *
shader_read_picture_name(Checker *checker, Node *node)
{
  const Local *local = shader_find_local(checker, node->name);
  if (local && (!local->statement || local->constant))
    return NULL;
  const Member *member = shader_find_member(checker, node->name, false);
  if (member)
    return member->node->kind == NODE_WHEN ? read_member(checker, node, member) : NULL;
  Symbol *builtin = program_find_builtin(node->name, BUILTIN_IN_SHADER, false);
  return builtin && !find_builtin_value(node->name) ? read_builtin(checker, node, builtin) : NULL;
}

Term *
shader_read_name(Checker *checker, Node *node)
{
  Local *local = shader_find_local(checker, node->name);
  if (local)
    return read_local(checker, node, local);
  const Member *member = shader_find_member(checker, node->name, false);
  if (member)
    return read_member(checker, node, member);
  if (is_top_level_constant(node->name->global))
    return read_top_level(checker, node, node->name->global);
  Symbol *builtin = program_find_builtin(node->name, BUILTIN_IN_SHADER, false);
  if (builtin)
    return read_builtin(checker, node, builtin);
  shader_report_unknown(checker, node, false);
  return shader_fault(checker);
}

static const char *
nearest_name(const Checker *checker, const char *written, bool is_called)
{
  Suggestion near = suggestion_for(written);
  EACH_ITEM (Local, local, &checker->scope->locals)
    if (!is_called)
      suggestion_consider(&near, local->symbol->spelling);
  EACH_ITEM (Member, member, &checker->members)
    if ((member->node->kind == NODE_ROUTINE) == is_called)
      suggestion_consider(&near, member->node->symbol->spelling);
  EACH_ITEM (Symbol *, global, &checker->program->globals)
    if (!is_called && is_top_level_constant(*global))
      suggestion_consider(&near, (*global)->spelling);

  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(checker->program->library, t)); t++)
    for (const Builtin *row = topic->builtins; row < topic->builtins + topic->count; row++)
      if (row->flags & BUILTIN_IN_SHADER && (row->form != BUILTIN_VALUE) == is_called)
        suggestion_consider(&near, row->name);
  return near.best;
}

static bool
is_known_in_shader(const Checker *checker, const Name *name, bool is_called)
{
  return shader_find_member(checker, name, is_called) ||
         program_find_builtin(name, BUILTIN_IN_SHADER, is_called) ||
         (is_called ? name->routine != NULL : shader_find_local(checker, name) != NULL);
}

void
shader_report_unknown(Checker *checker, const Node *node, bool is_called)
{
  if (checker->is_trial || checker->program->diagnostics.error_count >= LIMIT_DIAGNOSTICS) {
    checker->shader->is_broken |= !checker->is_trial;
    return;
  }

  const char *name = shader_spelling(checker, node), *near = NULL;
  const char *advice =
      advice_for_word(node->name->text, !is_called                        ? WORD_AS_VALUE
                                        : node->flags & NODE_IS_STATEMENT ? WORD_AS_COMMAND
                                                                          : WORD_AS_FUNCTION);
  Span span = node_name_span(node);
  if (!is_called && node->name->global)
    shader_error(
        checker, span,
        _("“%s” is a variable of the program, which a shader cannot see. Add USE NUMBER %s to the shader, and set it with shader_params"),
        name, name);
  else if (is_known_in_shader(checker, node->name, !is_called))
    shader_error(
        checker, span,
        is_called
            ? _("“%s” is a value, not a function. Leave the brackets out, or put * before them")
            : _("“%s” is a function. Put its values in brackets after it"),
        name);
  else if (program_find_builtin(node->name, BUILTIN_IN_PROGRAM, is_called))
    shader_error(
        checker, span,
        _("“%s” does not work in a shader. Use it in the program, and hand the result to a USE parameter with shader_params"),
        name);
  else if (advice)
    shader_error(checker, span, "%s", advice);
  else if (!(near = nearest_name(checker, name, is_called)))
    shader_error(
        checker, span,
        is_called
            ? _("there is no function called “%s” in this shader. Check the spelling, or write it with FUNCTION")
            : _("nothing here gives “%s” a value. Set it first, or make it a USE parameter"),
        name);
  else if (shader_error(checker, span, _("this shader has no “%s”. Did you mean “%s”?"), name,
                        near))
    diagnostics_offer_name(&checker->program->diagnostics, span, near);
}
