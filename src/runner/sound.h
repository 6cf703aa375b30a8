/* Keeps the shared ring filled from a mixer, on a thread of its own, so that music carries on
 * through a slow frame. */
#pragma once

#include "engine/sound/mixer.h"
#include "protocol/shared.h"

typedef struct Sound Sound;

/* The thread has the caller's priority, and sleeps while there is no mixer. */
Sound *sound_new(Shared *shared);
void sound_free(Sound *sound);

/* A new mixer, which is heard until the next call of either of these two. */
Mixer *sound_start(Sound *sound);
void sound_stop(Sound *sound);
