#include "lang/library/format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/utf8.h"

typedef struct {
  size_t start, end; /* of the digits' places; the rest is text */
  int least_whole, least_decimals, most_decimals;
  bool has_commas;
} Pattern;

/* 0.DIGITS × 10 ^ point, with no zero at either end of the digits. */
typedef struct {
  char digits[sizeof(NumberText)];
  int count, point;
} Decimal;

static bool
is_place(char sign)
{
  return sign == '0' || sign == '#';
}

static Pattern
read_pattern(const char *text)
{
  size_t at = strcspn(text, "0#");
  if (at > 0 && text[at] && text[at - 1] == '.')
    at--;
  Pattern pattern = {at};
  for (; is_place(text[at]) || (text[at] == ',' && is_place(text[at + 1])); at++) {
    pattern.least_whole += text[at] == '0';
    pattern.has_commas |= text[at] == ',';
  }
  if (text[at] == '.' && is_place(text[at + 1]))
    for (at++; is_place(text[at]); at++) {
      pattern.most_decimals++;
      if (text[at] == '0')
        pattern.least_decimals = pattern.most_decimals;
    }
  pattern.end = at;
  return pattern;
}

static void
trim(Decimal *decimal)
{
  while (decimal->count > 0 && decimal->digits[decimal->count - 1] == '0')
    decimal->count--;
}

/* From the digits that PRINT shows, so that 1.005 is a half, as it looks. */
static Decimal
decimal_of(double number)
{
  NumberText printed = number_format(fabs(number));
  Decimal decimal = {.point = (int)strspn(printed.text, "0123456789")};
  const char *at = printed.text;
  for (; *at && *at != 'e'; at++)
    if (*at == '0' && decimal.count == 0)
      decimal.point--;
    else if (ascii_is_digit(*at))
      decimal.digits[decimal.count++] = *at;
  decimal.point += *at ? (int)strtol(at + 1, NULL, 10) : 0;
  trim(&decimal);
  return decimal;
}

/* Halves go away from zero, as in ROUND. */
static void
round_to(Decimal *decimal, int decimals)
{
  int kept = decimal->point + decimals;
  if (kept >= decimal->count)
    return;
  bool goes_up = kept >= 0 && decimal->digits[kept] >= '5';
  decimal->count = kept > 0 ? kept : 0;
  while (goes_up && decimal->count > 0 && decimal->digits[decimal->count - 1] == '9')
    decimal->count--;
  if (goes_up && decimal->count == 0)
    *decimal = (Decimal){"1", 1, decimal->point + 1};
  else if (goes_up)
    decimal->digits[decimal->count - 1]++;
  trim(decimal);
}

static int
at_least(int least, int count)
{
  return count > least ? count : least;
}

static void
write_digits(const Decimal *decimal, const Pattern *pattern, Buffer *out)
{
  int point = decimal->count > 0 ? decimal->point : 0;
  int decimals = at_least(pattern->least_decimals, decimal->count - point);
  int whole = at_least(at_least(pattern->least_whole, point), decimals == 0);

  for (int power = whole - 1; power >= -decimals; power--) {
    int index = point - 1 - power;
    if (power == -1)
      buffer_add_char(out, '.');
    buffer_add_char(out, index >= 0 && index < decimal->count ? decimal->digits[index] : '0');
    if (pattern->has_commas && power > 0 && power % 3 == 0)
      buffer_add_char(out, ',');
  }
}

bool
format_number(double number, const char *text, Buffer *out)
{
  Pattern pattern = read_pattern(text);
  if (pattern.start == pattern.end)
    return false;

  Decimal decimal = decimal_of(number);
  round_to(&decimal, pattern.most_decimals);
  if (number < 0 && decimal.count > 0)
    buffer_add_char(out, '-');
  buffer_add(out, text, pattern.start);
  if (isfinite(number))
    write_digits(&decimal, &pattern, out);
  else
    buffer_add_text(out, number_format(number).text);
  buffer_add_text(out, text + pattern.end);
  return true;
}
