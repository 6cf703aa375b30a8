/* Plays a program with no picture, and keeps what it printed and what would have been heard. */
#pragma once

#include "engine/engine.h"
#include "engine/sound/mixer.h"
#include "tests/support/memory-files.h"
#include "tests/support/text.h"

enum { FRAME_SAMPLES = MIXER_FRAME_SAMPLES };

typedef struct {
  MemoryFiles *files;
  struct SaveStore *saves; /* set it, or replace `mixer`, before the first frame */
  Recording *replay, *recording;
  Mixer *mixer;
  Graphics *graphics;
  Engine *engine;
  GString *console; /* a run-time error's report goes here too */
  ARRAY(Sample) heard;
} Rig;

Rig *rig_new(const char *text);
void rig_free(Rig *rig);

/* Runs that many frames more, or until the program ends. Sound is mixed for all of them. */
void rig_play(Rig *rig, int frames);

/* Frees the engine, as closing the window does. */
void rig_stop(Rig *rig);

/* The sample in the middle of that frame. */
Sample rig_sample(const Rig *rig, int frame);

/* Of the left side, over frames `first` up to `end`. */
double rig_peak(const Rig *rig, int first, int end);
double rig_frequency(const Rig *rig, int first, int end);

/* The height of the sine of that frequency. */
double rig_strength(const Rig *rig, double frequency, int first, int end);

typedef struct {
  int encoding, channels, rate, bits;
} WavFormat;

GBytes *wav_new(WavFormat format, const void *data, size_t size);

/* Adds a stereo file at the mixer's rate that stays at one level. */
void rig_put_steady(Rig *rig, const char *path, float level, int frames);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)
