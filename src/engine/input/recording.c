/* Input files. One event stands on each line, after the number of the first frame that sees it:
 *
 *   sheen input 2          optional, as is the next
 *   seed 42
 *   30 down left           up too; "down z at w" gives the key's place where it is not the usual
 *   50 mouse 160 120       wheel too
 *   60 text hello          "letter 8" gives one code point by its number
 *   70 axis 1 left_x -32767
 *   80 plug 1              unplug too
 *   90 blur
 *   95 touch 1 160 120     a finger lands or moves; "lift 1" takes it away. Since version 2
 *   99 stored 6e=0102      another copy's save: its name and packed value in hexadecimal. Likewise
 */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/number.h"
#include "base/utf8.h"
#include "engine/input/controls.h"

enum { RECORDING_VERSION = 2 };

static const double largest_frame = 1e15;

static const char hex_digits[] = "0123456789abcdef";

static const char *const verbs[] = {
    [INPUT_DOWN] = "down",        [INPUT_UP] = "up",
    [INPUT_MOUSE] = "mouse",      [INPUT_WHEEL] = "wheel",
    [INPUT_TEXT] = "letter",      [INPUT_AXIS] = "axis",
    [INPUT_PAD_ADDED] = "plug",   [INPUT_PAD_REMOVED] = "unplug",
    [INPUT_RELEASE_ALL] = "blur", [INPUT_TOUCH] = "touch",
    [INPUT_LIFT] = "lift",
};

/* The rest of a line, in which each run of blanks is one space. */
typedef struct {
  char *rest;
} Line;

static bool
take_word(Line *line, const char *word)
{
  size_t size = strcspn(line->rest, " ");
  if (size != strlen(word))
    return false;
  for (size_t i = 0; i < size; i++)
    if (ascii_lower(line->rest[i]) != word[i])
      return false;
  line->rest += size + (line->rest[size] == ' ');
  return true;
}

static bool
take_number(Line *line, double least, double most, double *value)
{
  bool is_negative = *line->rest == '-';
  char *digits = line->rest + is_negative;
  size_t size = strcspn(digits, " ");
  if (!size || number_parse(digits, size, value) != size)
    return false;
  *value = is_negative ? -*value : *value;
  line->rest = digits + size + (digits[size] == ' ');
  return *value >= least && *value <= most;
}

static bool
take_int(Line *line, int32_t least, int32_t most, int32_t *whole)
{
  double value;
  if (!take_number(line, least, most, &value))
    return false;
  *whole = (int32_t)floor(value);
  return true;
}

static bool
take_device(Line *line, int most, InputEvent *event)
{
  if (!take_int(line, 1, most, &event->pad))
    return false;
  event->pad--;
  return true;
}

static bool
take_point(Line *line, InputEvent *event)
{
  return take_int(line, INT32_MIN, INT32_MAX, &event->x) &&
         take_int(line, INT32_MIN, INT32_MAX, &event->y);
}

static void
take_hexadecimal(Line *line, Buffer *bytes)
{
  size_t size = strspn(line->rest, hex_digits) / 2;
  for (size_t i = 0; i < size; i++, line->rest += 2)
    buffer_add_char(bytes, (char)((strchr(hex_digits, line->rest[0]) - hex_digits) << 4 |
                                  (strchr(hex_digits, line->rest[1]) - hex_digits)));
}

static bool
take_axis(Line *line, InputEvent *event)
{
  for (event->x = 0; event->x < AXIS_COUNT; event->x++)
    if (take_word(line, pad_axis_names[event->x]))
      return take_int(line, -AXIS_FULL, AXIS_FULL, &event->y);
  return false;
}

static bool
parse_control(char *name, InputEvent *event, Problem *problem)
{
  char *at = strstr(name, " at ");
  if (at) {
    *at = 0;
    event->place = control_named(at + 1);
    if (!event->place)
      return control_refuse_name(at + 1, problem);
  }
  event->control = control_named(name);
  if (!event->control)
    return control_refuse_name(name, problem);

  if (control_kind(event->control) == CONTROL_PLACE) {
    event->place = event->control;
    event->control = control_usually_at(event->place);
  } else if (control_kind(event->control) == CONTROL_PAD && !control_pad(event->control)) {
    event->control = control_of_pad(0, (PadButton)control_code(event->control));
  } else if (!at) {
    event->place = control_usual_place(event->control);
  }
  return true;
}

static bool
parse_operands(Line *line, InputEvent *event)
{
  switch (event->kind) {
  case INPUT_MOUSE:
  case INPUT_WHEEL: return take_point(line, event);
  case INPUT_TOUCH: return take_device(line, LIMIT_FINGERS, event) && take_point(line, event);
  case INPUT_LIFT: return take_device(line, LIMIT_FINGERS, event);
  case INPUT_TEXT: return take_int(line, 1, 0x10FFFF, &event->x);
  case INPUT_AXIS: return take_device(line, LIMIT_PADS, event) && take_axis(line, event);
  case INPUT_PAD_ADDED:
  case INPUT_PAD_REMOVED: return take_device(line, LIMIT_PADS, event);
  default: return true;
  }
}

static bool
parse_save(Recording *recording, Line *line, uint64_t frame, Problem *problem)
{
  bool is_in_order = !recording->saves.count || ARRAY_LAST(&recording->saves).frame <= frame;
  ARRAY_PUSH(&recording->saves, (TimedSave){frame});
  take_hexadecimal(line, &ARRAY_LAST(&recording->saves).name);
  bool has_equals = *line->rest == '=';
  line->rest += has_equals;
  take_hexadecimal(line, &ARRAY_LAST(&recording->saves).value);
  return (is_in_order && has_equals && !*line->rest) ||
         problem_set(problem, _("this saved value is damaged or out of order. Delete its line"));
}

static bool
parse_event(Recording *recording, Line *line, uint64_t frame, Problem *problem)
{
  if (take_word(line, "stored"))
    return parse_save(recording, line, frame, problem);
  if (take_word(line, "text")) {
    for (size_t size = strlen(line->rest), offset = 0; offset < size;) {
      InputEvent event = {.kind = INPUT_TEXT, .x = (int32_t)utf8_next(line->rest, size, &offset)};
      ARRAY_PUSH(&recording->events, (TimedEvent){frame, event});
    }
    return true;
  }

  size_t verb = 0;
  while (verb < COUNT_OF(verbs) && !take_word(line, verbs[verb]))
    verb++;
  if (verb == COUNT_OF(verbs))
    return problem_set(
        problem,
        _("“%s” is not an event. After the frame, write down, up, mouse, wheel, text, "
          "letter, axis, plug, unplug, blur, touch or lift"),
        line->rest);

  InputEvent event = {.kind = (InputKind)verb};
  if (event.kind == INPUT_DOWN || event.kind == INPUT_UP) {
    if (!parse_control(line->rest, &event, problem))
      return false;
  } else if (!parse_operands(line, &event) || *line->rest) {
    static const char *const samples[] = {
        [INPUT_MOUSE] = " 160 120",        [INPUT_WHEEL] = " 0 1",       [INPUT_TEXT] = " 65",
        [INPUT_AXIS] = " 1 left_x -32767", [INPUT_PAD_ADDED] = " 1",     [INPUT_PAD_REMOVED] = " 1",
        [INPUT_RELEASE_ALL] = "",          [INPUT_TOUCH] = " 1 160 120", [INPUT_LIFT] = " 1"};
    return problem_set(problem, _("this event cannot be read. Write it like “30 %s%s”"),
                       verbs[verb], samples[verb]);
  }
  ARRAY_PUSH(&recording->events, (TimedEvent){frame, event});
  return true;
}

static bool
parse_line(Recording *recording, Line *line, Problem *problem)
{
  double number;
  if (!*line->rest || *line->rest == '#' || *line->rest == '\'')
    return true;
  if (take_word(line, "sheen") && take_word(line, "input") &&
      take_number(line, 1, INFINITY, &number))
    return number <= RECORDING_VERSION ||
           problem_set(problem, _("a newer Sheen made this recording. Update Sheen to play it"));
  if (take_word(line, "seed")) {
    recording->has_seed = true;
    return (take_number(line, -1e300, 1e300, &recording->seed) && !*line->rest) ||
           problem_set(problem, _("the seed cannot be read. Write it like “seed 42”"));
  }
  if (!take_number(line, 0, largest_frame, &number) || number != floor(number))
    return problem_set(problem,
                       _("a line starts with the number of a frame. Write it like “30 down left”"));
  return parse_event(recording, line, (uint64_t)number, problem);
}

/* Copies one line with its blanks tidied, and moves past its end. */
static void
read_line(const char *text, size_t size, size_t *offset, Buffer *line)
{
  buffer_truncate(line, 0);
  buffer_add(line, "", 0);
  for (bool is_after_blank = false; *offset < size;) {
    char bytes[UTF8_MAX_BYTES];
    uint32_t c = utf8_next(text, size, offset);
    if (c == '\n' || (c == '\r' && *offset < size && text[*offset] != '\n'))
      break;
    bool is_blank = c == ' ' || c == '\t' || c == '\r' || c == 0xA0 || c == 0xFEFF;
    if (!is_blank && is_after_blank && line->size)
      buffer_add_char(line, ' ');
    if (!is_blank)
      buffer_add(line, bytes, utf8_encode(c, bytes));
    is_after_blank = is_blank;
  }
}

static int
compare_events(const void *a, const void *b)
{
  const TimedEvent *first = *(const TimedEvent *const *)a, *second = *(const TimedEvent *const *)b;
  if (first->frame != second->frame)
    return first->frame < second->frame ? -1 : 1;
  return (first > second) - (first < second);
}

/* People write one key's down and up together. Events of one frame keep their order. */
static void
sort_events(Recording *recording)
{
  size_t count = recording->events.count;
  const TimedEvent **order = NEW_MANY(const TimedEvent *, count + 1);
  TimedEvent *sorted = NEW_MANY(TimedEvent, count + 1);
  for (size_t i = 0; i < count; i++)
    order[i] = &recording->events.items[i];
  qsort(order, count, sizeof *order, compare_events);
  for (size_t i = 0; i < count; i++)
    sorted[i] = *order[i];
  free(order);
  free(recording->events.items);
  recording->events.items = sorted;
  recording->events.capacity = count + 1;
}

bool
recording_parse(Recording *recording, const char *text, size_t size, unsigned *line,
                Problem *problem)
{
  *line = 1;
  if (size && (utf8_valid_size(text, size) < size || memchr(text, 0, size)))
    return problem_set(problem, _("this is not UTF-8 text. Save the file as UTF-8"));

  Buffer tidied = {0};
  bool is_fine = true;
  for (size_t offset = 0; is_fine && offset < size; *line += is_fine) {
    read_line(text, size, &offset, &tidied);
    is_fine = parse_line(recording, &(Line){tidied.data}, problem);
  }
  buffer_free(&tidied);
  sort_events(recording);
  return is_fine;
}

static void
write_operands(const InputEvent *event, Buffer *out)
{
  switch (event->kind) {
  case INPUT_DOWN:
  case INPUT_UP:
    if (event->control) {
      buffer_add_char(out, ' ');
      control_write(event->control, out);
    }
    if (event->place && event->place != control_usual_place(event->control)) {
      buffer_add_char(out, ' ');
      control_write(event->place, out);
    }
    break;
  case INPUT_MOUSE:
  case INPUT_WHEEL: buffer_format(out, " %d %d", event->x, event->y); break;
  case INPUT_TEXT: buffer_format(out, " %d", event->x); break;
  case INPUT_AXIS:
    buffer_format(out, " %d %s %d", event->pad + 1, pad_axis_names[event->x], event->y);
    break;
  case INPUT_TOUCH: buffer_format(out, " %d %d %d", event->pad + 1, event->x, event->y); break;
  case INPUT_LIFT:
  case INPUT_PAD_ADDED:
  case INPUT_PAD_REMOVED: buffer_format(out, " %d", event->pad + 1); break;
  case INPUT_RELEASE_ALL: break;
  }
}

static void
write_hexadecimal(const Buffer *bytes, Buffer *out)
{
  for (size_t i = 0; i < bytes->size; i++) {
    uint8_t byte = (uint8_t)bytes->data[i];
    buffer_add(out, (char[]){hex_digits[byte >> 4], hex_digits[byte & 15]}, 2);
  }
}

/* The lowest that holds it, so that as many players as possible can replay it. */
static int
version_of(const Recording *recording)
{
  EACH_ITEM (const TimedEvent, timed, &recording->events)
    if (timed->event.kind >= INPUT_TOUCH)
      return 2;
  return recording->saves.count ? 2 : 1;
}

void
recording_write(const Recording *recording, Buffer *out)
{
  buffer_format(out, "sheen input %d\n", version_of(recording));
  if (recording->has_seed)
    buffer_format(out, "seed %s\n", number_format_digits(recording->seed, 17).text);
  EACH_ITEM (const TimedEvent, timed, &recording->events) {
    buffer_format(out, "%" PRIu64 " %s", timed->frame, verbs[timed->event.kind]);
    write_operands(&timed->event, out);
    buffer_add_char(out, '\n');
  }
  EACH_ITEM (const TimedSave, save, &recording->saves) {
    buffer_format(out, "%" PRIu64 " stored ", save->frame);
    write_hexadecimal(&save->name, out);
    buffer_add_char(out, '=');
    write_hexadecimal(&save->value, out);
    buffer_add_char(out, '\n');
  }
}

/* Both kinds of item start with their frame. */
static size_t
find_frame(const void *items, size_t count, size_t item_size, uint64_t frame)
{
  size_t low = 0, high = count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (*(const uint64_t *)((const char *)items + middle * item_size) < frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

size_t
recording_find(const Recording *recording, uint64_t frame)
{
  return find_frame(recording->events.items, recording->events.count, sizeof(TimedEvent), frame);
}

size_t
recording_find_save(const Recording *recording, uint64_t frame)
{
  return find_frame(recording->saves.items, recording->saves.count, sizeof(TimedSave), frame);
}

void
recording_add_save(Recording *recording, uint64_t frame, const Buffer *name, const Buffer *value)
{
  TimedSave save = {frame};
  buffer_add(&save.name, buffer_text(name), name->size);
  buffer_add(&save.value, buffer_text(value), value->size);
  ARRAY_PUSH(&recording->saves, save);
}

void
recording_truncate(Recording *recording, uint64_t frame)
{
  recording->events.count = recording_find(recording, frame);
  while (recording->saves.count && ARRAY_LAST(&recording->saves).frame >= frame) {
    buffer_free(&ARRAY_LAST(&recording->saves).name);
    buffer_free(&ARRAY_LAST(&recording->saves).value);
    recording->saves.count--;
  }
}

void
recording_free(Recording *recording)
{
  recording_truncate(recording, 0);
  ARRAY_FREE(&recording->events);
  ARRAY_FREE(&recording->saves);
}
