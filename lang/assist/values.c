#include "lang/assist/values.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/utf8.h"
#include "lang/assist/literals.h"
#include "lang/shader/imported.h"

enum { DIGITS = 10 };

bool
constant_equal(const Constant *a, const Constant *b)
{
  for (size_t i = 0; i < constant_width(a); i++)
    if (a->parts[i] != b->parts[i])
      return false;
  return a->kind == b->kind;
}

/* The least of 1, 2, 5, 10, 20 and so on, or their tenths, that is `least` or more. */
static double
round_up(double least)
{
  double unit = pow(10, floor(log10(least))), share = least / unit * (1 - 1e-9);
  return unit * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 5 ? 5 : 10);
}

SliderRange
slider_range(const Parameter *parameter, const double *numbers, size_t count)
{
  SliderRange range = {0};

  if (parameter) {
    range = (SliderRange){fmin(parameter->from, parameter->to),
                          fmax(parameter->from, parameter->to), fabs(parameter->step)};
    range.has_ends =
        parameter->has_range && range.from < range.to && isfinite(range.to - range.from);
  }
  if (!range.has_ends) {
    double size = 0, least = 0;
    for (size_t i = 0; i < count; i++) {
      size = fmin(fmax(size, fabs(numbers[i])), 1e15);
      least = fmin(least, numbers[i]);
    }
    range.to = size < 1e-9 || (size >= 0.1 && size < 1) ? 1 : round_up(size * 2);
    range.from = least < 0 ? -range.to : 0;
  }
  if (range.step == 0)
    range.step = pow(10, floor(log10((range.to - range.from) / 50.5)));
  return range;
}

double
slider_snap(SliderRange range, double number)
{
  double snapped = range.from + round((number - range.from) / range.step) * range.step, size = 0;

  if (fabs(snapped) < range.step * 1e-6)
    return 0;
  snapped = fmin(fmax(snapped, range.from), range.to);
  NumberText digits = number_format_digits(fabs(snapped), DIGITS);
  number_parse(digits.text, strlen(digits.text), &size);
  return copysign(size, snapped);
}

void
parameter_write_string(const Shader *shader, const Parameter *parameter, const char *string,
                       Buffer *out)
{
  if (shader && shader->imported) {
    imported_write_image(shader, parameter, string, out);
    return;
  }
  if (parameter->default_span.start == parameter->default_span.end)
    buffer_add_text(out, " DEFAULT ");
  string_literal_write(string, out);
}

void
constant_write(const Constant *value, Buffer *out)
{
  size_t count = constant_width(value);

  buffer_add_text(out, count > 1 ? "(" : "");
  for (size_t i = 0; i < count; i++)
    buffer_format(out, "%s%s", i > 0 ? ", " : "",
                  number_format_digits(value->parts[i], DIGITS).text);
  buffer_add_text(out, count > 1 ? ")" : "");
}

void
color_write_like(const char *old, const Constant *color, Buffer *out)
{
  bool is_call =
      ascii_upper(old[0]) == 'R' && ascii_upper(old[1]) == 'G' && ascii_upper(old[2]) == 'B';
  color_literal_write(&(ColorLiteral){.is_call = is_call}, color->parts, out);
}

void
parameter_write_value(const Program *program, const Shader *shader, const Parameter *parameter,
                      const Constant *value, Buffer *out)
{
  Span span = parameter->default_span;
  const char *old = program_source(program, span)->text + span.start;

  if (shader && shader->imported) {
    imported_write_numbers(shader, parameter, value, 1, out);
    return;
  }
  if (span.start == span.end)
    buffer_add_text(out, " DEFAULT ");
  if (parameter->use == USE_COLOR)
    color_write_like(span.start == span.end ? "" : old, value, out);
  else
    constant_write(value, out);
}
