/* Tile maps, as the rest of the engine sees them. */
#pragma once

#include "engine/part.h"

extern const GamePart maps_part;
extern const Topic maps_topic;

/* False, with a suggestion, if no map has that name. */
bool maps_check_name(Engine *engine, const char *name, Problem *problem);

/* Draws the visible layers of the map, if there is one of that name, as it is in that frame. */
void maps_draw(Engine *engine, const char *name, const Pen *pen, uint64_t frame);

/* Whether the map's picture changes with time alone. */
bool maps_is_animated(const Engine *engine, const char *name);
