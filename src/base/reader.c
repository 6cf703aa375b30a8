#include "base/reader.h"

#include <string.h>

Reader
reader_of(const void *bytes, size_t size)
{
  return (Reader){.next = bytes ? bytes : (const void *)"", .left = size};
}

const void *
reader_bytes(Reader *reader, size_t size)
{
  if (reader->failed || size > reader->left) {
    reader->failed = true;
    return NULL;
  }
  const uint8_t *start = reader->next;
  reader->next += size;
  reader->left -= size;
  return start;
}

uint8_t
reader_u8(Reader *reader)
{
  const uint8_t *byte = reader_bytes(reader, 1);
  return byte ? *byte : 0;
}

uint16_t
reader_u16(Reader *reader)
{
  const uint8_t *bytes = reader_bytes(reader, 2);
  return (uint16_t)(bytes ? bytes[0] | bytes[1] << 8 : 0);
}

uint32_t
reader_u32(Reader *reader)
{
  const uint8_t *bytes = reader_bytes(reader, 4);
  return bytes ? bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                     (uint32_t)bytes[3] << 24
               : 0;
}

uint32_t
reader_u32_big_endian(Reader *reader)
{
  return __builtin_bswap32(reader_u32(reader));
}

double
reader_double(Reader *reader)
{
  uint64_t bits = reader_u32(reader);
  bits |= (uint64_t)reader_u32(reader) << 32;
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}
