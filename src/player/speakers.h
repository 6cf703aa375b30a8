/* The machine's sound device, through SDL, with a mixer that feeds it. */
#pragma once

#include "engine/sound/mixer.h"

typedef struct Speakers Speakers;

/* NULL if there is no sound device. The other functions accept that. */
Speakers *speakers_open(void);

/* Likewise, for sound that is mixed elsewhere. `source` is called on the device's own thread. */
typedef void SampleSource(void *context, Sample *out, size_t count);
Speakers *speakers_open_source(SampleSource *source, void *context);

/* After the engine that uses the mixer has been freed. */
void speakers_close(Speakers *speakers);

/* For EngineOptions. */
Mixer *speakers_mixer(Speakers *speakers);

/* Waits for sounds that are about to end, so that a program's last one is heard. */
void speakers_drain(Speakers *speakers);
