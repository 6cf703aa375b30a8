/* Sprites that move among solids, and solid sprites that move others. A sprite is solid to those
 * whose last SLIDE named its group. */
#pragma once

#include "engine/world/sprites.h"

Native motion_slide, motion_on_ground;

/* Call when a sprite may have moved from `before`, by whatever means. It takes along what stands
 * on it, and pushes what it has moved into. */
void motion_follow(Engine *engine, Sprite *sprite, Point before);
