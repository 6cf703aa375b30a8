/* The built-ins that make sounds, whose rows are in sound.c. */
#pragma once

#include "engine/sound/clip.h"
#include "engine/sound/tone.h"

/* Every property of a tone but its volume, which BEEP has as every voice does. */
#define TONE_PROPERTY(id) &tone_rows[id].property
#define TONE_PROPERTIES                                                                           \
  TONE_PROPERTY(TONE_WAVE), TONE_PROPERTY(TONE_DURATION), TONE_PROPERTY(TONE_TEMPO),              \
      TONE_PROPERTY(TONE_SLIDE), TONE_PROPERTY(TONE_VIBRATO), TONE_PROPERTY(TONE_ARPEGGIO),       \
      TONE_PROPERTY(TONE_ARPEGGIO_TIME), TONE_PROPERTY(TONE_ATTACK), TONE_PROPERTY(TONE_SETTLE),  \
      TONE_PROPERTY(TONE_SUSTAIN), TONE_PROPERTY(TONE_DECAY), TONE_PROPERTY(TONE_WIDTH),          \
      TONE_PROPERTY(TONE_WIDTH_SLIDE), TONE_PROPERTY(TONE_LOWPASS), TONE_PROPERTY(TONE_HIGHPASS), \
      TONE_PROPERTY(TONE_RESONANCE), TONE_PROPERTY(TONE_FILTER_SLIDE), TONE_PROPERTY(TONE_ECHO),  \
      TONE_PROPERTY(TONE_ECHO_TIME)

/* The clip that the call's properties describe, with the frequency or notes at argument `tune_at`.
 * NULL after reporting an error. */
Clip *sound_synthesise(NativeCall *call, size_t tune_at);

Native sound_load, sound_make, sound_make_song;
