/* The picture as a phone shows it, with touch controls that the mouse works. */
#include "engine/display.h"
#include "runner/runner.h"

void
phone_apply(Runner *runner)
{
  GVariant *room = runner->settings[SETTING_ROOM], *phone = runner->settings[SETTING_PHONE];
  int width = 0, css_width = phone ? g_variant_get_int32(phone) : 0;

  if (room)
    g_variant_get(room, "(ii)", &width, NULL);
  engine_set_display(
      runner->run.engine,
      (EngineDisplay){.fills = true,
                      .touch_density = css_width > 0 ? (double)width / css_width : 0});
}

void
phone_finger(Runner *runner, GVariant *body)
{
  Finger finger = {0};
  guint32 phase = 0;

  g_variant_get(body, "(udd)", &phase, &finger.x, &finger.y);
  finger.phase = phase;
  engine_finger(runner->run.engine, runner->surface.width, runner->surface.height, finger);
}

static void
add_input(void *builder, const char *name, bool is_shown)
{
  g_variant_builder_add(builder, "(@sb)", variant_of_text(name), is_shown);
}

GVariant *
phone_touch_inputs(Runner *runner, GVariant *body)
{
  GVariantBuilder inputs = G_VARIANT_BUILDER_INIT(message_answer_type(QUESTION_TOUCH_INPUTS));

  engine_list_touch_inputs(runner->run.engine, add_input, &inputs);
  return g_variant_builder_end(&inputs);
}
