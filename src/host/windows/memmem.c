/* The C library of Windows has no memmem. This is Knuth, Morris and Pratt's search, so that it
 * takes linear time as the others do. */
#include <stdlib.h>

#include "base/memory.h"

void *memmem(const void *haystack, size_t size, const void *needle, size_t needle_size);

/* How much of `wanted` is matched after one more byte. */
static size_t
advance(const char *wanted, const size_t *borders, size_t matched, char byte)
{
  while (matched > 0 && wanted[matched] != byte)
    matched = borders[matched - 1];
  return matched + (wanted[matched] == byte);
}

void *
memmem(const void *haystack, size_t size, const void *needle, size_t needle_size)
{
  const char *text = haystack, *wanted = needle;
  size_t *borders = NEW_MANY(size_t, needle_size + 1);
  for (size_t i = 1; i < needle_size; i++)
    borders[i] = advance(wanted, borders, borders[i - 1], wanted[i]);
  size_t end = 0, matched = 0;
  while (matched < needle_size && end < size)
    matched = advance(wanted, borders, matched, text[end++]);
  free(borders);
  return matched == needle_size ? (char *)text + end - needle_size : NULL;
}
