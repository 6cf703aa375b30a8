#include "engine/sound/waves.h"

#include <math.h>

#include "base/elementary.h"
#include "engine/sound/resampler.h"

/* New values in each cycle: this makes 100 Hz a rumble and 2000 Hz a hiss. */
enum { NOISE_STEPS = 16 };

/* As a share of half the sample rate. What still folds back lands above 20 kHz. */
static const double cutoff = 0.82;

void
blep_init(Blep *blep)
{
  double step = 0, ramp = 0;
  blep->step[BLEP_POINTS] = blep->ramp[BLEP_POINTS] = 0;
  for (int i = BLEP_POINTS; i-- > 0;) {
    double slice = windowed_sinc((i + 0.5) / BLEP_POINTS_PER_SAMPLE, BLEP_REACH, cutoff) /
                   BLEP_POINTS_PER_SAMPLE;
    ramp += (step + slice / 2) / BLEP_POINTS_PER_SAMPLE;
    step += slice;
    blep->step[i] = (float)-step;
    blep->ramp[i] = (float)ramp;
  }
}

double
sine_of_turns(double turns)
{
  double cosine, sine;
  elementary_turn(turns * 360, &cosine, &sine);
  return sine;
}

double
white_noise(uint32_t index)
{
  uint32_t bits = index * 0x9E3779B1;
  bits = (bits ^ bits >> 15) * 0x85EBCA6B;
  return (bits ^ bits >> 13) / 0x1p31 - 1;
}

/* Adds up the table over each passing of phase 0 within reach, which is `phase` cycles ago. */
static double
sum_from(const float *table, double phase, double step)
{
  double sum = 0;
  for (int cycle = 0; phase + cycle < step * BLEP_REACH; cycle++) {
    double place = (phase + cycle) / step * BLEP_POINTS_PER_SAMPLE;
    int at = (int)fmin(place, BLEP_POINTS - 1);
    sum += table[at] + (table[at + 1] - table[at]) * (place - at);
  }
  return sum;
}

/* For a wave that rises by 1 at phase 0. */
static double
round_jump(const Blep *blep, double phase, double step)
{
  return sum_from(blep->step, phase, step) - sum_from(blep->step, 1 - phase, step);
}

/* For a wave whose rise in a cycle grows by 1 at phase 0. */
static double
round_corner(const Blep *blep, double phase, double step)
{
  return step * (sum_from(blep->ramp, phase, step) + sum_from(blep->ramp, 1 - phase, step));
}

static double
phase_since(double phase, double moment)
{
  return phase < moment ? phase + 1 - moment : phase - moment;
}

static double
pulse(const Blep *blep, double phase, double step, double width)
{
  double level = phase < width ? 1 - width : -width; /* centred on silence */
  return level + round_jump(blep, phase, step) - round_jump(blep, phase_since(phase, width), step);
}

static double
triangle(const Blep *blep, double phase, double step)
{
  return 1 - 4 * fabs(phase - 0.5) +
         8 * (round_corner(blep, phase, step) - round_corner(blep, phase_since(phase, 0.5), step));
}

double
wave_at(const Blep *blep, Wave wave, double cycles, double step, double width)
{
  double phase = cycles - floor(cycles);
  switch (wave) {
  case WAVE_SQUARE:
  case WAVE_PULSE: return 2 * pulse(blep, phase, step, width);
  case WAVE_TRIANGLE: return 2 * triangle(blep, phase, step);
  case WAVE_SAW: return 2.5 * (phase - 0.5 - round_jump(blep, phase, step));
  case WAVE_SINE: return 2 * sine_of_turns(phase);
  default: return 2 * white_noise((uint32_t)(uint64_t)(cycles * NOISE_STEPS));
  }
}
