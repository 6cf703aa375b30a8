/* Drawing sprites, and the commands that draw on a canvas. */
#pragma once

#include "engine/world/sprites.h"

extern const Topic drawing_topic;

/* What a sprite shows, before it is scaled and turned: its image, or else its text. */
typedef struct {
  double left, width, height; /* text that is not aligned left starts before 0 */
  double origin[2];
  const Image *image; /* NULL if it has none */
  Box frame;
} Outline;

Outline sprite_outline(const Engine *engine, const Sprite *sprite);

void sprite_draw(Engine *engine, const Sprite *sprite, const Pen *pen);
