#include "engine/input/controls.h"

#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"

const char *const mouse_button_names[] = {"left", "middle", "right", "back", "forward", NULL};

const char *const pad_button_names[] = {
    "a",  "b",          "x",           "y",        "back",       "guide", "start", "l3",
    "r3", "l1",         "r1",          "up",       "down",       "left",  "right", "l2",
    "r2", "stick left", "stick right", "stick up", "stick down", NULL};

const char *const pad_axis_names[] = {"left_x", "left_y", "right_x", "right_y", "l2", "r2", NULL};

/* The keys of a US keyboard. Where two have one name, the first is the usual place. */
static const struct {
  const char *name, *dom;
  uint8_t usb, evdev;
} keys[] = {
    /* clang-format off */
    {"a", "KeyA", 4, 30}, {"b", "KeyB", 5, 48}, {"c", "KeyC", 6, 46}, {"d", "KeyD", 7, 32},
    {"e", "KeyE", 8, 18}, {"f", "KeyF", 9, 33}, {"g", "KeyG", 10, 34}, {"h", "KeyH", 11, 35},
    {"i", "KeyI", 12, 23}, {"j", "KeyJ", 13, 36}, {"k", "KeyK", 14, 37}, {"l", "KeyL", 15, 38},
    {"m", "KeyM", 16, 50}, {"n", "KeyN", 17, 49}, {"o", "KeyO", 18, 24}, {"p", "KeyP", 19, 25},
    {"q", "KeyQ", 20, 16}, {"r", "KeyR", 21, 19}, {"s", "KeyS", 22, 31}, {"t", "KeyT", 23, 20},
    {"u", "KeyU", 24, 22}, {"v", "KeyV", 25, 47}, {"w", "KeyW", 26, 17}, {"x", "KeyX", 27, 45},
    {"y", "KeyY", 28, 21}, {"z", "KeyZ", 29, 44},
    {"1", "Digit1", 30, 2}, {"2", "Digit2", 31, 3}, {"3", "Digit3", 32, 4}, {"4", "Digit4", 33, 5},
    {"5", "Digit5", 34, 6}, {"6", "Digit6", 35, 7}, {"7", "Digit7", 36, 8}, {"8", "Digit8", 37, 9},
    {"9", "Digit9", 38, 10}, {"0", "Digit0", 39, 11},
    {"enter", "Enter", 40, 28}, {"escape", "Escape", 41, 1}, {"backspace", "Backspace", 42, 14},
    {"tab", "Tab", 43, 15}, {"space", "Space", 44, 57},
    {"-", "Minus", 45, 12}, {"=", "Equal", 46, 13}, {"[", "BracketLeft", 47, 26},
    {"]", "BracketRight", 48, 27}, {"\\", "Backslash", 49, 43}, {";", "Semicolon", 51, 39},
    {"'", "Quote", 52, 40}, {"`", "Backquote", 53, 41}, {",", "Comma", 54, 51},
    {".", "Period", 55, 52}, {"/", "Slash", 56, 53}, {"capslock", "CapsLock", 57, 58},
    {"f1", "F1", 58, 59}, {"f2", "F2", 59, 60}, {"f3", "F3", 60, 61}, {"f4", "F4", 61, 62},
    {"f5", "F5", 62, 63}, {"f6", "F6", 63, 64}, {"f7", "F7", 64, 65}, {"f8", "F8", 65, 66},
    {"f9", "F9", 66, 67}, {"f10", "F10", 67, 68}, {"f11", "F11", 68, 87}, {"f12", "F12", 69, 88},
    {"insert", "Insert", 73, 110}, {"home", "Home", 74, 102}, {"pageup", "PageUp", 75, 104},
    {"delete", "Delete", 76, 111}, {"end", "End", 77, 107}, {"pagedown", "PageDown", 78, 109},
    {"right", "ArrowRight", 79, 106}, {"left", "ArrowLeft", 80, 105},
    {"down", "ArrowDown", 81, 108}, {"up", "ArrowUp", 82, 103},
    {"keypad/", "NumpadDivide", 84, 98}, {"keypad*", "NumpadMultiply", 85, 55},
    {"keypad-", "NumpadSubtract", 86, 74}, {"keypad+", "NumpadAdd", 87, 78},
    {"enter", "NumpadEnter", 88, 96}, {"keypad1", "Numpad1", 89, 79},
    {"keypad2", "Numpad2", 90, 80}, {"keypad3", "Numpad3", 91, 81}, {"keypad4", "Numpad4", 92, 75},
    {"keypad5", "Numpad5", 93, 76}, {"keypad6", "Numpad6", 94, 77}, {"keypad7", "Numpad7", 95, 71},
    {"keypad8", "Numpad8", 96, 72}, {"keypad9", "Numpad9", 97, 73}, {"keypad0", "Numpad0", 98, 82},
    {"keypad.", "NumpadDecimal", 99, 83},
    {"<", "IntlBackslash", 100, 86},
    {"ctrl", "ControlLeft", 224, 29}, {"shift", "ShiftLeft", 225, 42}, {"alt", "AltLeft", 226, 56},
    {"ctrl", "ControlRight", 228, 97}, {"shift", "ShiftRight", 229, 54},
    {"alt", "AltRight", 230, 100},
    /* clang-format on */
};

enum { USB_1 = 30, USB_0 = 39, USB_SPACE = 44, USB_FIRST_OF_KEYPAD = 84, USB_LAST_OF_KEYPAD = 99 };

/* In the order of mouse_button_names. */
static const struct {
  uint8_t gdk, dom;
} mouse_buttons[] = {{1, 0}, {2, 1}, {3, 2}, {8, 3}, {9, 4}};

/* The places of second keys, such as the right shift, which have no name of their own above. */
static const struct {
  const char *name;
  uint8_t usb;
} second_places[] = {
    {"keypadenter", 88}, {"rightctrl", 228}, {"rightshift", 229}, {"rightalt", 230}};

static const char *
name_at(unsigned usage)
{
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (keys[i].usb == usage)
      return keys[i].name;
  return NULL;
}

static unsigned
usage_named(const char *name)
{
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (ascii_equal_ignoring_case(keys[i].name, name))
      return keys[i].usb;
  return 0;
}

static Control
place_named(const char *name)
{
  for (size_t i = 0; i < COUNT_OF(second_places); i++)
    if (ascii_equal_ignoring_case(second_places[i].name, name))
      return control_at_usb(second_places[i].usb);
  return control_at_usb(usage_named(name));
}

static const char *
name_of_place(unsigned usage)
{
  for (size_t i = 0; i < COUNT_OF(second_places); i++)
    if (second_places[i].usb == usage)
      return second_places[i].name;
  return name_at(usage);
}

/* For the alphabets that keyboards have capitals of on their keys: Latin-1, Greek and Cyrillic. */
static uint32_t
lower_case(uint32_t c)
{
  if ((c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7) ||
      (c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F))
    return c + 0x20;
  return c >= 0x400 && c <= 0x40F ? c + 0x50 : c;
}

Control
control_of_character(uint32_t code_point)
{
  if (code_point == ' ')
    return control_make(CONTROL_KEY, USB_SPACE);
  if (code_point < ' ' || code_point == 0x7F || code_point == UTF8_REPLACEMENT ||
      code_point > 0x10FFFF)
    return 0;
  return control_make(CONTROL_CHARACTER, lower_case(code_point));
}

Control
control_at_usb(unsigned usage)
{
  return name_at(usage) ? control_make(CONTROL_PLACE, usage) : 0;
}

Control
control_at_evdev(unsigned code)
{
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (keys[i].evdev == code)
      return control_make(CONTROL_PLACE, keys[i].usb);
  return 0;
}

Control
control_at_dom(const char *code)
{
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (strcmp(keys[i].dom, code) == 0)
      return control_make(CONTROL_PLACE, keys[i].usb);
  return 0;
}

Control
control_usually_at(Control place)
{
  const char *name = control_kind(place) == CONTROL_PLACE ? name_at(control_code(place)) : NULL;
  return name ? control_named(name) : 0;
}

static Control
key_giving(uint32_t character)
{
  switch (character) {
  case '\r': return control_named("enter");
  case 0x1B: return control_named("escape");
  case '\b': return control_named("backspace");
  case '\t': return control_named("tab");
  case 0x7F: return control_named("delete");
  default: return control_of_character(character);
  }
}

InputEvent
key_event(bool is_down, Control place, uint32_t character)
{
  /* The keypad's keys keep their names whatever Num Lock makes them type, and the row of digits
   * does too on a French keyboard, where those need Shift. */
  uint32_t usage = control_code(place);
  bool is_by_place = (usage >= USB_FIRST_OF_KEYPAD && usage <= USB_LAST_OF_KEYPAD) ||
                     (usage >= USB_1 && usage <= USB_0);
  Control key = is_by_place ? 0 : key_giving(character);
  return (InputEvent){is_down ? INPUT_DOWN : INPUT_UP, key ? key : control_usually_at(place),
                      place};
}

Control
control_usual_place(Control key)
{
  if (control_kind(key) == CONTROL_KEY)
    return control_at_usb(control_code(key));
  if (control_kind(key) == CONTROL_CHARACTER && control_code(key) < 0x80)
    return place_named((char[]){(char)control_code(key), 0});
  return 0;
}

Control
control_of_mouse(unsigned button)
{
  return button >= 1 && button < COUNT_OF(mouse_button_names) ? control_make(CONTROL_MOUSE, button)
                                                              : 0;
}

Control
control_of_gdk_mouse(unsigned button)
{
  for (unsigned i = 0; i < COUNT_OF(mouse_buttons); i++)
    if (mouse_buttons[i].gdk == button)
      return control_of_mouse(i + 1);
  return 0;
}

Control
control_of_dom_mouse(unsigned button)
{
  for (unsigned i = 0; i < COUNT_OF(mouse_buttons); i++)
    if (mouse_buttons[i].dom == button)
      return control_of_mouse(i + 1);
  return 0;
}

Control
control_of_pad(int pad, PadButton button)
{
  return control_make(CONTROL_PAD, (uint32_t)(pad + 1) << 8 | button);
}

/* The rest of `text` after `word`, or NULL. */
static const char *
after(const char *text, const char *word)
{
  for (; *word; text++, word++)
    if (ascii_lower(*text) != *word)
      return NULL;
  return text;
}

static int
index_in(const char *const *names, const char *name)
{
  for (int i = 0; names[i]; i++)
    if (ascii_equal_ignoring_case(names[i], name))
      return i;
  return -1;
}

int
pad_axis_named(const char *name)
{
  return index_in(pad_axis_names, name);
}

static Control
pad_control_named(const char *rest)
{
  int number = *rest >= '1' && *rest <= '0' + LIMIT_PADS ? *rest++ - '0' : 0;
  int button = *rest == ' ' ? index_in(pad_button_names, rest + 1) : -1;
  return button < 0 ? 0 : control_of_pad(number - 1, (PadButton)button);
}

Control
control_named(const char *name)
{
  size_t size = strlen(name), offset = 0;
  uint32_t first = size ? utf8_next(name, size, &offset) : 0;
  if (offset == size)
    return control_of_character(first);
  if (after(name, "at "))
    return place_named(after(name, "at "));
  if (after(name, "mouse "))
    return control_of_mouse((unsigned)(index_in(mouse_button_names, after(name, "mouse ")) + 1));
  if (after(name, "pad"))
    return pad_control_named(after(name, "pad"));
  unsigned usage = usage_named(name);
  return usage ? control_make(CONTROL_KEY, usage) : 0;
}

void
control_write(Control control, Buffer *out)
{
  uint32_t code = control_code(control);
  char bytes[UTF8_MAX_BYTES];
  switch (control_kind(control)) {
  case CONTROL_CHARACTER: buffer_add(out, bytes, utf8_encode(code, bytes)); break;
  case CONTROL_KEY: buffer_add_text(out, name_at(code)); break;
  case CONTROL_PLACE: buffer_format(out, "at %s", name_of_place(code)); break;
  case CONTROL_MOUSE: buffer_format(out, "mouse %s", mouse_button_names[code - 1]); break;
  case CONTROL_PAD:
    buffer_format(out, "pad%u %s", code >> 8 ? code >> 8 : 1,
                  pad_button_names[control_pad_button(control)]);
    break;
  case CONTROL_NONE: break;
  }
}

bool
control_refuse_name(const char *name, Problem *problem)
{
  static const char *const other_names[][2] = {
      {"esc", "escape"}, {"return", "enter"},   {"control", "ctrl"},     {"spacebar", "space"},
      {"del", "delete"}, {"lshift", "shift"},   {"arrowleft", "left"},   {"arrowright", "right"},
      {"arrowup", "up"}, {"arrowdown", "down"}, {"mouse", "mouse left"}, {"click", "mouse left"}};

  Suggestion near = suggestion_for(name);
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (keys[i].name[1])
      suggestion_consider(&near, keys[i].name);
  for (size_t i = 0; i < COUNT_OF(other_names); i++)
    if (ascii_equal_ignoring_case(other_names[i][0], name))
      near.best = other_names[i][1];

  if (near.best)
    return problem_set(problem, _("no key is named “%s”. Did you mean “%s”?"), name, near.best);
  return problem_set(problem,
                     _("no key or button is named “%s”. Write a name such as “a”, “left”, “space”, "
                       "“at w”, “mouse left” or “pad a”"),
                     name);
}
