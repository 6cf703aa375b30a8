#include "render/painter.h"

#include <math.h>
#include <string.h>

#include "render/tapping.h"

/* The target for text that is drawn aside grows in steps, so that few sizes are ever made. */
enum { ASIDE_STEP = 240 };

Painter
painter_begin(Scene *scene, Gpu *gpu, const Composition *composition, int zoom)
{
  scene_set_gpu(scene, gpu);
  gpu_begin(gpu);
  atlas_upload(&scene->atlas, gpu);
  feedback_begin_picture(&scene->feedback, gpu, composition->frame);
  return (Painter){.scene = scene, .gpu = gpu, .composition = composition, .zoom = zoom};
}

bool
painter_end(Painter *painter, Problem *problem)
{
  target_release(&painter->aside, painter->gpu);
  target_release(&painter->outdated, painter->gpu);
  target_release(&painter->behind, painter->gpu);
  for (int i = 0; i < LIMIT_MATERIAL_PASSES * 2; i++)
    target_release(&painter->scraps[i / 2][i % 2], painter->gpu);
  for (int i = 0; i < LIMIT_MATERIAL_SAMPLERS; i++)
    target_release(&painter->sampled[i], painter->gpu);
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

Needs
painter_layer_needs(const Painter *painter, int layer)
{
  Needs needs = painter->scene->stages[layer].needs;
  const History *history = painter->scene->canvases[layer].history;
  needs.last_frame |= history && history->list.needs.last_frame;
  needs.behind |= history && history->list.needs.behind;
  return needs;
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

Sampled
painter_nothing(const Painter *painter)
{
  Sampled nothing = sampled_page(painter, painter->scene->white.page, (Box){0, 0, 1, 1});
  nothing.is_nothing = true;
  return nothing;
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
  return is_readable ? sampled_target(&canvas->target, true) : painter_nothing(painter);
}

Sampled
painter_input(const Painter *painter, ShadingInput input)
{
  const Scene *scene = painter->scene;
  const Placement *image = input.kind == INPUT_IMAGE ? scene_placement(scene, input.index) : NULL;
  if (image) {
    Sampled sampled =
        sampled_page(painter, image->page,
                     (Box){image->x, image->y, image->picture->width, image->picture->height});
    sampled.picture = image->picture;
    return sampled;
  }
  if (input.kind == INPUT_LAYER && input.index < LAYER_COUNT)
    return painter_layer(painter, (int)input.index);
  const Target *frame =
      &scene->feedback.frames[input.kind == INPUT_LAST_FRAME ? FRAME_LAST : FRAME_KEPT].target;
  if ((input.kind == INPUT_LAST_FRAME || input.kind == INPUT_KEPT_FRAME) && frame->texture)
    return sampled_target(frame, true);
  return painter_nothing(painter);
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
      .moment = painter->composition->moment,
  };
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

/* Gives whether the batch needs a drawable as it no longer is, which is in `outdated` then. */
static bool
revive_picture(Painter *painter, const BatchState *state)
{
  const Picture *picture = state->picture;
  if (!picture ||
      picture == painter->scene->atlas.pages.items[state->page].placements.items->picture)
    return false;
  target_fit(&painter->outdated, painter->gpu, picture->width, picture->height);
  target_write(&painter->outdated, 0, 0, picture);
  return true;
}

/* The aligned program may round in two ways, by what else is drawn with it. A canvas must come out
 * the same when its history is drawn again all at once, so it does without. */
static DrawCall
batch_call(const Painter *painter, const QuadList *list, const Batch *batch)
{
  const BatchState *state = &batch->state;
  DrawCall call =
      painter_call(painter, state->page >= 0 ? sampled_page(painter, state->page, (Box){0})
                            : state->page == PAGE_ASIDE ? sampled_target(&painter->aside, true)
                                                        : painter_nothing(painter));
  if (state->page == PAGE_FLAT)
    call.kind = PROGRAM_FLAT;
  else if (state->page >= 0 && painter->scene->atlas.pages.items[state->page].holds_fields)
    call.kind = PROGRAM_VECTOR_TEXT;
  else if (batch->is_aligned && !painter->being_painted)
    call.kind = PROGRAM_ALIGNED;
  if (state->use.material)
    call.slots = list->values.items + batch->first_value;
  call.blend = state->blend;
  call.width = state->aside_width ? painter->aside.width : call.width * state->detail;
  call.height = state->aside_width ? painter->aside.height : call.height * state->detail;
  call.detail = (float)state->detail;
  call.camera_x = state->camera_x;
  call.camera_y = state->camera_y;
  call.time = state->time;
  call.moment = state->moment;
  call.softness = state->softness;
  return call;
}

/* The part of a target that has changed since the painter's `behind` was brought up to date. */
typedef struct {
  float low[2], high[2];
} Change;

static const Change no_change = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

/* `values` are the first quad's, if it has a material. */
static void
note_change(Change *change, const DrawCall *call, const Quad *quads, const float *values)
{
  for (size_t i = 0; i < call->quad_count; i++) {
    const Quad *quad = &quads[i];
    QuadTraits traits = {0};
    if (call->material)
      memcpy(&traits, values + i * quads_stride(call->material), sizeof traits);
    float across = 0.5F + traits.padding * traits.density / (float)quad->source[2];
    float down = 0.5F + traits.padding * traits.density / (float)quad->source[3];
    for (int axis = 0; axis < 2; axis++) {
      float right = quad->axes[axis], below = quad->axes[2 + axis];
      float middle = (axis ? quad->y : quad->x) + (right + below) / 2;
      float reach = fabsf(right) * across + fabsf(below) * down + 1;
      change->low[axis] = fminf(change->low[axis], middle - reach);
      change->high[axis] = fmaxf(change->high[axis], middle + reach);
    }
  }
}

static void
catch_up_behind(Painter *painter, Change *change, const Target *target)
{
  int left = (int)within(change->low[0], (float)target->width);
  int top = (int)within(change->low[1], (float)target->height);
  Box box = {left, top, (int)within(change->high[0], (float)target->width) - left,
             (int)within(change->high[1], (float)target->height) - top};
  if (box.width > 0 && box.height > 0)
    painter_update_behind(painter, target->width, target->height, &box, target);
  *change = no_change;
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

  Change change = {{0, 0}, {INFINITY, INFINITY}};
  target_bind(target);
  for (bool was_aside = false; batch < end; batch++) {
    bool is_aside = batch->state.aside_width > 0;
    if (is_aside && !was_aside)
      start_aside(painter, &batch->state);
    else if (was_aside && !is_aside)
      target_bind(target);
    was_aside = is_aside;

    const Material *material = batch->state.use.material;
    size_t done = first > batch->first_quad ? first - batch->first_quad : 0;
    DrawCall call = batch_call(painter, list, batch);
    if (revive_picture(painter, &batch->state)) {
      call.own = sampled_target(&painter->outdated, false);
      target_bind(target);
    }
    call.first_quad = batch->first_quad + done - first;
    call.quad_count = batch->quad_count - done;
    call.first_value =
        batch->first_value - first_value + quads_preamble(material) + done * quads_stride(material);
    if (material) {
      if (material_pictures(material) & 1U << MATERIAL_BEHIND)
        catch_up_behind(painter, &change, target);
      painter_set_material(painter, &call, PROGRAM_ON_SPRITE, &batch->state.use);
      target_bind(target);
    }
    if (batch->state.is_unseen)
      continue;

    const Quad *quads = list->quads.items + first + call.first_quad;
    const float *values = material ? list->values.items + first_value + call.first_value : NULL;
    if (list->needs.behind && !is_aside)
      note_change(&change, &call, quads, values);
    taps_see_quads(painter->gpu, &call, quads, values);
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
painter_update_canvas(Painter *painter, int layer)
{
  Canvas *canvas = &painter->scene->canvases[layer];
  if (canvas_is_blank(canvas)) {
    target_release(&canvas->target, painter->gpu);
    return;
  }
  bool is_lasting = canvas->is_started;
  if (fit_layer(painter, layer, &canvas->target) || !canvas->is_started)
    start_canvas(painter, canvas);
  painter->being_painted = canvas;
  draw_list(painter, &canvas->history->list, canvas->drawn, &canvas->target);
  painter->being_painted = NULL;
  canvas->drawn = canvas->history->list.quads.count;
  canvas->drawn_area = canvas->history->list.area;
  canvas->drawn_picture_bytes = canvas->history->list.picture_bytes;
  canvas_fold(canvas, is_lasting);
}

void
painter_draw_layer(Painter *painter, int layer, const Target *target)
{
  const Canvas *canvas = &painter->scene->canvases[layer];
  const QuadList *stage = &painter->scene->stages[layer];
  painter_prepare_layers(painter, stage->needs.layers & ~(1U << layer));
  if (!canvas_is_blank(canvas) && canvas->is_started && canvas->target.texture)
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
