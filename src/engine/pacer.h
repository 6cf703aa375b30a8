/* Turns a host's clock into 60 frames a second, whatever its display does. */
#pragma once

#include <stdbool.h>

enum { LIMIT_CATCH_UP_FRAMES = 6 }; /* run at once after a stall; the rest of it is dropped */

/* A zeroed one starts at its first use. Zero it again after a pause. */
typedef struct {
  bool is_started;
  double next; /* when the next frame is due */
} Pacer;

/* How many frames to run at `now`, in seconds. */
unsigned pacer_take_frames(Pacer *pacer, double now);

/* The seconds from `now` until a frame is due. */
double pacer_time_left(const Pacer *pacer, double now);
