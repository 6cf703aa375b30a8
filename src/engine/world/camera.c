#include "engine/world/camera.h"

#include <math.h>

#include "engine/shaders.h"
#include "engine/world/shapes.h"

/* Keeps what is seen between the limits, or in the middle of them if they are too close. */
static double
kept_within(double middle, double seen, double start, double size)
{
  return size <= seen ? start + size / 2
                      : fmin(fmax(middle, start + seen / 2), start + size - seen / 2);
}

/* A sprite and the camera each round to a pixel when they are drawn. `as_drawn` takes the sprite's
 * place as rounded, so that the two always round the same way. */
static Point
find_camera(const Engine *engine, const Layer *layer, bool as_drawn)
{
  const Sprite *sprite =
      layer->followed ? sprites_find(sprites_of(engine), (double)(layer->followed - 1)) : NULL;
  if (!sprite)
    return (Point){layer->camera[0], layer->camera[1]};

  Sprite at_origin = *sprite;
  at_origin.x = at_origin.y = 0;
  Bounds box = sprite_shape(engine, &at_origin).bounds;
  Point middle = {sprite->x, sprite->y};
  if (as_drawn)
    middle = (Point){floor(middle.x * layer->detail + 0.5) / layer->detail,
                     floor(middle.y * layer->detail + 0.5) / layer->detail};
  middle = (Point){middle.x + (box.left + box.right) / 2, middle.y + (box.top + box.bottom) / 2};

  const Screen *screen = screen_of(engine);
  const float *limits = layer->limits;
  if (limits[2] > 0)
    middle = (Point){kept_within(middle.x, screen->width / layer->zoom, limits[0], limits[2]),
                     kept_within(middle.y, screen->height / layer->zoom, limits[1], limits[3])};
  return (Point){middle.x - screen->width / 2.0, middle.y - screen->height / 2.0};
}

Point
layer_camera(const Engine *engine, const Layer *layer)
{
  return find_camera(engine, layer, false);
}

static void
keep_camera(const Engine *engine, Layer *layer)
{
  Point camera = find_camera(engine, layer, true);
  layer->camera[0] = camera.x;
  layer->camera[1] = camera.y;
}

void
layer_stop_following(const Engine *engine, Layer *layer)
{
  keep_camera(engine, layer);
  layer->followed = 0;
}

/* So that the picture stays where it is if the sprite is disabled. */
static void
end_frame(Engine *engine, void *state)
{
  for (int i = 0; i < LAYER_COUNT; i++)
    keep_camera(engine, &screen_of(engine)->layers[i]);
}

const GamePart cameras_part = {.end_frame = end_frame};

Pen
layer_pen(const Engine *engine, int layer, bool on_stage)
{
  const Layer *own = &screen_of(engine)->layers[layer];
  Point camera = find_camera(engine, own, true);
  Pen pen = {.scene = engine_scene(engine),
             .layer = layer,
             .on_stage = on_stage,
             .detail = own->detail,
             .camera_x = camera.x,
             .camera_y = camera.y,
             .time = shader_time(engine_frame_number(engine)),
             .moment = shaders_moment(engine)};
  pen_set_view(&pen, own->zoom, own->angle);
  return pen;
}
