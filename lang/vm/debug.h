/* Looking into a program between calls of vm_run, and stopping it. Watched statements have their
 * first instruction replaced, so a program that nobody watches runs at full speed. */
#pragma once

#include "lang/vm/vm.h"

typedef struct {
  const char *path;      /* of a source file, exactly */
  uint32_t line;         /* one with no statement stands for the next that has one */
  const char *condition; /* NULL to stop every time */
} Breakpoint;

/* Replaces all the breakpoints, with copies of these. They outlast vm_restore and vm_swap. */
void vm_set_breakpoints(Vm *vm, const Breakpoint *breakpoints, size_t count);

/* Whether the text could be a breakpoint's condition in that routine, or at the top level. */
bool vm_check_condition(Program *program, const Routine *routine, const char *text,
                        Problem *problem);

typedef enum {
  STEP_NONE, /* only breakpoints stop the program */
  STEP_INTO, /* the next statement */
  STEP_OVER, /* the next that is not in a routine called from here */
  STEP_OUT,  /* the next after this routine has returned */
} Step;

/* Chooses where vm_run gives VM_STOPPED next, which may be some frames later. */
void vm_set_step(Vm *vm, Step step);

/* Whether the program stands where it gave VM_STOPPED. */
bool vm_is_stopped(const Vm *vm);

/* If it stopped because a breakpoint's condition could not be worked out: why. Otherwise NULL. */
const char *vm_stop_problem(const Vm *vm);

/* The calls that have not returned. Here and below, `depth` is 0 for the top level. */
size_t vm_call_count(const Vm *vm);
VmCall vm_call(const Vm *vm, size_t depth);

/* A global's value, or that of a local of the call at that depth. */
Value vm_variable(const Vm *vm, size_t depth, const Symbol *variable);

typedef enum {
  EVALUATE_LOOKING, /* a value; anything that could change the program's state is refused */
  EVALUATE_DOING,   /* a value, an assignment or a call; `x = 1` assigns */
} Evaluation;

typedef struct {
  Value value; /* NOTHING for a statement. It is good until the Vm next runs or evaluates */
  bool is_value;
  bool may_have_changed; /* the program's state, even if the line then failed */
} Evaluated;

/* Runs one line of text with the variables of the call at that depth. An error in it does not fail
 * the program. */
bool vm_evaluate(Vm *vm, size_t depth, const char *text, Evaluation how, Evaluated *result,
                 Problem *problem);

/* Starts timing statements with a clock that counts nanoseconds, or stops if that is NULL. Only a
 * sample of them are timed. */
typedef uint64_t Clock(void);
void vm_set_clock(Vm *vm, Clock *clock);

/* Visits each statement that has been timed, with its share of all the time, not counting the
 * statements inside it or in the routines that it calls. Then multiplies the times by `fading`, so
 * that the shares follow what the program does now. */
typedef void ShareVisitor(void *context, Span statement, double share);
void vm_take_time_shares(Vm *vm, double fading, ShareVisitor *visit, void *context);
