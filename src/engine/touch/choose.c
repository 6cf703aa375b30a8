/* From the input that a game uses to the keys of a touch screen. */
#include <string.h>

#include "base/utf8.h"
#include "engine/input/controls.h"
#include "engine/touch/layout.h"

/* Sets of keys that steer, in the order of Way. */
static const char *const steering[][WAY_COUNT] = {
    {"left", "right", "up", "down"},
    {"at a", "at d", "at w", "at s"},
    {"pad left", "pad right", "pad up", "pad down"},
    {"pad stick left", "pad stick right", "pad stick up", "pad stick down"},
};

enum { SET_OF_LETTERS = 1, SET_OF_STICK = 3, SET_OF_RIGHT_STICK, NO_SET = -1 };

/* They are pressed seldom, and must not be pressed by a slip. */
static const char *const small_labels[] = {"START", "PAUSE", "MENU",  "RESTART", "QUIT",
                                           "ENTER", "BACK",  "GUIDE", "ESCAPE",  "TAB"};

typedef struct {
  TouchKey key;
  int set;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static InputEvent
push_axis(uint32_t axis, int amount)
{
  return (InputEvent){INPUT_AXIS, .x = (int32_t)axis, .y = amount};
}

static InputEvent
press_of(Control control)
{
  uint32_t button = control_pad_button(control);
  if (control_kind(control) == CONTROL_PLACE)
    return (InputEvent){INPUT_DOWN, control_usually_at(control), control};
  if (control_kind(control) != CONTROL_PAD)
    return (InputEvent){INPUT_DOWN, control, control_usual_place(control)};
  if (button >= PAD_STICK_LEFT)
    return push_axis(button >= PAD_STICK_UP ? AXIS_LEFT_Y : AXIS_LEFT_X,
                     (button - PAD_STICK_LEFT) % 2 ? AXIS_FULL : -AXIS_FULL);
  if (button >= PAD_LEFT_TRIGGER)
    return push_axis(AXIS_LEFT_TRIGGER + button - PAD_LEFT_TRIGGER, AXIS_FULL);
  return (InputEvent){INPUT_DOWN, control_of_pad(0, (PadButton)button)};
}

static bool
are_same(InputEvent one, InputEvent other)
{
  return one.kind == other.kind && one.control == other.control && one.x == other.x &&
         one.y == other.y;
}

static void
set_label(TouchKey *key, const char *text)
{
  size_t size = strlen(text);
  size = utf8_valid_size(text, size < sizeof key->label ? size : sizeof key->label - 1);
  memset(key->label, 0, sizeof key->label);
  for (size_t i = 0; i < size; i++)
    key->label[i] = ascii_upper(text[i]);
}

static void
find_way(Candidate *candidate, const char *button_name)
{
  InputEvent press = candidate->key.press;
  for (Way way = 0; way < WAY_COUNT; way++)
    for (int set = 0; set < (int)COUNT_OF(steering); set++) {
      bool is_it = are_same(press, press_of(control_named(steering[set][way])));
      /* A named button steers by its name, whatever its keys: "jump" may be Up. */
      if (button_name ? set == 0 && ascii_equal_ignoring_case(button_name, steering[0][way])
                      : is_it) {
        candidate->set = set;
        candidate->key.way = way;
      }
    }
}

static void
add(Candidates *all, Candidate candidate)
{
  EACH_ITEM (Candidate, known, all)
    if (are_same(known->key.press, candidate.key.press))
      return;
  ARRAY_PUSH(all, candidate);
}

/* A finger is the mouse already, and a second player's pad is out of reach. */
static bool
needs_key(Control control)
{
  return control && control_kind(control) != CONTROL_MOUSE && control_pad(control) <= 1;
}

static void
add_control(Candidates *all, Control control, const char *button_name)
{
  if (!needs_key(control))
    return;
  Candidate candidate = {{GROUP_BUTTONS, .press = press_of(control)}, NO_SET};
  Buffer name = {0};
  control_write(control, &name);
  const char *space = strrchr(name.data, ' ');
  set_label(&candidate.key, button_name ? button_name : space ? space + 1 : name.data);
  buffer_free(&name);
  find_way(&candidate, button_name);
  add(all, candidate);
}

static void
add_button(Candidates *all, const Button *button)
{
  for (int i = 0; button && i < LIMIT_BUTTON_CONTROLS && button->controls[i]; i++)
    if (needs_key(button->controls[i])) {
      add_control(all, button->controls[i], button->name->text);
      return;
    }
}

static void
add_axis(Candidates *all, uint32_t axis)
{
  if (axis >= AXIS_LEFT_TRIGGER) {
    add_control(all, control_of_pad(0, PAD_LEFT_TRIGGER + axis - AXIS_LEFT_TRIGGER), NULL);
    return;
  }
  for (uint32_t end = 0; end < 2; end++)
    add(all, (Candidate){{GROUP_BUTTONS, .way = axis % 2 * 2 + end,
                          .press = push_axis(axis, end ? AXIS_FULL : -AXIS_FULL)},
                         axis >= AXIS_RIGHT_X ? SET_OF_RIGHT_STICK : SET_OF_STICK});
}

/* Of each set, a bit for each way that is used. */
static unsigned
ways_of(const Candidates *all, int set)
{
  unsigned ways = 0;
  EACH_ITEM (const Candidate, candidate, all)
    if (candidate->set == set)
      ways |= 1U << candidate->key.way;
  return ways;
}

/* A letter alone, as S for "shop", does not steer, and nor do four of a whole alphabet. */
static bool
letters_steer(const Candidates *all)
{
  unsigned ways = ways_of(all, SET_OF_LETTERS);
  size_t letters = 0;
  EACH_ITEM (const Candidate, candidate, all)
    letters += control_kind(candidate->key.press.control) == CONTROL_CHARACTER;
  return letters < LIMIT_TOUCH_KEYS && ((ways & 3) == 3 || (ways & 12) == 12);
}

/* The first two sets that steer become pads. */
static void
form_pads(Candidates *all)
{
  static const int order[] = {SET_OF_LETTERS, 0, 2, SET_OF_STICK, SET_OF_RIGHT_STICK};
  TouchGroup next = GROUP_LEFT_PAD;
  for (size_t i = 0; i < COUNT_OF(order) && next <= GROUP_RIGHT_PAD; i++) {
    if (order[i] == SET_OF_LETTERS ? !letters_steer(all) : !ways_of(all, order[i]))
      continue;
    EACH_ITEM (Candidate, candidate, all)
      if (candidate->set == order[i])
        candidate->key.group = next;
    next++;
  }
}

static int
count_in(const TouchLayout *layout, TouchGroup group)
{
  int count = 0;
  for (int i = 0; i < layout->count; i++)
    count += layout->keys[i].group == group;
  return count;
}

static bool
is_small(const TouchKey *key)
{
  for (size_t i = 0; i < COUNT_OF(small_labels); i++)
    if (strcmp(key->label, small_labels[i]) == 0)
      return true;
  return false;
}

/* Gives whether all of them found room. One small button's room is kept for the keyboard's. */
static bool
take(TouchLayout *layout, const Candidates *all, bool leaves_out_letters)
{
  int most_buttons = LIMIT_TOUCH_BUTTONS;
  bool has_all = true;
  layout->count = 0;
  EACH_ITEM (const Candidate, candidate, all)
    if (touch_key_is_in_pad(&candidate->key) && count_in(layout, candidate->key.group) < WAY_COUNT)
      layout->keys[layout->count++] = candidate->key;
  if (count_in(layout, GROUP_RIGHT_PAD))
    most_buttons /= 2;

  EACH_ITEM (const Candidate, candidate, all) {
    TouchKey key = candidate->key;
    bool is_letter = control_kind(key.press.control) == CONTROL_CHARACTER;
    if (touch_key_is_in_pad(&key) || !*key.label || (is_letter && leaves_out_letters))
      continue;
    if ((is_small(&key) || count_in(layout, GROUP_BUTTONS) == most_buttons) &&
        count_in(layout, GROUP_SMALL_BUTTONS) < LIMIT_SMALL_TOUCH_BUTTONS - 1)
      key.group = GROUP_SMALL_BUTTONS;
    if (key.group == GROUP_SMALL_BUTTONS || count_in(layout, GROUP_BUTTONS) < most_buttons)
      layout->keys[layout->count++] = key;
    else
      has_all = false;
  }
  return has_all;
}

void
touch_choose_keys(TouchLayout *layout, const Engine *engine, const UsedInput *inputs, size_t count,
                  bool needs_keyboard)
{
  /* Named buttons go first, since a name says more than the key that it stands for. */
  Candidates all = {0};
  for (const UsedInput *input = inputs; input < inputs + count; input++)
    if (input->kind == USED_BUTTON && !input->is_spare)
      add_button(&all, buttons_find(engine, input->name));
  for (const UsedInput *input = inputs; input < inputs + count; input++)
    if (input->kind == USED_KEY && !input->is_spare)
      add_control(&all, input->code, NULL);
    else if (input->kind == USED_AXIS && !input->is_spare)
      add_axis(&all, input->code);
  form_pads(&all);

  /* Where there are too many, the host's keyboard gives the letters. */
  if (!take(layout, &all, false)) {
    take(layout, &all, true);
    needs_keyboard = true;
  }
  if (needs_keyboard)
    layout->keys[layout->count++] =
        (TouchKey){GROUP_SMALL_BUTTONS, .press = {INPUT_TEXT}, .label = "ABC"};
  ARRAY_FREE(&all);
}
