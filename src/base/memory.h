/* Allocation for Sheen's own bookkeeping. Sizes that a user controls are checked against a named
 * limit first, so running out here means the machine is exhausted, and the process aborts. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(format_at, arguments_at) \
  __attribute__((format(printf, format_at, arguments_at)))

/* One zeroed Type, or `count` of them. Release with free(). */
#define NEW(Type) ((Type *)memory_zeroed(1, sizeof(Type)))
#define NEW_MANY(Type, count) ((Type *)memory_zeroed((count), sizeof(Type)))

__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);

/* A copy with a zero byte after it, so that it also serves for text. */
__attribute__((returns_nonnull)) void *memory_copy(const void *bytes, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);
