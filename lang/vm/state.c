#include "lang/vm/state.h"

#include "base/hash.h"

/* Tunables are the host's, and a known constant is part of the code. */
static bool
is_state(const Symbol *variable)
{
  return variable->kind != SYMBOL_TUNABLE && !variable->constant.kind;
}

/* A constant whose definition has changed counts as a new one, and so is worked out again. */
uint64_t
state_name_of_variable(const Symbol *variable)
{
  uint64_t start =
      variable->kind == SYMBOL_CONSTANT ? node_fingerprint(variable->definition) : HASH_START;
  return hash_bytes(start, variable->name->text, variable->name->size);
}

uint64_t
state_name_of_routine(const Code *code)
{
  const Node *node = code->routine ? code->routine->node : NULL;
  return node ? hash_bytes(hash_byte(HASH_START, node->kind), node->name->text, node->name->size)
              : 0;
}

static void
take_call(Vm *vm, const Activation *call, State *state)
{
  SavedCall saved = {.routine = state_name_of_routine(call->code)};
  if (vm->status != VM_FINISHED)
    saved.landmark = landmark_of(call->code, stop_of_call(vm, call), call == vm->call);
  saved.temporaries = saved.landmark.temporaries;

  Variables variables = variables_of(vm->program, call->code);
  for (size_t i = 0; i < variables.count; i++) {
    if (is_state(variables.items[i])) {
      ARRAY_PUSH(&state->names, state_name_of_variable(variables.items[i]));
      ARRAY_PUSH(&state->values, call->registers[i]);
      saved.variables++;
    }
  }
  for (size_t i = 0; i < saved.temporaries; i++)
    ARRAY_PUSH(&state->values, call->registers[variables.count + i]);
  ARRAY_PUSH(&state->calls, saved);
}

void
state_take(Vm *vm, State *state)
{
  bool is_mid_frame = vm->status == VM_PAUSED || vm->status == VM_STOPPED;
  *state = (State){.progress = {.code_hash = vm->program->code_hash,
                                .frame = vm->frame,
                                .random = vm->random,
                                .frames_to_wait = vm->frames_to_wait,
                                .status = (uint8_t)(is_mid_frame ? VM_PAUSED : vm->status),
                                .passes_left = is_mid_frame ? (uint32_t)vm->reserve : 0,
                                .is_retry = vm->is_retry,
                                .has_started = vm->has_started,
                                .has_left_frame_loop = is_mid_frame && vm->has_left_frame_loop},
                   .cooldowns = value_of(&vm->cooldowns->object)};
  if (!state->progress.has_started) {
    ARRAY_PUSH(&state->calls, (SavedCall){0});
    return;
  }
  for (const Activation *call = vm->calls;
       call <= (vm->status == VM_FINISHED ? vm->calls : vm->call); call++)
    take_call(vm, call, state);
}

void
state_free(State *state)
{
  ARRAY_FREE(&state->calls);
  ARRAY_FREE(&state->names);
  ARRAY_FREE(&state->values);
}

static void
explain_misfit(const Landmark *landmark, const Code *code, Problem *problem)
{
  if (code->routine)
    problem_set(problem,
                _("the game is in the middle of %s, at a place that this edit has taken away"),
                code->routine->node->symbol->spelling);
  else if (landmark->kind == STOP_LOOP_END)
    problem_set(problem,
                _("the game is in a loop that this edit has taken away or made into another kind"));
  else
    problem_set(problem, _("the game is at a line that this edit has taken away"));
}

/* NULL if the routine that was called as a value is gone. */
static const Code *
find_callee(const Unit *unit, const Instruction *call, const SavedCall *saved)
{
  if (call->plain == DO_CALL)
    return call->code;
  for (const Code *code = unit->codes; code < unit->codes + unit->count; code++)
    if (state_name_of_routine(code) == saved->routine)
      return code;
  return NULL;
}

ResumePoint *
state_fit(const State *state, const Program *program, const Unit *unit, Problem *problem)
{
  ResumePoint *points = NEW_MANY(ResumePoint, state->calls.count);
  const Code *code = unit_top_level(unit);
  points[0] = (ResumePoint){code, state->progress.has_started ? NULL : code->stops};
  if (!state->progress.has_started || state->progress.status == VM_FINISHED)
    return points;

  for (size_t depth = 0; depth < state->calls.count; depth++) {
    const Landmark *landmark = &state->calls.items[depth].landmark;
    bool is_innermost = depth + 1 == state->calls.count;
    const Stop *stop = landmark_find(landmark, code, is_innermost,
                                     state->progress.code_hash == program->code_hash);
    if (!stop) {
      explain_misfit(landmark, code, problem);
      free(points);
      return NULL;
    }
    points[depth] = (ResumePoint){code, stop};
    if (!is_innermost && !(code = find_callee(unit, &code->instructions[stop->at],
                                              &state->calls.items[depth + 1]))) {
      problem_set(problem,
                  _("the game is in the middle of a routine that this edit has taken away"));
      free(points);
      return NULL;
    }
  }
  return points;
}

/* Variables mostly keep their order, so the search goes outwards from where `at` is. */
static bool
find_name(const uint64_t *names, size_t count, const Symbol *variable, size_t *at)
{
  uint64_t name = state_name_of_variable(variable);
  for (size_t away = 0; away <= *at || *at + away < count; away++) {
    const size_t places[] = {*at + away, *at - away};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
      if (places[i] < count && names[places[i]] == name) {
        *at = places[i];
        return true;
      }
    }
  }
  return false;
}

/* Whether the State's call at that depth has a value for the variable. */
static bool
has_variable(const State *state, size_t depth, const Symbol *variable)
{
  size_t first = 0, at = variable->slot;
  if (!variable->routine)
    depth = 0;
  for (size_t i = 0; i < depth; i++)
    first += state->calls.items[i].variables;
  size_t count = state->calls.items[depth].variables;

  return count > 0 && find_name(state->names.items + first, count, variable, &at);
}

/* Gives whether the call had a value for each of its variables. */
static bool
fill_registers(Vm *vm, const SavedCall *saved, const uint64_t *names, const Value *values)
{
  Variables variables = variables_of(vm->program, vm->call->code);
  Value *registers = vm->call->registers;
  bool had_all = true;
  for (size_t i = 0, at = 0; i < variables.count; i++) {
    const Symbol *variable = variables.items[i];
    if (is_state(variable) && find_name(names, saved->variables, variable, &at)) {
      registers[i] = values[at];
    } else if (variable->kind != SYMBOL_TUNABLE) {
      registers[i] = vm_first_value(vm, variable);
      had_all &= !is_state(variable);
    }
  }
  for (size_t i = 0; i < saved->temporaries; i++)
    registers[variables.count + i] = values[saved->variables + i];
  return had_all;
}

static bool
rebuild_calls(Vm *vm, const State *state, const ResumePoint *points)
{
  size_t start = 0, globals = vm->program->globals.count;
  const uint64_t *names = state->names.items;
  const Value *values = state->values.items;
  bool had_all = true;
  memset(vm->stack + globals, 0, ((size_t)(vm->stack_end - vm->stack) - globals) * sizeof(Value));
  for (size_t depth = 0; depth < state->calls.count; depth++) {
    const Code *code = points[depth].code;
    const Stop *stop = points[depth].stop;
    const SavedCall *saved = &state->calls.items[depth];
    vm->call = vm->calls + (depth > 0 ? depth - 1 : 0);
    vm_grow(vm, start + (size_t)code->size);
    vm->call = vm->calls + depth;
    *vm->call = (Activation){code->instructions + (stop ? stop->at : code->count - 1),
                             vm->stack + start / sizeof(Value), code};
    had_all &= fill_registers(vm, saved, names, values);
    if (saved->variables + saved->temporaries > 0)
      values += saved->variables + saved->temporaries;
    if (saved->variables > 0)
      names += saved->variables;
    start += (size_t)vm->call->at->b;
  }
  return had_all;
}

/* Runs the statements that would have set the new variables, had they been there from the start. */
static bool
set_new_variables(Vm *vm, const State *state, const ResumePoint *points, Problem *problem)
{
  PassedList passed = {0};
  list_passed(vm->program, points, state->calls.count, &passed);
  bool are_set = true;
  EACH_ITEM (Passed, item, &passed) {
    const Symbol *variable = variable_set_by(item->statement);
    Problem cause;
    if (variable && is_state(variable) && !has_variable(state, item->depth, variable) &&
        !vm_run_line(vm, item->statement, NULL, item->depth, NULL, &cause) && are_set)
      are_set = problem_set(problem, _("“%s” could not be given its first value: %s"),
                            variable->spelling, cause.message);
  }
  ARRAY_FREE(&passed);
  return are_set;
}

bool
state_install(Vm *vm, const State *state, const ResumePoint *points, Problem *problem)
{
  const Progress *progress = &state->progress;
  vm_forget_error(vm);
  vm->status = progress->status;
  vm->has_started = progress->has_started;
  vm->has_left_frame_loop = progress->has_left_frame_loop;
  vm->frame = progress->frame;
  vm->random = progress->random;
  vm->frames_to_wait = progress->frames_to_wait;
  vm->reserve = (int32_t)progress->passes_left;
  vm->is_retry = progress->is_retry;
  vm->cooldowns = state->cooldowns.map;
  bool had_all = rebuild_calls(vm, state, points);

  /* The State's own values may be collected from here on. */
  bool are_set = had_all || set_new_variables(vm, state, points, problem);
  if (vm->heap.bytes > vm->heap.threshold)
    vm_collect(vm);
  if (vm->debugger)
    debugger_state_replaced(vm);
  return are_set;
}
