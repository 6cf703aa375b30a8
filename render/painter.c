#include "render/painter.h"

#include "render/tapping.h"

/* The target for text that is drawn aside grows in steps, so that few sizes are ever made. */
enum { ASIDE_STEP = 240 };

Painter
painter_begin(Scene *scene, Gpu *gpu, const Composition *composition, int zoom)
{
  scene_set_gpu(scene, gpu);
  gpu_begin(gpu);
  atlas_upload(&scene->atlas, gpu);
  return (Painter){.scene = scene, .gpu = gpu, .composition = composition, .zoom = zoom};
}

bool
painter_end(Painter *painter, Problem *problem)
{
  target_release(&painter->aside, painter->gpu);
  for (int i = 0; i < LAYER_COUNT; i++)
    target_release(&painter->wholes[i], painter->gpu);
  return gpu_end(painter->gpu, problem);
}

bool
painter_layer_is_blank(const Painter *painter, int layer)
{
  return canvas_is_blank(&painter->scene->canvases[layer]) &&
         painter->scene->stages[layer].quads.count == 0;
}

int
painter_layer_detail(const Painter *painter, int layer)
{
  int detail = painter->composition->layers[layer].detail;
  return detail > 0 ? detail : 1;
}

static bool
fit_layer(const Painter *painter, int layer, Target *target)
{
  int detail = painter_layer_detail(painter, layer);
  return target_fit(target, painter->gpu, painter->scene->width * detail,
                    painter->scene->height * detail);
}

static Sampled
sampled_page(const Painter *painter, int page, Box box)
{
  Sampled sampled = sampled_target(&painter->scene->atlas.pages.items[page].target, false);
  sampled.box = box;
  return sampled;
}

static Sampled
nothing(const Painter *painter)
{
  return sampled_page(painter, painter->scene->white.page, (Box){0, 0, 1, 1});
}

Sampled
painter_white(const Painter *painter)
{
  const Placement *white = &painter->scene->white;
  return sampled_page(painter, white->page, (Box){white->x, white->y, 1, 1});
}

Sampled
painter_layer(const Painter *painter, int layer)
{
  const Canvas *canvas = &painter->scene->canvases[layer];
  if (painter->finished & (1U << layer) && painter->wholes[layer].texture)
    return sampled_target(&painter->wholes[layer], true);
  bool is_readable =
      canvas->is_started && canvas->target.texture && canvas != painter->being_painted;
  return is_readable ? sampled_target(&canvas->target, true) : nothing(painter);
}

Sampled
painter_input(const Painter *painter, ShadingInput input)
{
  const Scene *scene = painter->scene;
  const Placement *image = input.kind == INPUT_IMAGE ? scene_placement(scene, input.index) : NULL;
  if (image)
    return sampled_page(painter, image->page,
                        (Box){image->x, image->y, image->picture->width, image->picture->height});
  if (input.kind == INPUT_LAYER && input.index < LAYER_COUNT)
    return painter_layer(painter, (int)input.index);
  if (input.kind == INPUT_LAST_FRAME && scene->last_frame.target.texture)
    return sampled_target(&scene->last_frame.target, true);
  return nothing(painter);
}

DrawCall
painter_call(const Painter *painter, Sampled own)
{
  const Scene *scene = painter->scene;
  return (DrawCall){
      .own = own,
      .width = scene->width,
      .height = scene->height,
      .screen_width = (float)scene->width,
      .screen_height = (float)scene->height,
      .zoom = (float)painter->zoom,
      .time = painter->composition->time,
      .detail = 1,
      .alpha = 1,
  };
}

void
painter_set_material(const Painter *painter, DrawCall *call, ProgramKind kind, Shading shading)
{
  if (!shading.material)
    return;
  call->kind = kind;
  call->material = shading.material;
  call->slots = shading.values;
  for (int i = 0; i < material_source(shading.material)->input_count; i++)
    call->inputs[i] =
        painter_input(painter, shading.inputs ? shading.inputs[i] : (ShadingInput){0});
}

static int
aside_side(int present, int wanted)
{
  return present >= wanted ? present : (wanted / ASIDE_STEP + 1) * ASIDE_STEP;
}

static void
start_aside(Painter *painter, const BatchState *state)
{
  Target *aside = &painter->aside;
  target_fit(aside, painter->gpu, aside_side(aside->width, state->aside_width),
             aside_side(aside->height, state->aside_height));
  target_clear(aside, (Color){0});
}

/* The aligned program may round in two ways, by what else is drawn with it. A canvas must come out
 * the same when its history is drawn again all at once, so it does without. */
static DrawCall
batch_call(const Painter *painter, const QuadList *list, const Batch *batch)
{
  const BatchState *state = &batch->state;
  bool from_aside = state->page == PAGE_ASIDE;
  DrawCall call = painter_call(painter, from_aside ? sampled_target(&painter->aside, true)
                                                   : sampled_page(painter, state->page, (Box){0}));
  if (!from_aside && painter->scene->atlas.pages.items[state->page].holds_fields)
    call.kind = PROGRAM_VECTOR_TEXT;
  else if (batch->is_aligned && !painter->being_painted)
    call.kind = PROGRAM_ALIGNED;
  if (state->material)
    painter_set_material(
        painter, &call, PROGRAM_ON_SPRITE,
        (Shading){state->material, list->values.items + batch->first_value, state->inputs});
  call.blend = state->blend;
  call.width = state->aside_width ? painter->aside.width : call.width * state->detail;
  call.height = state->aside_width ? painter->aside.height : call.height * state->detail;
  call.detail = (float)state->detail;
  call.camera_x = state->camera_x;
  call.camera_y = state->camera_y;
  call.time = state->time;
  return call;
}

/* Draws the list's quads from number `first` on. */
static void
draw_list(Painter *painter, const QuadList *list, size_t first, const Target *target)
{
  if (first == list->quads.count)
    return;
  const Batch *end = list->batches.items + list->batches.count, *batch = end - 1;
  while (batch->first_quad > first)
    batch--;
  size_t first_value = batch->first_value, value_count = list->values.count - first_value;
  gpu_upload(painter->gpu, list->quads.items + first, list->quads.count - first,
             value_count ? list->values.items + first_value : NULL, value_count);

  target_bind(target);
  for (bool was_aside = false; batch < end; batch++) {
    bool is_aside = batch->state.aside_width > 0;
    if (is_aside && !was_aside)
      start_aside(painter, &batch->state);
    else if (was_aside && !is_aside)
      target_bind(target);
    was_aside = is_aside;

    const Material *material = batch->state.material;
    size_t done = first > batch->first_quad ? first - batch->first_quad : 0;
    DrawCall call = batch_call(painter, list, batch);
    call.first_quad = batch->first_quad + done - first;
    call.quad_count = batch->quad_count - done;
    call.first_value =
        batch->first_value - first_value + quads_preamble(material) + done * quads_stride(material);
    taps_see_quads(painter->gpu, &call, list->quads.items + first + call.first_quad,
                   material ? list->values.items + first_value + call.first_value : NULL);
    gpu_draw(painter->gpu, &call);
  }
}

static void
draw_over(Painter *painter, const Target *source, const Target *target)
{
  DrawCall call = painter_call(painter, sampled_target(source, true));
  if (source->width == target->width && source->height == target->height)
    call.kind = PROGRAM_ALIGNED;
  target_bind(target);
  gpu_draw_whole(painter->gpu, &call);
}

/* The starting picture has another size if the layer's detail has changed since. */
static void
start_canvas(Painter *painter, Canvas *canvas)
{
  const History *history = canvas->history;
  target_clear(&canvas->target, history->color);
  if (history->start) {
    Target start = {0};
    target_fit(&start, painter->gpu, history->start->width, history->start->height);
    target_write(&start, 0, 0, history->start);
    draw_over(painter, &start, &canvas->target);
    target_release(&start, painter->gpu);
  }
  canvas->is_started = true;
  canvas->drawn = 0;
  canvas->drawn_area = 0;
}

void
painter_update_canvases(Painter *painter)
{
  for (int layer = 0; layer < LAYER_COUNT; layer++) {
    Canvas *canvas = &painter->scene->canvases[layer];
    if (canvas_is_blank(canvas)) {
      target_release(&canvas->target, painter->gpu);
      continue;
    }
    bool is_lasting = canvas->is_started;
    if (fit_layer(painter, layer, &canvas->target) || !canvas->is_started)
      start_canvas(painter, canvas);
    painter->being_painted = canvas;
    draw_list(painter, &canvas->history->list, canvas->drawn, &canvas->target);
    painter->being_painted = NULL;
    canvas->drawn = canvas->history->list.quads.count;
    canvas->drawn_area = canvas->history->list.area;
    canvas_fold(canvas, is_lasting);
  }
}

void
painter_draw_layer(Painter *painter, int layer, const Target *target)
{
  const Canvas *canvas = &painter->scene->canvases[layer];
  const QuadList *stage = &painter->scene->stages[layer];
  painter_prepare_layers(painter, stage->layers_read & ~(1U << layer));
  if (!canvas_is_blank(canvas))
    draw_over(painter, &canvas->target, target);
  draw_list(painter, stage, 0, target);
}

/* Where layers read each other, the one that is under way shows only its canvas. */
void
painter_prepare_layers(Painter *painter, unsigned layers)
{
  for (int layer = 0; layer < LAYER_COUNT; layer++) {
    if (!(layers & ~painter->started & (1U << layer)))
      continue;
    painter->started |= 1U << layer;
    if (painter->scene->stages[layer].quads.count > 0 || painter_layer_is_blank(painter, layer)) {
      fit_layer(painter, layer, &painter->wholes[layer]);
      target_clear(&painter->wholes[layer], (Color){0});
      painter_draw_layer(painter, layer, &painter->wholes[layer]);
    }
    painter->finished |= 1U << layer;
  }
}
