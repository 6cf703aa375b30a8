/* How a sprite looks, and drawing it. */
#pragma once

#include "engine/assets.h"
#include "engine/world/sprites.h"

/* What a sprite shows, before it is scaled and turned: its image, or else its text. */
typedef struct {
  double left, width, height; /* text that is not aligned left starts before 0 */
  double origin[2];
  const Image *image; /* NULL if it has none */
  Box frame;
} SpriteLayout;

SpriteLayout sprite_layout(const Engine *engine, const Sprite *sprite);

/* Its own four numbers, or else its image's. It has a hitbox if the width is above 0. */
const float *sprite_hitbox(const Engine *engine, const Sprite *sprite);

void sprite_draw(Engine *engine, const Sprite *sprite, const Pen *pen);

/* Draws all that are shown, each with the pen of its layer. */
void sprites_draw(Engine *engine, const Pen pens[LAYER_COUNT]);

/* It points into `extras`. */
Text text_of(const Engine *engine, const Extras *extras);

/* That of the sprite's image; an empty one unless that is an animated file. */
const Animation *sprite_animation(const Engine *engine, const Sprite *sprite);
