#include "ui/sound/model/tune.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static void
insert(Notes *notes, size_t index, Note note)
{
  ARRAY_PUSH(notes, note);
  memmove(&notes->items[index + 1], &notes->items[index], (notes->count - 1 - index) * sizeof note);
  notes->items[index] = note;
}

static void
erase(Notes *notes, size_t index)
{
  notes->count--;
  memmove(&notes->items[index], &notes->items[index + 1], (notes->count - index) * sizeof(Note));
}

/* Reading */

void
tune_play(const Notes *notes, Playlist *played)
{
  double time = 0;
  size_t first = 0;
  EACH_ITEM (const Note, note, notes) {
    if (note->kind == NOTE_REPEAT_START)
      first = played->count;
    size_t count = note->kind == NOTE_REPEAT_END
                       ? (played->count - first) * (size_t)(note->times - 1)
                       : note->kind == NOTE_CHORD;
    for (; count > 0; count--) {
      bool is_copy = note->kind == NOTE_REPEAT_END;
      Played next = is_copy ? played->items[first++] : (Played){note->chord, .steps = note->steps};
      ARRAY_PUSH(played, (Played){next.chord, time, next.steps, is_copy});
      time += next.steps;
    }
  }
}

/* A walk along the written notes. */
typedef struct {
  size_t index;
  double time;   /* at which that note first starts */
  Repeat repeat; /* the last that was entered; its `steps` are known once it has been left */
} Walk;

static void
walk_on(const Notes *notes, Walk *walk)
{
  const Note *note = &notes->items[walk->index];
  if (note->kind == NOTE_REPEAT_START)
    walk->repeat = (Repeat){.start = walk->time, .first = walk->index};
  if (note->kind == NOTE_REPEAT_END) {
    walk->repeat.steps = walk->time - walk->repeat.start;
    walk->repeat.times = note->times;
    walk->repeat.last = walk->index;
    walk->time += walk->repeat.steps * (note->times - 1);
  }
  walk->time += note->steps;
  walk->index++;
}

/* Up to the chord that sounds at that time, or to the bracket that repeats it, or to the end. */
static Walk
walk_to(const Notes *notes, double time)
{
  Walk walk = {0};
  for (Walk next = walk; walk.index < notes->count; walk = next) {
    walk_on(notes, &next);
    if (next.time > time + TIME_SLACK)
      break;
  }
  return walk;
}

double
tune_steps(const Notes *notes)
{
  return walk_to(notes, INFINITY).time;
}

double *
tune_list_times(const Notes *notes)
{
  double *times = g_new(double, notes->count);
  for (Walk walk = {0}; walk.index < notes->count; walk_on(notes, &walk))
    times[walk.index] = walk.time;
  return times;
}

Notes
tune_copy(const Notes *notes)
{
  Notes copy = {0};
  EACH_ITEM (const Note, note, notes)
    ARRAY_PUSH(&copy, *note);
  return copy;
}

bool
tune_next_repeat(const Notes *notes, double time, Repeat *repeat)
{
  for (Walk walk = {0}; walk.index < notes->count;) {
    walk_on(notes, &walk);
    *repeat = walk.repeat;
    if (notes->items[walk.index - 1].kind == NOTE_REPEAT_END && walk.time > time + TIME_SLACK)
      return true;
  }
  return false;
}

static bool
find_repeat(const Notes *notes, double time, Repeat *repeat)
{
  return tune_next_repeat(notes, time, repeat) && repeat->start < time + TIME_SLACK;
}

static bool
has_pitch(const Chord *chord, int pitch)
{
  return memchr(chord->pitches, pitch, chord->count);
}

bool
tune_find(const Notes *notes, double time, int pitch, Played *found)
{
  Repeat repeat;
  double earlier = find_repeat(notes, time, &repeat)
                       ? floor((time - repeat.start + TIME_SLACK) / repeat.steps) * repeat.steps
                       : 0;
  Walk walk = walk_to(notes, time - earlier);
  if (walk.index == notes->count)
    return false;
  const Note *note = &notes->items[walk.index];
  *found = (Played){note->chord, walk.time + earlier, note->steps, earlier > 0};
  return has_pitch(&note->chord, pitch);
}

/* Repeats */

/* Adds the notes between a repeat's brackets, to be played that often. */
static void
add_rounds(Notes *to, const Notes *from, const Repeat *repeat, int times)
{
  for (size_t i = repeat->first + (times == 1); times > 0 && i <= repeat->last - (times == 1); i++)
    ARRAY_PUSH(to, from->items[i]);
  if (times > 1)
    ARRAY_LAST(to).times = times;
}

/* Puts runs of that many rounds in the repeat's place. */
static void
regroup(Notes *notes, const Repeat *repeat, int before, int between, int after)
{
  Notes result = {0};
  for (size_t i = 0; i < repeat->first; i++)
    ARRAY_PUSH(&result, notes->items[i]);
  add_rounds(&result, notes, repeat, before);
  add_rounds(&result, notes, repeat, between);
  add_rounds(&result, notes, repeat, after);
  for (size_t i = repeat->last + 1; i < notes->count; i++)
    ARRAY_PUSH(&result, notes->items[i]);
  ARRAY_FREE(notes);
  *notes = result;
}

/* Writes out the round that plays at that time: always, or only if it is not the first. */
static void
unfold(Notes *notes, double time, bool even_first)
{
  Repeat repeat;
  if (!find_repeat(notes, time, &repeat))
    return;
  int before = (int)((time - repeat.start + TIME_SLACK) / repeat.steps);
  if (before > 0 || even_first)
    regroup(notes, &repeat, before, 1, repeat.times - before - 1);
}

/* Notes */

/* Gives the index of the chord that starts at that time, which is in no later round. */
static size_t
split(Notes *notes, double time)
{
  Walk walk = walk_to(notes, time);
  double before = time - walk.time;
  if (before < TIME_SLACK)
    return walk.index;
  if (walk.index == notes->count) {
    ARRAY_PUSH(notes, (Note){.steps = before});
    return notes->count;
  }
  insert(notes, walk.index + 1, (Note){.steps = notes->items[walk.index].steps - before});
  notes->items[walk.index].steps = before;
  return walk.index + 1;
}

static void
absorb_rests_after(Notes *notes, size_t index)
{
  while (index + 1 < notes->count && note_is_rest(&notes->items[index + 1])) {
    notes->items[index].steps += notes->items[index + 1].steps;
    erase(notes, index + 1);
  }
}

static void
join_rests_at(Notes *notes, size_t index)
{
  if (index >= notes->count || !note_is_rest(&notes->items[index]))
    return;
  while (index > 0 && note_is_rest(&notes->items[index - 1]))
    index--;
  absorb_rests_after(notes, index);
}

static void
resize_at(Notes *notes, size_t index, double start, double steps)
{
  absorb_rests_after(notes, index);
  double room = notes->items[index].steps;
  if (index + 1 == notes->count && steps > room + TIME_SLACK)
    room = ceil((start + steps - TIME_SLACK) / STEPS_PER_BAR) * STEPS_PER_BAR - start;
  notes->items[index].steps = fmin(steps, room);
  if (room > steps + TIME_SLACK)
    insert(notes, index + 1, (Note){.steps = room - steps});
}

static void
add_pitch(Chord *chord, int pitch)
{
  if (has_pitch(chord, pitch) || chord->count == LIMIT_CHORD_NOTES)
    return;
  size_t at = chord->count++;
  for (; at > 0 && chord->pitches[at - 1] > pitch; at--)
    chord->pitches[at] = chord->pitches[at - 1];
  chord->pitches[at] = (uint8_t)pitch;
}

void
tune_add(Notes *notes, double time, double steps, int pitch)
{
  unfold(notes, time, false);
  size_t index = split(notes, time);
  if (index == notes->count)
    ARRAY_PUSH(notes, (Note){0});
  bool is_new = note_is_rest(&notes->items[index]);
  add_pitch(&notes->items[index].chord, pitch);
  if (is_new)
    resize_at(notes, index, time, steps);
  if (is_new && index > 0)
    join_rests_at(notes, index - 1);
}

void
tune_remove(Notes *notes, double time, int pitch)
{
  Played found;
  if (!tune_find(notes, time, pitch, &found))
    return;
  unfold(notes, time, false);
  size_t index = walk_to(notes, time).index;
  Chord *chord = &notes->items[index].chord;
  *chord = (Chord){0};
  for (size_t i = 0; i < found.chord.count; i++)
    if (found.chord.pitches[i] != pitch)
      chord->pitches[chord->count++] = found.chord.pitches[i];
  join_rests_at(notes, index);
}

void
tune_resize(Notes *notes, double time, double steps)
{
  unfold(notes, time, false);
  Walk walk = walk_to(notes, time);
  if (walk.index < notes->count)
    resize_at(notes, walk.index, walk.time, steps);
}

/* Gives the index before which all is played that starts before that time, and in no repeat. */
static size_t
cut(Notes *notes, double time)
{
  Repeat repeat;
  if (find_repeat(notes, time, &repeat) && repeat.start > time - TIME_SLACK)
    return repeat.first;
  unfold(notes, time, true);
  return split(notes, time);
}

void
tune_set_steps(Notes *notes, double steps)
{
  notes->count = cut(notes, steps);
  join_rests_at(notes, notes->count - 1);
}

static void
enclose(Notes *notes, size_t first, size_t end, int times)
{
  insert(notes, end, (Note){.kind = NOTE_REPEAT_END, .times = times});
  insert(notes, first, (Note){.kind = NOTE_REPEAT_START});
}

void
tune_fill(Notes *notes, double steps)
{
  Repeat repeat;
  size_t count = notes->count;
  int times = (int)fmin(ceil(steps / tune_steps(notes) - TIME_SLACK), LIMIT_TUNE_NOTES);
  if (times < 2)
    return;
  if (!tune_next_repeat(notes, 0, &repeat))
    enclose(notes, 0, count, times);
  else if (repeat.first == 0 && repeat.last == count - 1)
    ARRAY_LAST(notes).times *= times;
  else /* Past the limit it is refused anyway. */
    for (size_t i = 0; i < count * (size_t)(times - 1) && i < LIMIT_TUNE_NOTES * 3; i++)
      ARRAY_PUSH(notes, notes->items[i]);
  tune_set_steps(notes, steps);
}

void
tune_repeat_more(Notes *notes, double start, double end)
{
  Repeat repeat;
  bool has_repeat = tune_next_repeat(notes, start, &repeat);
  if (has_repeat && repeat.start < start + TIME_SLACK) {
    notes->items[repeat.last].times++;
    return;
  }
  end = fmin(end, has_repeat ? repeat.start : tune_steps(notes));
  if (end < start + TIME_SLACK)
    return;
  size_t first = cut(notes, start);
  enclose(notes, first, cut(notes, end), 2);
}

void
tune_repeat_less(Notes *notes, double time)
{
  Repeat repeat;
  if (find_repeat(notes, time, &repeat) && repeat.times > 1)
    regroup(notes, &repeat, repeat.times - 1, 0, 0);
}
