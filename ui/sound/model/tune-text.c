#include "ui/sound/model/tune-text.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "ui/sound/model/tune.h"

typedef struct {
  const char *old_text;
  Notes old;
  double *old_times;
  size_t tail; /* the first of the old notes with which the new ones end too */
  size_t next; /* the first that is not earlier than the note being written */
  Seams *seams;
  size_t moved_seams;
  int octave;
  bool has_flats;    /* and no sharps */
  bool is_joined_on; /* the next note needs no gap: it is the first, or follows a [ */
  Buffer *out;
} Writer;

static bool
is_same(const Note *a, const Note *b)
{
  return a->kind == b->kind && memcmp(&a->chord, &b->chord, sizeof a->chord) == 0 &&
         fabs(a->steps - b->steps) < TIME_SLACK && a->times == b->times;
}

/* Gaps */

static void
copy(Writer *writer, size_t start, size_t end)
{
  buffer_add(writer->out, writer->old_text + start, end - start);
}

static size_t
gap_start(const Writer *writer, size_t index)
{
  return index > 0 ? writer->old.items[index - 1].end : 0;
}

/* The text's end stands for a note after the last. */
static size_t
gap_end(const Writer *writer, size_t index)
{
  return index < writer->old.count ? writer->old.items[index].start : strlen(writer->old_text);
}

/* Whether the next seam that is still to be moved comes before that old note. */
static bool
is_seam_due(const Writer *writer, size_t index)
{
  return writer->moved_seams < writer->seams->count &&
         writer->seams->items[writer->moved_seams] <= gap_end(writer, index);
}

/* Copies the gap before an old note as far as its last seam, and gives where the rest starts. */
static size_t
move_seams(Writer *writer, size_t index)
{
  size_t copied = gap_start(writer, index);
  while (is_seam_due(writer, index)) {
    size_t *seam = &writer->seams->items[writer->moved_seams++];
    if (*seam > copied) {
      copy(writer, copied, *seam);
      copied = *seam;
    }
    *seam = writer->out->size;
  }
  return copied;
}

static void
copy_gap(Writer *writer, size_t index)
{
  copy(writer, move_seams(writer, index), gap_end(writer, index));
}

/* That of the next seam. */
static size_t
find_seam_gap(const Writer *writer)
{
  size_t index = 0;
  while (!is_seam_due(writer, index))
    index++;
  return index;
}

/* What sets a note apart: the gaps with seams that are overdue, and that of the old note at
 * `writer->next` if the new one takes its place. */
static void
write_gap(Writer *writer, const Note *note, double time, bool takes_place)
{
  size_t size = writer->out->size, next = writer->next;
  bool is_closing = note->kind == NOTE_REPEAT_END;
  bool was_after_bracket = next > 0 && writer->old.items[next - 1].kind == NOTE_REPEAT_START;

  while (!is_closing && next > 0 && is_seam_due(writer, next - 1))
    copy_gap(writer, find_seam_gap(writer));
  if (takes_place && next > 0 &&
      (is_seam_due(writer, next) ||
       (writer->out->size == size && writer->is_joined_on == was_after_bracket)))
    copy_gap(writer, next);
  if (writer->out->size == size && !writer->is_joined_on && !is_closing)
    buffer_add_text(writer->out, fabs(remainder(time, STEPS_PER_BAR)) < TIME_SLACK ? " | " : " ");
}

/* Notes */

/* Words that name no octave mean another note where another octave holds. */
static bool
copy_words(Writer *writer, const Note *note, const Note *old)
{
  Buffer probe = {0};
  Notes read = {0};
  bool is_right = is_same(note, old);

  if (is_right && note->kind == NOTE_CHORD) {
    buffer_format(&probe, "C%d %.*s", writer->octave, (int)(old->end - old->start),
                  writer->old_text + old->start);
    is_right = notes_parse(probe.data, &read, NULL) && is_same(note, &ARRAY_LAST(&read));
    writer->octave = is_right ? ARRAY_LAST(&read).octave : writer->octave;
  }
  if (is_right)
    copy(writer, old->start, old->end);
  buffer_free(&probe);
  ARRAY_FREE(&read);
  return is_right;
}

/* No drum's name has a b in it. */
static bool
has_only_flats(const char *text)
{
  return g_regex_match_simple("[A-Ga-g](b|♭)", text, 0, 0) && !strchr(text, '#') &&
         !strstr(text, "♯");
}

static void
write_words(Writer *writer, const Note *note)
{
  size_t start = writer->out->size;
  note_write(note, &writer->octave, writer->out);
  for (char *words = writer->out->data + start; writer->has_flats && *words; words++)
    if (words[1] == '#' && words[0] != 'B') { /* B#9 has no other name */
      words[0] = (char)(words[0] == 'G' ? 'A' : words[0] + 1);
      words[1] = 'b';
    }
}

static void
write_note(Writer *writer, const Note *note, double time, bool takes_place)
{
  const Note *old = takes_place ? &writer->old.items[writer->next] : NULL;

  write_gap(writer, note, time, takes_place);
  if (old && old->kind == NOTE_REPEAT_START && note->kind == NOTE_CHORD)
    old = &writer->old.items[++writer->next];
  if (!old || !copy_words(writer, note, old))
    write_words(writer, note);
  writer->next += old && old->kind == note->kind;
  writer->is_joined_on = note->kind == NOTE_REPEAT_START;
}

/* Goes on to the old note at that time, and says whether there is one. */
static bool
seek(Writer *writer, double time, NoteKind kind)
{
  for (; writer->next < writer->tail; writer->next++) {
    double lead = writer->old_times[writer->next] - time;
    bool is_closing = writer->old.items[writer->next].kind == NOTE_REPEAT_END;
    if (lead > TIME_SLACK)
      return false;
    if (lead > -TIME_SLACK && (kind == NOTE_REPEAT_END || !is_closing))
      return is_closing == (kind == NOTE_REPEAT_END);
  }
  return false;
}

static bool
is_divided_before(const Writer *writer, size_t index)
{
  size_t start = gap_start(writer, index), end = gap_end(writer, index);
  for (size_t i = writer->moved_seams; i < writer->seams->count; i++)
    if (writer->seams->items[i] >= start && writer->seams->items[i] <= end)
      return true;
  return memchr(writer->old_text + start, '|', end - start);
}

/* How much of a rest lies before the next seam or bar line. */
static double
steps_undivided(const Writer *writer, double time, double steps)
{
  for (size_t i = writer->next; i < writer->tail; i++) {
    double lead = writer->old_times[i] - time;
    if (lead > steps - TIME_SLACK)
      break;
    if (lead > TIME_SLACK && is_divided_before(writer, i))
      return lead;
  }
  return steps;
}

/* An edit joins rests, so they are parted again where the author parted them. */
static void
write_at_its_time(Writer *writer, Note note, double time)
{
  double left = note.steps;
  do {
    bool takes_place = seek(writer, time, note.kind);
    note.steps = note_is_rest(&note) ? steps_undivided(writer, time, left) : left;
    write_note(writer, &note, time, takes_place);
    time += note.steps;
    left -= note.steps;
  } while (left > TIME_SLACK);
}

/* A repeat moves what follows it, so the notes that end both tunes are not matched by time. */
static size_t
count_same_at_end(const Notes *a, const Notes *b)
{
  size_t most = MIN(a->count, b->count), head = 0, tail = 0;
  while (head < most && is_same(&a->items[head], &b->items[head]))
    head++;
  while (head + tail < most &&
         is_same(&a->items[a->count - 1 - tail], &b->items[b->count - 1 - tail]))
    tail++;
  return tail;
}

/* The pieces after the one in which the tune now ends are left empty. */
static void
write_end(Writer *writer)
{
  if (writer->old.count == 0 || !is_seam_due(writer, writer->old.count - 1)) {
    copy_gap(writer, writer->old.count);
    return;
  }
  move_seams(writer, find_seam_gap(writer));
  while (writer->moved_seams < writer->seams->count)
    writer->seams->items[writer->moved_seams++] = writer->out->size;
}

void
tune_write(const Notes *notes, const char *old_text, Seams *seams, Buffer *out)
{
  Writer writer = {old_text,
                   .seams = seams,
                   .octave = FIRST_OCTAVE,
                   .has_flats = has_only_flats(old_text),
                   .is_joined_on = true,
                   .out = out};
  g_autofree double *times = tune_list_times(notes);

  notes_parse(old_text, &writer.old, NULL);
  writer.old_times = tune_list_times(&writer.old);
  size_t same = count_same_at_end(notes, &writer.old), first_same = notes->count - same;
  writer.tail = writer.old.count - same;

  if (writer.old.count > 0)
    copy_gap(&writer, 0);
  for (size_t i = 0; i < first_same; i++)
    write_at_its_time(&writer, notes->items[i], times[i]);
  writer.next = writer.tail;
  for (size_t i = first_same; i < notes->count; i++)
    write_note(&writer, &notes->items[i], times[i], true);
  write_end(&writer);

  g_free(writer.old_times);
  ARRAY_FREE(&writer.old);
}
