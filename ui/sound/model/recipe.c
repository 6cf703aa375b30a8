#include "ui/sound/model/recipe.h"

#include <string.h>

#include "base/number.h"
#include "base/utf8.h"

enum { TUNE_ARGUMENT = 1, WRITTEN_DIGITS = 7 };

/* In the order in which new ones are written. */
static int
property_at(int index)
{
  return index == 0 ? TONE_WAVE : index <= TONE_SETTING_COUNT ? index - 1 : TONE_ARPEGGIO;
}

static const char *
name_of(int id)
{
  return tone_rows[id].property.value.name;
}

/* Reading */

static bool
read_number(const Node *value, double *number)
{
  Constant constant = node_constant(value);
  if (constant.kind == KINDS_NUMBER)
    *number = constant.parts[0];
  return constant.kind == KINDS_NUMBER;
}

static bool
read_wave(const Node *value, Tone *tone)
{
  Constant constant = node_constant(value);
  for (Wave wave = 0; constant.kind == KINDS_STRING && wave < WAVE_COUNT; wave++)
    if (ascii_equal_ignoring_case(constant.string->text, wave_names[wave]))
      tone->wave = wave;
  return constant.kind == KINDS_STRING;
}

static bool
read_arpeggio(const Node *value, Tone *tone)
{
  Tone result = *tone;
  if (value->kind != NODE_LIST || node_count(value->items) > LIMIT_ARPEGGIO_NOTES)
    return false;
  EACH_NODE (item, value->items)
    if (!read_number(item, &result.arpeggio[result.arpeggio_count++]))
      return false;
  *tone = result;
  return true;
}

SoundRecipe
recipe_read(const Node *call)
{
  SoundRecipe recipe = {call, tone_plain(), ""};
  for (int id = 0; id < TONE_PROPERTY_COUNT; id++) {
    const Node *value = call_property(call, name_of(id));
    if (value && !(id == TONE_WAVE       ? read_wave(value, &recipe.tone)
                   : id == TONE_ARPEGGIO ? read_arpeggio(value, &recipe.tone)
                                         : read_number(value, &recipe.tone.settings[id])))
      recipe.computed |= 1U << id;
  }

  const Node *tune = call_argument(call, TUNE_ARGUMENT);
  Constant constant = node_constant(tune);
  if (constant.kind == KINDS_STRING)
    recipe.notes = constant.string->text;
  else if (tune && !read_number(tune, &recipe.tone.frequency))
    recipe.computed |= 1U << RECIPE_TUNE;
  tone_clamp(&recipe.tone);
  return recipe;
}

/* Writing */

static void
write_number(double number, Buffer *out)
{
  buffer_add_text(out, number_format_digits(number, WRITTEN_DIGITS).text);
}

static void
write_value(const Tone *tone, int id, Buffer *out)
{
  if (id == TONE_WAVE) {
    buffer_format(out, "\"%s\"", wave_names[tone->wave]);
  } else if (id == TONE_ARPEGGIO) {
    buffer_add_char(out, '[');
    for (size_t i = 0; i < tone->arpeggio_count; i++) {
      buffer_add_text(out, i > 0 ? ", " : "");
      write_number(tone->arpeggio[i], out);
    }
    buffer_add_char(out, ']');
  } else {
    write_number(tone->settings[id], out);
  }
}

static bool
differs(const Tone *a, const Tone *b, int id)
{
  if (id == TONE_ARPEGGIO) {
    size_t size = a->arpeggio_count * sizeof *a->arpeggio;
    return a->arpeggio_count != b->arpeggio_count || memcmp(a->arpeggio, b->arpeggio, size) != 0;
  }
  return id == TONE_WAVE ? a->wave != b->wave : a->settings[id] != b->settings[id];
}

static void
write_tune(const Tone *tone, const char *notes, Buffer *out)
{
  if (*notes)
    buffer_format(out, "\"%s\"", notes);
  else
    write_number(tone->frequency, out);
}

void
recipe_write_new(const char *name, const Tone *tone, const char *notes, Buffer *out)
{
  const Tone plain = tone_plain();
  const char *gap = " !! ";

  buffer_format(out, "MAKESOUND \"%s\", ", name);
  write_tune(tone, notes, out);
  for (int i = 0; i < TONE_PROPERTY_COUNT; i++) {
    if (!differs(tone, &plain, property_at(i)))
      continue;
    buffer_format(out, "%s%s(", gap, name_of(property_at(i)));
    write_value(tone, property_at(i), out);
    buffer_add_char(out, ')');
    gap = " ";
  }
}

static const Node *
find_literal(const Node *argument)
{
  const Node *value = argument ? node_ungrouped(argument) : NULL;
  if (value && value->kind == NODE_NAME && value->symbol && value->symbol->kind == SYMBOL_CONSTANT)
    return find_literal(value->symbol->definition->value);
  return value && value->kind == NODE_STRING ? value : NULL;
}

const Node *
recipe_find_tune(const SoundRecipe *recipe)
{
  const Node *argument = call_argument(recipe->call, TUNE_ARGUMENT),
             *literal = find_literal(argument);
  return literal ? literal : argument;
}

static bool
is_inside_character(char byte)
{
  return (byte & 0xC0) == 0x80;
}

/* Replaces only what lies between the start and the end that both have in common. */
static void
change_text(const Program *program, Span span, const Buffer *text, Edits *edits)
{
  const char *old = program_source(program, span)->text;
  const char *start = text->data, *end = text->data + text->size;

  for (; span.start < span.end && start < end && old[span.start] == *start; start++)
    span.start++;
  for (; is_inside_character(*start); start--)
    span.start--;
  for (; span.start < span.end && start < end && old[span.end - 1] == end[-1]; end--)
    span.end--;
  for (; is_inside_character(*end); end++)
    span.end++;
  edits_add(edits, span, arena_copy(&edits->texts, start, (size_t)(end - start)));
}

static void
change_tune(const Program *program, const SoundRecipe *recipe, const Tone *tone, const char *notes,
            Edits *edits)
{
  if (recipe_is_computed(recipe, RECIPE_TUNE) ||
      (strcmp(notes, recipe->notes) == 0 && (*notes || tone->frequency == recipe->tone.frequency)))
    return;
  const Node *literal = find_literal(call_argument(recipe->call, TUNE_ARGUMENT));
  Buffer text = {0};
  write_tune(tone, notes, &text);
  if (literal && *notes)
    change_text(program, literal->span, &text, edits);
  else
    call_set_argument(program, recipe->call, TUNE_ARGUMENT, text.data, edits);
  buffer_free(&text);
}

void
recipe_change(const Program *program, const SoundRecipe *recipe, const Tone *tone,
              const char *notes, Edits *edits)
{
  const Tone plain = tone_plain();
  Buffer values[TONE_PROPERTY_COUNT] = {0};
  PropertyText properties[TONE_PROPERTY_COUNT];
  size_t count = 0;

  change_tune(program, recipe, tone, notes, edits);
  for (int i = 0; i < TONE_PROPERTY_COUNT; i++) {
    int id = property_at(i);
    if (recipe_is_computed(recipe, id) || !differs(tone, &recipe->tone, id))
      continue;
    if (differs(tone, &plain, id))
      write_value(tone, id, &values[count]);
    properties[count] = (PropertyText){name_of(id), values[count].data};
    count++;
  }
  call_set_properties(program, recipe->call, properties, count, edits);
  for (size_t i = 0; i < count; i++)
    buffer_free(&values[i]);
}
