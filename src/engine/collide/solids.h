/* All that a moving box is stopped by: some maps, and the shown sprites of some groups. */
#pragma once

#include "engine/map/solid.h"
#include "engine/world/sprites.h"

enum { LIMIT_SOLIDS = 32 };

typedef struct {
  Engine *engine;
  const Name *const *names; /* each is a map's if there is such a map, and otherwise a group's */
  size_t count;
  const Sprite *mover;  /* does not stop itself */
  const Sprite *pusher; /* if not NULL, neither does this, nor what rides on the mover */
  const Sprite *only;   /* if not NULL, nothing else is solid */
} Solids;

/* `sprite` is NULL for a block of a map. */
typedef void SolidVisitor(void *context, const Block *block, const Sprite *sprite);

/* As solid_search. */
size_t solids_search(const Solids *solids, Bounds bounds, SolidVisitor *visit, void *context);

/* That of the first map, or a usual one. */
Point solids_cell_size(const Solids *solids);

static inline bool
sprite_rides_on(const Sprite *rider, const Sprite *carrier)
{
  return rider->extras && rider->extras->carrier == carrier->number + 1;
}
