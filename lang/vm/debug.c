/* Breakpoints, steps, and lines that are run inside a paused program. */
#include "lang/vm/debugger.h"

static void
note_where_run_starts(Vm *vm)
{
  vm->debugger->begun = vm->has_started ? vm->call->at : NULL;
}

Debugger *
debugger_of(Vm *vm)
{
  if (!vm->debugger) {
    vm->debugger = NEW(Debugger);
    note_where_run_starts(vm);
  }
  return vm->debugger;
}

static void
forget_condition(Trap *trap)
{
  if (trap->snippet)
    snippet_free(trap->snippet);
  trap->snippet = NULL;
}

static void
forget_traps(Debugger *debugger)
{
  EACH_ITEM (Trap, trap, &debugger->traps) {
    forget_condition(trap);
    free(trap->path);
    free(trap->condition);
  }
  ARRAY_FREE(&debugger->traps);
}

void
debugger_free(Debugger *debugger)
{
  if (!debugger)
    return;
  forget_traps(debugger);
  profile_forget(debugger);
  free(debugger);
}

/* A block that needs no instruction of its own shares one with the first statement inside it. */
const Stop *
code_statement_at(const Code *code, const Instruction *at)
{
  const Stop *found = NULL;
  for (const Stop *stop = code_find_stop(code, at);
       stop < code->stops + code->stop_count && code->instructions + stop->at == at; stop++)
    if (stop->kind == STOP_STATEMENT)
      found = stop;
  return found;
}

static void
place_trap(const Vm *vm, Trap *trap)
{
  const Source *source = program_find_source(vm->program, trap->path);
  trap->at = NULL;
  if (!source || trap->line < 1 || trap->line > source->line_starts.count)
    return;
  uint32_t from = source_line(source, trap->line).start, nearest = UINT32_MAX;
  for (const Code *code = vm->unit->codes; code < vm->unit->codes + vm->unit->count; code++) {
    for (const Stop *stop = code->stops; stop < code->stops + code->stop_count; stop++) {
      Span span = stop->kind == STOP_STATEMENT ? stop->node->span : (Span){UINT32_MAX};
      bool is_block = stop->node && stop->node->kind >= NODE_IF && stop->node->kind <= NODE_DO;
      if (span.file == source->file && (is_block ? span.start >= from : span.end > from) &&
          span.start < nearest) {
        nearest = span.start;
        trap->at = code->instructions + stop->at;
      }
    }
  }
}

void
debugger_patch(Vm *vm)
{
  const Debugger *debugger = vm->debugger;
  for (const Code *code = vm->unit->codes; code < vm->unit->codes + vm->unit->count; code++) {
    for (const Stop *stop = code->stops; stop < code->stops + code->stop_count; stop++) {
      Instruction *at = &code->instructions[stop->at];
      if (stop->kind == STOP_STATEMENT)
        at->opcode = debugger->step ? DO_TRAP : debugger->clock ? DO_SAMPLE : at->plain;
    }
  }
  EACH_ITEM (Trap, trap, &debugger->traps)
    if (trap->at)
      ((Instruction *)trap->at)->opcode = DO_TRAP;
}

void
vm_set_breakpoints(Vm *vm, const Breakpoint *breakpoints, size_t count)
{
  Debugger *debugger = debugger_of(vm);
  forget_traps(debugger);
  for (size_t i = 0; i < count; i++) {
    const char *condition = breakpoints[i].condition;
    Trap trap = {memory_copy_text(breakpoints[i].path),
                 condition ? memory_copy_text(condition) : NULL, breakpoints[i].line};
    place_trap(vm, &trap);
    ARRAY_PUSH(&debugger->traps, trap);
  }
  debugger_patch(vm);
}

void
vm_set_step(Vm *vm, Step step)
{
  Debugger *debugger = debugger_of(vm);
  debugger->step_depth = vm_call_count(vm) - 1;
  debugger->step = step == STEP_OUT && debugger->step_depth == 0 ? STEP_OVER : step;
  debugger_patch(vm);
}

void
debugger_run_ended(Vm *vm)
{
  profile_finish_sample(vm);
  note_where_run_starts(vm);
}

void
debugger_state_replaced(Vm *vm)
{
  note_where_run_starts(vm);
}

void
debugger_code_replaced(Vm *vm)
{
  EACH_ITEM (Trap, trap, &vm->debugger->traps) {
    forget_condition(trap);
    place_trap(vm, trap);
  }
  profile_forget(vm->debugger);
  note_where_run_starts(vm);
  debugger_patch(vm);
}

static bool
may_change_game(const Node *node)
{
  if (node->kind != NODE_CALL || !node->symbol)
    return false;
  const Builtin *builtin = node->symbol->builtin;
  if (!builtin || builtin->intrinsic == INTRINSIC_COOLDOWN || builtin->flags & BUILTIN_WAITS)
    return true;
  return builtin->form != BUILTIN_OBJECT &&
         !(builtin->flags & (BUILTIN_PURE | BUILTIN_READS_FRAME));
}

static bool
check_snippet(const Snippet *snippet, Evaluation how, bool *may_change, Problem *problem)
{
  EACH_ITEM (Diagnostic, diagnostic, &snippet->diagnostics.list)
    if (diagnostic->severity == SEVERITY_ERROR)
      return problem_set(problem, "%s", diagnostic->message);

  const Node *changer = node_find(snippet->node, may_change_game);
  if (how == EVALUATE_LOOKING && changer)
    return problem_set(
        problem, _("%s could change the game, so it cannot be used here. Use variables instead"),
        changer->symbol->spelling);
  if (how == EVALUATE_LOOKING && !snippet->is_expression)
    return problem_set(problem, _("write a value here, such as score > 10"));
  *may_change = changer || !snippet->is_expression;
  return true;
}

bool
vm_check_condition(Program *program, const Routine *routine, const char *text, Problem *problem)
{
  Snippet *snippet = snippet_load(program, routine, text, false);
  bool is_good = check_snippet(snippet, EVALUATE_LOOKING, &(bool){false}, problem);
  snippet_free(snippet);
  return is_good;
}

static bool
run_snippet(Vm *vm, const Snippet *snippet, size_t depth, Evaluation how, Evaluated *result,
            Problem *problem)
{
  *result = (Evaluated){value_nothing(), snippet->is_expression};
  return check_snippet(snippet, how, &result->may_have_changed, problem) &&
         vm_run_line(vm, snippet->node, snippet->source, depth,
                     snippet->is_expression ? &result->value : NULL, problem);
}

bool
vm_evaluate(Vm *vm, size_t depth, const char *text, Evaluation how, Evaluated *result,
            Problem *problem)
{
  Snippet *snippet =
      snippet_load(vm->program, vm->calls[depth].code->routine, text, how == EVALUATE_DOING);
  bool has_run = run_snippet(vm, snippet, depth, how, result, problem);
  snippet_free(snippet);
  return has_run;
}

/* A condition that cannot be worked out stops the program, so that it can be mended. */
static bool
condition_holds(Vm *vm, Trap *trap)
{
  if (!trap->condition)
    return true;
  if (!trap->snippet)
    trap->snippet = snippet_load(vm->program, vm->call->code->routine, trap->condition, false);
  Debugger *debugger = vm->debugger;
  Evaluated result;
  vm_charge(vm, 200);
  debugger->has_problem = !run_snippet(vm, trap->snippet, vm_call_count(vm) - 1, EVALUATE_LOOKING,
                                       &result, &debugger->problem);
  return debugger->has_problem || value_is_true(result.value);
}

bool
debugger_stops(Vm *vm)
{
  Debugger *debugger = vm->debugger;
  const Instruction *at = vm->call->at;
  if (vm->is_instant)
    return false;
  if (at == debugger->begun) {
    debugger->begun = NULL;
    return false;
  }

  size_t depth = vm_call_count(vm) - 1;
  bool stops = debugger->step == STEP_INTO ||
               (debugger->step == STEP_OVER && depth <= debugger->step_depth) ||
               (debugger->step == STEP_OUT && depth < debugger->step_depth);
  debugger->has_problem = false;
  EACH_ITEM (Trap, trap, &debugger->traps)
    stops = stops || (trap->at == at && condition_holds(vm, trap));
  if (stops && debugger->step)
    vm_set_step(vm, STEP_NONE);
  return stops;
}

bool
vm_is_stopped(const Vm *vm)
{
  return vm->status == VM_STOPPED;
}

const char *
vm_stop_problem(const Vm *vm)
{
  return vm_is_stopped(vm) && vm->debugger->has_problem ? vm->debugger->problem.message : NULL;
}

size_t
vm_call_count(const Vm *vm)
{
  return (size_t)(vm->call - vm->calls) + 1;
}

VmCall
vm_call(const Vm *vm, size_t depth)
{
  const Activation *call = &vm->calls[depth];
  const Stop *statement =
      call == vm->call && vm->status != VM_FAILED ? code_statement_at(call->code, call->at) : NULL;
  return (VmCall){call->code->routine, statement ? statement->node->span : activation_span(call)};
}

Value
vm_variable(const Vm *vm, size_t depth, const Symbol *variable)
{
  return vm->calls[variable->routine ? depth : 0].registers[variable->slot];
}
