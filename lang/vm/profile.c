/* The share of time that each statement takes. Reading the clock takes longer than most statements,
 * so one in about sixty is timed, from its start to that of the next. */
#include "lang/vm/debugger.h"

enum {
  MEAN_GAP = 60,
  LEAST_NANOSECONDS = 2,
  MOST_NANOSECONDS = 4000000, /* longer is more likely the system's doing than the statement's */
};

void
profile_forget(Debugger *debugger)
{
  for (size_t i = 0; i < debugger->code_count; i++)
    free(debugger->times[i]);
  free(debugger->times);
  debugger->times = NULL;
  debugger->timed = NULL;
  debugger->code_count = 0;
}

/* The gaps vary, so that they cannot fall into step with a loop. */
static void
choose_next_sample(Vm *vm)
{
  uint32_t jitter = vm->debugger->jitter = vm->debugger->jitter * 1664525U + 1013904223U;
  vm->statements_to_sample = 1 + (jitter >> 8) % (2 * MEAN_GAP);
}

void
vm_set_clock(Vm *vm, Clock *clock)
{
  Debugger *debugger = debugger_of(vm);
  profile_forget(debugger);
  debugger->clock = clock;
  choose_next_sample(vm);
  debugger_patch(vm);
}

void
profile_finish_sample(Vm *vm)
{
  Debugger *debugger = vm->debugger;
  if (!debugger->timed)
    return;
  uint64_t taken = debugger->clock() - debugger->started;
  taken = taken > debugger->overhead ? taken - debugger->overhead : 0;
  *debugger->timed +=
      (double)(taken < MOST_NANOSECONDS ? taken : MOST_NANOSECONDS) + LEAST_NANOSECONDS;
  debugger->timed = NULL;
  choose_next_sample(vm);
}

static double *
time_of(Vm *vm, const Code *code, const Stop *stop)
{
  Debugger *debugger = vm->debugger;
  if (!debugger->times) {
    debugger->code_count = vm->unit->count;
    debugger->times = NEW_MANY(double *, debugger->code_count);
  }
  double **times = &debugger->times[code - vm->unit->codes];
  if (!*times)
    *times = NEW_MANY(double, code->stop_count);
  return &(*times)[stop - code->stops];
}

void
debugger_sample(Vm *vm)
{
  Debugger *debugger = vm->debugger;
  if (debugger->timed) {
    profile_finish_sample(vm);
  } else if (!debugger->clock || vm->is_instant) {
    choose_next_sample(vm);
  } else {
    debugger->timed = time_of(vm, vm->call->code, code_statement_at(vm->call->code, vm->call->at));
    vm->statements_to_sample = 1;
    uint64_t before = debugger->clock();
    debugger->started = debugger->clock();
    debugger->overhead = debugger->started - before;
  }
}

void
vm_take_time_shares(Vm *vm, double fading, ShareVisitor *visit, void *context)
{
  const Debugger *debugger = debugger_of(vm);
  double total = 0;
  for (size_t i = 0; i < debugger->code_count; i++)
    for (size_t k = 0; debugger->times[i] && k < vm->unit->codes[i].stop_count; k++)
      total += debugger->times[i][k];

  for (size_t i = 0; i < debugger->code_count; i++) {
    const Code *code = &vm->unit->codes[i];
    for (size_t k = 0; debugger->times[i] && k < code->stop_count; k++) {
      double *time = &debugger->times[i][k];
      if (*time > 0)
        visit(context, code->stops[k].node->span, *time / total);
      *time *= fading;
    }
  }
}
