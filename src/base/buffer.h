/* A growing run of bytes or text. A zeroed Buffer is empty. */
#pragma once

#include <stdarg.h>
#include <stdint.h>

#include "base/memory.h"

typedef struct {
  char *data; /* NULL until something is added; after that, a zero byte follows the last */
  size_t size, capacity;
} Buffer;

/* Makes the buffer `size` bytes longer, and gives the start of those bytes to be filled. */
char *buffer_extend(Buffer *buffer, size_t size);

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char byte);
PRINTF_LIKE(2, 3) void buffer_format(Buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vformat(Buffer *buffer, const char *format, va_list arguments);

/* Little-endian fields for stored formats. A Reader takes them out again. */
void buffer_add_u32(Buffer *buffer, uint32_t value);
void buffer_add_double(Buffer *buffer, double value);

void buffer_truncate(Buffer *buffer, size_t size);

/* The contents as text, "" while the buffer is empty. */
const char *buffer_text(const Buffer *buffer);

/* Hands the contents over, to be released with free(), and leaves the buffer empty. */
char *buffer_take(Buffer *buffer);

void buffer_free(Buffer *buffer);
