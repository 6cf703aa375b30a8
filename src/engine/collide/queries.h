/* The built-ins that ask what touches what. */
#pragma once

#include "engine/world/sprites.h"

extern const Topic collisions_topic;

/* Which sprites a built-in is about. */
typedef struct {
  bool is_all;
  const Name *name; /* NULL if no sprite has ever been in the group */
} Group;

/* All of them, if that argument was left out. */
Group group_argument(NativeCall *call, size_t index);

static inline bool
group_holds(Group group, const Sprite *sprite)
{
  return group.is_all || (group.name && group.name == sprite->group);
}
