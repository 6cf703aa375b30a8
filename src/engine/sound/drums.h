/* The drums that a tune can name. Each is a falling sine and a burst of noise. */
#pragma once

#include <stdint.h>

typedef enum {
  DRUM_KICK,
  DRUM_TOM,
  DRUM_HIGH_TOM,
  DRUM_SNARE,
  DRUM_CLAP,
  DRUM_RIM,
  DRUM_HAT,
  DRUM_OPEN_HAT,
  DRUM_CRASH,
  DRUM_COUNT,
} Drum;

const char *drum_name(Drum drum);

/* How many samples it rings for, however short its note is. */
uint32_t drum_length(Drum drum);

/* Its value that many samples after it was struck, about as loud as a wave. */
double drum_at(Drum drum, uint32_t age);
