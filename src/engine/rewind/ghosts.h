/* The path of one sprite, shown in the picture: a dot for each frame, and faint copies of it. */
#pragma once

#include "engine/world/sprites.h"

typedef struct {
  double x, y;
  int layer;
} PathDot;

/* A zeroed one shows nothing. */
typedef struct {
  ARRAY(Sprite) copies; /* they have no extras */
  ARRAY(PathDot) dots;
} Ghosts;

extern const GamePart ghosts_part;

static inline Ghosts *
ghosts_of(const Engine *engine)
{
  return engine_part(engine, PART_GHOSTS);
}

/* Adds a dot, and with `may_copy` a ghost too, unless that would lie over the last. */
void ghosts_add(Engine *engine, const Sprite *sprite, bool may_copy);

void ghosts_draw(Engine *engine, const Pen pens[LAYER_COUNT]);
void ghosts_clear(Ghosts *ghosts);
