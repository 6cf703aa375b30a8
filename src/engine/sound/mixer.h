/* Turns what a game is playing into samples. The game's own state only says which voices sound and
 * how. The engine shows that to the host's mixer after each frame, and the host pulls samples at
 * its device's pace. So music carries on through a slow frame, and a game with no mixer is silent
 * but otherwise the same. */
#pragma once

#include "engine/sound/clip.h"

enum {
  MIXER_RATE = 48000,
  MIXER_FRAME_SAMPLES = MIXER_RATE / 60,
  EDGE_SAMPLES = 48, /* the least that a note takes to start and to stop, so that it never clicks */
  LIMIT_VOICES = 64, /* one more takes the place of the oldest */
};

/* One playing of a clip, as it should be heard now. */
typedef struct {
  uint32_t id;     /* tells it from every other playing; never 0 */
  Clip *clip;      /* another one under the same id takes over where the speakers are */
  double position; /* in the clip's samples; the mixer heeds it only when it first meets the id */
  double volume, pitch, pan;
  bool loop;
  bool is_over; /* it has reached its end, which the speakers may not have yet */
} Voice;

typedef struct Mixer Mixer;

/* Keeps mixer_mix from running, and lets it run again. */
typedef void MixerLock(void *context, bool locked);

/* `lock` is NULL unless mixer_mix runs on a thread of its own. */
Mixer *mixer_new(MixerLock *lock, void *context);
void mixer_free(Mixer *mixer);

/* Makes these the voices that sound: at most LIMIT_VOICES. */
void mixer_follow(Mixer *mixer, const Voice *voices, size_t count);

/* Falls silent until the game's next frame, and then takes up where the game is. */
void mixer_hush(Mixer *mixer);

/* Whether a voice is sounding that will end by itself within `seconds`. */
bool mixer_is_finishing(Mixer *mixer, double seconds);

/* Fills `out` with the next samples, none of them beyond full scale. */
void mixer_mix(Mixer *mixer, Sample *out, size_t count);
