#include "engine/sound/resampler.h"

#include <math.h>
#include <string.h>

#include "base/elementary.h"

double
windowed_sinc(double x, double reach, double cutoff)
{
  double cosine, sine, unused;
  if (x == 0)
    return cutoff;
  elementary_turn(180 * x * cutoff, &unused, &sine);
  elementary_turn(180 * x / reach, &cosine, &unused);
  double blackman = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
  return sine / (M_PI * x) * blackman;
}

void
sinc_table_init(SincTable *table)
{
  for (size_t i = 0; i < COUNT_OF(table->points); i++) {
    double x = (double)i / SINC_POINTS_PER_SAMPLE;
    table->points[i] = x < SINC_REACH ? (float)windowed_sinc(x, SINC_REACH, 1) : 0;
  }
}

void
resampler_start(Resampler *resampler, Stream *stream, bool loop)
{
  resampler->stream = stream;
  resampler->place = RESAMPLER_MARGIN;
  memset(resampler->block, 0, RESAMPLER_MARGIN * sizeof(Sample));
  stream_read(stream, loop, resampler->block + RESAMPLER_MARGIN,
              RESAMPLER_BLOCK + RESAMPLER_MARGIN);
}

/* `stretch` widens the sinc, and so lowers its cutoff. */
static Sample
interpolate(const SincTable *table, const Sample *at, float share, float stretch)
{
  int reach = (int)ceilf(SINC_REACH * stretch);
  float scale = SINC_POINTS_PER_SAMPLE / stretch, left = 0, right = 0, total = 0;
  for (int i = 1 - reach; i <= reach; i++) {
    float place = fabsf((float)i - share) * scale;
    const float *point = &table->points[(int)place];
    float weight = point[0] + (point[1] - point[0]) * (place - (float)(int)place);
    left += at[i].left * weight;
    right += at[i].right * weight;
    total += weight;
  }
  return (Sample){left / total, right / total};
}

Sample
resampler_next(Resampler *resampler, const SincTable *table, double step, bool loop)
{
  enum { KEPT = 2 * RESAMPLER_MARGIN };
  while (resampler->place >= RESAMPLER_MARGIN + RESAMPLER_BLOCK) {
    memcpy(resampler->block, resampler->block + RESAMPLER_BLOCK, KEPT * sizeof(Sample));
    stream_read(resampler->stream, loop, resampler->block + KEPT, RESAMPLER_BLOCK);
    resampler->place -= RESAMPLER_BLOCK;
  }
  int whole = (int)resampler->place;
  float share = (float)(resampler->place - whole);
  resampler->place += step;
  if (share == 0 && step <= 1)
    return resampler->block[whole];
  return interpolate(table, &resampler->block[whole], share,
                     (float)fmin(fmax(step, 1), SINC_MOST_STRETCH));
}
