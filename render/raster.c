/* Draws quads on a picture in memory, as the GL programs of glsl.c would. */
#include <string.h>

#include "render/strips.h"
#include "render/text/field.h"

typedef struct {
  const Quad *quad;
  const Picture *source;
  Blend blend;
  bool is_field;
  bool is_plain;     /* an opaque texel is simply copied */
  Color times, plus; /* the color and the overlay */
  float sharpness;   /* of a field: from its values to the cover of a pixel */
} Brush;

static Color
tinted(const Brush *brush, float red, float green, float blue, float alpha)
{
  const Color *times = &brush->times, *plus = &brush->plus;
  return (Color){within(red * times->r + plus->r, 1), within(green * times->g + plus->g, 1),
                 within(blue * times->b + plus->b, 1), alpha * times->a};
}

/* `own` is straight, and the rest premultiplied. */
static float
blend_part(Blend blend, float own, float alpha, float under)
{
  switch (blend) {
  case BLEND_NORMAL: return own * alpha + under * (1 - alpha);
  case BLEND_ADD: return within(under + own * alpha, 1);
  case BLEND_MULTIPLY: return under * (own * alpha + 1 - alpha);
  case BLEND_SCREEN: return own * alpha + under * (1 - own * alpha);
  case BLEND_SUBTRACT: return within(under - own * alpha, 1);
  case BLEND_ERASE: break;
  }
  return under * (1 - alpha);
}

/* Light that is added to a transparent pixel gets the alpha that it needs. */
static void
blend_pixel(uint8_t *pixel, Color own, Blend blend)
{
  float alpha = (float)pixel[3] * (1.0F / 255), weight = alpha * (1.0F / 255);
  float red = blend_part(blend, own.r, own.a, (float)pixel[0] * weight);
  float green = blend_part(blend, own.g, own.a, (float)pixel[1] * weight);
  float blue = blend_part(blend, own.b, own.a, (float)pixel[2] * weight);
  if (blend == BLEND_NORMAL || blend == BLEND_ERASE)
    alpha = blend_part(blend, 1, own.a, alpha);
  alpha = red > alpha ? red : alpha;
  alpha = green > alpha ? green : alpha;
  alpha = blue > alpha ? blue : alpha;
  float scale = alpha > 0 ? 1 / alpha : 0;
  pixel_store(pixel, (Color){red * scale, green * scale, blue * scale, alpha});
}

/* `x` and `y` are in texels of the quad's source. */
static const uint8_t *
texel_at(const Brush *brush, double x, double y)
{
  const uint16_t *box = brush->quad->source;
  int column = x < 0 ? 0 : x < box[2] ? (int)x : box[2] - 1;
  int row = y < 0 ? 0 : y < box[3] ? (int)y : box[3] - 1;
  return picture_at(brush->source, box[0] + column, box[1] + row);
}

static float
field_cover(const Brush *brush, double x, double y)
{
  double left = floor(x - 0.5), top = floor(y - 0.5);
  float parts[3] = {0};
  for (int down = 0; down < 2; down++)
    for (int right = 0; right < 2; right++) {
      double share = (1 - fabs(x - 0.5 - left - right)) * (1 - fabs(y - 0.5 - top - down));
      const uint8_t *texel = texel_at(brush, left + right, top + down);
      for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] += (float)(share * texel[i] / 255);
    }
  float median = fmaxf(fminf(parts[0], parts[1]), fminf(fmaxf(parts[0], parts[1]), parts[2]));
  return within((median - 0.5F) * brush->sharpness + 0.5F, 1);
}

static void
paint_pixel(const Brush *brush, uint8_t *pixel, double x, double y)
{
  if (brush->is_field) {
    blend_pixel(pixel, tinted(brush, 1, 1, 1, field_cover(brush, x, y)), brush->blend);
    return;
  }
  const uint8_t *texel = texel_at(brush, x, y);
  const float unit = 1.0F / 255;
  if (brush->is_plain && texel[3] == 255)
    memcpy(pixel, texel, 4);
  else if (texel[3])
    blend_pixel(pixel,
                tinted(brush, (float)texel[0] * unit, (float)texel[1] * unit,
                       (float)texel[2] * unit, (float)texel[3] * unit),
                brush->blend);
}

static Brush
brush_for(const Scene *scene, const BatchState *state, const Quad *quad)
{
  const Color *color = &quad->color;
  float over = (float)quad->overlay[3] / 255, unit = over / 255;
  return (Brush){
      quad,
      state->picture,
      state->blend,
      .is_field = scene->atlas.pages.items[state->page].holds_fields,
      .is_plain = state->blend == BLEND_NORMAL && over == 0 && color->r == 1 && color->g == 1 &&
                  color->b == 1 && color->a == 1,
      .times = {color->r * (1 - over), color->g * (1 - over), color->b * (1 - over), color->a},
      .plus = {(float)quad->overlay[0] * unit, (float)quad->overlay[1] * unit,
               (float)quad->overlay[2] * unit},
  };
}

static size_t
paint_quad(const Pen *pen, Picture *picture, Brush brush)
{
  const Quad *quad = brush.quad;
  const float *axes = quad->axes;
  double area = (double)axes[0] * axes[3] - (double)axes[1] * axes[2];
  if (area == 0)
    return 0;
  /* How far one pixel to the right and one down go in the source. */
  double width = quad->source[2], height = quad->source[3];
  Point right = {axes[3] * width / area, -axes[1] * height / area};
  Point down = {-axes[2] * width / area, axes[0] * height / area};
  brush.sharpness = (float)fmax(FIELD_RANGE * sqrt(fabs(area) / (width * height)), 1);

  size_t looked_at = 0;
  double top = (double)quad->y + fminf(axes[1], 0) + fminf(axes[3], 0);
  int end = row_from(pen, top + fabsf(axes[1]) + fabsf(axes[3]));
  for (int row = row_from(pen, top - 1); row < end; row++) {
    double dx = 0.5 + 1.0 / 512 - quad->x, dy = row + 0.5 + 1.0 / 512 - quad->y;
    Point start = {right.x * dx + down.x * dy, right.y * dx + down.y * dy};
    double from = 0, to = picture->width;
    keep_between(right.x, start.x, 0, width, &from, &to);
    keep_between(right.y, start.y, 0, height, &from, &to);
    for (int x = from < to ? (int)ceil(from) : picture->width; x < to; x++, looked_at++)
      paint_pixel(&brush, picture_at(picture, x, row), start.x + right.x * x,
                  start.y + right.y * x);
  }
  return looked_at;
}

size_t
pen_finish(const Pen *pen)
{
  QuadList *list = &pen->scene->for_image;
  if (!list->quads.count)
    return 0;
  Picture *picture = scene_open_drawable(pen->scene, pen->image);
  size_t looked_at = 0;
  EACH_ITEM (const Batch, batch, &list->batches)
    for (size_t i = 0; i < batch->quad_count; i++)
      looked_at += paint_quad(
          pen, picture,
          brush_for(pen->scene, &batch->state, &list->quads.items[batch->first_quad + i]));
  quads_clear(list);
  return looked_at;
}
