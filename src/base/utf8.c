#include "base/utf8.h"

static bool
is_code_point(uint32_t value)
{
  return value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
}

static size_t
encoded_size(uint32_t code_point)
{
  return 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
}

uint32_t
utf8_next(const char *text, size_t size, size_t *offset)
{
  size_t start = (*offset)++;
  uint8_t lead = (uint8_t)text[start];
  if (lead < 0x80)
    return lead;

  size_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
  if (lead < 0xC0 || lead > 0xF4 || length > size - start)
    return UTF8_REPLACEMENT;
  uint32_t value = lead & (0x7FU >> length);
  for (size_t i = 1; i < length; i++) {
    if (!utf8_is_continuation(text[start + i]))
      return UTF8_REPLACEMENT;
    value = value << 6 | ((uint8_t)text[start + i] & 0x3F);
  }
  if (!is_code_point(value) || encoded_size(value) != length)
    return UTF8_REPLACEMENT;
  *offset = start + length;
  return value;
}

size_t
utf8_encode(uint32_t code_point, char out[UTF8_MAX_BYTES])
{
  static const uint8_t leads[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
  if (!is_code_point(code_point))
    code_point = UTF8_REPLACEMENT;
  size_t length = encoded_size(code_point);
  for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
    out[i] = (char)(0x80 | (code_point & 0x3F));
  out[0] = (char)(leads[length] | code_point);
  return length;
}

size_t
utf8_valid_size(const char *text, size_t size)
{
  size_t offset = 0;
  while (offset < size) {
    size_t start = offset;
    if ((uint8_t)text[offset] < 0x80)
      offset++;
    else if (utf8_next(text, size, &offset) == UTF8_REPLACEMENT && offset == start + 1)
      return start;
  }
  return size;
}

size_t
utf8_length(const char *text, size_t size)
{
  size_t length = 0;
  for (size_t i = 0; i < size; i++)
    length += !utf8_is_continuation(text[i]);
  return length;
}

bool
ascii_equal_ignoring_case(const char *a, const char *b)
{
  while (*a && ascii_lower(*a) == ascii_lower(*b)) {
    a++;
    b++;
  }
  return *a == *b;
}
