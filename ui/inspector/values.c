#include "ui/inspector/values.h"

#include <math.h>

#include "base/number.h"
#include "ui/document.h"

enum { DIGITS = 10, COLOR_DIGITS = 3 };

gboolean
constant_equal(const Constant *a, const Constant *b)
{
  for (guint i = 0; i < constant_width(a); i++)
    if (a->parts[i] != b->parts[i])
      return FALSE;
  return a->kind == b->kind;
}

/* The least of 1, 2, 5, 10, 20 and so on, or their tenths, that is `least` or more. */
static double
round_up(double least)
{
  double unit = pow(10, floor(log10(least))), share = least / unit * (1 - 1e-9);
  return unit * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 5 ? 5 : 10);
}

Range
range_for(const Parameter *parameter, const Constant *value)
{
  Range range = {MIN(parameter->from, parameter->to), MAX(parameter->from, parameter->to),
                 fabs(parameter->step)};

  if (!parameter->has_range || !(range.from < range.to) || !isfinite(range.to - range.from)) {
    double size = 0, least = 0;
    for (guint i = 0; i < constant_width(value); i++) {
      size = fmin(fmax(size, fabs(value->parts[i])), 1e15);
      least = fmin(least, value->parts[i]);
    }
    range.to = size < 1e-9 || (size >= 0.1 && size < 1) ? 1 : round_up(size * 2);
    range.from = least < 0 ? -range.to : 0;
  }
  if (range.step == 0)
    range.step = pow(10, floor(log10((range.to - range.from) / 50.5)));
  return range;
}

double
range_snap(Range range, double number)
{
  double snapped = range.from + round((number - range.from) / range.step) * range.step;

  if (fabs(snapped) < range.step * 1e-6)
    return 0;
  return g_ascii_strtod(number_format_digits(CLAMP(snapped, range.from, range.to), DIGITS).text,
                        NULL);
}

static void
write_numbers(GString *text, const double *parts, guint count, int digits, gboolean with_point)
{
  for (guint i = 0; i < count; i++) {
    NumberText number = number_format_digits(parts[i], digits);
    g_string_append_printf(text, "%s%s%s", i > 0 ? ", " : "", number.text,
                           with_point && !strpbrk(number.text, ".e") ? ".0" : "");
  }
}

static guint
count_color_parts(const Constant *color)
{
  return color->parts[3] < 1 ? 4 : 3;
}

char *
constant_write_hex(const Constant *color)
{
  GString *text = g_string_new("#");

  for (guint i = 0; i < count_color_parts(color); i++)
    g_string_append_printf(text, "%02X", (guint)round(CLAMP(color->parts[i], 0, 1) * 255));
  return g_string_free(text, FALSE);
}

static void
write_color(GString *text, const char *old, const Constant *color)
{
  g_autofree char *hex = constant_write_hex(color);

  if (g_ascii_strncasecmp(old, "RGB", 3) != 0) {
    g_string_append(text, hex);
    return;
  }
  g_string_append(text, count_color_parts(color) == 4 ? "RGBA(" : "RGB(");
  write_numbers(text, color->parts, count_color_parts(color), COLOR_DIGITS, FALSE);
  g_string_append_c(text, ')');
}

char *
constant_write_string(const Parameter *parameter, const char *string)
{
  g_autofree char *quoted = sheen_quote(string);
  Span span = parameter->default_span;
  return g_strconcat(span.end > span.start ? "" : " DEFAULT ", quoted, NULL);
}

char *
constant_write(const Program *program, const Shader *shader, const Parameter *parameter,
               const Constant *value)
{
  Span span = parameter->default_span;
  g_autofree char *old =
      g_strndup(program_source(program, span)->text + span.start, span.end - span.start);
  gboolean is_glsl = shader && !shader->node;
  guint width = (guint)constant_width(value);
  GString *text = g_string_new(*old ? "" : is_glsl ? " = " : " DEFAULT ");

  if (parameter->use == USE_COLOR && !is_glsl) {
    write_color(text, old, value);
    return g_string_free(text, FALSE);
  }
  if (is_glsl && width > 1 && !*old)
    g_string_append_printf(text, "vec%u", width);
  g_string_append(text, width > 1 ? "(" : "");
  write_numbers(text, value->parts, width, DIGITS, is_glsl && parameter->step != 1);
  g_string_append(text, width > 1 ? ")" : "");
  return g_string_free(text, FALSE);
}
