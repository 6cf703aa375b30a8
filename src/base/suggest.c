#include "base/suggest.h"

#include <stdint.h>
#include <string.h>

#include "base/utf8.h"

enum { LONGEST_COMPARED = 48 };

static size_t
smaller(size_t a, size_t b)
{
  return a < b ? a : b;
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static size_t
edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
  uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
  for (size_t i = 0; i <= a_size; i++) {
    for (size_t j = 0; j <= b_size; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = (uint8_t)(i + j);
        continue;
      }
      char from = ascii_lower(a[i - 1]), to = ascii_lower(b[j - 1]);
      size_t best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                            cost[i - 1][j - 1] + (size_t)(from != to));
      if (i > 1 && j > 1 && from == ascii_lower(b[j - 2]) && to == ascii_lower(a[i - 2]))
        best = smaller(best, cost[i - 2][j - 2] + 1U);
      cost[i][j] = (uint8_t)best;
    }
  }
  return cost[a_size][b_size];
}

Suggestion
suggestion_for(const char *written)
{
  /* One slip for every three letters, and none for one letter: it is a slip from any other. */
  size_t allowed = (strlen(written) + 1) / 3;
  return (Suggestion){.written = written, .distance = smaller(allowed, 3) + 1};
}

void
suggestion_consider(Suggestion *suggestion, const char *candidate)
{
  size_t written_size = strlen(suggestion->written), candidate_size = strlen(candidate);
  size_t longer = written_size > candidate_size ? written_size : candidate_size;
  if (longer > LONGEST_COMPARED ||
      longer - smaller(written_size, candidate_size) >= suggestion->distance)
    return;

  size_t distance = edit_distance(suggestion->written, written_size, candidate, candidate_size);
  if (distance < suggestion->distance) {
    suggestion->distance = distance;
    suggestion->best = candidate;
  }
}
