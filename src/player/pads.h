/* Game pads through SDL, for the player and for the IDE, which has no SDL window. */
#pragma once

#include "engine/input/event.h"

typedef struct Pads Pads;

/* Never fails: where SDL cannot look for pads, there are none. */
Pads *pads_new(void);
void pads_free(Pads *pads);

typedef void InputSink(void *context, InputEvent event);

/* Gives what has changed since the last call, or everything at the first. Call it before each
 * frame, and make new Pads for a new engine. */
void pads_read(Pads *pads, InputSink *give, void *context);

struct Engine;
void pads_poll(Pads *pads, struct Engine *engine);
