/* The synthesiser's oscillators. A wave with jumps or corners has overtones without end, and those
 * above half the sample rate would fold back as a whine. So each jump and corner is replaced by one
 * that has been through a lowpass: a band-limited step, or ramp. */
#pragma once

#include "engine/sound/tone.h"

enum { BLEP_REACH = 8, BLEP_POINTS_PER_SAMPLE = 64 };
enum { BLEP_POINTS = BLEP_REACH * BLEP_POINTS_PER_SAMPLE };

/* What must be added to a step and to a ramp of height 1, from the moment itself onwards. */
typedef struct {
  float step[BLEP_POINTS + 1], ramp[BLEP_POINTS + 1];
} Blep;

void blep_init(Blep *blep);

/* The wave after that many cycles, of which `step` pass in a sample. All are about as loud. */
double wave_at(const Blep *blep, Wave wave, double cycles, double step, double width);

double sine_of_turns(double turns);

/* From -1 to 1, and the same for the same index. */
double white_noise(uint32_t index);
