#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *
memory_zeroed(size_t count, size_t size)
{
  void *block = calloc(count ? count : 1, size ? size : 1);
  if (!block)
    abort();
  return block;
}

void *
memory_resize(void *block, size_t count, size_t size)
{
  if (size && count > SIZE_MAX / size)
    abort();
  size_t total = count * size;
  void *resized = realloc(block, total ? total : 1);
  if (!resized)
    abort();
  return resized;
}

void *
memory_copy(const void *bytes, size_t size)
{
  char *copy = memory_resize(NULL, size + 1, 1);
  if (size)
    memcpy(copy, bytes, size);
  copy[size] = '\0';
  return copy;
}

char *
memory_copy_text(const char *text)
{
  return memory_copy(text, strlen(text));
}
