/* Many small allocations that are all released together. A zeroed Arena is empty. */
#pragma once

#include <stdarg.h>

#include "base/memory.h"

typedef struct {
  struct ArenaBlock *newest;
  size_t used, size;
} Arena;

#define ARENA_NEW(arena, Type) ((Type *)arena_zeroed((arena), sizeof(Type)))
#define ARENA_NEW_MANY(arena, Type, count) ((Type *)arena_zeroed((arena), sizeof(Type) * (count)))

/* Aligned for pointers and doubles. */
__attribute__((returns_nonnull)) void *arena_zeroed(Arena *arena, size_t size);

/* A copy with a zero byte after it. */
void *arena_copy(Arena *arena, const void *bytes, size_t size);

PRINTF_LIKE(2, 3) char *arena_format(Arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) char *arena_vformat(Arena *arena, const char *format, va_list arguments);

void arena_free(Arena *arena);
