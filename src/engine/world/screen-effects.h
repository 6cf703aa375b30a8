/* Shakes, fades and flashes, each a formula of the frame. */
#pragma once

#include "engine/part.h"

extern const GamePart screen_effects_part;
extern const Topic screen_effects_topic;

/* Gives the picture this frame's shake and fade. */
void screen_effects_compose(const Engine *engine, Composition *composition);
