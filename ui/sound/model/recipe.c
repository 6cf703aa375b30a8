#include "ui/sound/model/recipe.h"

#include <string.h>

#include "base/number.h"
#include "base/utf8.h"
#include "ui/sound/model/joined.h"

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
  SoundRecipe recipe = {call, tone_plain()};
  for (int id = 0; id < TONE_PROPERTY_COUNT; id++) {
    const Node *value = call_property(call, name_of(id));
    if (value && !(id == TONE_WAVE       ? read_wave(value, &recipe.tone)
                   : id == TONE_ARPEGGIO ? read_arpeggio(value, &recipe.tone)
                                         : read_number(value, &recipe.tone.settings[id])))
      recipe.computed |= 1U << id;
  }

  const Node *tune = recipe_get_tune(&recipe);
  Buffer notes = {0};
  bool has_notes = joined_read(tune, &notes);
  recipe.notes = g_strdup(has_notes ? buffer_text(&notes) : "");
  buffer_free(&notes);
  if (tune && !has_notes && !read_number(tune, &recipe.tone.frequency))
    recipe.computed |= 1U << RECIPE_TUNE;
  tone_clamp(&recipe.tone);
  return recipe;
}

void
recipe_clear(SoundRecipe *recipe)
{
  g_clear_pointer(&recipe->notes, g_free);
}

const Node *
recipe_get_tune(const SoundRecipe *recipe)
{
  return call_argument(recipe->call, TUNE_ARGUMENT);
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

void
recipe_write_new(const char *name, const Tone *tone, const char *notes, Buffer *out)
{
  const Tone plain = tone_plain();
  const char *gap = " !! ";

  buffer_format(out, "MAKESOUND \"%s\", ", name);
  if (*notes)
    buffer_format(out, "\"%s\"", notes);
  else
    write_number(tone->frequency, out);
  for (int i = 0; i < TONE_PROPERTY_COUNT; i++) {
    if (!differs(tone, &plain, property_at(i)))
      continue;
    buffer_format(out, "%s%s(", gap, name_of(property_at(i)));
    write_value(tone, property_at(i), out);
    buffer_add_char(out, ')');
    gap = " ";
  }
}

static void
change_frequency(const Program *program, const SoundRecipe *recipe, double frequency, Edits *edits)
{
  if (recipe_is_computed(recipe, RECIPE_TUNE) || *recipe->notes ||
      frequency == recipe->tone.frequency)
    return;
  call_set_argument(program, recipe->call, TUNE_ARGUMENT,
                    number_format_digits(frequency, WRITTEN_DIGITS).text, edits);
}

void
recipe_change(const Program *program, const SoundRecipe *recipe, const Tone *tone, Edits *edits)
{
  const Tone plain = tone_plain();
  Buffer values[TONE_PROPERTY_COUNT] = {0};
  PropertyText properties[TONE_PROPERTY_COUNT];
  size_t count = 0;

  change_frequency(program, recipe, tone->frequency, edits);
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
