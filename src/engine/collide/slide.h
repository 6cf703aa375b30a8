/* Moving an upright box among solids. */
#pragma once

#include "engine/collide/solids.h"

typedef struct {
  Point moved;
  bool is_blocked_x, is_blocked_y;
  size_t effort; /* as native_charge counts it */
} Slide;

/* Moves the box as far as it can go, sliding along what it meets and following slopes up and down.
 * What it is already inside lets it go. Platforms stop it only from above, and not at all if it
 * `drops`. */
Slide slide_box(const Solids *solids, Bounds box, Point movement, bool drops);

/* Whether the box stands on something. `carrier` becomes the sprite under it, or NULL. */
bool box_stands(const Solids *solids, Bounds box, const Sprite **carrier);

static inline Bounds
bounds_moved(Bounds box, Point by)
{
  return (Bounds){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}
