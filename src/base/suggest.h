/* Finds the name that a misspelt one was probably meant to be.
 *
 *   Suggestion near = suggestion_for("scroe");
 *   suggestion_consider(&near, "score");   for each candidate
 *   if (near.best) ...
 */
#pragma once

#include <stddef.h>

typedef struct {
  const char *written;
  const char *best; /* the nearest candidate so far, or NULL while none is near enough */
  size_t distance;
} Suggestion;

Suggestion suggestion_for(const char *written);
void suggestion_consider(Suggestion *suggestion, const char *candidate);
