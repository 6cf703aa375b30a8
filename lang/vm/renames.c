/* Recognizing an edit that only renames, so that nothing that was renamed starts anew. */
#include <string.h>

#include "lang/vm/state.h"

static bool
is_same_name(const Name *a, const Name *b)
{
  return a && b ? a->size == b->size && memcmp(a->text, b->text, a->size) == 0 : a == b;
}

static const Symbol *
symbol_of(const Node *node)
{
  switch ((NodeKind)node->kind) {
  case NODE_NAME:
  case NODE_CALL:
  case NODE_CONST:
  case NODE_GLOBAL:
  case NODE_LOCAL:
  case NODE_DIM:
  case NODE_FOR:
  case NODE_FOR_EACH:
  case NODE_ROUTINE:
  case NODE_USE: return node->symbol;
  default: return NULL;
  }
}

/* A routine that is a value goes by its name, in variables that would not follow. */
static bool
plays_same_part(const Symbol *a, const Symbol *b)
{
  if (a->kind != b->kind || !a->routine != !b->routine ||
      (a->routine && a->routine->index != b->routine->index))
    return false;
  if (a->kind == SYMBOL_BUILTIN || a->kind == SYMBOL_IN_SHADER ||
      (a->kind == SYMBOL_ROUTINE && a->is_read))
    return is_same_name(a->name, b->name);
  return a->slot == b->slot && name_is_for_strings(a->name) == name_is_for_strings(b->name);
}

static bool
is_same_but_for_children(const Node *a, const Node *b)
{
  if (a->kind != b->kind || a->op != b->op || a->flags != b->flags)
    return false;
  if (a->kind == NODE_NUMBER)
    return a->number == b->number;
  if (a->kind == NODE_COLOR)
    return a->color == b->color;
  if (a->kind == NODE_STRING)
    return is_same_name(a->string, b->string);
  return symbol_of(a) && symbol_of(b) ? plays_same_part(a->symbol, b->symbol)
                                      : is_same_name(a->name, b->name);
}

static bool
are_same(const Node *a, const Node *b)
{
  for (; a && b; a = a->next, b = b->next) {
    if (!is_same_but_for_children(a, b))
      return false;
    for (size_t i = 0; i < COUNT_OF(a->children) && a->kind != NODE_SHADER; i++)
      if (!are_same(a->children[i], b->children[i]))
        return false;
  }
  return !a && !b;
}

bool
programs_differ_only_in_names(const Program *a, const Program *b)
{
  return are_same(a->statements, b->statements);
}

void
vm_note_renames(Vm *vm, const Program *program, const Unit *unit)
{
  for (size_t i = 0; i < unit->count; i++) {
    const Code *old = &vm->unit->codes[i], *new = &unit->codes[i];
    Variables before = variables_of(vm->program, old), after = variables_of(program, new);
    uint64_t routine = state_name_of_routine(old);

    for (size_t slot = 0; slot < before.count && slot < after.count; slot++) {
      Renaming renaming = {routine, state_name_of_variable(before.items[slot]),
                           state_name_of_variable(after.items[slot])};
      if (renaming.from != renaming.to)
        ARRAY_PUSH(&vm->renamings, renaming);
    }
    if (routine != state_name_of_routine(new))
      ARRAY_PUSH(&vm->renamings, (Renaming){routine, routine, state_name_of_routine(new)});
  }
}

uint64_t
vm_name_before_renames(const Vm *vm, uint64_t name)
{
  for (size_t i = vm->renamings.count; i-- > 0;)
    if (!vm->renamings.items[i].routine && vm->renamings.items[i].to == name)
      name = vm->renamings.items[i].from;
  return name;
}

static size_t
find_name(const State *state, size_t first, size_t end, uint64_t name)
{
  while (first < end && state->names.items[first] != name)
    first++;
  return first;
}

void
state_follow_renames(State *state, const Vm *vm)
{
  if (state->progress.code_hash == vm->program->code_hash)
    return;
  EACH_ITEM (const Renaming, renaming, &vm->renamings) {
    size_t end = 0;
    EACH_ITEM (SavedCall, call, &state->calls) {
      size_t first = end;
      end += call->variables;
      if (call->routine != renaming->routine)
        continue;
      size_t at = find_name(state, first, end, renaming->from);
      if (renaming->from == renaming->routine)
        call->routine = renaming->to;
      else if (at < end && find_name(state, first, end, renaming->to) == end)
        state->names.items[at] = renaming->to;
    }
  }
}
