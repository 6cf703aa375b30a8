#define _GNU_SOURCE /* for memmem, which takes linear time */
#include <math.h>

#include "base/number.h"
#include "base/utf8.h"
#include "lang/library/format.h"
#include "lang/library/library.h"

static String *
string_at(const NativeCall *call, size_t index)
{
  return call->arguments[index].string;
}

/* Rounded down, and no less than 0. */
static size_t
count_of(double number)
{
  return !(number > 0) ? 0 : number < LIMIT_DATA_BYTES ? (size_t)number : LIMIT_DATA_BYTES;
}

static bool
call_len(NativeCall *call)
{
  Value value = call->arguments[0];
  return native_give_number(call, value.kind == KINDS_STRING ? value.string->length
                                  : value.kind == KINDS_LIST ? value.list->count
                                                             : value.map->count);
}

static bool
give_slice(NativeCall *call, size_t first, size_t count)
{
  return give_object(call, string_slice(call->vm, string_at(call, 0), first, count));
}

static bool
call_left(NativeCall *call)
{
  return give_slice(call, 0, count_of(call->arguments[1].number));
}

static bool
call_right(NativeCall *call)
{
  size_t length = string_at(call, 0)->length, count = count_of(call->arguments[1].number);
  return give_slice(call, count < length ? length - count : 0, count);
}

/* Places before the first count, and hold nothing, as those after the last do. */
static bool
call_mid(NativeCall *call)
{
  double first = floor(call->arguments[1].number) - 1;
  double count = native_number_or(call, 2, INFINITY);
  return give_slice(call, count_of(first), count_of(first < 0 ? count + first : count));
}

static const char *
find_part(const String *text, const char *from, const String *part)
{
  return memmem(from, (size_t)(text->text + text->size - from), part->text, part->size);
}

static bool
call_instr(NativeCall *call)
{
  const String *text = string_at(call, 0);
  size_t first = count_of(native_number_or(call, 2, 1) - 1);
  const char *from = text->text + string_offset(call->vm, text, first);
  const char *found = first > text->length ? NULL : find_part(text, from, string_at(call, 1));
  size_t passed = found ? (size_t)(found - from) : text->size;
  native_charge(call, passed / 16);
  if (!found)
    return native_give_number(call, 0);
  return native_give_number(
      call,
      (double)(first + 1 + (text->size == text->length ? passed : utf8_length(from, passed))));
}

/* Runs of capitals, each `gap` below its small letter: Latin, Greek and Cyrillic. In a run with a
 * gap of 1 the two take turns. Both cases of all these have the same size in UTF-8. */
static const struct {
  uint16_t first, last;
  int16_t gap;
} capitals[] = {
    {'A', 'Z', 32},      {0xC0, 0xD6, 32},   {0xD8, 0xDE, 32},   {0x100, 0x12E, 1},
    {0x132, 0x136, 1},   {0x139, 0x147, 1},  {0x14A, 0x176, 1},  {0x178, 0x178, -121},
    {0x179, 0x17D, 1},   {0x218, 0x21A, 1},  {0x386, 0x386, 38}, {0x388, 0x38A, 37},
    {0x38C, 0x38C, 64},  {0x38E, 0x38F, 63}, {0x391, 0x3A1, 32}, {0x3A3, 0x3AB, 32},
    {0x3A3, 0x3A3, 31},  {0x400, 0x40F, 80}, {0x410, 0x42F, 32}, {0x48A, 0x4BE, 1},
    {0x1EA0, 0x1EF8, 1},
};

static uint32_t
change_case(uint32_t letter, bool to_capital)
{
  for (size_t i = 0; i < (letter < 0x80 ? 1 : COUNT_OF(capitals)); i++) {
    uint32_t capital = to_capital ? letter - (uint32_t)capitals[i].gap : letter;
    if (capital >= capitals[i].first && capital <= capitals[i].last &&
        (capitals[i].gap != 1 || (capital - capitals[i].first) % 2 == 0))
      return to_capital ? capital : letter + (uint32_t)capitals[i].gap;
  }
  return letter;
}

static bool
give_in_case(NativeCall *call, bool capitals_wanted)
{
  const String *text = string_at(call, 0);
  String *changed = string_new(call->vm, text->size, text->length);
  for (size_t offset = 0; changed && offset < text->size;) {
    char *place = changed->text + offset, bytes[UTF8_MAX_BYTES];
    uint32_t letter = change_case(utf8_next(text->text, text->size, &offset), capitals_wanted);
    memcpy(place, bytes, utf8_encode(letter, bytes));
  }
  native_charge(call, text->size);
  return give_object(call, changed);
}

static bool
call_ucase(NativeCall *call)
{
  return give_in_case(call, true);
}

static bool
call_lcase(NativeCall *call)
{
  return give_in_case(call, false);
}

static bool
is_space(char c)
{
  return c == ' ' || (c >= '\t' && c <= '\r');
}

static size_t
leading_spaces(const String *text)
{
  size_t count = 0;
  while (count < text->size && is_space(text->text[count]))
    count++;
  return count;
}

static bool
call_trim(NativeCall *call)
{
  const String *text = string_at(call, 0);
  size_t start = leading_spaces(text), end = text->size;
  while (end > start && is_space(text->text[end - 1]))
    end--;
  native_charge(call, text->size / 8);
  return give_object(call, string_of(call->vm, text->text + start, end - start));
}

static bool
call_str(NativeCall *call)
{
  return give_object(call, string_join(call->vm, call->arguments, 1));
}

static bool
call_format(NativeCall *call)
{
  Buffer text = {0};
  if (!format_number(call->arguments[0].number, native_text(call, 1), &text))
    return native_fail_argument(
        call, 1, _("this pattern has no place for a digit. Write a 0 for each, as in \"000.00\""));
  native_charge(call, text.size + 50);
  bool fits = give_object(call, string_of(call->vm, text.data, text.size));
  buffer_free(&text);
  return fits;
}

static bool
call_val(NativeCall *call)
{
  const char *text = native_text(call, 0), *end = text + string_at(call, 0)->size;
  native_charge(call, (size_t)(end - text) / 4);
  text += leading_spaces(string_at(call, 0));
  double sign = *text == '-' ? -1 : 1, number = 0;
  text += *text == '-' || *text == '+';
  if (text[0] == '&' && ascii_lower(text[1]) == 'h')
    number_parse_hex(text + 2, &number);
  else
    number_parse(text, (size_t)(end - text), &number);
  return native_give_number(call, sign * number);
}

static bool
call_chr(NativeCall *call)
{
  double code = call->arguments[0].number;
  if (!(code >= 0 && code < 0x110000) || (code >= 0xD800 && code < 0xE000))
    return native_fail_argument(
        call, 0, _("no character has the number %s. Give one such as 65, which is “A”"),
        number_format(code).text);
  char bytes[UTF8_MAX_BYTES];
  return give_object(call, string_of(call->vm, bytes, utf8_encode((uint32_t)code, bytes)));
}

static bool
call_asc(NativeCall *call)
{
  const String *text = string_at(call, 0);
  return native_give_number(call, text->size ? utf8_next(text->text, text->size, &(size_t){0}) : 0);
}

static bool
push_piece(Vm *vm, List *list, const char *start, const char *end)
{
  String *piece =
      vm_has_room(vm, sizeof(String)) ? string_of(vm, start, (size_t)(end - start)) : NULL;
  return piece && list_push(vm, list, value_of(&piece->object));
}

static bool
call_split(NativeCall *call)
{
  const String *text = string_at(call, 0), *separator = string_at(call, 1);
  const char *rest = text->text, *end = rest + text->size;
  call->result = value_list(call->vm);
  native_charge(call, text->size);
  if (separator->size == 0) {
    for (size_t offset = 0; rest < end; rest = text->text + offset) {
      utf8_next(text->text, text->size, &offset);
      if (!push_piece(call->vm, call->result.list, rest, text->text + offset))
        return false;
    }
    return true;
  }
  for (const char *found; (found = find_part(text, rest, separator));
       rest = found + separator->size)
    if (!push_piece(call->vm, call->result.list, rest, found))
      return false;
  return push_piece(call->vm, call->result.list, rest, end);
}

static bool
call_join(NativeCall *call)
{
  const List *list = call->arguments[0].list;
  Buffer text = {0};
  bool fits = true;
  for (size_t i = 0; fits && i < list->count; i++)
    fits = (i == 0 || vm_add_text(call->vm, call->arguments[1], &text)) &&
           vm_add_text(call->vm, list->items[i], &text);
  native_charge(call, list->count + text.size / 2);
  fits = fits && give_object(call, string_of(call->vm, buffer_text(&text), text.size));
  buffer_free(&text);
  return fits;
}

static bool
call_replace(NativeCall *call)
{
  const String *text = string_at(call, 0), *old = string_at(call, 1), *new = string_at(call, 2);
  double count = 0;
  const char *rest = text->text, *found;
  for (; old->size > 0 && (found = find_part(text, rest, old)); rest = found + old->size)
    count++;
  native_charge(call, text->size / 4);
  double size = text->size + count * ((double)new->size - old->size);
  double length = text->length + count * ((double)new->length - old->length);
  if (count == 0)
    return native_give(call, call->arguments[0]);
  String *changed =
      vm_has_room(call->vm, size) ? string_new(call->vm, (size_t)size, (size_t)length) : NULL;
  if (!changed)
    return false;

  char *out = changed->text;
  for (rest = text->text; (found = find_part(text, rest, old)); rest = found + old->size)
    out = mempcpy(mempcpy(out, rest, (size_t)(found - rest)), new->text, new->size);
  memcpy(out, rest, (size_t)(text->text + text->size - rest));
  return give_object(call, changed);
}

#define TEXT             \
  {                      \
    "text", KINDS_STRING \
  }
#define GIVES_STRING(function) PURE_FUNCTION, .result = KINDS_STRING, .call = function
#define GIVES_NUMBER(function) PURE_FUNCTION, .result = KINDS_NUMBER, .call = function

static const Builtin builtins[] = {
    {"LEN", .form = BUILTIN_FUNCTION, .flags = EVERYWHERE, .result = KINDS_NUMBER, .call = call_len,
     .arguments = {{"value", KINDS_OBJECT}}, .intrinsic = INTRINSIC_LEN,
     .help = N_("How many characters a string has, or how many items a list or a map has."),
     .example = "PRINT LEN(\"café\"); \" \"; LEN([7, 8])   ' expect: 4 2\n"},
    {"LEFT", GIVES_STRING(call_left), .arguments = {TEXT, {"count", KINDS_NUMBER}},
     .help = N_("The first characters of a string."),
     .example = "PRINT LEFT(\"starfall\", 4)   ' expect: star\n"},
    {"RIGHT", GIVES_STRING(call_right), .arguments = {TEXT, {"count", KINDS_NUMBER}},
     .help = N_("The last characters of a string."),
     .example = "score = 42\nPRINT RIGHT(\"00000\" + score, 5)   ' expect: 00042\n"},
    {"MID", GIVES_STRING(call_mid), .intrinsic = INTRINSIC_MID,
     .arguments = {TEXT, {"from", KINDS_NUMBER}, {"count", KINDS_NUMBER, .optional = true}},
     .help = N_(
         "A part of a string, from a place that counts from 1. Without a count, it goes to the end."),
     .example = "PRINT MID(\"starfall\", 2, 3)   ' expect: tar\n"},
    {"INSTR", GIVES_NUMBER(call_instr),
     .arguments = {TEXT, {"part", KINDS_STRING}, {"from", KINDS_NUMBER, .optional = true}},
     .help = N_(
         "Where a part first stands in a string, counting from 1, or 0 if it is not there. The search can start from a later place."),
     .example = "PRINT INSTR(\"starfall\", \"fall\")   ' expect: 5\n"},
    {"UCASE", GIVES_STRING(call_ucase), .arguments = {TEXT},
     .help = N_("The string with its Latin, Greek and Cyrillic letters as capitals."),
     .example = "PRINT UCASE(\"Game over\")   ' expect: GAME OVER\n"},
    {"LCASE", GIVES_STRING(call_lcase), .arguments = {TEXT},
     .help = N_("The string with its Latin, Greek and Cyrillic capitals as small letters."),
     .example = "PRINT LCASE(\"Game Over\")   ' expect: game over\n"},
    {"TRIM", GIVES_STRING(call_trim), .arguments = {TEXT},
     .help = N_("The string without the spaces, tabs and line ends at its start and end."),
     .example = "PRINT \"[\"; TRIM(\"  hello \"); \"]\"   ' expect: [hello]\n"},
    {"STR", GIVES_STRING(call_str), .arguments = {{"value", KINDS_ANY}},
     .help = N_("Any value as a string, as PRINT would write it."),
     .example = "PRINT LEN(STR(1250))   ' expect: 4\n"},
    {"FORMAT", GIVES_STRING(call_format),
     .arguments = {{"number", KINDS_NUMBER}, {"pattern", KINDS_STRING}},
     .help = N_(
         "A number in a fixed form. Each 0 before the point is a digit that is always written, and each after it a decimal. A # is a digit that is left out if not needed, and a comma groups thousands."),
     .example =
         "PRINT FORMAT(7.125, \"000.00\")   ' expect: 007.13\nPRINT FORMAT(12500, \"#,##0 gold\")   ' expect: 12,500 gold\n"},
    {"VAL", GIVES_NUMBER(call_val), .arguments = {TEXT},
     .help = N_("The number at the start of a string, or 0 if there is none."),
     .example = "PRINT VAL(\"12 coins\") + 1   ' expect: 13\n"},
    {"CHR", GIVES_STRING(call_chr), .arguments = {{"code", KINDS_NUMBER}},
     .help = N_("The character that has this number in Unicode. CHR(10) ends a line."),
     .example = "PRINT CHR(65)   ' expect: A\n"},
    {"ASC", GIVES_NUMBER(call_asc), .arguments = {TEXT},
     .help = N_("The Unicode number of a string’s first character, or 0 for an empty string."),
     .example = "PRINT ASC(\"A\")   ' expect: 65\n"},
    {"SPLIT", PURE_FUNCTION, .arguments = {TEXT, {"separator", KINDS_STRING}}, .result = KINDS_LIST,
     .call = call_split,
     .help = N_(
         "Cuts a string at each separator, and gives a list of the pieces. With \"\" as the separator, each character is a piece."),
     .example = "PRINT SPLIT(\"red,green\", \",\")   ' expect: [\"red\", \"green\"]\n"},
    {"JOIN", GIVES_STRING(call_join),
     .arguments = {{"list", KINDS_LIST}, {"separator", KINDS_STRING}},
     .help = N_("One string made of a list’s items, with the separator between them."),
     .example = "PRINT JOIN([1, 2, 3], \" + \")   ' expect: 1 + 2 + 3\n"},
    {"REPLACE", GIVES_STRING(call_replace),
     .arguments = {TEXT, {"old", KINDS_STRING}, {"new", KINDS_STRING}},
     .help = N_("The string with each occurrence of one part changed into another."),
     .example = "PRINT REPLACE(\"a-b-c\", \"-\", \"+\")   ' expect: a+b+c\n"},
};

const Topic strings_topic = {N_("Strings"), builtins, COUNT_OF(builtins)};
