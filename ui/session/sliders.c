/* A range that is guessed from a value would change under the hand that moves it. So the one that a
 * slider was moved in stays, for every slider of that parameter, until the text gives another
 * value. */
#include <math.h>

#include "ui/session/private.h"

typedef struct {
  SliderRange range;
  Constant value;
} KeptRange;

static char *
key_of(const Shader *shader, const Parameter *parameter)
{
  return g_strconcat(shader ? shader->name->text : "", "\n", parameter->name->text, NULL);
}

static gboolean
still_holds(const KeptRange *kept, const Constant *value)
{
  for (size_t i = 0; i < constant_width(value); i++)
    if (fabs(value->parts[i] - kept->value.parts[i]) > kept->range.step / 1000 ||
        value->parts[i] < kept->range.from || value->parts[i] > kept->range.to)
      return FALSE;
  return value->kind == kept->value.kind;
}

SliderRange
sheen_session_get_slider_range(SheenSession *self, const Shader *shader, const Parameter *parameter)
{
  const Constant *value = &parameter->value;
  SliderRange range = slider_range(parameter, value->parts, constant_width(value));
  g_autofree char *key = key_of(shader, parameter);
  const KeptRange *kept = g_hash_table_lookup(self->slider_ranges, key);

  if (range.has_ends || !kept || kept->range.has_ends || !still_holds(kept, value))
    return range;
  return kept->range;
}

void
sheen_session_keep_slider_range(SheenSession *self, const Shader *shader,
                                const Parameter *parameter, SliderRange range,
                                const Constant *value)
{
  g_hash_table_insert(self->slider_ranges, key_of(shader, parameter),
                      g_memdup2(&(KeptRange){range, *value}, sizeof(KeptRange)));
}
