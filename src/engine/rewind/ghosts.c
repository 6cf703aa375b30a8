#include "engine/rewind/ghosts.h"

#include <math.h>

#include "engine/world/layers.h"
#include "engine/world/looks.h"
#include "engine/world/shapes.h"

static bool
lies_over(const Engine *engine, const Sprite *sprite, const Sprite *other)
{
  SpriteLayout layout = sprite_layout(engine, sprite);
  return fabs(sprite->x - other->x) <= fabs(layout.width * sprite->scale[0]) * 0.8 &&
         fabs(sprite->y - other->y) <= fabs(layout.height * sprite->scale[1]) * 0.8;
}

void
ghosts_add(Engine *engine, const Sprite *sprite, bool may_copy)
{
  Ghosts *ghosts = ghosts_of(engine);
  Shape shape = sprite_shape(engine, sprite);
  ARRAY_PUSH(&ghosts->dots, (PathDot){shape.x, shape.y, sprite->layer});
  if (!may_copy ||
      (ghosts->copies.count && lies_over(engine, sprite, &ARRAY_LAST(&ghosts->copies))))
    return;
  ARRAY_PUSH(&ghosts->copies, *sprite);
  ARRAY_LAST(&ghosts->copies).extras = NULL;
  ARRAY_LAST(&ghosts->copies).alpha = 0.5;
}

/* With the layer's camera, but on the frontmost layer that nothing dims or bends. */
static Pen
clear_pen(const Engine *engine, const Pen pens[LAYER_COUNT], int own)
{
  int front = LAYER_COUNT - 1;
  for (ShaderUse chain[LIMIT_CHAIN_LENGTH]; front > own; front--) {
    const Layer *layer = &screen_of(engine)->layers[front];
    if (layer->visible && layer->alpha >= 1 && layer->blend == BLEND_NORMAL &&
        !extras_chain(layer->extras, chain))
      break;
  }
  Pen pen = pens[front];
  pen.camera_x = pens[own].camera_x;
  pen.camera_y = pens[own].camera_y;
  pen.view = pens[own].view;
  return pen;
}

void
ghosts_draw(Engine *engine, const Pen pens[LAYER_COUNT])
{
  static const Ink shadow = {.color = {0, 0, 0, 0.6F}}, ink = {.color = {1, 1, 1, 1}};
  EACH_ITEM (const Sprite, ghost, &ghosts_of(engine)->copies) {
    Pen pen = clear_pen(engine, pens, ghost->layer);
    sprite_draw(engine, ghost, &pen);
  }
  for (int is_shadow = 1; is_shadow >= 0; is_shadow--)
    EACH_ITEM (const PathDot, dot, &ghosts_of(engine)->dots) {
      Pen pen = clear_pen(engine, pens, dot->layer);
      draw_point(&pen, dot->x, dot->y + is_shadow, is_shadow ? &shadow : &ink);
    }
}

void
ghosts_clear(Ghosts *ghosts)
{
  ARRAY_FREE(&ghosts->copies);
  ARRAY_FREE(&ghosts->dots);
}

static void
release(void *state)
{
  ghosts_clear(state);
}

const GamePart ghosts_part = {.size = sizeof(Ghosts), .release = release};
