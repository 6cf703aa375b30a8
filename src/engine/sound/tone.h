/* What the synthesiser is told about a sound, apart from its notes. Each setting is one row, which
 * the built-ins and the sound designer both read. */
#pragma once

#include "lang/builtin.h"

enum { LIMIT_ARPEGGIO_NOTES = 16, LIMIT_SEMITONES = 120, OPEN_LOWPASS_HZ = 20000 };

typedef enum {
  WAVE_SQUARE,
  WAVE_PULSE,
  WAVE_TRIANGLE,
  WAVE_SAW,
  WAVE_SINE,
  WAVE_NOISE,
  WAVE_COUNT,
} Wave;

/* These are also the ids of their properties. */
typedef enum {
  TONE_DURATION,
  TONE_TEMPO,
  TONE_SLIDE,
  TONE_VIBRATO,
  TONE_ARPEGGIO_TIME,
  TONE_ATTACK,
  TONE_SETTLE,
  TONE_SUSTAIN,
  TONE_DECAY,
  TONE_WIDTH,
  TONE_WIDTH_SLIDE,
  TONE_LOWPASS,
  TONE_HIGHPASS,
  TONE_RESONANCE,
  TONE_FILTER_SLIDE,
  TONE_ECHO,
  TONE_ECHO_TIME,
  TONE_VOLUME,
  TONE_SETTING_COUNT,
} ToneSetting;

/* The ids of the two properties that are not numbers. */
enum { TONE_WAVE = TONE_SETTING_COUNT, TONE_ARPEGGIO, TONE_PROPERTY_COUNT };

typedef struct {
  Property property;
  double plain; /* where the program does not say */
  double least, most;
} ToneRow;

extern const ToneRow tone_rows[TONE_PROPERTY_COUNT];

/* In the order of their enum, up to a NULL. */
extern const char *const wave_names[];

/* It has no padding, since snapshots are compared by their bytes. */
typedef struct {
  uint32_t wave; /* a Wave */
  uint32_t arpeggio_count;
  double arpeggio[LIMIT_ARPEGGIO_NOTES]; /* semitones above the note */
  double frequency;                      /* in Hz, when there are no notes */
  double settings[TONE_SETTING_COUNT];
} Tone;

Tone tone_plain(void);
bool tone_equal(const Tone *a, const Tone *b);

/* Brings each number to the nearest end of its range, since they are often worked out from a speed
 * or a distance. */
void tone_clamp(Tone *tone);

/* How many frames a step takes, whether that was given as a duration or as a tempo. */
double tone_step_frames(const Tone *tone);

/* Quarter notes in a minute for steps of that many frames, and the other way round. */
double tone_swap_tempo_and_duration(double either);

/* The share of each cycle in which a square or a pulse is high. */
double tone_width(const Tone *tone);
