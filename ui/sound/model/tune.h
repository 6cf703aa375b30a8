/* Editing a tune as the piano roll shows it. Times are in steps from its start, with its repeats
 * played out. An edit in the first round of a repeat changes every round; a later round is first
 * written out by itself, so that an edit there changes that round alone. No edit moves the notes
 * after it, except a repeat. */
#pragma once

#include "engine/sound/notes.h"

enum { STEPS_PER_BAR = 16 };

/* Thirds of a step are written with 12 digits, so times are only that exact. */
#define TIME_SLACK 1e-6

static inline bool
note_is_rest(const Note *note)
{
  return note->kind == NOTE_CHORD && note->chord.count == 0;
}

/* A chord or a rest, as it is played. */
typedef struct {
  Chord chord;
  double start, steps;
  bool is_copy; /* it is in a later round of a repeat */
} Played;

typedef ARRAY(Played) Playlist;

/* A repeat, as it is played. */
typedef struct {
  double start, steps; /* of its first round */
  int times;
  size_t first, last; /* where its brackets are among the notes */
} Repeat;

void tune_play(const Notes *notes, Playlist *played);
double tune_steps(const Notes *notes);
Notes tune_copy(const Notes *notes);

/* When each note or bracket is first reached. The caller frees them. */
double *tune_list_times(const Notes *notes);

/* The first that starts or goes on after that time. */
bool tune_next_repeat(const Notes *notes, double time, Repeat *repeat);

/* What sounds at that time, if it has the pitch. */
bool tune_find(const Notes *notes, double time, int pitch, Played *found);

/* Joins the chord that starts there. Otherwise it cuts short what sounds there, and lasts as much
 * of `steps` as there is room for. Past the end, the tune grows by whole bars. */
void tune_add(Notes *notes, double time, double steps, int pitch);

void tune_remove(Notes *notes, double time, int pitch);

/* The chord at that time gets as much of `steps` as there is room for. */
void tune_resize(Notes *notes, double time, double steps);

/* Cuts it off there, or adds silence. */
void tune_set_steps(Notes *notes, double steps);

/* Makes it that long by playing it over, as a song does with a short track. */
void tune_fill(Notes *notes, double steps);

/* Plays the repeat at `start` once more; outside a repeat, makes one of `start` to `end`. */
void tune_repeat_more(Notes *notes, double start, double end);
void tune_repeat_less(Notes *notes, double time);
