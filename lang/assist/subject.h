/* What the manual should be opened at, for a cursor. */
#pragma once

#include "lang/program.h"

/* A zeroed one is nothing in particular. */
typedef struct {
  const Builtin *builtin; /* the one at the cursor, or whose property or argument is there */
  char words[64];         /* otherwise the word there, to be searched for */
  const char *guide;      /* for a keyword, which is then in capitals: the page that explains it */
} Subject;

Subject subject_at(const Program *program, uint32_t file, uint32_t offset);
