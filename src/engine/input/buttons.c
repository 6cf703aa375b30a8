#include "engine/input/buttons.h"

#include "base/utf8.h"
#include "engine/assets.h"

const char *const ready_button_names[] = {"left",   "right", "up",    "down", "action",
                                          "cancel", "start", "click", NULL};

static const char *const ready_controls[][5] = {
    {"left", "at a", "pad left", "pad stick left"},
    {"right", "at d", "pad right", "pad stick right"},
    {"up", "at w", "pad up", "pad stick up"},
    {"down", "at s", "pad down", "pad stick down"},
    {"space", "at z", "pad a"},
    {"escape", "at x", "pad b"},
    {"enter", "pad start"},
    {"mouse left"},
};

static void
init(Engine *engine, void *state)
{
  for (size_t i = 0; i < COUNT_OF(ready_controls); i++) {
    Button button = {assets_name(assets_of(engine), ready_button_names[i])};
    for (size_t k = 0; ready_controls[i][k]; k++)
      button.controls[k] = control_named(ready_controls[i][k]);
    ARRAY_PUSH((Buttons *)state, button);
  }
}

static void
release(void *state)
{
  ARRAY_FREE((Buttons *)state);
}

static void
save(const void *state, Buffer *out)
{
  SAVE_ARRAY((const Buttons *)state, out);
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  RESTORE_ARRAY((Buttons *)state, in);
}

const GamePart buttons_part = {
    .size = sizeof(Buttons),
    .init = init,
    .release = release,
    .save = save,
    .restore = restore,
};

Button *
buttons_find(const Engine *engine, const char *name)
{
  const Buttons *buttons = buttons_of(engine);
  EACH_ITEM (Button, button, buttons)
    if (ascii_equal_ignoring_case(button->name->text, name))
      return button;
  return NULL;
}

bool
buttons_put(Engine *engine, const Button *button)
{
  Button *known = buttons_find(engine, button->name->text);
  Buttons *buttons = buttons_of(engine);
  if (known)
    *known = *button;
  else if (buttons->count - COUNT_OF(ready_controls) < LIMIT_BUTTONS)
    ARRAY_PUSH(buttons, *button);
  else
    return false;
  return true;
}
