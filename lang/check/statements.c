#include "lang/check/checker.h"
#include "lang/shader/shader.h"
#include "lang/syntax/advice.h"

static void check_block(Checker *checker, Node *first);

void
report_read_only(Checker *checker, Span span, const Symbol *symbol)
{
  if (symbol->kind == SYMBOL_TUNABLE)
    checker_error(
        checker, span,
        _("“%s” has a slider, so the program cannot change it. Copy it into a variable with another name"),
        symbol->spelling);
  else if (symbol->kind == SYMBOL_CONSTANT)
    checker_error(
        checker, span,
        _("“%s” is a constant, so it cannot change. Remove the CONST on line %u, or use another name here"),
        symbol->spelling, checker_line(checker, symbol->definition->span));
  else
    checker_error(
        checker, span,
        _("%s is built in, so its parts cannot be set. Copy it into a variable with another name"),
        symbol->spelling);
}

static void
set_variable(Checker *checker, Node *named, Kinds kinds)
{
  Symbol *symbol = named->symbol = scopes_find_variable(checker, named->name);
  if (!symbol) {
    hint_unknown_value(checker, named);
  } else if (symbol->kind != SYMBOL_GLOBAL && symbol->kind != SYMBOL_LOCAL) {
    report_read_only(checker, node_name_span(named), symbol);
  } else if (!checker->is_snippet) {
    symbol->kinds |= kinds;
  }
}

/* `frame = FRAME + 1` reads the new variable, and not the clock. */
static void
warn_of_self_read(Checker *checker, const Node *assignment)
{
  const Symbol *symbol = assignment->target->symbol;
  if (!symbol || symbol->definition != assignment->target ||
      !program_find_builtin(symbol->name, BUILTIN_IN_PROGRAM, false))
    return;
  const Node *read = node_find_symbol(assignment->value, symbol);
  if (read)
    checker_warning(
        checker, read->span,
        _("this reads the variable “%s”, which starts as 0, and not the built-in of that name. Give the variable another name"),
        symbol->spelling);
}

/* A list or map is shared, so a constant that holds one still has parts that can be set. */
void
check_part_target(Checker *checker, const Node *target)
{
  const Node *root = target;
  bool through_property = false;
  for (; root->kind == NODE_FIELD || root->kind == NODE_INDEX; root = root->target) {
    const Property *property = root->kind == NODE_FIELD ? root->property : NULL;
    through_property |= property != NULL;
    if (property && (property->read_only || !root->target->symbol->builtin->setter))
      checker_error(checker, node_name_span(root),
                    _("“%s” can be read, but not set. Set what it follows from instead"),
                    property->value.name);
  }

  const Symbol *symbol = root->kind == NODE_NAME && !through_property ? root->symbol : NULL;
  if (symbol &&
      (symbol->kind == SYMBOL_BUILTIN || symbol->kind == SYMBOL_TUNABLE || symbol->constant.kind))
    report_read_only(checker, root->span, symbol);
}

static void
check_assignment(Checker *checker, Node *statement)
{
  Node *target = statement->target;
  if (target->kind == NODE_NAME) {
    set_variable(checker, target, check_expression(checker, statement->value));
    warn_of_self_read(checker, statement);
    return;
  }

  if (target->kind == NODE_CALL && !call_becomes_index(checker, target)) {
    const char *advice = advice_for_word(target->name->text, WORD_AS_TARGET);
    if (scopes_find_variable(checker, target->name))
      hint_unknown_routine(checker, target);
    else if (target->flags & NODE_CALLS_VALUE)
      checker_error(
          checker, target->span,
          _("round brackets here call a routine. For an item of a list, use square ones, as in hero.bag[0]"));
    else if (advice)
      checker_error(checker, target->span, "%s", advice);
    else
      checker_error(
          checker, target->span,
          _("only a variable or a part of one can be set. To make “%s” a list, write DIM %s(10) first"),
          checker_spelling(checker, target), checker_spelling(checker, target));
  } else {
    check_expression(checker, target);
    check_part_target(checker, target);
  }

  if (target->kind == NODE_FIELD && target->property && statement->op == OP_NONE)
    check_argument(checker, target->name->text, &target->property->value, statement->value,
                   statement);
  else
    check_expression(checker, statement->value);
}

static bool
report_later_constant(Node *node, void *context)
{
  Checker *checker = context;
  const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
  if (symbol && (symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_TUNABLE) &&
      !symbol->kinds)
    checker_error(checker, node->span,
                  _("“%s” has no value yet at this point. Move its definition further up"),
                  symbol->spelling);
  return true;
}

/* A constant may only use those above it, so that none can depend on itself. */
static void
check_constant(Checker *checker, Node *statement)
{
  size_t errors = checker->diagnostics->error_count;
  Symbol *symbol = statement->symbol;
  Kinds kinds = statement->value ? check_expression(checker, statement->value) : KINDS_ANY;
  node_walk(statement->value, report_later_constant, checker);

  if (statement->kind == NODE_USE) {
    for (size_t i = 0; statement->range && i < COUNT_OF(statement->children); i++)
      check_expressions(checker, statement->range->children[i]);
    if (statement->use == USE_LIST)
      checker_error(
          checker, statement->span,
          _("USE LIST only works in a shader. Move it into one, or write CONST and the list"));
    symbol->parameter = parameter_check(checker->program, statement);
    kinds = symbol->parameter->value.kind;
    ARRAY_PUSH(&checker->program->tunables, symbol->parameter);
  } else if (checker->diagnostics->error_count == errors) {
    symbol->constant = constant_evaluate(statement->value);
  } else {
    statement->value = ARENA_NEW(checker->arena, Node);
    statement->value->span = statement->span;
  }
  symbol->kinds = symbol->constant.kind ? symbol->constant.kind : kinds;
}

static void
check_loop_body(Checker *checker, Node *body)
{
  checker->loop_depth++;
  check_block(checker, body);
  checker->loop_depth--;
}

static void
check_for(Checker *checker, Node *loop)
{
  for (size_t i = 0; &loop->children[i] != &loop->body; i++)
    check_expressions(checker, loop->children[i]);
  set_variable(checker, loop, loop->kind == NODE_FOR ? KINDS_NUMBER : KINDS_ANY);
  if (loop->symbol && !checker->is_snippet)
    loop->symbol->is_read = true;
  check_loop_body(checker, loop->body);
}

static void
check_select(Checker *checker, Node *select)
{
  check_expression(checker, select->value);
  EACH_NODE (branch, select->body) {
    EACH_NODE (test, branch->items) {
      check_expression(checker, test->left);
      check_expressions(checker, test->right);
    }
    check_block(checker, branch->body);
  }
}

void
check_statement(Checker *checker, Node *statement)
{
  switch (statement->kind) {
  case NODE_CALL: check_call(checker, statement); break;
  case NODE_ASSIGN: check_assignment(checker, statement); break;
  case NODE_CONST:
    /* Those of the top level have been checked first of all. */
    if (checker->routine) {
      statement->symbol = scopes_find_variable(checker, statement->name);
      if (statement->symbol->definition == statement)
        check_constant(checker, statement);
    }
    break;
  case NODE_GLOBAL:
    if (!statement->value && checker->routine) {
      statement->symbol = scopes_find_variable(checker, statement->name);
      break;
    }
    __attribute__((fallthrough));
  case NODE_LOCAL:
    set_variable(checker, statement,
                 statement->value ? check_expression(checker, statement->value) : 0);
    break;
  case NODE_DIM:
    check_expressions(checker, statement->items);
    set_variable(checker, statement, statement->items ? KINDS_LIST : 0);
    break;
  case NODE_IF:
    EACH_NODE (branch, statement->items) {
      check_expressions(checker, branch->condition);
      check_block(checker, branch->body);
    }
    break;
  case NODE_SELECT: check_select(checker, statement); break;
  case NODE_FOR:
  case NODE_FOR_EACH: check_for(checker, statement); break;
  case NODE_WHILE:
  case NODE_DO: frames_check_loop(checker, statement, check_loop_body); break;
  case NODE_RETURN: check_expressions(checker, statement->value); break;
  case NODE_INCLUDE: check_block(checker, statement->body); break;
  default: break;
  }
}

/* Why nothing after this statement can run, or NULL. */
static const char *
dead_end(const Node *statement)
{
  switch (statement->kind) {
  case NODE_RETURN:
  case NODE_EXIT:
  case NODE_CONTINUE:
  case NODE_END:
    return N_(
        "this can never run, because the statement before it always leaves. Remove it, or put that statement in an IF");
  case NODE_DO:
    if (statement->condition ||
        statement->flags & (NODE_IS_LEFT_EARLY | NODE_IS_UNCLOSED | NODE_IS_BROKEN))
      return NULL;
    return N_(
        "this can never run, because the loop before it never ends. Move it above the loop, or leave the loop with EXIT DO");
  default: return NULL;
  }
}

/* Whether a statement does its work without being reached. */
static bool
is_definition(const Node *statement)
{
  switch (statement->kind) {
  case NODE_ROUTINE:
  case NODE_SHADER:
  case NODE_BEHAVIOR:
  case NODE_USE:
  case NODE_INCLUDE: return true;
  case NODE_CONST: return !statement->symbol || statement->symbol->constant.kind;
  case NODE_GLOBAL: return !statement->value;
  default: return false;
  }
}

static void
check_block(Checker *checker, Node *first)
{
  const char *reason = NULL;
  bool has_warned = false;
  EACH_NODE (statement, first) {
    check_statement(checker, statement);
    if (reason && !has_warned && !is_definition(statement)) {
      Span line = source_line(program_source(checker->program, statement->span),
                              checker_line(checker, statement->span));
      checker_warning(checker,
                      (Span){line.file, statement->span.start,
                             statement->span.end < line.end ? statement->span.end : line.end},
                      "%s", _(reason));
      has_warned = true;
    }
    reason = reason ? reason : dead_end(statement);
  }
}

static void
check_behavior(Checker *checker, Node *first)
{
  checker->in_behavior = true;
  EACH_NODE (line, first) {
    if (line->kind == NODE_CALL)
      check_call(checker, line);
    else
      checker_error(
          checker, line->span,
          _("a behavior holds only USE SHADER, USE PROPERTY and USE FRAMES lines. Move this line out of it"));
  }
  checker->in_behavior = false;
}

static void
check_routine(Checker *checker, Routine *routine)
{
  check_defaults(checker, routine);
  scopes_enter(checker, routine);
  frames_enter_routine(checker, routine);
  if (routine->node->kind == NODE_BEHAVIOR)
    check_behavior(checker, routine->node->body);
  else
    check_block(checker, routine->node->body);
  frames_enter_routine(checker, NULL);
  scopes_leave(checker);
}

static void
check_shaders(Checker *checker, Node *first)
{
  Program *program = checker->program;
  EACH_NODE (block, first) {
    if (block->kind == NODE_INCLUDE)
      check_shaders(checker, block->body);
    if (block->kind != NODE_SHADER)
      continue;

    const Shader *earlier = block->name->roles & 1 << ROLE_SHADER
                                ? program_find_shader(program, block->name->text)
                                : NULL;
    if (earlier && earlier->node && block->name->size > 0)
      checker_error(
          checker, block->value->span,
          _("“%s” is already defined, on line %u of %s. Give one of the two another name"),
          block->value->string->text, checker_line(checker, earlier->node->span),
          earlier->source->path);
    assets_define(checker, (Asset){.role = ROLE_SHADER, .name = block->value, .statement = block});

    Shader *shader = shader_check(program, block);
    ARRAY_PUSH(&program->shaders, shader);
    EACH_NODE (use, block->body)
      if (use->kind == NODE_USE && use->use == USE_IMAGE && use->value)
        assets_note_argument(checker, &(Argument){.role = ROLE_IMAGE}, use->value, use);
  }
}

static void
finish_variable(Checker *checker, Symbol *variable, bool warn)
{
  if (!variable->kinds)
    variable->kinds = KINDS_ANY;
  if (warn && !variable->is_read)
    hint_unread(checker, variable);
}

void
check_program(Checker *checker)
{
  Program *program = checker->program;
  checker->scope = NEW_MANY(Symbol *, program->names.count);
  scopes_declare(checker);
  frames_start(checker);

  EACH_ITEM (Symbol *, global, &program->globals)
    if ((*global)->kind != SYMBOL_GLOBAL)
      check_constant(checker, (Node *)(*global)->definition);
  check_shaders(checker, program->statements);
  check_block(checker, program->statements);
  EACH_ITEM (Routine *, routine, &program->routines)
    check_routine(checker, *routine);
  frames_settle(checker);
  assets_check_mentions(checker);
  habits_check_program(checker);

  /* Any error may be hiding the place where a variable is read. */
  bool warn = !program_has_errors(program);
  EACH_ITEM (Symbol *, global, &program->globals)
    finish_variable(checker, *global, warn && (*global)->kind == SYMBOL_GLOBAL);
  EACH_ITEM (Routine *, routine, &program->routines)
    for (size_t i = (*routine)->parameter_count; i < (*routine)->locals.count; i++)
      finish_variable(checker, (*routine)->locals.items[i], warn);

  free(checker->scope);
  ARRAY_FREE(&checker->scope_names);
}
