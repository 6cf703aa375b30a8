#include "engine/touch/look.h"

#include <math.h>
#include <string.h>

#include "render/overlay.h"

/* A dark face with a light rim shows on any picture. */
static const Color face_color = {0.1F, 0.1F, 0.13F, 0.5F}, held_color = {1, 1, 1, 0.45F},
                   rim_color = {1, 1, 1, 0.45F}, mark_color = {1, 1, 1, 0.85F};

/* How far inside a shape a point is, in pixels. The point is from the key's middle. */
typedef double DistanceField(const TouchKey *key, double x, double y);

static double
face(const TouchKey *key, double x, double y)
{
  x = fmax(fabs(x) - (key->box.width - key->box.height) / 2.0, 0);
  return key->box.height / 2.0 - sqrt(x * x + y * y);
}

static double
rim(const TouchKey *key, double x, double y)
{
  double depth = face(key, x, y);
  return fmin(depth, fmax(key->box.width / 40.0, 1) - depth);
}

static double
arrow(const TouchKey *key, double x, double y)
{
  double size = key->box.height;
  double along = (key->way < WAY_UP ? x : y) * (key->way % 2 ? 1 : -1);
  double across = fabs(key->way < WAY_UP ? y : x);
  return fmin(along + size * 0.1, (size * 0.19 - along) * 0.55 - across * 0.835);
}

static ImageId
add_shape(Scene *scene, const TouchKey *key, DistanceField *shape)
{
  Picture *picture = picture_new(key->box.width, key->box.height);
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++) {
      double depth = shape(key, x + 0.5 - picture->width / 2.0, y + 0.5 - picture->height / 2.0);
      uint8_t alpha = (uint8_t)(fmin(fmax(depth + 0.5, 0), 1) * 255);
      if (alpha)
        memcpy(picture_at(picture, x, y), (uint8_t[]){255, 255, 255, alpha}, 4);
    }
  ImageId image = scene_add_image(scene, picture, NULL);
  picture_unref(picture);
  return image;
}

void
touch_look_free(TouchLook *look)
{
  scene_free(look->scene);
  look->scene = NULL;
}

static void
prepare(TouchLook *look, const TouchLayout *layout, const Output *output)
{
  if (look->scene && look->width == output->width && look->height == output->height &&
      memcmp(&look->layout, layout, sizeof *layout) == 0)
    return;
  touch_look_free(look);
  *look = (TouchLook){scene_new(), *layout, output->width, output->height};
  scene_set_screen(look->scene, output->width, output->height);
  for (int i = 0; i < layout->count; i++) {
    const TouchKey *key = &layout->keys[i];
    look->images[i].face = add_shape(look->scene, key, face);
    look->images[i].rim = add_shape(look->scene, key, rim);
    look->images[i].arrow = touch_key_is_in_pad(key) ? add_shape(look->scene, key, arrow) : 0;
  }
}

static void
draw_shape(const Pen *pen, const TouchKey *key, ImageId image, Color color)
{
  Look look = LOOK_PLAIN;
  look.x = key->box.x;
  look.y = key->box.y;
  look.color = color;
  draw_image(pen, image, NULL, &look);
}

static Text
label_of(const TouchKey *key)
{
  return (Text){key->label, strlen(key->label), .size = PIXEL_FONT_SIZE};
}

/* The largest whole number by which all the labels of the group fit their keys. */
static float
label_scale(const TouchLayout *layout, TouchGroup group)
{
  double most = INFINITY;
  for (const TouchKey *key = layout->keys; key < layout->keys + layout->count; key++) {
    Text text = label_of(key);
    if (key->group == group)
      most = fmin(most, fmin(key->box.width * 0.84 / text_measure(&text).width,
                             key->box.height * 0.45 / PIXEL_FONT_SIZE));
  }
  return (float)fmax(floor(most), 1);
}

static void
draw_label(const Pen *pen, const TouchKey *key, float scale)
{
  Text text = label_of(key);
  Extent extent = text_measure(&text);
  Look look = LOOK_PLAIN;
  look.x = key->box.x + round((key->box.width - (extent.width - 1.0) * scale) / 2);
  look.y = key->box.y + round((key->box.height - (PIXEL_FONT_SIZE + 1.0) * scale) / 2);
  look.color = mark_color;
  text.size *= scale;
  draw_text(pen, &text, &look);
}

void
touch_look_draw(TouchLook *look, const TouchLayout *layout, uint32_t held, Gpu *gpu,
                const Output *output)
{
  prepare(look, layout, output);
  Pen pen = {.scene = look->scene, .on_stage = true};
  scene_clear_stages(look->scene);
  for (int i = 0; i < layout->count; i++) {
    const TouchKey *key = &layout->keys[i];
    draw_shape(&pen, key, look->images[i].face, held >> i & 1 ? held_color : face_color);
    draw_shape(&pen, key, look->images[i].rim, rim_color);
    if (touch_key_is_in_pad(key))
      draw_shape(&pen, key, look->images[i].arrow, mark_color);
    else
      draw_label(&pen, key, label_scale(layout, key->group));
  }
  overlay_render(look->scene, gpu, output);
}
