#include "engine/sound/notes.h"

#include <string.h>

#include "base/elementary.h"
#include "base/i18n.h"
#include "base/number.h"
#include "base/utf8.h"

enum { PITCH_A4 = 69, QUOTED_BYTES = 40, STEP_DIGITS = 12 };

/* Bar lines and commas are only for the eye. The last two bytes are a no-break space. */
#define SEPARATORS " \t\r\n|,\xC2\xA0"

static bool
accept(const char **next, const char *text)
{
  bool found = strncmp(*next, text, strlen(text)) == 0;
  *next += found ? strlen(text) : 0;
  return found;
}

static bool
accept_drum(const char **next, Drum drum)
{
  const char *name = drum_name(drum);
  size_t size = 0;
  while (name[size] && ascii_upper((*next)[size]) == ascii_upper(name[size]))
    size++;
  *next += name[size] ? 0 : size;
  return !name[size];
}

/* pitch = drum | "R" | letter ["#" | "b"] [octave] */
static bool
parse_pitch(const char **next, Note *note)
{
  static const int semitones_from_c[] = {9, 11, 0, 2, 4, 5, 7};
  Chord *chord = &note->chord;
  for (Drum drum = 0; drum < DRUM_COUNT; drum++)
    if (accept_drum(next, drum)) {
      chord->pitches[chord->count++] = (uint8_t)(PITCH_FIRST_DRUM + drum);
      return true;
    }

  char letter = ascii_upper(*(*next)++);
  if (letter < 'A' || letter > 'G')
    return letter == 'R';
  int semitones = semitones_from_c[letter - 'A'];
  if (accept(next, "#") || accept(next, "♯"))
    semitones++;
  else if (accept(next, "b") || accept(next, "♭"))
    semitones--;
  if (ascii_is_digit(**next))
    note->octave = *(*next)++ - '0';
  chord->pitches[chord->count++] = (uint8_t)((note->octave + 1) * 12 + semitones);
  return true;
}

static bool
parse_last_number(const char *next, const char *end, double *value)
{
  size_t size = number_parse(next, (size_t)(end - next), value);
  return size > 0 && next + size == end && *value > 0;
}

/* chord = pitch {"+" pitch} [":" steps] */
static bool
parse_chord(const char *next, const char *end, Note *note)
{
  note->steps = 1;
  do
    if (!parse_pitch(&next, note))
      return false;
  while (note->chord.count < LIMIT_CHORD_NOTES && accept(&next, "+"));
  return accept(&next, ":") ? parse_last_number(next, end, &note->steps) : next == end;
}

/* repeat end = "]*" times */
static bool
parse_repeat_end(const char *next, const char *end, Note *note)
{
  double times;
  if (!accept(&next, "]*") || !parse_last_number(next, end, &times))
    return false;
  note->times = times > LIMIT_TUNE_NOTES ? LIMIT_TUNE_NOTES + 1 : (int)times;
  return times > LIMIT_TUNE_NOTES || note->times == times;
}

static bool
refuse_chord(const char *word, size_t size, Problem *problem)
{
  int quoted = (int)utf8_valid_size(word, size < QUOTED_BYTES ? size : QUOTED_BYTES);
  if (memchr(word, '+', size))
    return problem_set(
        problem,
        _("“%.*s” is not a chord. Join up to %d notes with + and no spaces, and give its steps last, as in C+E+G:2"),
        quoted, word, LIMIT_CHORD_NOTES);
  return problem_set(
      problem,
      _("“%.*s” is not a note. Write notes such as C, F#, Bb3 or G5:2, drums such as kick, snare or hat, and R for a rest, with spaces between them"),
      quoted, word);
}

static bool
refuse_repeat(Problem *problem)
{
  return problem_set(
      problem,
      _("a repeat is some notes in brackets and how often they are played, as in [C E G]*4. One cannot stand inside another"));
}

bool
notes_parse(const char *text, Notes *notes, Problem *problem)
{
  Note note = {.octave = FIRST_OCTAVE};
  size_t played = 0, played_before_repeat = 0;
  bool is_in_repeat = false;

  for (const char *word = text; *(word += strspn(word, SEPARATORS)); word = text + note.end) {
    size_t size = *word == '[' ? 1 : 1 + strcspn(word + 1, SEPARATORS "[]");
    note = (Note){.octave = note.octave,
                  .start = (uint32_t)(word - text),
                  .end = (uint32_t)(word + size - text)};
    if (*word == '[') {
      if (is_in_repeat)
        return refuse_repeat(problem);
      note.kind = NOTE_REPEAT_START;
      is_in_repeat = true;
      played_before_repeat = played;
    } else if (*word == ']') {
      if (!is_in_repeat || played == played_before_repeat ||
          !parse_repeat_end(word, word + size, &note))
        return refuse_repeat(problem);
      note.kind = NOTE_REPEAT_END;
      is_in_repeat = false;
      played += (played - played_before_repeat) * (size_t)(note.times - 1);
    } else if (parse_chord(word, word + size, &note)) {
      played++;
    } else {
      return refuse_chord(word, size, problem);
    }
    if (played > LIMIT_TUNE_NOTES)
      return problem_set(problem, _("this tune has more than the limit of %d notes. Split it up"),
                         LIMIT_TUNE_NOTES);
    ARRAY_PUSH(notes, note);
  }
  return !is_in_repeat || refuse_repeat(problem);
}

void
notes_unroll(const Notes *notes, Notes *played)
{
  size_t first = 0;
  EACH_ITEM (const Note, note, notes) {
    if (note->kind == NOTE_CHORD)
      ARRAY_PUSH(played, *note);
    else if (note->kind == NOTE_REPEAT_START)
      first = played->count;
    else
      for (size_t left = (played->count - first) * (size_t)(note->times - 1); left > 0; left--)
        ARRAY_PUSH(played, played->items[first++]);
  }
}

/* Cb0 and B#9 lie outside the octaves that have a digit. */
static void
write_pitch(int pitch, int *octave, Buffer *out)
{
  if (pitch_is_drum(pitch)) {
    buffer_add_text(out, pitch_name(pitch));
    return;
  }
  int outside = (pitch < PITCH_LOWEST) - (pitch > PITCH_HIGHEST);
  buffer_add_text(out, outside > 0 ? "Cb" : outside < 0 ? "B#" : pitch_name(pitch));
  if (*octave != pitch_octave(pitch + outside))
    buffer_format(out, "%d", *octave = pitch_octave(pitch + outside));
}

void
note_write(const Note *note, int *octave, Buffer *out)
{
  if (note->kind == NOTE_REPEAT_START) {
    buffer_add_char(out, '[');
    return;
  }
  if (note->kind == NOTE_REPEAT_END) {
    buffer_format(out, "]*%d", note->times);
    return;
  }
  if (note->chord.count == 0)
    buffer_add_char(out, 'R');
  for (size_t i = 0; i < note->chord.count; i++) {
    buffer_add_text(out, i > 0 ? "+" : "");
    write_pitch(note->chord.pitches[i], octave, out);
  }
  if (note->steps != 1)
    buffer_format(out, ":%s", number_format_digits(note->steps, STEP_DIGITS).text);
}

double
pitch_frequency(int pitch)
{
  return 440 * elementary_pow(2, (pitch - PITCH_A4) / 12.0);
}

const char *
pitch_name(int pitch)
{
  static const char *const names[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                      "F#", "G",  "G#", "A",  "A#", "B"};
  return pitch_is_drum(pitch) ? drum_name((Drum)(pitch - PITCH_FIRST_DRUM)) : names[pitch % 12];
}
