#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

enum { BLOCK_SIZE = 32 * 1024 };

struct ArenaBlock {
  struct ArenaBlock *older;
  double data[];
};

void *
arena_zeroed(Arena *arena, size_t size)
{
  size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
  if (!arena->newest || size > arena->size - arena->used) {
    arena->size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
    arena->used = 0;
    struct ArenaBlock *block = memory_zeroed(1, sizeof *block + arena->size);
    block->older = arena->newest;
    arena->newest = block;
  }
  void *start = (char *)arena->newest->data + arena->used;
  arena->used += size;
  return start;
}

void *
arena_copy(Arena *arena, const void *bytes, size_t size)
{
  void *copy = arena_zeroed(arena, size + 1);
  return size ? memcpy(copy, bytes, size) : copy;
}

char *
arena_vformat(Arena *arena, const char *format, va_list arguments)
{
  Buffer text = {0};
  buffer_vformat(&text, format, arguments);
  char *copy = arena_copy(arena, text.data, text.size);
  buffer_free(&text);
  return copy;
}

char *
arena_format(Arena *arena, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

void
arena_free(Arena *arena)
{
  while (arena->newest) {
    struct ArenaBlock *older = arena->newest->older;
    free(arena->newest);
    arena->newest = older;
  }
  *arena = (Arena){0};
}
