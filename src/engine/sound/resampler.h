/* Reads a stream at another rate than its own, through a windowed sinc. */
#pragma once

#include "engine/sound/clip.h"

enum {
  SINC_REACH = 16, /* samples to either side */
  SINC_POINTS_PER_SAMPLE = 256,
  SINC_MOST_STRETCH = 8, /* what is read faster than this folds back a little, and costs no more */
  RESAMPLER_MARGIN = SINC_REACH * SINC_MOST_STRETCH,
  RESAMPLER_BLOCK = 256,
};

/* The response of a lowpass `x` samples from its middle. `cutoff` is a share of half the rate. */
double windowed_sinc(double x, double reach, double cutoff);

typedef struct {
  float points[(SINC_REACH + 1) * SINC_POINTS_PER_SAMPLE + 2];
} SincTable;

void sinc_table_init(SincTable *table);

typedef struct {
  Stream *stream;
  double place; /* in `block` */
  Sample block[RESAMPLER_MARGIN + RESAMPLER_BLOCK + RESAMPLER_MARGIN];
} Resampler;

/* Starts where the stream stands. */
void resampler_start(Resampler *resampler, Stream *stream, bool loop);

/* Gives a sample, and moves on by `step` of the stream's. */
Sample resampler_next(Resampler *resampler, const SincTable *table, double step, bool loop);
