/* The memory that a runner shares with the window: its picture and its sound. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "engine/sound/clip.h"

enum {
  RUNNER_SOCKET_FD = 3,
  RUNNER_SHARED_FD = 4,
  LIMIT_ROOM_SIDE = 8192,
  RING_SAMPLES = 4096, /* a power of two, so that the counts may overflow */
};

/* Pages that were never written take no memory. */
typedef struct {
  atomic_uint samples_written, samples_read;
  Sample ring[RING_SAMPLES];
  uint32_t pixels[LIMIT_ROOM_SIDE * LIMIT_ROOM_SIDE]; /* opaque BGRA, the top row first */
} Shared;

/* A file of that size, sealed so that neither side can shrink it under the other. -1 on failure. */
int shared_create(void);

/* NULL on failure. */
Shared *shared_map(int fd);
void shared_unmap(Shared *shared);

/* Takes up to `count` samples out of the ring, none beyond full scale. Gives how many. */
size_t shared_read_sound(Shared *shared, Sample *out, size_t count);
