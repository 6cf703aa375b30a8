/* Growable arrays of any type. A zeroed array is empty. Growing may move the items, and the macros
 * evaluate `array` more than once.
 *
 *   ARRAY(int) primes = {0};
 *   ARRAY_PUSH(&primes, 2);
 *   EACH_ITEM (int, prime, &primes) ...
 *   ARRAY_FREE(&primes);
 */
#pragma once

#include <stdlib.h>

#include "base/memory.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in brackets. */
#define ARRAY(Type)         \
  struct {                  \
    Type *items;            \
    size_t count, capacity; \
  }

#define EACH_ITEM(Type, item, array) \
  for (Type *item = (array)->items; item && item < (array)->items + (array)->count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#define ARRAY_RESERVE(array, wanted) \
  ((array)->items =                  \
       array_reserve((array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))

#define ARRAY_PUSH(array, ...)                                                               \
  (ARRAY_RESERVE(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__), \
   (void)(array)->count++)

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])

#define ARRAY_FREE(array) \
  (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

static inline void *
array_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
  if (items && wanted <= *capacity)
    return items;
  *capacity = wanted > *capacity * 2 + 8 ? wanted : *capacity * 2 + 8;
  return memory_resize(items, *capacity, item_size);
}
