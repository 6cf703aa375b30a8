/* Runs a checked program, a frame at a time. It can be paused at any call or loop pass, and nothing
 * that a program can see depends on addresses or on the wall clock. */
#pragma once

#include "lang/program.h"
#include "lang/vm/value.h"

enum {
  VM_FRAMES_A_SECOND = 60,
  LIMIT_CALL_DEPTH = 20000,       /* routines that have been called and have not returned */
  LIMIT_DATA_BYTES = 512 << 20,   /* of all the strings, lists and maps that can still be reached */
  LIMIT_FRAME_PASSES = 10000000,  /* loop passes and calls; after that many the frame ends */
  LIMIT_INSTANT_PASSES = 1000000, /* likewise, before a behavior or a debugger's line fails */
};

/* Zero means the default throughout. */
typedef struct {
  void *host; /* handed to the hooks and to every built-in */
  double seed;
  void (*print)(void *host, const char *text, size_t size); /* the console */
  /* A frame loop is entered, or goes round in the frame in which an inner one ended. */
  void (*change_frame_loop)(void *host);
  bool collect_always; /* for tests: collects garbage at every chance */
} VmOptions;

typedef enum {
  VM_FRAME_ENDED, /* the next vm_run starts the next frame */
  VM_PAUSED,      /* the budget is spent; the next vm_run goes on in the same frame */
  VM_STOPPED,     /* likewise, at a breakpoint or after a step: see lang/vm/debug.h */
  VM_FINISHED,    /* the program has ended, and its last frame with it */
  VM_FAILED,      /* see vm_error */
} VmStatus;

/* A routine that has not returned, or the top level. */
typedef struct {
  const Routine *routine; /* NULL for the top level */
  Span span;              /* where it has got to */
} VmCall;

typedef struct {
  Diagnostic diagnostic;
  ARRAY(VmCall) calls; /* the innermost first */
} VmError;

/* Compiles a program that has no errors, and keeps a reference to it. */
Vm *vm_new(Program *program, const VmOptions *options);
void vm_free(Vm *vm);

Program *vm_program(const Vm *vm);

/* Runs until the frame ends, or for about `budget` loop passes and calls; 0 sets no such bound.
 * A budget of 20,000 takes around a millisecond. Once the program has finished or failed, this does
 * nothing but say so again. */
VmStatus vm_run(Vm *vm, uint32_t budget);

/* FRAME: the one that is running or has just ended. It moves on when vm_run starts the next. */
uint64_t vm_frame(const Vm *vm);

/* NULL unless the program has failed. Its spans are in vm_program. */
const VmError *vm_error(const Vm *vm);

/* Writes the error as diagnostic_print does, and then its calls. */
void vm_print_error(const Vm *vm, const char *folder, Buffer *out);

/* Fails the program where it stands, as native_fail does. Gives false. */
PRINTF_LIKE(2, 3) bool vm_fail(Vm *vm, const char *format, ...);

/* Runs a BEHAVIOR's lines to their end, from inside a built-in or between calls of vm_run. Values
 * that the caller holds stay good. Gives false if the program has failed. */
bool vm_run_behavior(Vm *vm, const Routine *behavior);

/* Gives a top-level USE, one of vm_program's `tunables`, another value. Tunables are the host's:
 * vm_restore leaves them alone, and vm_swap sets them to the new program's defaults. */
void vm_set_tunable(Vm *vm, const Parameter *tunable, Constant value);

/* The next of the program's own random numbers, in [0, 1). */
double vm_random(Vm *vm);

/* The bytes that strings, lists and maps take, counting garbage that has not been collected yet. */
size_t vm_memory(const Vm *vm);

/* Adds the whole state to `out`, between calls of vm_run. Equal states give equal bytes. They are
 * for this process only. Gives false if the program has failed or is too large to save. */
bool vm_save(Vm *vm, Buffer *out);

/* Takes a saved state, and forgets any error. The state may come from any Vm, and from an earlier
 * or later version of the program: then it is fitted to the present code, as by vm_swap. If it does
 * not fit, nothing changes. */
bool vm_restore(Vm *vm, Reader *saved, Problem *problem);

typedef enum {
  VM_SWAP_APPLIED,
  VM_SWAP_MISSED_SETUP, /* applied, but part of the edit is in set-up code that has already run */
  VM_SWAP_REFUSED,      /* nothing has changed */
} VmSwap;

/* Goes on in an edited program that has no errors, between calls of vm_run. Variables are kept, and
 * new ones get their first values. A failed program is refused unless the two agree in `code_hash`:
 * restore an earlier state first. One that has not run yet takes any program. `notice` says why,
 * unless all was applied. */
VmSwap vm_swap(Vm *vm, Program *program, Problem *notice);

/* A statement that sets a top-level variable, and can be run again with no other effect. Both are
 * hashes, which outlast edits elsewhere and a renaming of the variable. */
typedef struct {
  uint64_t variable, value;
} VmAssignment;

/* Does nothing if the program no longer has it. An error does not fail the program. */
bool vm_repeat_assignment(Vm *vm, VmAssignment assignment, Problem *problem);
