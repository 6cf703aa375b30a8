#include "engine/pacer.h"

#include <math.h>

#include "engine/engine.h"

static const double period = 1.0 / FRAMES_PER_SECOND;

unsigned
pacer_take_frames(Pacer *pacer, double now)
{
  /* Frames fall due a little before the ticks of a 60 Hz display, so that jitter in those ticks
   * does not give none and then two. */
  if (!pacer->is_started)
    *pacer = (Pacer){.is_started = true, .next = now - period / 3};
  if (now < pacer->next)
    return 0;

  double due = floor((now - pacer->next) / period) + 1;
  pacer->next += due * period;
  return (unsigned)fmin(due, LIMIT_CATCH_UP_FRAMES);
}

double
pacer_time_left(const Pacer *pacer, double now)
{
  return pacer->is_started ? fmax(pacer->next - now, 0) : 0;
}
