/* A small program with a cursor in it. */
#pragma once

#include "lang/assist/edits.h"
#include "lang/program.h"
#include "tests/support/memory-files.h"

typedef struct {
  MemoryFiles *files;
  Program *program;
  uint32_t cursor; /* where a | stood in main.bas, or else 0 */
} Sample;

/* The folder also has art/hero.png, and lib.bas with the SUB fire(x, y) and the constant lives. */
Sample *sample_new(const char *text);
void sample_free(Sample *sample);

/* The text of one of its files after the edits. */
char *sample_edited(const Sample *sample, uint32_t file, const Edits *edits);

/* Fails the test and lets it go on, for one row of a table. */
void sample_fail(const char *text, const char *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)
