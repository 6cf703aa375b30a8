/* The built-ins that keep values from one run of a game to the next. */
#pragma once

#include "engine/part.h"

extern const GamePart saves_part;
extern const Topic saves_topic;

/* Writes what is waiting to be, for a host that may be ended with no chance to free the engine. */
void saves_flush(Engine *engine);
