/* Particles. Each is a formula of the frame, so they cost nothing unless they are drawn, and they
 * leave the program's RND alone. */
#pragma once

#include "engine/part.h"

enum { LIMIT_PARTICLES = 200000 }; /* alive at once; more take the place of the oldest */

extern const GamePart particles_part;
extern const Property *const particle_properties[];

Native particles_emit;
void particles_draw(Engine *engine, const Pen pens[LAYER_COUNT]);

/* The same number in [0, 1) for the same two. */
double seeded_fraction(uint64_t seed, uint64_t index);
