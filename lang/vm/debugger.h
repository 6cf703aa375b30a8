/* What debug.c and profile.c share. */
#pragma once

#include "lang/vm/debug.h"
#include "lang/vm/machine.h"

/* A breakpoint, with its place in the present code. */
typedef struct {
  char *path, *condition;
  uint32_t line;
  const Instruction *at; /* NULL if no statement is on or after its line */
  Snippet *snippet;      /* the condition, once it has been needed */
} Trap;

struct Debugger {
  ARRAY(Trap) traps;
  Step step;
  size_t step_depth;
  const Instruction *begun; /* where the run starts, which has had its chance to stop */
  bool has_problem;
  Problem problem;

  Clock *clock;
  double **times; /* for each code and each of its stops */
  size_t code_count;
  double *timed; /* that of the statement that is being timed, or NULL */
  uint64_t started, overhead;
  uint32_t jitter;
};

/* Made when it is first needed. */
Debugger *debugger_of(Vm *vm);

/* Puts TRAP and SAMPLE instructions where they are wanted, and takes the others out. */
void debugger_patch(Vm *vm);

/* The statement that starts at the instruction, or NULL. */
const Stop *code_statement_at(const Code *code, const Instruction *at);

void profile_finish_sample(Vm *vm);
void profile_forget(Debugger *debugger);
