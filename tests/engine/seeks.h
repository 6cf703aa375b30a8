#pragma once

#include "engine/live.h"

/* Plays a new, live engine with a history. Then goes back to `seeks` random moments, and from each
 * plays on a little with the same input: state and pixels must be those of the unbroken run. */
void assert_seeks_agree(Engine *engine, int frames, int seeks);
