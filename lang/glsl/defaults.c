#include "lang/glsl/defaults.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/utf8.h"

size_t
glsl_scan_number(const char *text, double *number)
{
  GlslRange word = {0, (uint32_t)glsl_word_size(text)};
  if (glsl_range_is_one_of(text, word, " true false ")) {
    *number = *text == 't';
    return word.end;
  }
  size_t sign = *text == '-' || *text == '+';
  const char *digits = text + sign;
  size_t size = number_parse(digits, strspn(digits, "0123456789.eE+-"), number);
  bool is_octal = size > 1 && *digits == '0' && strspn(digits, "0123456789") == size;
  if (size == 0 || is_octal || !isfinite(*number))
    return 0;
  *number = *text == '-' ? -*number : *number;
  size += digits[size] == '.';
  size += digits[size] && strchr("fFuU", digits[size]);
  return glsl_word_size(digits + size) ? 0 : sign + size;
}

size_t
glsl_default_size(const char *text)
{
  size_t size = glsl_scan_number(text, &(double){0});
  if (size > 0)
    return size;
  if (*text == '"') {
    size = 1 + strcspn(text + 1, "\"\r\n");
    return text[size] == '"' ? size + 1 : 0;
  }
  size = glsl_word_size(text);
  size += strspn(text + size, "[]0123456789 ");
  for (int depth = 0; !strchr("\r\n", text[size]) && (depth > 0 || text[size] == '('); size++) {
    depth += (text[size] == '(') - (text[size] == ')');
    if (depth == 0)
      return size + 1;
  }
  return 0;
}

/* Reading */

typedef struct {
  const char *at;
  GlslType type;
  bool is_strict; /* it is code, where a fraction is no int */
} Value;

static void
skip_space(Value *value)
{
  value->at += strspn(value->at, " \t\r\n");
}

static bool
accept(Value *value, const char *marks)
{
  skip_space(value);
  bool is_there = *value->at && strchr(marks, *value->at);
  value->at += is_there;
  return is_there;
}

static bool
accept_type(Value *value)
{
  skip_space(value);
  GlslRange word = {0, (uint32_t)glsl_word_size(value->at)};
  bool is_there = glsl_range_is(value->at, word, glsl_type_name(value->type)) ||
                  (!value->is_strict && word.end && !glsl_scan_number(value->at, &(double){0}));
  value->at += is_there ? word.end : 0;
  return is_there;
}

static bool
take_number(Value *value, double *number)
{
  skip_space(value);
  size_t size = glsl_scan_number(value->at, number);
  value->at += size;
  if (value->type.base == GLSL_FLOAT || size == 0)
    return size > 0;
  double whole = value->type.base == GLSL_BOOL ? *number != 0 : trunc(*number);
  bool is_exact = whole == *number;
  *number = whole;
  return is_exact || !value->is_strict;
}

/* As in GLSL, one number fills a vector. A color without its alpha is opaque. */
static bool
take_item(Value *value, double *parts)
{
  uint32_t width = value->type.width, count = 0;
  bool is_typed = accept_type(value), is_bracketed = accept(value, "([");
  if (value->is_strict && (is_typed != is_bracketed || (width > 1 && !is_typed)))
    return false;
  do {
    if (!take_number(value, &parts[count++]))
      return false;
  } while (is_bracketed && count < width && accept(value, ","));

  bool is_opaque = count == 3 && !value->is_strict;
  for (uint32_t i = count; i < width; i++)
    parts[i] = is_opaque ? 1 : parts[0];
  return (!is_bracketed || accept(value, ")]")) && (count == 1 || count == width || is_opaque);
}

/* float[2](1.0, 2.0) */
static bool
take_items(Value *value, double *numbers)
{
  if (!accept_type(value) || !accept(value, "["))
    return false;
  value->at += strspn(value->at, "0123456789 ");
  if (!accept(value, "]") || !accept(value, "("))
    return false;
  for (size_t i = 0; i < value->type.length; i++)
    if ((i > 0 && !accept(value, ",")) || !take_item(value, numbers + i * value->type.width))
      return false;
  return accept(value, ")");
}

bool
glsl_default_read(const char *text, const GlslDeclaration *declaration, GlslType type,
                  double *numbers)
{
  GlslRange range = declaration->value;
  if (range.start == range.end || type.width == 0 || type.length > LIMIT_GLSL_ITEMS)
    return false;
  double read[LIMIT_GLSL_ITEMS * 4];
  uint32_t quotes = declaration->notation == GLSL_AS_JSON && text[range.start] == '"';
  Value value = {text + range.start + quotes, type, declaration->notation == GLSL_AS_INITIALIZER};
  if (!(type.length ? take_items(&value, read) : take_item(&value, read)) ||
      value.at != text + range.end - quotes)
    return false;
  memcpy(numbers, read, sizeof *read * glsl_item_count(type) * type.width);
  return true;
}

static bool
read_bound(const char *notes, const char *word, double *bound)
{
  const char *at = strstr(notes, word);
  at = at ? at + strlen(word) : "";
  return glsl_scan_number(at + strspn(at, " "), bound) > 0;
}

/* Of an ISF input: a point has a pair, and its sliders share the widest. */
static bool
read_json_bound(const GlslJson *json, double (*pick)(double, double), double *bound)
{
  if (!json || json->kind != GLSL_JSON_ARRAY)
    return glsl_json_number(json, bound);
  *bound = NAN;
  EACH_JSON (part, json) {
    double number;
    if (glsl_json_number(part, &number))
      *bound = pick(*bound, number);
  }
  return !isnan(*bound);
}

/* Hardly any file says so, but the names do: shadow_color, bgColour, tint. */
static bool
is_named_like_color(const char *name)
{
  static const char *const words[] = {"color", "colour", "tint", "palette"};
  for (const char *rest = name; *rest; rest++) {
    for (size_t i = 0; i < COUNT_OF(words); i++) {
      size_t same = 0;
      while (words[i][same] && ascii_lower(rest[same]) == words[i][same])
        same++;
      if (!words[i][same])
        return true;
    }
  }
  return false;
}

static void
follow_notes(GlslParameter *parameter, const char *notes)
{
  parameter->has_range =
      read_bound(notes, "FROM ", &parameter->from) && read_bound(notes, " TO ", &parameter->to);
  if (!read_bound(notes, " STEP ", &parameter->step) || parameter->step < 0)
    parameter->step = 0;

  GlslType type = parameter->type;
  bool looks_like_color = !parameter->has_range && is_named_like_color(parameter->name);
  for (uint32_t i = 0; i < glsl_item_count(type) * type.width; i++)
    looks_like_color &= parameter->numbers[i] >= 0 && parameter->numbers[i] <= 1;
  parameter->is_color =
      type.base == GLSL_FLOAT && type.width >= 3 && (looks_like_color || strstr(notes, " COLOR"));
}

void
glsl_parameter_follow(GlslParameter *parameter, const char *text,
                      const GlslDeclaration *declaration, Arena *arena)
{
  GlslRange value = declaration->value, notes = declaration->notes;
  glsl_default_read(text, declaration, parameter->type, parameter->numbers);
  if (parameter->type.base == GLSL_IMAGE && value.end > value.start + 1 &&
      text[value.start] == '"') {
    const char *image = text + value.start + 1;
    parameter->image =
        arena_copy(arena, image, utf8_valid_size(image, value.end - value.start - 2));
  }

  if (declaration->input)
    parameter->has_range =
        read_json_bound(glsl_json_member(declaration->input, "MIN"), fmin, &parameter->from) &&
        read_json_bound(glsl_json_member(declaration->input, "MAX"), fmax, &parameter->to);
  else
    follow_notes(parameter, arena_copy(arena, text + notes.start, notes.end - notes.start));
  parameter->has_range = parameter->has_range && parameter->from < parameter->to;
}

/* Writing */

static void
write_number(double number, GlslBase base, Buffer *out)
{
  enum { DIGITS = 6 };
  if (base == GLSL_BOOL) {
    buffer_add_text(out, number != 0 ? "true" : "false");
  } else if (base == GLSL_FLOAT) {
    NumberText written = number_format_digits(number, DIGITS);
    buffer_format(out, "%s%s", written.text, strpbrk(written.text, ".e") ? "" : ".0");
  } else {
    double whole = fmax(fmin(round(number), INT32_MAX), base == GLSL_UINT ? 0 : -INT32_MAX);
    buffer_format(out, "%s%s", number_format(whole).text, base == GLSL_UINT ? "u" : "");
  }
}

static void
write_item(const double *parts, GlslType type, GlslNotation notation, Buffer *out)
{
  bool is_json = notation == GLSL_AS_JSON;
  if (type.width > 1)
    buffer_format(out, "%s%c", is_json ? "" : glsl_type_name(type), is_json ? '[' : '(');
  for (uint32_t i = 0; i < type.width; i++) {
    buffer_add_text(out, i > 0 ? ", " : "");
    write_number(parts[i], type.base, out);
  }
  if (type.width > 1)
    buffer_add_char(out, is_json ? ']' : ')');
}

void
glsl_default_write(const GlslParameter *parameter, GlslNotation notation, bool is_new, Buffer *out)
{
  static const char *const openings[] = {[GLSL_AS_INITIALIZER] = " = ",
                                         [GLSL_AS_COMMENT] = " /* = ",
                                         [GLSL_AS_JSON] = ", \"DEFAULT\": "};
  GlslType type = parameter->type;
  buffer_add_text(out, is_new ? openings[notation] : "");
  if (type.base == GLSL_IMAGE) {
    /* These would end the quotes or the comment. */
    buffer_format(out, "\"%.*s\"", (int)strcspn(parameter->image, "\"\\*\r\n"), parameter->image);
  } else if (type.length) {
    buffer_format(out, "%s[](", glsl_type_name(type));
    for (size_t i = 0; i < type.length; i++) {
      buffer_add_text(out, i > 0 ? ", " : "");
      write_item(parameter->numbers + i * type.width, type, notation, out);
    }
    buffer_add_char(out, ')');
  } else {
    write_item(parameter->numbers, type, notation, out);
  }
  buffer_add_text(out, is_new && notation == GLSL_AS_COMMENT ? " */" : "");
}
