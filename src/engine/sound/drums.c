#include "engine/sound/drums.h"

#include <math.h>

#include "base/elementary.h"
#include "engine/sound/mixer.h"
#include "engine/sound/waves.h"

enum { STRIKE_SAMPLES = 12, CLAP_SAMPLES = 480, CLAPS = 3 };

/* The time in which the pitch falls by most of its way. */
static const double fall_seconds = 0.025;

typedef struct {
  const char *name;
  double seconds;
  double first_hz, last_hz, body; /* the sine, and how loud it is */
  double rattle;                  /* how loud the noise is */
  uint32_t grain;                 /* the noise is strongest at half the rate divided by this */
} Recipe;

static const Recipe recipes[DRUM_COUNT] = {
    [DRUM_KICK] = {"kick", 0.3, 190, 48, 2.8, 0, 1},
    [DRUM_TOM] = {"tom", 0.35, 170, 95, 2.2, 0.1, 12},
    [DRUM_HIGH_TOM] = {"hightom", 0.3, 260, 150, 2, 0.1, 10},
    [DRUM_SNARE] = {"snare", 0.22, 300, 180, 1.1, 1.1, 4},
    [DRUM_CLAP] = {"clap", 0.22, 0, 0, 0, 1.5, 12},
    [DRUM_RIM] = {"rim", 0.04, 1700, 1500, 1.3, 0.5, 6},
    [DRUM_HAT] = {"hat", 0.07, 0, 0, 0, 0.8, 2},
    [DRUM_OPEN_HAT] = {"openhat", 0.4, 0, 0, 0, 0.65, 2},
    [DRUM_CRASH] = {"crash", 1.4, 0, 0, 0, 0.8, 3},
};

const char *
drum_name(Drum drum)
{
  return recipes[drum].name;
}

uint32_t
drum_length(Drum drum)
{
  return (uint32_t)(recipes[drum].seconds * MIXER_RATE);
}

/* One cycle of a square wave as a filter, which passes a broad band. */
static double
band_of_noise(uint32_t age, uint32_t grain)
{
  double sum = 0;
  for (uint32_t i = 0; i < grain; i++)
    sum += white_noise(age + i) - white_noise(age + grain + i);
  return sum / sqrt(2 * grain);
}

double
drum_at(Drum drum, uint32_t age)
{
  const Recipe *recipe = &recipes[drum];
  double time = (double)age / MIXER_RATE, left = 1 - time / recipe->seconds;
  double value = recipe->rattle * band_of_noise(age, recipe->grain);
  if (recipe->body > 0) {
    double fallen = fall_seconds * (1 - elementary_exp(-time / fall_seconds));
    value += recipe->body *
             sine_of_turns(recipe->last_hz * time + (recipe->first_hz - recipe->last_hz) * fallen);
  }
  /* Hands never meet at once. */
  if (drum == DRUM_CLAP && age < CLAP_SAMPLES * CLAPS)
    value *= 1 - (double)(age % CLAP_SAMPLES) / CLAP_SAMPLES;
  return value * left * left * left * fmin(1, (double)age / STRIKE_SAMPLES);
}
