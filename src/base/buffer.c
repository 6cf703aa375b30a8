#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"

char *
buffer_extend(Buffer *buffer, size_t size)
{
  buffer->data = array_reserve(buffer->data, &buffer->capacity, buffer->size + size + 1, 1);
  char *start = buffer->data + buffer->size;
  buffer->size += size;
  buffer->data[buffer->size] = '\0';
  return start;
}

void
buffer_add(Buffer *buffer, const void *bytes, size_t size)
{
  char *start = buffer_extend(buffer, size);
  if (size)
    memcpy(start, bytes, size);
}

void
buffer_add_text(Buffer *buffer, const char *text)
{
  buffer_add(buffer, text, strlen(text));
}

void
buffer_add_char(Buffer *buffer, char byte)
{
  *buffer_extend(buffer, 1) = byte;
}

void
buffer_vformat(Buffer *buffer, const char *format, va_list arguments)
{
  /* Without this, GCC warns of the path that its own sanitizer adds. */
  if (!format)
    return;
  va_list measured;
  va_copy(measured, arguments);
  int size = vsnprintf(NULL, 0, format, measured);
  va_end(measured);
  if (size >= 0)
    vsnprintf(buffer_extend(buffer, (size_t)size), (size_t)size + 1, format, arguments);
}

void
buffer_format(Buffer *buffer, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(buffer, format, arguments);
  va_end(arguments);
}

void
buffer_add_u32(Buffer *buffer, uint32_t value)
{
  uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                     (uint8_t)(value >> 24)};
  buffer_add(buffer, bytes, sizeof bytes);
}

void
buffer_add_double(Buffer *buffer, double value)
{
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  buffer_add_u32(buffer, (uint32_t)bits);
  buffer_add_u32(buffer, (uint32_t)(bits >> 32));
}

void
buffer_truncate(Buffer *buffer, size_t size)
{
  if (size < buffer->size) {
    buffer->size = size;
    buffer->data[size] = '\0';
  }
}

const char *
buffer_text(const Buffer *buffer)
{
  return buffer->data ? buffer->data : "";
}

char *
buffer_take(Buffer *buffer)
{
  buffer_extend(buffer, 0);
  char *data = buffer->data;
  *buffer = (Buffer){0};
  return data;
}

void
buffer_free(Buffer *buffer)
{
  free(buffer->data);
  *buffer = (Buffer){0};
}
