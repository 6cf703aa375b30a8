#include "engine/input/state.h"

#include <string.h>

/* An axis presses its button past the first and lets go below the second, so it cannot chatter. */
enum { AXIS_PRESS = AXIS_FULL / 2, AXIS_RELEASE = AXIS_FULL * 2 / 5 };

static void
remove_finger(Input *input, Touched *finger)
{
  Touched *last = &input->fingers[--input->finger_count];
  memmove(finger, finger + 1, (size_t)(last - finger) * sizeof *finger);
  *last = (Touched){0};
}

void
input_begin_frame(Input *input)
{
  memset(input->edges, 0, input->edge_count * sizeof *input->edges);
  memset(input->typed, 0, input->typed_count * sizeof *input->typed);
  input->edge_count = input->typed_count = input->typed_is_read = 0;
  input->wheel_x = input->wheel_y = 0;
  input->drag.is_new = false;
  for (uint32_t i = input->finger_count; i-- > 0;) {
    input->fingers[i].is_new = false;
    if (input->fingers[i].is_lifted)
      remove_finger(input, &input->fingers[i]);
  }
}

static void
add_edge(Input *input, Held what, EdgeKind kind)
{
  if (input->edge_count < LIMIT_EDGES)
    input->edges[input->edge_count++] = (Edge){.what = what, .kind = kind};
}

/* A key is known by its place, since the layout may change while it is down. */
static int
find_held(const Input *input, Held what)
{
  for (uint32_t i = 0; i < input->held_count; i++)
    if (what.place ? input->held[i].place == what.place : input->held[i].control == what.control)
      return (int)i;
  return -1;
}

static bool
press(Input *input, Held what)
{
  if ((!what.control && !what.place) || find_held(input, what) >= 0 ||
      input->held_count == LIMIT_HELD)
    return false;
  input->held[input->held_count++] = what;
  add_edge(input, what, EDGE_PRESS);
  if (what.control == control_of_mouse(1))
    input->drag =
        (Drag){input->mouse_x, input->mouse_y, input->mouse_x, input->mouse_y, true, true};
  return true;
}

static bool
release(Input *input, int index)
{
  if (index < 0)
    return false;
  add_edge(input, input->held[index], EDGE_RELEASE);
  input->held[index] = input->held[--input->held_count];
  input->held[input->held_count] = (Held){0};
  return true;
}

/* `pad` counts from 1; 0 is the keyboard and mouse. */
static bool
release_device(Input *input, int pad)
{
  bool changed = false;
  for (int i = (int)input->held_count - 1; i >= 0; i--)
    if (control_pad(input->held[i].control) == pad)
      changed |= release(input, i);
  return changed;
}

static void
follow_axis(Input *input, int pad, int button, int32_t amount)
{
  Held what = {.control = control_of_pad(pad, (PadButton)button)};
  if (amount > AXIS_PRESS)
    press(input, what);
  else if (amount < AXIS_RELEASE)
    release(input, find_held(input, what));
}

static bool
move_axis(Input *input, int pad, PadAxis axis, int32_t amount)
{
  if (input->axes[pad][axis] == amount)
    return false;
  input->axes[pad][axis] = amount;
  input->pads |= 1U << pad;
  if (axis == AXIS_LEFT_X || axis == AXIS_LEFT_Y) {
    follow_axis(input, pad, axis == AXIS_LEFT_X ? PAD_STICK_LEFT : PAD_STICK_UP, -amount);
    follow_axis(input, pad, axis == AXIS_LEFT_X ? PAD_STICK_RIGHT : PAD_STICK_DOWN, amount);
  } else if (axis == AXIS_LEFT_TRIGGER || axis == AXIS_RIGHT_TRIGGER) {
    follow_axis(input, pad, axis == AXIS_LEFT_TRIGGER ? PAD_LEFT_TRIGGER : PAD_RIGHT_TRIGGER,
                amount);
  }
  return true;
}

static bool
plug(Input *input, int pad, bool is_in)
{
  if ((input->pads >> pad & 1) == is_in)
    return false;
  input->pads ^= 1U << pad;
  if (!is_in) {
    release_device(input, pad + 1);
    memset(input->axes[pad], 0, sizeof input->axes[pad]);
  }
  return true;
}

static int32_t
add_notches(int32_t sum, int32_t more)
{
  int64_t total = (int64_t)sum + more;
  return total == (int32_t)total ? (int32_t)total : sum;
}

static Touched *
find_finger(const Input *input, int32_t number)
{
  for (const Touched *finger = input->fingers; finger < input->fingers + input->finger_count;
       finger++)
    if (finger->number == number && !finger->is_lifted)
      return (Touched *)finger;
  return NULL;
}

static bool
touch(Input *input, InputEvent event)
{
  Touched *finger = find_finger(input, event.pad);
  if (finger ? finger->x == event.x && finger->y == event.y : input->finger_count == LIMIT_FINGERS)
    return false;
  if (!finger) {
    finger = &input->fingers[input->finger_count++];
    *finger = (Touched){event.pad, .is_new = true};
  }
  finger->x = event.x;
  finger->y = event.y;
  return true;
}

static bool
lift(Input *input, Touched *finger)
{
  if (finger && finger->is_new)
    finger->is_lifted = true;
  else if (finger)
    remove_finger(input, finger);
  return finger;
}

bool
input_apply(Input *input, InputEvent event)
{
  Held what = {event.control, event.place};
  bool is_finger = event.kind == INPUT_TOUCH || event.kind == INPUT_LIFT;
  if (event.pad < 0 || event.pad >= (is_finger ? LIMIT_FINGERS : LIMIT_PADS))
    return false;

  switch (event.kind) {
  case INPUT_DOWN:
    if (control_pad(event.control))
      plug(input, control_pad(event.control) - 1, true);
    return press(input, what);
  case INPUT_UP: return release(input, find_held(input, what));
  case INPUT_MOUSE:
    if (input->mouse_x == event.x && input->mouse_y == event.y)
      return false;
    input->mouse_x = event.x;
    input->mouse_y = event.y;
    if (input_is_held(input, control_of_mouse(1), 0)) {
      input->drag.x = event.x;
      input->drag.y = event.y;
    }
    return true;
  case INPUT_WHEEL:
    input->wheel_x = add_notches(input->wheel_x, event.x);
    input->wheel_y = add_notches(input->wheel_y, event.y);
    return event.x || event.y;
  case INPUT_TEXT:
    if (input->typed_count == LIMIT_TYPED_LETTERS || (event.x < ' ' && event.x != '\b'))
      return false;
    input->typed[input->typed_count++] = (uint32_t)event.x;
    return true;
  case INPUT_AXIS:
    return event.x >= 0 && event.x < AXIS_COUNT &&
           move_axis(input, event.pad, (PadAxis)event.x, event.y);
  case INPUT_PAD_ADDED: return plug(input, event.pad, true);
  case INPUT_PAD_REMOVED: return plug(input, event.pad, false);
  case INPUT_RELEASE_ALL: return release_device(input, 0);
  case INPUT_TOUCH: return touch(input, event);
  case INPUT_LIFT: return lift(input, find_finger(input, event.pad));
  }
  return false;
}

bool
held_matches(Held what, Control wanted)
{
  if (what.control == wanted || what.place == wanted)
    return true;
  if (control_pad(what.control))
    return wanted == control_make(CONTROL_PAD, control_pad_button(what.control));

  /* A layout such as Russian has no "w", so there a Latin name means its usual place. */
  return control_kind(what.control) == CONTROL_CHARACTER && control_code(what.control) >= 0x80 &&
         control_usually_at(what.place) == wanted;
}

static bool
matches(Held what, Control wanted, int pad)
{
  int own_pad = control_pad(what.control);
  return (!pad || pad == (own_pad ? own_pad : 1)) && held_matches(what, wanted);
}

bool
input_is_held(const Input *input, Control control, int pad)
{
  for (uint32_t i = 0; i < input->held_count; i++)
    if (matches(input->held[i], control, pad))
      return true;
  return false;
}

bool
input_read_edge(Input *input, Control control, int pad, EdgeKind kind)
{
  bool found = false;
  for (Edge *edge = input->edges; edge < input->edges + input->edge_count; edge++)
    if (edge->kind == kind && matches(edge->what, control, pad))
      edge->is_read = found = true;
  return found;
}

void
input_forget_read(Input *input)
{
  for (Edge *edge = input->edges; edge < input->edges + input->edge_count; edge++)
    if (edge->is_read)
      edge->what = (Held){0};
  if (input->typed_is_read) {
    memset(input->typed, 0, sizeof input->typed);
    input->typed_count = 0;
  }
}

static bool
is_stick(Control control)
{
  return control_pad(control) && control_pad_button(control) >= PAD_STICK_LEFT;
}

bool
input_read_any_press(Input *input)
{
  bool found = false;
  for (Edge *edge = input->edges; edge < input->edges + input->edge_count; edge++)
    if (edge->kind == EDGE_PRESS && (edge->what.control || edge->what.place) &&
        !is_stick(edge->what.control))
      edge->is_read = found = true;
  return found;
}

bool
input_swallow_presses(Input *input)
{
  bool found = input_read_any_press(input);
  if (found) {
    input->typed_is_read = true;
    input_forget_read(input);
  }
  return found;
}

static void
visit_missing(const Input *holder, const Input *other, InputKind kind, EventVisitor *visit,
              void *context)
{
  for (const Held *what = holder->held; what < holder->held + holder->held_count; what++) {
    int same = find_held(other, *what);
    if (same < 0 || other->held[same].place != what->place)
      visit(context, (InputEvent){.kind = kind, .control = what->control, .place = what->place});
  }
}

void
input_difference(const Input *from, const Input *to, EventVisitor *visit, void *context)
{
  for (int pad = 0; pad < LIMIT_PADS; pad++) {
    bool is_in = to->pads >> pad & 1;
    if (is_in != (from->pads >> pad & 1))
      visit(context, (InputEvent){.kind = is_in ? INPUT_PAD_ADDED : INPUT_PAD_REMOVED, .pad = pad});
    for (int axis = 0; is_in && axis < AXIS_COUNT; axis++)
      if (from->axes[pad][axis] != to->axes[pad][axis])
        visit(context,
              (InputEvent){.kind = INPUT_AXIS, .pad = pad, .x = axis, .y = to->axes[pad][axis]});
  }
  for (int number = 0; number < LIMIT_FINGERS; number++) {
    const Touched *finger = find_finger(to, number);
    if (finger)
      visit(context, (InputEvent){INPUT_TOUCH, .pad = number, .x = finger->x, .y = finger->y});
    else if (find_finger(from, number))
      visit(context, (InputEvent){INPUT_LIFT, .pad = number});
  }
  visit_missing(from, to, INPUT_UP, visit, context);
  visit_missing(to, from, INPUT_DOWN, visit, context);
  if (from->mouse_x != to->mouse_x || from->mouse_y != to->mouse_y)
    visit(context, (InputEvent){.kind = INPUT_MOUSE, .x = to->mouse_x, .y = to->mouse_y});
}
