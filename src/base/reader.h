/* Takes fields out of stored bytes. Reading past the end gives zeros and sets `failed`, so a format
 * can read a whole record and check once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint8_t *next;
  size_t left;
  bool failed;
} Reader;

Reader reader_of(const void *bytes, size_t size);

/* The next `size` bytes where they lie, or NULL. */
const void *reader_bytes(Reader *reader, size_t size);

uint8_t reader_u8(Reader *reader);
uint16_t reader_u16(Reader *reader);
uint32_t reader_u32(Reader *reader);
uint32_t reader_u32_big_endian(Reader *reader);
double reader_double(Reader *reader);
