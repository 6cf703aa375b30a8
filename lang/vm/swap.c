/* Going on in an edited program, and telling whether the edit came too late for set-up code. */
#include "lang/vm/state.h"

/* What a program has done once and will not do again. */
typedef struct {
  const Program *program;
  PassedList passed;
  ARRAY(const Node *) sorted; /* the statements of that which are set-up, by address */
  uint8_t *reached;           /* for each routine: Reach */
  uint8_t reach;
  ARRAY(const Routine *) unvisited;
} Setup;

typedef enum { FROM_SETUP = 1 << 0, FROM_LATER = 1 << 1 } Reach;

static int
compare_addresses(const void *first, const void *second)
{
  uintptr_t a = (uintptr_t) * (const Node *const *)first,
            b = (uintptr_t) * (const Node *const *)second;
  return (a > b) - (a < b);
}

static bool
note_calls(Node *node, void *context)
{
  Setup *setup = context;
  if (node->kind == NODE_ROUTINE || node->kind == NODE_SHADER ||
      (setup->reach == FROM_LATER && node->kind >= NODE_CALL && setup->sorted.count > 0 &&
       bsearch(&node, setup->sorted.items, setup->sorted.count, sizeof node, compare_addresses)))
    return false;
  const Routine *routine = node->kind == NODE_CALL ? node->symbol->routine : NULL;
  if (routine && !(setup->reached[routine->index] & setup->reach)) {
    setup->reached[routine->index] |= setup->reach;
    ARRAY_PUSH(&setup->unvisited, routine);
  }
  return true;
}

static void
follow_references(Setup *setup)
{
  EACH_ITEM (Routine *, routine, &setup->program->routines)
    if ((*routine)->node->symbol->is_read) {
      setup->reached[(*routine)->index] |= FROM_LATER;
      ARRAY_PUSH(&setup->unvisited, *routine);
    }
}

static void
follow_calls(Setup *setup, const Node *first, Reach reach)
{
  setup->reach = reach;
  node_walk((Node *)first, note_calls, setup);
  while (setup->unvisited.count > 0)
    node_walk(setup->unvisited.items[--setup->unvisited.count]->node->body, note_calls, setup);
}

static Setup
find_setup(const Program *program, const ResumePoint *points, size_t count)
{
  Setup setup = {program, .reached = NEW_MANY(uint8_t, program->routines.count + 1)};
  list_passed(program, points, count, &setup.passed);
  EACH_ITEM (Passed, passed, &setup.passed) {
    if (!passed->is_setup)
      continue;
    Node alone = *passed->statement;
    alone.next = NULL;
    follow_calls(&setup, &alone, FROM_SETUP);
    ARRAY_PUSH(&setup.sorted, passed->statement);
  }
  if (setup.sorted.count > 0)
    qsort(setup.sorted.items, setup.sorted.count, sizeof(Node *), compare_addresses);
  follow_references(&setup);
  follow_calls(&setup, program->statements, FROM_LATER);
  return setup;
}

static void
setup_free(Setup *setup)
{
  ARRAY_FREE(&setup->passed);
  ARRAY_FREE(&setup->sorted);
  ARRAY_FREE(&setup->unvisited);
  free(setup->reached);
}

static const Symbol *
find_namesake(const Program *program, const Symbol *symbol)
{
  const Symbol *routine = symbol->routine ? symbol->routine->node->symbol : NULL;
  const Name *wanted = routine ? routine->name : symbol->name;
  const Name *name = names_find(&program->names, wanted->text, wanted->size);
  if (!name || !routine || !name->routine || routine == symbol)
    return !name ? NULL : routine ? name->routine : name->global;
  EACH_ITEM (Symbol *, local, &name->routine->routine->locals)
    if (strcmp((*local)->name->text, symbol->name->text) == 0)
      return *local;
  return NULL;
}

/* Moves on to the next set-up statement that counts. Constants always take effect, and so does the
 * first value of a variable that only one of the two programs has. */
static const Node *
next_that_counts(const Setup *setup, const Program *other, size_t *at)
{
  while (*at < setup->passed.count) {
    const Passed *passed = &setup->passed.items[(*at)++];
    const Node *statement = passed->statement;
    const Symbol *variable = variable_set_by(statement);
    if (passed->is_setup && statement->kind != NODE_CONST &&
        !(statement->kind == NODE_GLOBAL && !statement->value) &&
        (!variable || find_namesake(other, variable)))
      return statement;
  }
  return NULL;
}

static bool
has_same_statements(const Setup *before, const Setup *after, Problem *notice)
{
  for (size_t before_at = 0, after_at = 0;;) {
    const Node *old = next_that_counts(before, after->program, &before_at);
    const Node *new = next_that_counts(after, before->program, &after_at);
    if (!old && !new)
      return true;
    if (!new)
      return problem_set(notice, _("a line that has already run was taken away"));
    if (!old || node_fingerprint(old) != node_fingerprint(new)) {
      const Source *source = program_source(after->program, new->span);
      return problem_set(notice, _("the game is already past line %u of %s"),
                         source_position(source, new->span.start).line, source->path);
    }
  }
}

static bool
has_same_routines(const Setup *before, const Setup *after, Problem *notice)
{
  EACH_ITEM (Routine *, routine, &after->program->routines) {
    const Node *node = (*routine)->node;
    const Symbol *old = after->reached[(*routine)->index] == FROM_SETUP
                            ? find_namesake(before->program, node->symbol)
                            : NULL;
    if (old && before->reached[old->routine->index] & FROM_SETUP &&
        node_fingerprint(old->definition) != node_fingerprint(node))
      return problem_set(notice, _("%s has already run, and is not called again"),
                         node->symbol->spelling);
  }
  return true;
}

static bool
has_same_setup(const Vm *vm, const State *state, const Program *program, const ResumePoint *points,
               Problem *notice)
{
  ResumePoint *old_points = state_fit(state, vm->program, vm->unit, NULL);
  Setup before = find_setup(vm->program, old_points, state->calls.count);
  Setup after = find_setup(program, points, state->calls.count);
  bool is_same =
      has_same_statements(&before, &after, notice) && has_same_routines(&before, &after, notice);
  setup_free(&before);
  setup_free(&after);
  free(old_points);
  return is_same;
}

/* The Vm's calls are of no use afterwards, until they have been pointed at the new code. */
static void
adopt(Vm *vm, Program *program, Unit *unit)
{
  program_ref(program);
  unit_free(vm->unit);
  program_unref(vm->program);
  vm->unit = unit;
  vm->program = program;
  vm_grow(vm, (size_t)unit_top_level(unit)->size);
  EACH_ITEM (const Parameter *, tunable, &program->tunables)
    vm_set_tunable(vm, *tunable, (*tunable)->value);
}

static bool
has_same_code(const Vm *vm, const Program *program, const Unit *unit)
{
  bool is_same =
      unit->count == vm->unit->count && program->globals.count == vm->program->globals.count;
  for (size_t i = 0; is_same && i < unit->count; i++)
    is_same = unit->codes[i].count == vm->unit->codes[i].count &&
              unit->codes[i].size == vm->unit->codes[i].size;
  return is_same && (program->code_hash == vm->program->code_hash ||
                     programs_differ_only_in_names(vm->program, program));
}

/* Only spans, defaults and names differ, so even a failed program can go over. */
static void
swap_in_place(Vm *vm, Program *program, Unit *unit)
{
  if (program->code_hash != vm->program->code_hash)
    vm_note_renames(vm, program, unit);
  for (Activation *call = vm->calls; call <= vm->call; call++) {
    const Code *code = &unit->codes[call->code - vm->unit->codes];
    call->at = code->instructions + (call->at - call->code->instructions);
    call->code = code;
  }
  adopt(vm, program, unit);
  if (vm->status == VM_FAILED)
    vm_place_error(vm, activation_span(vm->call));
}

static VmSwap
swap_by_state(Vm *vm, Program *program, Unit *unit, Problem *notice)
{
  State state;
  state_take(vm, &state);
  ResumePoint *points = state_fit(&state, program, unit, notice);
  VmSwap outcome = VM_SWAP_REFUSED;
  if (points) {
    bool is_whole = has_same_setup(vm, &state, program, points, notice);
    adopt(vm, program, unit);
    is_whole &= state_install(vm, &state, points, notice);
    outcome = is_whole ? VM_SWAP_APPLIED : VM_SWAP_MISSED_SETUP;
  }
  free(points);
  state_free(&state);
  return outcome;
}

VmSwap
vm_swap(Vm *vm, Program *program, Problem *notice)
{
  Unit *unit = compile_program(vm, program);
  VmSwap outcome = VM_SWAP_APPLIED;
  if (has_same_code(vm, program, unit)) {
    swap_in_place(vm, program, unit);
  } else if (vm->status == VM_FAILED) {
    problem_set(notice, _("the game has stopped at an error"));
    outcome = VM_SWAP_REFUSED;
  } else {
    outcome = swap_by_state(vm, program, unit, notice);
  }

  if (outcome == VM_SWAP_REFUSED)
    unit_free(unit);
  else if (vm->debugger)
    debugger_code_replaced(vm);
  /* A program that takes no memory of its own would never collect the old code's strings. */
  if (vm->heap.bytes > vm->heap.threshold)
    vm_collect(vm);
  return outcome;
}
