/* Which variable, routine or built-in a name means. */
#include <string.h>

#include "lang/check/checker.h"

static const char *
written_name(const Program *program, Arena *arena, const Node *node)
{
  if (node->span.file >= program->sources.count)
    return node->name->text;
  return arena_copy(arena, program_source(program, node->span)->text + node->name_start,
                    node->name_end - node->name_start);
}

const char *
checker_spelling(Checker *checker, const Node *node)
{
  return written_name(checker->program, checker->arena, node);
}

const char *
checker_text(Checker *checker, const Node *node)
{
  return arena_copy(checker->arena,
                    program_source(checker->program, node->span)->text + node->span.start,
                    node->span.end - node->span.start);
}

uint32_t
checker_line(const Checker *checker, Span span)
{
  return source_position(program_source(checker->program, span), span.start).line;
}

Symbol *
program_new_symbol(Program *program, SymbolKind kind, const Node *definition)
{
  Symbol *symbol = ARENA_NEW(&program->arena, Symbol);
  *symbol = (Symbol){.kind = kind,
                     .name = definition->name,
                     .spelling = written_name(program, &program->arena, definition),
                     .definition = definition};
  return symbol;
}

static void
add_builtin_name(Program *program, const Builtin *builtin, const char *spelling)
{
  Name *name = names_add_folded(&program->names, spelling, strlen(spelling));
  Symbol *symbol = ARENA_NEW(&program->arena, Symbol);
  *symbol = (Symbol){.kind = SYMBOL_BUILTIN,
                     .name = name,
                     .spelling = spelling,
                     .kinds = builtin->result,
                     .builtin = builtin,
                     .next = name->builtins};
  name->builtins = symbol;

  const char *space = strchr(spelling, ' ');
  if (space)
    names_add_folded(&program->names, spelling, (size_t)(space - spelling))->starts_command = true;
}

void
scopes_add_builtins(Program *program)
{
  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(program->library, t)); t++) {
    for (const Builtin *builtin = topic->builtins; builtin < topic->builtins + topic->count;
         builtin++) {
      add_builtin_name(program, builtin, builtin->name);
      if (builtin->alias)
        add_builtin_name(program, builtin, builtin->alias);
      if (builtin->result == KINDS_STRING)
        add_builtin_name(program, builtin, arena_format(&program->arena, "%s$", builtin->name));
    }
  }
}

/* Visits the statements of one routine or of the top level, however deep in their blocks. */
typedef void Declarer(Checker *checker, Node *statement);

static void
each_statement(Checker *checker, Node *first, Declarer *declare)
{
  EACH_NODE (statement, first) {
    declare(checker, statement);
    if (statement->kind == NODE_IF)
      each_statement(checker, statement->items, declare);
    else if (statement->kind != NODE_ROUTINE && statement->kind != NODE_SHADER &&
             statement->kind != NODE_BEHAVIOR)
      each_statement(checker, statement->body, declare);
  }
}

/* The node that names the whole variable that a statement sets, or NULL. */
static Node *
assigned_name(Node *statement)
{
  switch (statement->kind) {
  case NODE_ASSIGN: return statement->target->kind == NODE_NAME ? statement->target : NULL;
  case NODE_GLOBAL:
  case NODE_LOCAL:
  case NODE_DIM:
  case NODE_FOR:
  case NODE_FOR_EACH: return statement;
  default: return NULL;
  }
}

static void
report_twice(Checker *checker, const Node *again, const Node *first)
{
  if (again->name->size == 0)
    return;
  checker_error(
      checker, node_name_span(again),
      _("“%s” is already defined, on line %u of %s. Give one of the two another name"),
      again->kind == NODE_BEHAVIOR ? again->value->string->text : checker_spelling(checker, again),
      checker_line(checker, first->span), program_source(checker->program, first->span)->path);
}

static Symbol *
add_global(Checker *checker, SymbolKind kind, const Node *named)
{
  Symbol *symbol = program_new_symbol(checker->program, kind, named);
  symbol->slot = (uint32_t)checker->program->globals.count;
  ARRAY_PUSH(&checker->program->globals, symbol);
  if (!named->name->global)
    named->name->global = symbol;
  return symbol;
}

static Symbol *
global_for(Checker *checker, const Node *named)
{
  return named->name->global ? named->name->global : add_global(checker, SYMBOL_GLOBAL, named);
}

static void
note_dim(Symbol *symbol, const Node *statement)
{
  if (statement->kind != NODE_DIM || !statement->items)
    return;
  size_t count = node_count(statement->items);
  symbol->is_dimmed = true;
  symbol->dimensions = (uint8_t)(count < UINT8_MAX ? count : UINT8_MAX);
}

static void
declare_routine(Checker *checker, Node *node)
{
  Program *program = checker->program;
  Routine *routine = ARENA_NEW(&program->arena, Routine);
  *routine = (Routine){.node = node, .index = (uint32_t)program->routines.count};
  node->symbol = program_new_symbol(program, SYMBOL_ROUTINE, node);
  node->symbol->routine = routine;

  if (node->kind == NODE_BEHAVIOR) {
    if (node->name->roles & 1 << ROLE_BEHAVIOR)
      report_twice(checker, node, program_find_behavior(program, node->name->text)->node);
    assets_define(checker, (Asset){.role = ROLE_BEHAVIOR, .name = node->value, .statement = node});
  } else {
    routine->parameter_count = (uint32_t)node_count(node->items);
    EACH_NODE (parameter, node->items)
      routine->least_arguments += !parameter->value;
    if (node->name->routine)
      report_twice(checker, node, node->name->routine->definition);
    else
      node->name->routine = node->symbol;
  }
  ARRAY_PUSH(&program->routines, routine);
}

/* One inside another is a mistake, but its name should not go missing as well. */
static void
declare_routines(Checker *checker, Node *statement)
{
  if (statement->kind != NODE_ROUTINE && statement->kind != NODE_BEHAVIOR)
    return;
  declare_routine(checker, statement);
  each_statement(checker, statement->body, declare_routines);
}

static void
declare_fixed_name(Checker *checker, Node *statement)
{
  if (statement->kind == NODE_CONST || statement->kind == NODE_USE) {
    if (statement->name->global)
      report_twice(checker, statement, statement->name->global->definition);
    statement->symbol = add_global(
        checker, statement->kind == NODE_USE ? SYMBOL_TUNABLE : SYMBOL_CONSTANT, statement);
  }
  declare_routines(checker, statement);
}

static void
declare_top_level_variable(Checker *checker, Node *statement)
{
  const Node *named = assigned_name(statement);
  if (!named)
    return;
  Symbol *symbol = global_for(checker, named);
  symbol->is_set_at_top = true;
  symbol->is_declared_global |= statement->kind == NODE_GLOBAL;
  note_dim(symbol, statement);
}

/* GLOBAL in a routine makes the variable even if the top level never sets it. */
static void
declare_routines_global(Checker *checker, Node *statement)
{
  if (statement->kind == NODE_GLOBAL)
    global_for(checker, statement);
}

static void
bind(Checker *checker, Symbol *symbol)
{
  checker->scope[symbol->name->id] = symbol;
  ARRAY_PUSH(&checker->scope_names, symbol->name);
}

static Symbol *
add_local(Checker *checker, SymbolKind kind, const Node *named)
{
  Routine *routine = checker->routine;
  Symbol *symbol = program_new_symbol(checker->program, kind, named);
  symbol->routine = routine;
  symbol->slot = (uint32_t)routine->locals.count;
  ARRAY_PUSH(&routine->locals, symbol);
  bind(checker, symbol);
  return symbol;
}

/* GLOBAL, LOCAL and CONST hold for the whole routine, wherever they stand in it. */
static void
declare_explicit(Checker *checker, Node *statement)
{
  if (statement->kind != NODE_GLOBAL && statement->kind != NODE_LOCAL &&
      statement->kind != NODE_CONST)
    return;
  const Symbol *known = checker->scope[statement->name->id];
  if (!known && statement->kind == NODE_GLOBAL)
    bind(checker, statement->name->global);
  else if (!known)
    add_local(checker, statement->kind == NODE_CONST ? SYMBOL_CONSTANT : SYMBOL_LOCAL, statement);
  else if (statement->kind == NODE_CONST || known->kind == SYMBOL_CONSTANT)
    report_twice(checker, statement, known->definition);
  else if ((known->kind == SYMBOL_LOCAL) != (statement->kind == NODE_LOCAL))
    checker_error(
        checker, node_name_span(statement),
        _("“%s” cannot be both local and global in one routine. Give one of the two another name"),
        known->spelling);
}

static void
declare_loop_variable(Checker *checker, Node *statement)
{
  if ((statement->kind == NODE_FOR || statement->kind == NODE_FOR_EACH) &&
      !checker->scope[statement->name->id])
    add_local(checker, SYMBOL_LOCAL, statement);
}

/* Offers to put "GLOBAL name" or "LOCAL name" above the routine's first statement. */
static void
offer_declaration(Checker *checker, const char *title, const char *word, const char *name)
{
  Span first = checker->routine->node->body->span;
  const Source *source = program_source(checker->program, first);
  uint32_t line_start = source_line(source, checker_line(checker, first)).start;
  int indent = (int)strspn(source->text + line_start, " \t");
  const char *text =
      arena_format(checker->arena, "%s %s\n%.*s", word, name, indent, source->text + line_start);
  diagnostics_offer(checker->diagnostics, title,
                    (TextEdit){{first.file, first.start, first.start}, text});
}

static void
report_ambiguous(Checker *checker, const Node *named, const Symbol *global)
{
  const char *name = global->spelling;
  if (global->is_set_at_top)
    checker_error(
        checker, node_name_span(named),
        _("“%s” is also set at the top level. Write GLOBAL %s in this routine to change that one, or LOCAL %s to have one of its own"),
        name, name, name);
  else
    checker_warning(
        checker, node_name_span(named),
        _("another routine declares “%s” GLOBAL, but this is a separate variable. Write GLOBAL %s here too to share it, or LOCAL %s"),
        name, name, name);
  offer_declaration(checker, _("Change the shared variable (GLOBAL)"), "GLOBAL", name);
  offer_declaration(checker, _("Give the routine its own (LOCAL)"), "LOCAL", name);
}

static bool
declares_global(const Node *first, const Name *name)
{
  for (const Node *statement = first; statement; statement = statement->next)
    if (statement->kind == NODE_GLOBAL
            ? statement->name == name
            : declares_global(statement->kind == NODE_IF ? statement->items : statement->body,
                              name))
      return true;
  return false;
}

void
scopes_require_global(Checker *checker, const Node *named)
{
  const Symbol *global = named->symbol;
  if (checker->routine && !checker->is_snippet && !global->is_declared_global &&
      !declares_global(checker->routine->node->body, named->name))
    report_ambiguous(checker, named, global);
}

static void
declare_implicit(Checker *checker, Node *statement)
{
  const Node *named = assigned_name(statement);
  if (!named)
    return;

  Symbol *global = named->name->global;
  if (!checker->scope[named->name->id]) {
    /* A constant is bound too, so that assigning to it is reported as that. */
    bool means_global = global && (global->is_declared_global || global->kind != SYMBOL_GLOBAL);
    if (global && !means_global)
      report_ambiguous(checker, named, global);
    if (means_global)
      bind(checker, global);
    else
      add_local(checker, SYMBOL_LOCAL, named);
  }
  note_dim(checker->scope[named->name->id], statement);
}

static void
declare_locals(Checker *checker, Routine *routine)
{
  checker->routine = routine;
  EACH_NODE (parameter, routine->node->items) {
    if (checker->scope[parameter->name->id])
      report_twice(checker, parameter, checker->scope[parameter->name->id]->definition);
    parameter->symbol = add_local(checker, SYMBOL_LOCAL, parameter);
    parameter->symbol->kinds = KINDS_ANY;
  }
  each_statement(checker, routine->node->body, declare_explicit);
  each_statement(checker, routine->node->body, declare_loop_variable);
  each_statement(checker, routine->node->body, declare_implicit);
  scopes_leave(checker);
}

void
scopes_declare(Checker *checker)
{
  Program *program = checker->program;
  each_statement(checker, program->statements, declare_fixed_name);
  each_statement(checker, program->statements, declare_top_level_variable);
  EACH_ITEM (Routine *, routine, &program->routines)
    each_statement(checker, (*routine)->node->body, declare_routines_global);
  EACH_ITEM (Routine *, routine, &program->routines)
    if ((*routine)->node->kind == NODE_ROUTINE)
      declare_locals(checker, *routine);
}

void
scopes_enter(Checker *checker, Routine *routine)
{
  checker->routine = routine;
  EACH_ITEM (Symbol *, local, &routine->locals)
    bind(checker, *local);
}

void
scopes_leave(Checker *checker)
{
  EACH_ITEM (const Name *, name, &checker->scope_names)
    checker->scope[(*name)->id] = NULL;
  checker->scope_names.count = 0;
  checker->routine = NULL;
}

Symbol *
scopes_find_variable(const Checker *checker, const Name *name)
{
  return checker->routine && checker->scope[name->id] ? checker->scope[name->id] : name->global;
}
