/* Screen shake, fades and particles. Each is a formula of the frame, so they cost nothing unless
 * they are drawn, and they leave the program's RND alone. */
#pragma once

#include "engine/part.h"

enum { LIMIT_PARTICLES = 200000 }; /* alive at once; more take the place of the oldest */

/* A number on its way to another. A zeroed one stays at 0. */
typedef struct {
  double from, to, began, frames;
} Ramp;

typedef struct {
  Ramp shake, fade, flash;
  Color fade_color, flash_color;
} ScreenEffects;

extern const Topic screen_effects_topic;

/* Gives the picture this frame's shake and fade. */
void screen_effects_compose(const Engine *engine, Composition *composition);
bool screen_effects_are_moving(Engine *engine);

/* The same number in [0, 1) for the same two. */
double seeded_fraction(uint64_t seed, uint64_t index);

extern const Property *const particle_properties[];
Native particles_emit;
void particles_draw(Engine *engine, const Pen pens[LAYER_COUNT]);
size_t particles_count(Engine *engine);
