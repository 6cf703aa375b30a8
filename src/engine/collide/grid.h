/* Finds the shown sprites near a place without looking at the rest. Each is filed under the one
 * cell that holds its middle, in a grid whose cells are at least as large as it is: once among all
 * sprites, and once among those of its group. A game that never asks pays nothing, and one that
 * does pays only for the sprites that have changed. */
#pragma once

#include "engine/world/sprites.h"

extern const GamePart grid_part;

/* Gives false to end the search. It may not change any sprite. */
typedef bool SpriteVisitor(void *context, const Sprite *sprite);

/* Visits the group's shown sprites whose bounds meet these, in no set order. Gives the effort, as
 * native_charge counts it. */
size_t grid_search(Engine *engine, Bounds bounds, Group group, SpriteVisitor *visit, void *context);
