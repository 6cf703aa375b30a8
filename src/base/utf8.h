/* UTF-8, and the ASCII letter case that names ignore. Nothing here depends on the locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX_BYTES = 4, UTF8_REPLACEMENT = 0xFFFD };

/* Reads the code point at text[*offset] and moves past it. A faulty byte reads as U+FFFD. */
uint32_t utf8_next(const char *text, size_t size, size_t *offset);

/* Gives the number of bytes written. What is no code point is written as U+FFFD. */
size_t utf8_encode(uint32_t code_point, char out[UTF8_MAX_BYTES]);

/* How many bytes at the start of `text` are well formed. */
size_t utf8_valid_size(const char *text, size_t size);

/* The number of code points. */
size_t utf8_length(const char *text, size_t size);

static inline bool
utf8_is_continuation(char byte)
{
  return ((uint8_t)byte & 0xC0) == 0x80;
}

static inline char
ascii_lower(char c)
{
  return c >= 'A' && c <= 'Z' ? (char)(c + ('a' - 'A')) : c;
}

static inline char
ascii_upper(char c)
{
  return c >= 'a' && c <= 'z' ? (char)(c - ('a' - 'A')) : c;
}

static inline bool
ascii_is_digit(char c)
{
  return c >= '0' && c <= '9';
}

bool ascii_equal_ignoring_case(const char *a, const char *b);
