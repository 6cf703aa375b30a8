/* Tunes written as text: "C E G C5:2 R G4:0.5 C+E+G:4 [kick hat snare hat]*4". */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/problem.h"
#include "engine/sound/drums.h"

enum { LIMIT_TUNE_NOTES = 4096, LIMIT_CHORD_NOTES = 8 };

/* A pitch is numbered as in MIDI, with A4 at 69. The drums follow the highest. */
enum { PITCH_LOWEST = 12, PITCH_HIGHEST = 131, PITCH_FIRST_DRUM = 140, FIRST_OCTAVE = 4 };

typedef struct {
  uint8_t pitches[LIMIT_CHORD_NOTES]; /* zeros follow the last */
  uint8_t count;                      /* 0 for a rest */
} Chord;

typedef enum { NOTE_CHORD, NOTE_REPEAT_START, NOTE_REPEAT_END } NoteKind;

/* One word of a tune, or a bracket. */
typedef struct {
  NoteKind kind;
  Chord chord;
  double steps;
  int times;           /* of NOTE_REPEAT_END: how often what is in the brackets is played in all */
  int octave;          /* that holds after it */
  uint32_t start, end; /* in the text */
} Note;

typedef ARRAY(Note) Notes;

/* Adds to `notes`, which the caller frees even after a refusal. Brackets come in pairs, none inside
 * another. A tune may be empty. */
bool notes_parse(const char *text, Notes *notes, Problem *problem);

/* Adds the chords as they are played, with each repeat written out. */
void notes_unroll(const Notes *notes, Notes *played);

/* Writes it as notes_parse reads it, where `octave` holds, and sets that to what holds after. */
void note_write(const Note *note, int *octave, Buffer *out);

static inline bool
pitch_is_drum(int pitch)
{
  return pitch >= PITCH_FIRST_DRUM;
}

double pitch_frequency(int pitch);

/* Such as "F#" or "kick": it has no octave. */
const char *pitch_name(int pitch);

static inline int
pitch_octave(int pitch)
{
  return pitch / 12 - 1;
}
