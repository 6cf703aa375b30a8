/* The numbers of a tone as sliders have them: the range that is worth hearing, finest where the ear
 * is, and rounded so that the code stays readable. */
#pragma once

#include "engine/sound/tone.h"

/* Stands beside the ids of a tone's settings for its frequency. */
enum { DIAL_FREQUENCY = TONE_PROPERTY_COUNT };

typedef struct {
  int id;
  const char *label;  /* marked with N_() */
  double least, most; /* a negative `least` is `most` the other way */
  double curve;       /* the power of the position */
  double unit;        /* no value is finer */
} Dial;

enum { DIAL_COUNT = 18 };
extern const Dial dials[DIAL_COUNT];

const Dial *dial_for(int id);

/* A position is from 0 to 1, or from -1 if the value may be negative. */
double dial_position_of(const Dial *dial, double value);
double dial_value_at(const Dial *dial, double position);

double dial_get(const Dial *dial, const Tone *tone);
void dial_set(const Dial *dial, Tone *tone, double value);

/* Whether turning it would change how the tone sounds. */
bool dial_has_effect(const Dial *dial, const Tone *tone);

typedef struct {
  const char *label; /* marked with N_() */
  uint32_t count;
  double semitones[4];
} Arpeggio;

enum {
  ARPEGGIO_NONE,
  ARPEGGIO_MAJOR,
  ARPEGGIO_MINOR,
  ARPEGGIO_RISING,
  ARPEGGIO_FALLING,
  ARPEGGIO_OCTAVE,
  ARPEGGIO_FIFTH,
  ARPEGGIO_TRILL,
  ARPEGGIO_LEAP,
  ARPEGGIO_COUNT,
};
extern const Arpeggio arpeggios[ARPEGGIO_COUNT];

/* ARPEGGIO_COUNT for one of the program's own. */
size_t arpeggio_index_of(const Tone *tone);
void arpeggio_set(Tone *tone, size_t index);
