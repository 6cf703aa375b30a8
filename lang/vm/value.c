/* Comparing values, and writing them as text. */
#include "base/number.h"
#include "base/utf8.h"
#include "lang/syntax/tree.h"
#include "lang/vm/object.h"

enum { FLOAT_DIGITS = 7 };

Value
value_from_parts(const double *parts, size_t count)
{
  if (count <= 2)
    return count == 1 ? value_number(parts[0]) : value_pair(parts[0], parts[1]);
  Value value = value_color((float)parts[0], (float)parts[1], (float)parts[2],
                            count == 4 ? (float)parts[3] : 0);
  value.kind = count == 4 ? KINDS_QUAD : KINDS_TRIPLE;
  return value;
}

size_t
value_parts(Value value, double parts[4])
{
  size_t count = value_width(value);
  for (size_t i = 0; i < count; i++)
    parts[i] = count <= 2 ? value.pair[i] : value.parts[i];
  return count;
}

bool
value_equal(Value a, Value b)
{
  if (a.kind != b.kind)
    return false;
  switch (a.kind) {
  case KINDS_NUMBER: return a.number == b.number;
  case KINDS_PAIR: return a.pair[0] == b.pair[0] && a.pair[1] == b.pair[1];
  case KINDS_TRIPLE:
  case KINDS_QUAD:
    return a.parts[0] == b.parts[0] && a.parts[1] == b.parts[1] && a.parts[2] == b.parts[2] &&
           (a.kind == KINDS_TRIPLE || a.parts[3] == b.parts[3]);
  case KINDS_ROUTINE:
  case KINDS_STRING: return string_equal(a.string, b.string);
  case KINDS_NOTHING: return true;
  default: return a.object == b.object;
  }
}

typedef struct {
  Buffer *out;
  size_t most;
  size_t depth;
} Printer;

/* Adds as much as there is room for, in whole characters. */
static bool
put(Printer *printer, const char *text, size_t size)
{
  size_t room = printer->most > printer->out->size ? printer->most - printer->out->size : 0;
  size_t taken = size < room ? size : room;
  while (taken > 0 && taken < size && utf8_is_continuation(text[taken]))
    taken--;
  buffer_add(printer->out, text, taken);
  return taken == size;
}

static bool
put_text(Printer *printer, const char *text)
{
  return put(printer, text, strlen(text));
}

static bool
put_quoted(Printer *printer, const String *string)
{
  const char *rest = string->text, *end = rest + string->size;
  bool fits = put_text(printer, "\"");
  for (const char *quote; fits && (quote = memchr(rest, '"', (size_t)(end - rest)));
       rest = quote + 1)
    fits = put(printer, rest, (size_t)(quote - rest)) && put_text(printer, "\"\"");
  return fits && put(printer, rest, (size_t)(end - rest)) && put_text(printer, "\"");
}

/* Whether the key reads back as itself without quotes. */
static bool
is_bare(const String *key)
{
  for (size_t i = 0; i < key->size; i++) {
    char c = key->text[i];
    if (!(c >= 'a' && c <= 'z') && c != '_' && (uint8_t)c < 0x80 &&
        !(i > 0 && (ascii_is_digit(c) || (c == '$' && i + 1 == key->size))))
      return false;
  }
  return key->size > 0;
}

static bool put_value(Printer *printer, Value value);

static bool
put_items(Printer *printer, const List *list)
{
  for (size_t i = 0; i < list->count; i++)
    if ((i > 0 && !put_text(printer, ", ")) || !put_value(printer, list->items[i]))
      return false;
  return true;
}

static bool
put_entries(Printer *printer, const Map *map)
{
  Value key, item;
  const char *separator = "";
  for (size_t cursor = 0; map_next(map, &cursor, &key, &item); separator = ", ") {
    bool bare = key.kind == KINDS_STRING && is_bare(key.string);
    if (!put_text(printer, separator) ||
        !(bare ? put(printer, key.string->text, key.string->size) : put_value(printer, key)) ||
        !put_text(printer, ": ") || !put_value(printer, item))
      return false;
  }
  return true;
}

/* One that holds itself, or lies deeper than source could have it, is written as […] or {…}. */
static bool
put_container(Printer *printer, Value value)
{
  bool is_list = value.kind == KINDS_LIST;
  if (value.object->stamp || printer->depth == LIMIT_NESTING)
    return put_text(printer, is_list ? "[…]" : "{…}");
  value.object->stamp = 1;
  printer->depth++;
  bool fits = put_text(printer, is_list ? "[" : "{") &&
              (is_list ? put_items(printer, value.list) : put_entries(printer, value.map)) &&
              put_text(printer, is_list ? "]" : "}");
  printer->depth--;
  value.object->stamp = 0;
  return fits;
}

static bool
put_vector(Printer *printer, Value value)
{
  double parts[4];
  size_t count = value_parts(value, parts);
  for (size_t i = 0; i < count; i++) {
    NumberText part =
        count == 2 ? number_format(parts[i]) : number_format_digits(parts[i], FLOAT_DIGITS);
    if (!put_text(printer, i == 0 ? "(" : ", ") || !put_text(printer, part.text))
      return false;
  }
  return put_text(printer, ")");
}

static bool
put_value(Printer *printer, Value value)
{
  switch (value.kind) {
  case KINDS_NUMBER: return put_text(printer, number_format(value.number).text);
  case KINDS_NOTHING: return put_text(printer, "NOTHING");
  case KINDS_STRING: return put_quoted(printer, value.string);
  case KINDS_ROUTINE:
    return put_text(printer, "@") && put(printer, value.string->text, value.string->size);
  case KINDS_LIST:
  case KINDS_MAP: return put_container(printer, value);
  default: return put_vector(printer, value);
  }
}

bool
value_print(Value value, size_t most, Buffer *out)
{
  Printer printer = {out, most};
  return value.kind == KINDS_STRING ? put(&printer, value.string->text, value.string->size)
                                    : put_value(&printer, value);
}

void
value_summarize(Value value, size_t most, Buffer *out)
{
  if (!put_value(&(Printer){out, out->size + most}, value))
    buffer_add_text(out, "…");
}
