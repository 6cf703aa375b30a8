/* Why something failed, in words for the user: what GError is to the layers that have no GLib. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

typedef struct {
  char message[512];
} Problem;

/* Fills `problem` unless it is NULL. Gives false, for `return problem_set(...)`. */
PRINTF_LIKE(2, 3) bool problem_set(Problem *problem, const char *format, ...);
