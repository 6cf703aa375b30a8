#include "engine/sound/notes.h"

#include <math.h>
#include <string.h>

#include "base/elementary.h"
#include "base/i18n.h"
#include "base/number.h"
#include "base/utf8.h"

/* Bar lines and commas are only for the eye. The last two bytes are a no-break space. */
static const char separators[] = " \t\r\n|,\xC2\xA0";

static bool
accept(const char **next, const char *text)
{
  bool found = strncmp(*next, text, strlen(text)) == 0;
  *next += found ? strlen(text) : 0;
  return found;
}

/* pitch = "R" | letter ["#" | "b"] [octave] */
static bool
parse_pitch(const char **next, int *octave, double *frequency)
{
  static const int semitones_from_a[] = {0, 2, -9, -7, -5, -4, -2};
  char letter = ascii_upper(*(*next)++);
  *frequency = 0;
  if (letter == 'R')
    return true;
  if (letter < 'A' || letter > 'G')
    return false;

  int semitones = semitones_from_a[letter - 'A'];
  if (accept(next, "#") || accept(next, "♯"))
    semitones++;
  else if (accept(next, "b") || accept(next, "♭"))
    semitones--;
  if (ascii_is_digit(**next))
    *octave = *(*next)++ - '0';
  *frequency = 440 * elementary_pow(2, *octave - 4 + semitones / 12.0);
  return true;
}

/* note = pitch {"+" pitch} [":" beats] */
static bool
parse_note(const char *next, const char *end, int *octave, Note *note)
{
  note->beats = 1;
  Chord *chord = &note->chord;
  do
    if (!parse_pitch(&next, octave, &chord->frequencies[chord->count++]))
      return false;
  while (chord->count < LIMIT_CHORD_NOTES && accept(&next, "+"));
  if (accept(&next, ":")) {
    size_t size = number_parse(next, (size_t)(end - next), &note->beats);
    return size > 0 && next + size == end && note->beats > 0;
  }
  return next == end;
}

bool
notes_parse(const char *text, Notes *notes, Problem *problem)
{
  int octave = 4;
  while (*(text += strspn(text, separators))) {
    size_t size = strcspn(text, separators);
    Note note = {0};
    bool is_note = parse_note(text, text + size, &octave, &note);
    if (!is_note && memchr(text, '+', size))
      return problem_set(
          problem,
          _("“%.*s” is not a chord. Join up to %d notes with + and no spaces, and give its beats last, as in C+E+G:2"),
          (int)utf8_valid_size(text, size < 40 ? size : 40), text, LIMIT_CHORD_NOTES);
    if (!is_note)
      return problem_set(
          problem,
          _("“%.*s” is not a note. Write notes such as C, F#, Bb3 or G5:2, and R for a rest, with spaces between them"),
          (int)utf8_valid_size(text, size < 40 ? size : 40), text);
    if (notes->count == LIMIT_TUNE_NOTES)
      return problem_set(problem, _("this tune has more than the limit of %d notes. Split it up"),
                         LIMIT_TUNE_NOTES);
    ARRAY_PUSH(notes, note);
    text += size;
  }
  return notes->count > 0 ||
         problem_set(problem, _("this tune has no notes. Write some, such as \"C E G\""));
}
