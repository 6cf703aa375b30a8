/* Changes to what the function being shown is given, in its heading and in every call. */
#pragma once

#include "lang/graph/rewrite.h"

/* `value` is what the callers give for it. */
void arguments_add(Rewrite *rewrite, const char *name, const char *value);

/* Removes those of the heading's names that lie in `rewrite->removed`. */
void arguments_remove(Rewrite *rewrite);
