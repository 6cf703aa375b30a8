/* What the manual should be opened at, for a cursor. */
#pragma once

#include "lang/program.h"

/* A zeroed one is nothing in particular. */
typedef struct {
  const Builtin *builtin; /* the one at the cursor, or whose property or argument is there */
  char words[64];         /* otherwise the word there, to be searched for */
  bool is_keyword;        /* then it is in capitals */
} Subject;

Subject subject_at(const Program *program, uint32_t file, uint32_t offset);
