/* The synthesiser: a wave that slides, wavers and dies away, played once or for each note. */
#pragma once

#include "engine/sound/clip.h"

enum { LIMIT_TONE_SECONDS = 3600 };

typedef enum { WAVE_SQUARE, WAVE_PULSE, WAVE_TRIANGLE, WAVE_SAW, WAVE_SINE, WAVE_NOISE } Wave;

typedef struct {
  Wave wave;
  double frequency; /* in Hz, when there are no notes */
  double slide;     /* semitones by which each note has risen when it ends */
  double duration;  /* frames in a beat */
  double attack;    /* frames in which each note swells */
  double decay;     /* the share of each note, at its end, in which it dies away */
  double vibrato;   /* semitones to either side */
  double volume;
} Tone;

/* What a tone is where the program does not say. */
extern const Tone plain_tone;

/* Both end with NULL. Waves stand in the order of their enum. */
extern const char *const wave_names[];
extern const char *const stock_sound_names[];

/* `text` holds notes, or is "" for one beat at the tone's own frequency. */
Clip *synth_clip(const Tone *tone, const char *text, Problem *problem);

/* One of the sounds that need no defining, or NULL. Ignores ASCII letter case. */
Clip *synth_stock_clip(const char *name);

/* What a synthesised clip was made from. */
const Tone *synth_tone(const Clip *clip);
const char *synth_notes(const Clip *clip);
