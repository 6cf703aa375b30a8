#include "engine/world/looks.h"

#include <math.h>

#include "engine/shaders.h"

Text
text_of(const Engine *engine, const Extras *extras)
{
  Text text = {.bytes = buffer_text(&extras->text),
               .length = extras->text.size,
               .size = (float)extras->size,
               .align = (Align)extras->align,
               .wrap = (float)extras->wrap};
  assets_give_font(assets_of(engine), extras->font, &text);
  return text;
}

SpriteLayout
sprite_layout(const Engine *engine, const Sprite *sprite)
{
  SpriteLayout layout = {.origin = {sprite->origin[0], sprite->origin[1]},
                         .image = assets_image(assets_of(engine), sprite->image)};
  if (layout.image) {
    layout.frame = image_frame(engine_scene(engine), layout.image, sprite->frame);
    layout.width = layout.frame.width;
    layout.height = layout.frame.height;
  } else if (sprite->extras && sprite->extras->text.size) {
    Text text = text_of(engine, sprite->extras);
    Extent extent = text_measure(&text);
    layout.width = extent.width;
    layout.height = extent.height;
    layout.left = -layout.width * text.align / 2;
  }
  if (sprite->origin_kind == ORIGIN_OF_IMAGE && layout.image) {
    layout.origin[0] = layout.image->origin[0];
    layout.origin[1] = layout.image->origin[1];
  } else if (sprite->origin_kind == ORIGIN_CENTER) {
    layout.origin[0] = layout.left + layout.width / 2;
    layout.origin[1] = layout.height / 2;
  }
  return layout;
}

const Animation *
sprite_animation(const Engine *engine, const Sprite *sprite)
{
  static const Animation still = {0};
  const Image *image = assets_image(assets_of(engine), sprite->image);
  return image && !image->cell_width ? &scene_image(engine_scene(engine), image->id)->animation
                                     : &still;
}

const float *
sprite_hitbox(const Engine *engine, const Sprite *sprite)
{
  const Image *image = sprite->hitbox[2] ? NULL : assets_image(assets_of(engine), sprite->image);
  return image ? image->hitbox : sprite->hitbox;
}

static Shading
shading_of(Engine *engine, const Sprite *sprite, const Pen *pen, ShaderValues *values)
{
  ShaderUse chain[LIMIT_CHAIN_LENGTH];
  if (!extras_chain(sprite->extras, chain))
    return (Shading){0};
  ShaderSlot *marker = pen->on_stage ? NULL : shaders_find(engine, chain[0].shader);
  if (marker)
    marker->has_marked_canvas = true;
  return engine_options(engine)->blind ? (Shading){0}
                                       : shaders_shading(engine, chain[0], sprite->extras, values);
}

/* Passes go on in every frame, whether their sprite is shown or not. */
static bool
keeps_passes(const Engine *engine, const Sprite *sprite)
{
  ShaderUse chain[LIMIT_CHAIN_LENGTH];
  const ShaderSlot *slot =
      extras_chain(sprite->extras, chain) ? shaders_find(engine, chain[0].shader) : NULL;
  return slot && shader_has_memory(slot->shader);
}

void
sprite_draw(Engine *engine, const Sprite *sprite, const Pen *pen)
{
  ShaderValues values;
  Look look = {.x = sprite->x,
               .y = sprite->y,
               .scale_x = (float)sprite->scale[0],
               .scale_y = (float)sprite->scale[1],
               .angle = sprite->angle ? (float)fmod(sprite->angle, 360) : 0,
               .origin_x = (float)sprite->origin[0],
               .origin_y = (float)sprite->origin[1],
               .flip_x = sprite->flip_x,
               .flip_y = sprite->flip_y,
               .blend = (Blend)sprite->blend,
               .color = sprite->color,
               .overlay = sprite->overlay,
               .is_hidden = pen->on_stage && !sprite->visible,
               .padding = sprite->padding};
  look.color.a *= (float)sprite->alpha;
  const Image *image = assets_image(assets_of(engine), sprite->image);
  if (sprite->origin_kind == ORIGIN_OF_IMAGE && image) {
    look.origin_x = image->origin[0];
    look.origin_y = image->origin[1];
  } else if (sprite->origin_kind == ORIGIN_CENTER) {
    SpriteLayout layout = sprite_layout(engine, sprite);
    look.origin_x = (float)layout.origin[0];
    look.origin_y = (float)layout.origin[1];
  }
  if (sprite->extras)
    look.shading = shading_of(engine, sprite, pen, &values);

  if (image && (image->cell_width || sprite_animation(engine, sprite)->cell_width)) {
    Box frame = image_frame(engine_scene(engine), image, sprite->frame);
    draw_image(pen, image->id, &frame, &look);
  } else if (image) {
    draw_image(pen, image->id, NULL, &look);
  }
  if (sprite->extras && sprite->extras->text.size) {
    Text text = text_of(engine, sprite->extras);
    if (sprite->extras->has_text_color) {
      look.color = sprite->extras->text_color;
      look.color.a *= (float)sprite->alpha;
    }
    look.outline = sprite->extras->text_outline;
    /* A label that is centred by both lies in the middle of its image. */
    if (image && sprite->origin_kind == ORIGIN_CENTER && text.align == ALIGN_CENTER) {
      look.origin_x = 0;
      look.origin_y = (float)text_measure(&text).height / 2;
    }
    draw_text(pen, &text, &look);
  }
}

void
sprites_draw(Engine *engine, const Pen pens[LAYER_COUNT])
{
  Sprites *sprites = sprites_of(engine);
  const Slots *order = sprites_in_order(sprites);
  EACH_ITEM (const uint32_t, slot, order) {
    const Sprite *sprite = &sprites->slots.items[*slot];
    if (sprite->visible || (sprite->extras && keeps_passes(engine, sprite)))
      sprite_draw(engine, sprite, &pens[sprite->layer]);
  }
}
