#include "engine/touch/touch.h"

#include <string.h>

#include "base/utf8.h"
#include "engine/assets.h"
#include "engine/input/controls.h"
#include "engine/input/part.h"
#include "engine/touch/look.h"
#include "engine/world/layers.h"

typedef struct {
  bool is_down, is_on_controls, is_mouse;
  int pad;
  int64_t id;
  double x, y;
} Contact;

typedef struct {
  /* What TOUCHBUTTONS has chosen. The names belong to the assets. Only this rewinds. */
  struct {
    bool is_made;
    size_t count;
    UsedInput inputs[LIMIT_TOUCH_KEYS];
  } choice;

  EngineDisplay display;
  Contact contacts[LIMIT_FINGERS];
  ARRAY(InputEvent) held; /* the presses that have been given and not taken back */
  bool has_asked_for_keyboard;
  TouchLook look;
} Touch;

static Touch *
touch_of(const Engine *engine)
{
  return engine_part(engine, PART_TOUCH);
}

static void
release(void *state)
{
  Touch *touch = state;
  ARRAY_FREE(&touch->held);
  touch_look_free(&touch->look);
}

static void
save(const void *state, Buffer *out)
{
  const Touch *touch = state;
  buffer_add_char(out, (char)touch->choice.is_made);
  if (touch->choice.is_made)
    buffer_add(out, &touch->choice, sizeof touch->choice);
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  Touch *touch = state;
  touch->choice.is_made = reader_u8(in);
  if (touch->choice.is_made)
    restore_bytes(&touch->choice, sizeof touch->choice, in);
}

const GamePart touch_part = {
    .size = sizeof(Touch),
    .release = release,
    .save = save,
    .restore = restore,
};

void
engine_set_display(Engine *engine, EngineDisplay display)
{
  touch_of(engine)->display = display;
}

const EngineDisplay *
touch_display(const Engine *engine)
{
  return &touch_of(engine)->display;
}

static void
choose_keys(const Engine *engine, TouchLayout *layout)
{
  const Touch *touch = touch_of(engine);
  const Usage *usage = usage_of(engine);
  if (touch->choice.is_made)
    touch_choose_keys(layout, engine, touch->choice.inputs, touch->choice.count,
                      usage->uses_typed && touch->choice.count > 0);
  else
    touch_choose_keys(layout, engine, usage->inputs.items, usage->inputs.count, usage->uses_typed);
}

void
touch_lay_out(const Engine *engine, int width, int height, TouchLayout *layout)
{
  const Touch *touch = touch_of(engine);
  *layout = (TouchLayout){.room = {0, 0, width, height}};
  if (!(touch->display.touch_density > 0) || width < 1 || height < 1)
    return;
  choose_keys(engine, layout);
  const Screen *screen = screen_of(engine);
  touch_place_keys(layout, width, height, touch->display.touch_density, screen->width,
                   screen->height);
}

Box
touch_room(const Engine *engine, int width, int height)
{
  TouchLayout layout;
  touch_lay_out(engine, width, height, &layout);
  return layout.room;
}

static uint32_t
keys_held(const Touch *touch, const TouchLayout *layout)
{
  uint32_t held = 0;
  for (const Contact *at = touch->contacts; at < touch->contacts + LIMIT_FINGERS; at++)
    if (at->is_down && at->is_on_controls)
      held |= touch_keys_at(layout, at->pad, at->x, at->y);
  return held;
}

void
touch_draw(Engine *engine, Gpu *gpu, const Output *output)
{
  Touch *touch = touch_of(engine);
  TouchLayout layout;
  touch_lay_out(engine, output->width, output->height, &layout);
  if (layout.count)
    touch_look_draw(&touch->look, &layout, keys_held(touch, &layout), gpu, output);
}

static bool
is_among(InputEvent press, const InputEvent *presses, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (memcmp(&presses[i], &press, sizeof press) == 0)
      return true;
  return false;
}

static void
write_input(const UsedInput *input, Buffer *out)
{
  if (input->kind == USED_KEY)
    control_write(input->code, out);
  else
    buffer_add_text(out, input->kind == USED_AXIS ? pad_axis_names[input->code] : input->name);
}

void
engine_list_touch_inputs(const Engine *engine, TouchInputVisitor *visit, void *context)
{
  const Touch *touch = touch_of(engine);
  TouchLayout shown, alone;
  InputEvent presses[LIMIT_TOUCH_KEYS];
  choose_keys(engine, &shown);
  for (int i = 0; i < shown.count; i++)
    presses[i] = shown.keys[i].press;

  /* Of two names for one control, a button's says more. */
  ARRAY(UsedInput) inputs = {0};
  for (int wants_buttons = 1; wants_buttons >= 0; wants_buttons--)
    EACH_ITEM (const UsedInput, input, &usage_of(engine)->inputs)
      if ((input->kind == USED_BUTTON) == wants_buttons)
        ARRAY_PUSH(&inputs, (UsedInput){input->kind, input->code, input->name});
  for (size_t i = 0; touch->choice.is_made && i < touch->choice.count; i++)
    ARRAY_PUSH(&inputs, touch->choice.inputs[i]);

  ARRAY(InputEvent) listed = {0};
  EACH_ITEM (const UsedInput, input, &inputs) {
    touch_choose_keys(&alone, engine, input, 1, false);
    if (!alone.count || is_among(alone.keys[0].press, listed.items, listed.count))
      continue;
    Buffer name = {0};
    write_input(input, &name);
    visit(context, buffer_text(&name), is_among(alone.keys[0].press, presses, (size_t)shown.count));
    buffer_free(&name);
    ARRAY_PUSH(&listed, alone.keys[0].press);
  }
  ARRAY_FREE(&listed);
  ARRAY_FREE(&inputs);
}

/* It goes by the presses and not by the keys, since the layout may change under a finger. */
static void
follow_controls(Engine *engine, const TouchLayout *layout)
{
  Touch *touch = touch_of(engine);
  InputEvent wanted[LIMIT_TOUCH_KEYS];
  size_t count = 0;
  uint32_t held = keys_held(touch, layout);
  for (int i = 0; i < layout->count; i++)
    if (held >> i & 1)
      wanted[count++] = layout->keys[i].press;

  EACH_ITEM (InputEvent, press, &touch->held)
    if (press->kind != INPUT_TEXT && !is_among(*press, wanted, count))
      engine_input(engine, press->kind == INPUT_AXIS
                               ? (InputEvent){INPUT_AXIS, .x = press->x}
                               : (InputEvent){INPUT_UP, press->control, press->place});
  for (size_t i = 0; i < count; i++) {
    if (is_among(wanted[i], touch->held.items, touch->held.count))
      continue;
    if (wanted[i].kind == INPUT_TEXT)
      touch->has_asked_for_keyboard = !touch->has_asked_for_keyboard;
    else
      engine_input(engine, wanted[i]);
  }
  touch->held.count = 0;
  for (size_t i = 0; i < count; i++)
    ARRAY_PUSH(&touch->held, wanted[i]);
}

static void
follow_finger(Engine *engine, const Contact *contact, InputEvent pointer, FingerPhase phase)
{
  int number = (int)(contact - touch_of(engine)->contacts);
  engine_input(engine, (InputEvent){INPUT_TOUCH, .pad = number, .x = pointer.x, .y = pointer.y});
  if (phase == FINGER_UP)
    engine_input(engine, (InputEvent){INPUT_LIFT, .pad = number});
  if (!contact->is_mouse)
    return;
  engine_input(engine, pointer);
  if (phase != FINGER_MOVE)
    engine_input(engine, (InputEvent){phase == FINGER_DOWN ? INPUT_DOWN : INPUT_UP,
                                      control_named("mouse left")});
}

/* The finger's own; for one that lands, a free one. NULL if there is none. */
static Contact *
find_contact(Touch *touch, const TouchLayout *layout, Finger finger)
{
  Contact *spare = NULL;
  bool has_mouse = false;
  for (Contact *at = touch->contacts + LIMIT_FINGERS; at-- > touch->contacts;) {
    if (at->is_down && at->id == finger.id)
      return at;
    has_mouse |= at->is_down && at->is_mouse;
    spare = at->is_down ? spare : at;
  }
  if (!spare || finger.phase != FINGER_DOWN)
    return NULL;
  int pad = touch_pad_at(layout, finger.x, finger.y);
  bool is_on_controls = pad >= 0 || touch_keys_at(layout, -1, finger.x, finger.y);
  *spare = (Contact){true, is_on_controls, !is_on_controls && !has_mouse, pad, finger.id};
  return spare;
}

void
touch_take_finger(Engine *engine, int width, int height, Finger finger, InputEvent pointer)
{
  TouchLayout layout;
  touch_lay_out(engine, width, height, &layout);
  Contact *contact = find_contact(touch_of(engine), &layout, finger);
  if (!contact)
    return;
  contact->is_down = finger.phase != FINGER_UP;
  contact->x = finger.x;
  contact->y = finger.y;
  if (contact->is_on_controls)
    follow_controls(engine, &layout);
  else
    follow_finger(engine, contact, pointer, finger.phase);
}

bool
engine_wants_keyboard(const Engine *engine)
{
  uint64_t until = usage_of(engine)->typing_until;
  return touch_of(engine)->has_asked_for_keyboard || (until && until >= engine_frames(engine));
}

void
engine_forget_keyboard(Engine *engine)
{
  touch_of(engine)->has_asked_for_keyboard = false;
}

static bool
read_touches(NativeCall *call)
{
  const Input *input = &game_input_of(engine_of(call))->now;
  call->result = value_list(call->vm);
  for (uint32_t i = 0; i < input->finger_count; i++)
    if (!list_push(call->vm, call->result.list,
                   value_pair(input->fingers[i].x, input->fingers[i].y)))
      return false;
  return true;
}

/* The program may read a button that it has yet to make. */
static bool
names_button(const Engine *engine, const char *name)
{
  EACH_ITEM (const UsedInput, input, &usage_of(engine)->inputs)
    if (input->kind == USED_BUTTON && ascii_equal_ignoring_case(input->name, name))
      return true;
  return buttons_find(engine, name);
}

static bool
choose_input(NativeCall *call, Value item, UsedInput *input)
{
  if (item.kind != KINDS_STRING)
    return native_fail_argument(
        call, 0, _("this list may hold only names of buttons and keys, such as “action” or “r”"));
  const char *name = string_text(call->vm, item.string);
  Engine *engine = engine_of(call);
  if (names_button(engine, name)) {
    *input = (UsedInput){USED_BUTTON, .name = (char *)assets_name(assets_of(engine), name)->text};
    return true;
  }
  if (pad_axis_named(name) >= 0) {
    *input = (UsedInput){USED_AXIS, (uint32_t)pad_axis_named(name)};
    return true;
  }
  *input = (UsedInput){USED_KEY, control_named(name)};
  Problem problem;
  return input->code || control_refuse_name(name, &problem) ||
         native_fail_argument(call, 0, "%s", problem.message);
}

static bool
choose_buttons(NativeCall *call)
{
  Touch *touch = touch_of(engine_of(call));
  size_t count = call->count ? list_count(call->arguments[0].list) : 0;
  if (count > LIMIT_TOUCH_KEYS)
    return native_fail_argument(call, 0, _("a touch screen has room for %d buttons. Name fewer"),
                                LIMIT_TOUCH_KEYS);
  touch->choice.is_made = false;
  for (size_t i = 0; i < count; i++)
    if (!choose_input(call, list_get(call->arguments[0].list, i), &touch->choice.inputs[i]))
      return false;
  touch->choice.count = count;
  touch->choice.is_made = call->count;
  return true;
}

static const Builtin builtins[] = {
    {"TOUCHES", .form = BUILTIN_VALUE, .flags = GAME_FLAGS | BUILTIN_PURE | BUILTIN_READS_FRAME,
     .result = KINDS_LIST, .call = read_touches,
     .help = N_("The places of the fingers on a touch screen, in screen pixels, in the order that "
                "they landed. Those on the touch controls are left out."),
     .example = "DO\n    CLS\n    FOR EACH finger IN TOUCHES\n        CIRCLE finger, 20\n    "
                "NEXT\nLOOP\n"},
    {"TOUCHBUTTONS", GAME_COMMAND, .arguments = {{"names", KINDS_LIST, .optional = true}},
     .call = choose_buttons,
     .help =
         N_("Chooses the named buttons, keys and axes that a touch screen shows. [] shows none. "
            "With no list, it shows those that the game reads, as it does at first."),
     .example = "TOUCHBUTTONS [\"left\", \"right\", \"action\"]\n"},
};

const Topic touch_topic = {N_("Touch screens"), builtins, COUNT_OF(builtins)};
