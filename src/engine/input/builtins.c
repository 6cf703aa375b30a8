#include "engine/input/builtins.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/utf8.h"
#include "engine/assets.h"
#include "engine/input/part.h"
#include "engine/input/usage.h"

/* A stick that rests a little off its middle reads as 0. */
static const double dead_zone = 0.2;

static Input *
input_of(const NativeCall *call)
{
  return &game_input_of(engine_of(call))->now;
}

static bool
control_argument(NativeCall *call, size_t index, Control *control)
{
  Problem problem;
  const char *name = native_text(call, index);
  *control = control_named(name);
  if (*control)
    return true;
  if (buttons_find(engine_of(call), name))
    return native_fail_argument(
        call, index, _("“%s” is a named button, and not a key. Ask for it with BUTTON"), name);
  control_refuse_name(name, &problem);
  return native_fail_argument(call, index, "%s", problem.message);
}

/* 0 if it was left out. */
static bool
player_argument(NativeCall *call, size_t index, int *player)
{
  double number = native_number_or(call, index, 0);
  *player = whole_within(number, 0, LIMIT_PADS);
  return index >= call->count || (number >= 1 && number < LIMIT_PADS + 1) ||
         native_fail_argument(call, index, _("players and pads count from 1 to %d, and this is %s"),
                              LIMIT_PADS, number_format(number).text);
}

static bool
make_button(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Problem problem;
  Button made = {assets_new_name(assets_of(engine), native_text(call, 0), &problem)};
  if (!made.name)
    return native_fail_argument(call, 0, "%s", problem.message);
  if (call->count - 1 > LIMIT_BUTTON_CONTROLS)
    return native_fail(call, _("a button stands for at most %d keys. Name fewer"),
                       LIMIT_BUTTON_CONTROLS);
  for (size_t i = 1; i < call->count; i++)
    if (!control_argument(call, i, &made.controls[i - 1]))
      return false;

  return buttons_put(engine, &made) ||
         native_fail(call, _("a game can name at most %d buttons. Use fewer"), LIMIT_BUTTONS);
}

typedef enum { ASK_PRESSED = EDGE_PRESS, ASK_RELEASED = EDGE_RELEASE, ASK_HELD } Question;

static bool
answer(Input *input, const Control *controls, size_t count, int player, Question question)
{
  bool is_so = false;
  for (size_t i = 0; i < count && controls[i]; i++)
    is_so |= question == ASK_HELD ? input_is_held(input, controls[i], player)
                                  : input_read_edge(input, controls[i], player, (EdgeKind)question);
  return is_so;
}

static bool
ask_key(NativeCall *call, Question question)
{
  Control control;
  int player;
  if (!call->count)
    return native_give_number(call, input_read_any_press(input_of(call)));
  if (!control_argument(call, 0, &control) || !player_argument(call, 1, &player))
    return false;
  usage_note(engine_of(call), (UsedInput){USED_KEY, control, .is_spare = player > 1});
  return native_give_number(call, answer(input_of(call), &control, 1, player, question));
}

static bool
key_held(NativeCall *call)
{
  return ask_key(call, ASK_HELD);
}

static bool
key_pressed(NativeCall *call)
{
  return ask_key(call, ASK_PRESSED);
}

static bool
key_released(NativeCall *call)
{
  return ask_key(call, ASK_RELEASED);
}

static bool
ask_button(NativeCall *call, Question question)
{
  const Button *button = buttons_find(engine_of(call), native_text(call, 0));
  int player;
  if (!button) {
    Problem problem;
    Suggestion near = suggestion_for(native_text(call, 0));
    const Buttons *buttons = buttons_of(engine_of(call));
    EACH_ITEM (const Button, known, buttons)
      suggestion_consider(&near, known->name->text);
    refuse_name(&near, _("no button is named “%s” yet. Make it with MAKEBUTTON before this line"),
                _("no button is named “%s”. Did you mean “%s”?"), &problem);
    return native_fail_argument(call, 0, "%s", problem.message);
  }
  if (!player_argument(call, 1, &player))
    return false;
  usage_note(engine_of(call),
             (UsedInput){USED_BUTTON, .name = (char *)button->name->text, .is_spare = player > 1});
  return native_give_number(
      call, answer(input_of(call), button->controls, LIMIT_BUTTON_CONTROLS, player, question));
}

static bool
button_held(NativeCall *call)
{
  return ask_button(call, ASK_HELD);
}

static bool
button_pressed(NativeCall *call)
{
  return ask_button(call, ASK_PRESSED);
}

static bool
button_released(NativeCall *call)
{
  return ask_button(call, ASK_RELEASED);
}

/* For player 0, that of the pad that is pushed furthest. */
static double
axis_value(const Input *input, PadAxis axis, int player)
{
  double most = 0;
  for (int pad = 0; pad < LIMIT_PADS; pad++) {
    double value = (double)input->axes[pad][axis] / AXIS_FULL;
    if ((!player || player == pad + 1) && fabs(value) > fabs(most))
      most = value;
  }
  return fabs(most) < dead_zone
             ? 0
             : copysign(fmin((fabs(most) - dead_zone) / (1 - dead_zone), 1), most);
}

static bool
read_axis(NativeCall *call)
{
  size_t axis;
  int player;
  if (!native_choice(call, &call->builtin->arguments[0], call->arguments[0], &axis) ||
      !player_argument(call, 1, &player))
    return false;
  usage_note(engine_of(call), (UsedInput){USED_AXIS, (uint32_t)axis, .is_spare = player > 1});
  return native_give_number(call, axis_value(input_of(call), (PadAxis)axis, player));
}

static bool
read_stick(NativeCall *call)
{
  Input *input = input_of(call);
  int player;
  if (!player_argument(call, 0, &player))
    return false;

  double x = axis_value(input, AXIS_LEFT_X, player), y = axis_value(input, AXIS_LEFT_Y, player);
  if (!x && !y) {
    const Button *ways = buttons_of(engine_of(call))->items;
    bool held[4];
    for (size_t i = 0; i < COUNT_OF(held); i++)
      held[i] = answer(input, ways[i].controls, LIMIT_BUTTON_CONTROLS, player, ASK_HELD);
    x = held[1] - held[0];
    y = held[3] - held[2];
  }
  double length = fmax(sqrt(x * x + y * y), 1);
  return native_give(call, value_pair(x / length, y / length));
}

static bool
read_mouse(NativeCall *call)
{
  return native_give(call, value_pair(input_of(call)->mouse_x, input_of(call)->mouse_y));
}

static bool
read_wheel(NativeCall *call)
{
  return native_give(call, value_pair(input_of(call)->wheel_x, input_of(call)->wheel_y));
}

/* The first pad goes by the name for any, which is what a game with one player wants to keep. */
static Value
name_of_key(Vm *vm, Held key)
{
  Buffer name = {0};
  if (control_pad(key.control) == 1)
    buffer_format(&name, "pad %s", pad_button_names[control_pad_button(key.control)]);
  else
    control_write(key.control ? key.control : key.place, &name);
  Value value = value_string(vm, buffer_text(&name), name.size);
  buffer_free(&name);
  return value;
}

static bool
list_presses(NativeCall *call)
{
  Input *input = input_of(call);
  call->result = value_list(call->vm);
  for (Edge *edge = input->edges; edge < input->edges + input->edge_count; edge++) {
    if (edge->kind != EDGE_PRESS || (!edge->what.control && !edge->what.place))
      continue;
    edge->is_read = true;
    Value name = name_of_key(call->vm, edge->what);
    bool is_new = true;
    for (size_t i = 0; i < list_count(call->result.list); i++)
      is_new &= !value_equal(name, list_get(call->result.list, i));
    if (is_new && !list_push(call->vm, call->result.list, name))
      return false;
  }
  return true;
}

static bool
read_pads(NativeCall *call)
{
  call->result = value_list(call->vm);
  for (int pad = 0; pad < LIMIT_PADS; pad++)
    if (input_of(call)->pads >> pad & 1 &&
        !list_push(call->vm, call->result.list, value_number(pad + 1)))
      return false;
  return true;
}

/* With no argument, gives just what was typed. */
static bool
type_into(NativeCall *call)
{
  Input *input = input_of(call);
  Buffer text = {0};
  if (call->count)
    usage_of(engine_of(call))->typing_until = engine_frame_number(engine_of(call)) + 1;
  if (call->count && !input->typed_count)
    return native_give(call, call->arguments[0]);
  if (call->count)
    buffer_add(&text, native_text(call, 0), string_size(call->arguments[0].string));

  input->typed_is_read = true;
  for (const uint32_t *letter = input->typed; letter < input->typed + input->typed_count;
       letter++) {
    char bytes[UTF8_MAX_BYTES];
    size_t size = text.size;
    if (*letter == '\b') {
      while (call->count && size > 0 && utf8_is_continuation(text.data[--size]))
        continue;
      buffer_truncate(&text, size);
    } else if ((double)utf8_length(text.data, size) < native_number_or(call, 1, INFINITY)) {
      buffer_add(&text, bytes, utf8_encode(*letter, bytes));
    }
  }
  call->result = value_string(call->vm, buffer_text(&text), text.size);
  buffer_free(&text);
  return true;
}

static bool
pause_game(NativeCall *call)
{
  if (!call->is_retry)
    input_forget_read(input_of(call));
  else if (input_swallow_presses(input_of(call)))
    return true;
  game_input_of(engine_of(call))->is_paused = true;
  return native_retry(call);
}

static const char *const usual_keys[] = {
    "left",      "right", "up",   "down",       "space",       "enter", "escape", "tab",
    "backspace", "shift", "ctrl", "mouse left", "mouse right", "pad a", "pad b",  NULL};

#define INPUT_FLAGS .flags = (GAME_FLAGS | BUILTIN_PURE | BUILTIN_READS_FRAME)
#define QUESTION .form = BUILTIN_FUNCTION, INPUT_FLAGS, .result = KINDS_NUMBER
#define PLAYER "player", KINDS_NUMBER, .optional = true
#define KEY_NAME "key", KINDS_STRING, .usual = usual_keys
#define BUTTON_NAME "button", KINDS_STRING, ROLE_BUTTON, .choices = ready_button_names
#define LOOP(lines) "DO\n    CLS\n" lines "LOOP\n"

static const Builtin builtins[] = {
    {"KEY", QUESTION, .arguments = {{KEY_NAME}, {PLAYER}}, .call = key_held,
     .help = N_(
         "Whether a key is held: \"a\", \"left\", \"space\", \"enter\", \"escape\" or \"shift\". "
         "\"at w\" is the key where a US keyboard has W. \"mouse left\" and \"pad a\" work too."),
     .example =
         "x = 160\n" LOOP("    x += KEY(\"right\") - KEY(\"left\")\n    CIRCLE (x, 120), 10\n")},
    {"KEYPRESSED", QUESTION, .arguments = {{KEY_NAME, .optional = true}, {PLAYER}},
     .call = key_pressed,
     .help = N_(
         "Whether a key went down since the last frame. With no name, whether any key or button did."),
     .example = LOOP("    IF KEYPRESSED(\"space\") THEN jumps += 1\n    TEXT (20, 20), jumps\n")},
    {"KEYRELEASED", QUESTION, .arguments = {{KEY_NAME}, {PLAYER}}, .call = key_released,
     .help = N_("Whether a key came up since the last frame."),
     .example = "DO\n    IF KEYRELEASED(\"mouse left\") THEN CIRCLE MOUSE, 5\nLOOP\n"},
    {"PRESSEDKEYS", .form = BUILTIN_VALUE, INPUT_FLAGS, .result = KINDS_LIST, .call = list_presses,
     .help = N_(
         "The names of the keys and buttons that went down since the last frame, in that order. KEY and MAKEBUTTON take them, so players can choose their own."),
     .example =
         "TEXT (20, 20), \"Press a key for jumping\"\nDO\nLOOP UNTIL LEN(PRESSEDKEYS)\nMAKEBUTTON \"jump\", PRESSEDKEYS[0]\n"},
    {"BUTTON", QUESTION, .arguments = {{BUTTON_NAME}, {PLAYER}}, .call = button_held,
     .help = N_(
         "Whether a named button is held, on the keyboard or a pad. Ready-made are \"left\", "
         "\"right\", \"up\", \"down\", \"action\", \"cancel\", \"start\" and \"click\". Player 1 "
         "has the keyboard and the first pad, and each other player a pad."),
     .example = LOOP("    IF BUTTON(\"action\") THEN CIRCLE (160, 120), 30\n")},
    {"BUTTONPRESSED", QUESTION, .arguments = {{BUTTON_NAME}, {PLAYER}}, .call = button_pressed,
     .help = N_("Whether a named button went down since the last frame."),
     .example = "TEXT (20, 20), \"Press Enter\"\nDO\nLOOP UNTIL BUTTONPRESSED(\"start\")\n"},
    {"BUTTONRELEASED", QUESTION, .arguments = {{BUTTON_NAME}, {PLAYER}}, .call = button_released,
     .help = N_("Whether a named button came up since the last frame."),
     .example = "DO\n    IF BUTTONRELEASED(\"click\") THEN PARTICLES MOUSE\nLOOP\n"},
    {"MAKEBUTTON", .form = BUILTIN_COMMAND, .flags = GAME_FLAGS | BUILTIN_VARIADIC,
     .arguments = {{"name", KINDS_STRING, ROLE_BUTTON, .defines = true}, {KEY_NAME}},
     .call = make_button,
     .help = N_("Gives one name to several keys and pad buttons, or changes a ready-made button."),
     .example =
         "MAKEBUTTON \"jump\", \"space\", \"up\", \"pad a\"\nPRINT BUTTON(\"jump\") ' expect: 0\n"},
    {"STICK", .form = BUILTIN_FUNCTION, INPUT_FLAGS, .arguments = {{PLAYER}}, .result = KINDS_PAIR,
     .call = read_stick,
     .help = N_("The way that the player is steering, at most 1 long: from the left stick, or the "
                "buttons left, right, up and down."),
     .example = "place = (160, 120)\n" LOOP("    place += STICK() * 2\n    CIRCLE place, 10\n")},
    {"AXIS", QUESTION, .arguments = {{"axis", KINDS_STRING, .choices = pad_axis_names}, {PLAYER}},
     .call = read_axis,
     .help = N_("How far a pad’s stick is pushed, from -1 to 1, or a trigger, from 0 to 1."),
     .example = LOOP("    CIRCLE (160 + AXIS(\"right_x\") * 100, 120), 10\n")},
    {"PADS", .form = BUILTIN_VALUE, INPUT_FLAGS, .result = KINDS_LIST, .call = read_pads,
     .help = N_(
         "The numbers of the pads that are plugged in. A new one takes the lowest that is free."),
     .example = LOOP("    TEXT (20, 20), \"Pads: \" + LEN(PADS)\n")},
    {"MOUSE", .form = BUILTIN_VALUE, INPUT_FLAGS, .result = KINDS_PAIR, .call = read_mouse,
     .help = N_(
         "Where the mouse is, in screen pixels. Add a layer’s camera for its place in the world."),
     .example = LOOP("    CIRCLE MOUSE, 5\n    TEXT (4, 4), MOUSE.x\n")},
    {"WHEEL", .form = BUILTIN_VALUE, INPUT_FLAGS, .result = KINDS_PAIR, .call = read_wheel,
     .help = N_(
         "How many notches the mouse’s wheel has turned since the last frame, to the right and down."),
     .example = "radius = 40\n" LOOP("    radius -= WHEEL.y\n    CIRCLE (160, 120), radius\n")},
    {"TYPED", .form = BUILTIN_VALUE, INPUT_FLAGS, .result = KINDS_STRING, .call = type_into,
     .help = N_("The text that was typed since the last frame, in the player’s own layout."),
     .example = LOOP("    all$ += TYPED\n    TEXT (20, 20), all$\n")},
    {"TYPEINTO", .form = BUILTIN_FUNCTION, INPUT_FLAGS,
     .arguments = {{"text", KINDS_STRING}, {"most", KINDS_NUMBER, .optional = true}},
     .result = KINDS_STRING, .call = type_into,
     .help = N_(
         "The text after this frame’s typing, backspace included, up to a most number of letters."),
     .example =
         LOOP("    name$ = TYPEINTO(name$, 12)\n    TEXT (20, 20), \"Name: \" + name$ + \"_\"\n")},
    {"PAUSE", .form = BUILTIN_COMMAND, .flags = GAME_FLAGS | BUILTIN_WAITS, .call = pause_game,
     .help = N_("Lets frames go by until a key, a click or a pad button, and swallows that press."),
     .example = "TEXT (20, 20), \"Press any key\"\nPAUSE\n"},
};

const Topic input_topic = {N_("Input"), builtins, COUNT_OF(builtins)};
