/* The machine's sound device, through SDL, with a mixer that feeds it. */
#pragma once

#include "engine/sound/mixer.h"

typedef struct Speakers Speakers;

/* NULL if there is no sound device. The other functions accept that. */
Speakers *speakers_open(void);

/* After the engine that uses the mixer has been freed. */
void speakers_close(Speakers *speakers);

/* For EngineOptions. */
Mixer *speakers_mixer(Speakers *speakers);

/* Waits for sounds that are about to end, so that a program's last one is heard. */
void speakers_drain(Speakers *speakers);
