/* Boxes against a level's solid tiles. Hidden layers count, and those with parallax do not. */
#pragma once

#include "engine/map/level.h"

/* A box that is no further than this inside a tile only touches it. */
#define TOUCHING 1e-6

typedef struct {
  Spot moved;
  bool is_blocked_x, is_blocked_y;
  size_t cells_seen;
} Slide;

/* Moves the box as far as it can go, sliding along what it meets. Tiles that it is already inside
 * let it go. Platforms stop it only from above, and not at all if it `drops`. */
Slide solid_slide(const Level *level, Bounds box, Spot movement, bool drops);

/* Platforms count. */
bool solid_at(const Level *level, Spot point);

/* Whether the layer's cells lie where they seem to, whatever the camera does. */
bool solid_layer_counts(const MapLayer *layer);
