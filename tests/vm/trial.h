/* A program that a test runs, and what it has printed. */
#pragma once

#include "lang/vm/debug.h"
#include "tests/support/memory-files.h"

typedef struct {
  Vm *vm;
  GString *printed;
  unsigned frame_loops_entered;
} Trial;

/* The core library, with a few built-ins like the engine's:
 *   HOLD n           asks to be called again until FRAME is n
 *   THING(n).x, SET THING n !! x(…) at(…) mood("…")
 *   START "name"     runs a behavior, whose lines are USE NOTE value */
extern const Library trial_library;

/* NULL if it has errors. */
Program *try_program(const char *text);

/* These fail the test if the text has errors. */
Program *load_program(const char *text);
Trial *trial_new(const char *text, bool collect_always);

void trial_free(Trial *trial);

/* Goes on through pauses until that many frames have ended, or something else stops it. */
VmStatus trial_run(Trial *trial, unsigned frames, uint32_t budget);

VmSwap trial_swap(Trial *trial, const char *text, Problem *notice);
GBytes *trial_save(Trial *trial);
bool trial_restore(Trial *trial, GBytes *saved);

/* Gives what has been printed since the last time. It is good until the next. */
const char *trial_take(Trial *trial);

/* Runs a program to its end. Gives what it prints, and then its error as "line:column: message". */
char *outcome_of(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_unref)
