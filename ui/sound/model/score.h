/* A MAKESONG statement with the sounds that it lists, as the piano roll reads and changes them. */
#pragma once

#include "ui/sound/model/parts.h"
#include "ui/sound/model/recipe.h"
#include "ui/sound/model/tune.h"

typedef struct {
  const char *name;
  const Node *item;   /* in the song's list */
  SoundRecipe recipe; /* its `call` is NULL unless a MAKESOUND makes it */
  Notes notes;        /* empty unless it has a tune that can be edited */
  Problem why_fixed;  /* if it has none */
  Playlist played;
  double step_frames, steps;
  bool is_muted, is_solo; /* only while it is edited: the program knows nothing of these */
} ScoreTrack;

/* A zeroed one is empty. */
typedef struct {
  Program *program;
  const Node *call, *list;
  ARRAY(ScoreTrack) tracks;
  size_t current;
} Score;

/* Tracks of the same names stay current, muted and solo. A refusal leaves the score as it was. */
bool score_read(Score *score, const Program *program, const Node *call, Problem *problem);
void score_clear(Score *score);

static inline ScoreTrack *
score_current(const Score *score)
{
  return &score->tracks.items[score->current];
}

/* How long the longest of its made tracks is, in steps of the current one. */
double score_steps(const Score *score);

void score_list_parts(const Score *score, Parts *parts);

/* Of its first made track. */
double score_tempo(const Score *score);

/* A copy of the current track's notes, to be edited at that time. Where the song is playing the
 * track over by then, the copy is as long as the song, and sounds the same. */
Notes score_notes_for(const Score *score, double time);

/* Each of these adds edits of the score's Program. */

/* Refuses a tune that is past a limit. */
bool score_set_notes(const Score *score, const Notes *notes, Edits *edits, Problem *problem);

/* A longer song gets silence in its current track, and a shorter one has all that are too long cut
 * off. Refuses as score_set_notes does. */
bool score_set_steps(const Score *score, double steps, Edits *edits, Problem *problem);

/* All tracks keep in time with each other. */
void score_set_tempo(const Score *score, double tempo, Edits *edits);

typedef enum { TRACK_LEAD, TRACK_BASS, TRACK_DRUMS, TRACK_KIND_COUNT } TrackKind;
void score_add_track(const Score *score, TrackKind kind, Edits *edits);

/* Takes the current one out of the list, and its statement too unless its name is used elsewhere.
 */
void score_remove_track(const Score *score, Edits *edits);

/* The lines of a new song, with no line end after the last. */
void score_write_new(const Program *program, Buffer *out);
