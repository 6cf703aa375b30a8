#include "base/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

enum { EXACT_DIGITS = 15, KEPT_DIGITS = 64, LARGEST_EXPONENT = 100000 };

static NumberText
format_whole(int64_t value)
{
  char reversed[20];
  size_t count = 0;
  for (int64_t rest = value < 0 ? -value : value; rest || !count; rest /= 10)
    reversed[count++] = (char)('0' + rest % 10);

  NumberText out = {0};
  char *next = out.text;
  if (value < 0)
    *next++ = '-';
  while (count)
    *next++ = reversed[--count];
  return out;
}

NumberText
number_format_digits(double value, int digits)
{
  if (isnan(value))
    return (NumberText){"nan"};

  NumberText local;
  snprintf(local.text, sizeof local.text, "%.*g", digits, value + 0.0);

  /* Whatever is not part of a number is the locale's decimal mark, which may take several bytes. */
  NumberText out = {0};
  size_t size = 0;
  for (const char *c = local.text; *c; c++) {
    if (ascii_is_digit(*c) || strchr("+-einf", *c))
      out.text[size++] = *c;
    else if (size && out.text[size - 1] != '.')
      out.text[size++] = '.';
  }
  return out;
}

NumberText
number_format(double value)
{
  if (fabs(value) < 1e15 && value == (double)(int64_t)value)
    return format_whole((int64_t)value);
  return number_format_digits(value, EXACT_DIGITS);
}

/* exponent = ("e" | "E") ["+" | "-"] digits */
static size_t
parse_exponent(const char *text, size_t size, long *exponent)
{
  if (size < 2 || ascii_lower(text[0]) != 'e')
    return 0;
  size_t first = text[1] == '+' || text[1] == '-' ? 2 : 1;
  size_t at = first;
  long magnitude = 0;
  for (; at < size && ascii_is_digit(text[at]); at++)
    if (magnitude < LARGEST_EXPONENT)
      magnitude = magnitude * 10 + (text[at] - '0');
  *exponent += text[1] == '-' ? -magnitude : magnitude;
  return at > first ? at : 0;
}

/* strtod follows the locale only for the decimal mark, so it is given "15e-1" for 1.5. */
size_t
number_parse(const char *text, size_t size, double *value)
{
  char digits[KEPT_DIGITS + 24] = "0";
  size_t kept = 1, at = 0;
  long exponent = 0;
  bool past_point = false;
  double whole = 0;

  for (; at < size && (ascii_is_digit(text[at]) || (text[at] == '.' && !past_point)); at++) {
    if (text[at] == '.') {
      past_point = true;
    } else if (kept == KEPT_DIGITS) {
      exponent += !past_point;
    } else {
      if (kept > 1 || text[at] != '0')
        digits[kept++] = text[at];
      whole = whole * 10 + (text[at] - '0');
      exponent -= past_point;
    }
  }
  if (at == (size_t)past_point)
    return 0;
  at += parse_exponent(text + at, size - at, &exponent);

  if (kept <= EXACT_DIGITS && exponent <= 0 && exponent >= -EXACT_DIGITS) {
    /* Both sides of the division are exact, so it rounds as strtod would. */
    double scale = 1;
    for (; exponent < 0; exponent++)
      scale *= 10;
    *value = whole / scale;
  } else {
    snprintf(digits + kept, sizeof digits - kept, "e%ld", exponent);
    *value = strtod(digits, NULL);
  }
  return at;
}

size_t
number_parse_hex(const char *text, double *value)
{
  static const char digits[] = "0123456789abcdef";
  size_t at = 0;
  *value = 0;
  for (const char *digit; text[at] && (digit = strchr(digits, ascii_lower(text[at]))); at++)
    *value = *value * 16 + (double)(digit - digits);
  return at;
}
