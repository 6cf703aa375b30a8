/* The built-ins that ask what touches what. */
#pragma once

#include "engine/world/sprites.h"

extern const Topic collisions_topic;

/* The upright box round the hit shape of the sprite whose number is that argument. Reports an error
 * if there is no such sprite. */
bool engine_sprite_bounds(NativeCall *call, size_t argument, Bounds *bounds);

/* Moves a sprite that engine_sprite_bounds has found. */
void engine_move_sprite(NativeCall *call, size_t argument, double dx, double dy);
