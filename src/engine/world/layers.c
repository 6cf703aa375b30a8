#include "engine/world/layers.h"

#include <math.h>

#include "base/number.h"
#include "engine/assets.h"
#include "engine/map/map.h"

static void
init(Engine *engine, void *state)
{
  Screen *screen = state;
  screen->width = scene_screen(engine_scene(engine)).width;
  screen->height = scene_screen(engine_scene(engine)).height;
  for (Layer *layer = screen->layers; layer <= screen->layers + LAYER_COUNT; layer++) {
    layer->alpha = layer->zoom = 1;
    layer->detail = 1;
    layer->visible = true;
  }
}

static void
release(void *state)
{
  Screen *screen = state;
  for (int i = 0; i <= LAYER_COUNT; i++)
    extras_free(screen->layers[i].extras);
}

static void
begin_frame(Engine *engine, void *state)
{
  Screen *screen = state;
  for (Layer *layer = screen->layers; layer < screen->layers + LAYER_COUNT; layer++)
    layer->frames_paused += layer->is_paused;
}

static void
save(const void *state, Buffer *out)
{
  const Screen *screen = state;
  buffer_add(out, screen, offsetof(Screen, layers));
  for (const Layer *layer = screen->layers; layer <= screen->layers + LAYER_COUNT; layer++) {
    buffer_add(out, layer, offsetof(Layer, extras));
    extras_save(layer->extras, out);
  }
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  Screen *screen = state;
  restore_bytes(screen, offsetof(Screen, layers), in);
  for (Layer *layer = screen->layers; layer <= screen->layers + LAYER_COUNT; layer++) {
    restore_bytes(layer, offsetof(Layer, extras), in);
    extras_free(layer->extras);
    layer->extras = extras_restore(in);
  }
}

static bool
is_moving(const Engine *engine, const void *state)
{
  const Screen *screen = state;
  for (const Layer *layer = screen->layers; layer < screen->layers + LAYER_COUNT; layer++)
    if (layer->map && !layer->is_paused && maps_is_animated(engine, layer->map->text))
      return true;
  return false;
}

const GamePart screen_part = {
    .size = sizeof(Screen),
    .init = init,
    .release = release,
    .begin_frame = begin_frame,
    .save = save,
    .restore = restore,
    .is_moving = is_moving,
};

bool
layers_check_number(double number, Problem *problem)
{
  return (number >= 0 && number < LAYER_COUNT) ||
         problem_set(problem, _("there is no layer %s. Use one from 0 to %d"),
                     number_format(number).text, LAYER_COUNT - 1);
}

bool
layer_set_map(Engine *engine, Layer *layer, const char *name, Problem *problem)
{
  if (*name && !maps_check_name(engine, name, problem))
    return false;
  layer->map = *name ? assets_new_name(assets_of(engine), name, problem) : NULL;
  return layer->map || !*name;
}

static bool
check_detail(double width, double height, double detail, Problem *problem)
{
  return fmax(width, height) * detail <= LIMIT_PICTURE_SIDE ||
         problem_set(problem,
                     _("with a detail of %s, a layer would be more than %d pixels across. Use less "
                       "detail, or a smaller screen"),
                     number_format(detail).text, LIMIT_PICTURE_SIDE);
}

bool
screen_set_size(Engine *engine, int width, int height, Problem *problem)
{
  Screen *screen = screen_of(engine);
  for (int i = 0; i < LAYER_COUNT; i++)
    if (!check_detail(width, height, screen->layers[i].detail, problem))
      return false;
  screen->width = width;
  screen->height = height;
  scene_set_screen(engine_scene(engine), width, height);
  return true;
}

bool
layer_set_detail(Engine *engine, Layer *layer, double detail, Problem *problem)
{
  if (!(detail >= 1))
    return problem_set(problem, _("detail is 1 or more, and not %s"), number_format(detail).text);
  if (!check_detail(screen_of(engine)->width, screen_of(engine)->height, floor(detail), problem))
    return false;
  layer->detail = (int)detail;
  return true;
}
