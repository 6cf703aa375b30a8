/* Lays the layers over black, runs the chains of shaders, and presents the result. */
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "render/gl.h"
#include "render/painter.h"
#include "render/tapping.h"

static const Color black = {0, 0, 0, 1};

/* The part of a framebuffer that a finished picture fills, in GL's coordinates. */
typedef struct {
  unsigned framebuffer;
  Box box;
  bool is_flipped;
  bool is_nowhere; /* for a layer that is not shown, whose passes go on all the same */
} Sink;

static Sink
sink_of(const Target *target)
{
  return (Sink){target->framebuffer, {0, 0, target->width, target->height}, false};
}

/* A target of the picture's size, filled with black. */
static Sink
start_picture(const Painter *painter, Target *target)
{
  target_fit(target, painter->gpu, painter->scene->width * painter->zoom,
             painter->scene->height * painter->zoom);
  target_clear(target, black);
  return sink_of(target);
}

static void
draw_on(const Painter *painter, DrawCall *call, const Sink *sink)
{
  const Box *own = &call->own.box;
  if (!call->material && (sink->box.width % own->width || sink->box.height % own->height))
    call->kind = PROGRAM_AVERAGE;
  else if (!call->material && call->own.is_premultiplied && call->alpha == 1 &&
           painter->zoom <= MOST_ALIGNED_SCALE)
    call->kind = PROGRAM_ALIGNED;
  call->is_flipped = sink->is_flipped;
  call->keeps_alpha = true;
  call->target_width = sink->box.width;
  call->target_height = sink->box.height;
  glBindFramebuffer(GL_FRAMEBUFFER, sink->framebuffer);
  glViewport(sink->box.x, sink->box.y, sink->box.width, sink->box.height);
  taps_see_whole(painter->gpu, call, &sink->box);
  gpu_draw_whole(painter->gpu, call);
}

static Needs
chain_needs(const Chain *chain)
{
  Needs needs = {0};
  for (int i = 0; i < chain->count; i++)
    needs_add(&needs, chain->shadings[i].material, chain->shadings[i].inputs);
  return needs;
}

/* Passes go by `base`, the size of the picture that the chain starts from at a zoom of 1. */
static void
set_material(Painter *painter, DrawCall *call, const Shading *shading, Box base)
{
  if (!shading->material)
    return;
  MaterialState use = material_state(shading, (float)base.width, (float)base.height);
  call->slots = shading->values;
  painter_set_material(painter, call, PROGRAM_ON_LAYER, &use);
}

/* Runs the chain on the picture of `last`, which also says how the result is blended. Between two
 * shaders the picture has the sink's size, and straight color. */
static void
run_chain(Painter *painter, const Chain *chain, DrawCall last, Box base, const Sink *sink)
{
  Target between[2] = {0};
  for (int i = 0; i < chain->count - 1; i++) {
    if (!chain->shadings[i].material)
      continue;
    Target target = between[1];
    target_fit(&target, painter->gpu, sink->box.width, sink->box.height);
    between[1] = between[0];
    between[0] = target;

    DrawCall call = last;
    call.is_straight = true;
    call.alpha = 1;
    call.shift_x = call.shift_y = 0;
    set_material(painter, &call, &chain->shadings[i], base);
    Sink next = sink_of(&target);
    draw_on(painter, &call, &next);
    last.own = sampled_target(&target, false);
  }
  if (chain->count > 0)
    set_material(painter, &last, &chain->shadings[chain->count - 1], base);
  if (!sink->is_nowhere)
    draw_on(painter, &last, sink);
  target_release(&between[0], painter->gpu);
  target_release(&between[1], painter->gpu);
}

static void
run_layer_chain(Painter *painter, int layer, DrawCall call, const Sink *sink)
{
  const Chain *chain = &painter->composition->layers[layer].chain;
  if (chain_needs(chain).behind)
    painter_update_behind(painter, sink->box.width, sink->box.height, NULL, NULL);
  run_chain(painter, chain, call, call.own.box, sink);
}

/* What the layer needs, with its own shaders. */
static Needs
needs_of(const Painter *painter, int layer)
{
  Needs needs = painter_layer_needs(painter, layer);
  Needs chain = chain_needs(&painter->composition->layers[layer].chain);
  return (Needs){chain.layers, needs.last_frame || chain.last_frame, needs.behind || chain.behind,
                 needs.keeps_passes || chain.keeps_passes};
}

static bool
is_shown(const Painter *painter, int layer)
{
  const LayerLook *look = &painter->composition->layers[layer];
  return look->visible && look->alpha > 0 &&
         (look->chain.count > 0 || !painter_layer_is_blank(painter, layer));
}

/* Whether the layer's quads can go straight onto a target that it shares. */
static bool
is_plain(const LayerLook *look)
{
  return look->chain.count == 0 && look->alpha >= 1 && look->blend == BLEND_NORMAL;
}

/* Whether the layer looks the same if it is finished at its own size and enlarged afterwards. A tap
 * wants to see the shader run on the very output pixel. */
static bool
can_stay_small(const Painter *painter, int layer)
{
  const LayerLook *look = &painter->composition->layers[layer];
  const Material *material = look->chain.count == 1 ? look->chain.shadings[0].material : NULL;
  bool is_coarse = material && material_source(material)->is_coarse && !painter->gpu->taps &&
                   painter->zoom % painter_layer_detail(painter, layer) == 0;
  return blend_is_over_or_add(look->blend) && (look->chain.count == 0 || is_coarse);
}

/* The last of the layers from `first` on that can share a target with it. They are enlarged
 * together, which saves a pass over every output pixel for each. */
static int
last_of_group(const Painter *painter, int first)
{
  int last = first;
  for (int layer = first; layer < LAYER_COUNT; layer++) {
    Needs needs = needs_of(painter, layer);
    if (layer > first && (needs.behind || (needs.keeps_passes && !is_shown(painter, layer))))
      break;
    if (!is_shown(painter, layer))
      continue;
    if (!can_stay_small(painter, layer) ||
        painter_layer_detail(painter, layer) != painter_layer_detail(painter, first))
      break;
    last = layer;
  }
  return last;
}

static DrawCall
shifted(const Painter *painter, DrawCall call)
{
  call.shift_x = (float)painter->composition->shift_x;
  call.shift_y = (float)painter->composition->shift_y;
  return call;
}

static DrawCall
layer_call(Painter *painter, int layer)
{
  const LayerLook *look = &painter->composition->layers[layer];
  painter_prepare_layers(painter, 1U << layer);
  DrawCall call = painter_call(painter, painter_layer(painter, layer));
  call.alpha = within(look->alpha, 1);
  call.blend = look->blend;
  call.camera_x = (float)look->camera_x;
  call.camera_y = (float)look->camera_y;
  return call;
}

static void
draw_group(Painter *painter, int first, int last, const Sink *sink)
{
  int detail = painter_layer_detail(painter, first);
  Target shared = {0};
  target_fit(&shared, painter->gpu, painter->scene->width * detail,
             painter->scene->height * detail);
  target_clear(&shared, (Color){0});
  Sink shared_sink = sink_of(&shared);
  for (int layer = first; layer <= last; layer++) {
    const LayerLook *look = &painter->composition->layers[layer];
    if (!is_shown(painter, layer))
      continue;
    if (is_plain(look) && !painter->scene->stages[layer].needs_own_layer)
      painter_draw_layer(painter, layer, &shared);
    else
      run_layer_chain(painter, layer, layer_call(painter, layer), &shared_sink);
  }
  DrawCall call = shifted(painter, painter_call(painter, sampled_target(&shared, true)));
  draw_on(painter, &call, sink);
  target_release(&shared, painter->gpu);
}

static void
draw_veil(const Painter *painter, const Sink *sink)
{
  Color veil = color_clamped(painter->composition->veil);
  if (veil.a == 0)
    return;
  DrawCall call = painter_call(painter, painter_white(painter));
  call.alpha = veil.a;
  call.overlay = (Color){veil.r, veil.g, veil.b, 1};
  draw_on(painter, &call, sink);
}

/* What reads the screen behind it is drawn only now, even if another layer has read it already. */
static void
draw_again_in_turn(Painter *painter, int layer)
{
  painter_update_canvas(painter, layer);
  painter->started &= ~(1U << layer);
  painter->finished &= ~(1U << layer);
}

static void
run_unseen_passes(Painter *painter, int layer, Sink sink)
{
  sink.is_nowhere = true;
  if (needs_of(painter, layer).keeps_passes)
    run_layer_chain(painter, layer, layer_call(painter, layer), &sink);
}

static void
draw_layers(Painter *painter, const Sink *sink)
{
  for (int layer = 0; layer < LAYER_COUNT; layer++) {
    if (painter_layer_needs(painter, layer).behind)
      draw_again_in_turn(painter, layer);
    if (!is_shown(painter, layer)) {
      run_unseen_passes(painter, layer, *sink);
      continue;
    }
    const Chain *chain = &painter->composition->layers[layer].chain;
    int last = last_of_group(painter, layer);
    bool is_enlarged = painter->zoom > painter_layer_detail(painter, layer);
    if (last > layer || (chain->count > 0 && is_enlarged && can_stay_small(painter, layer)))
      draw_group(painter, layer, last, sink);
    else
      run_layer_chain(painter, layer, shifted(painter, layer_call(painter, layer)), sink);
    layer = last;
  }
  draw_veil(painter, sink);
}

/* The sink is black already. */
static void
draw_screen(Painter *painter, Needs needs, const Sink *sink)
{
  const Chain *chain = &painter->composition->screen;
  if (chain->count == 0 && !needs.behind) {
    draw_layers(painter, sink);
    return;
  }
  Target layers = {0};
  Sink layers_sink = start_picture(painter, &layers);
  painter->under = &layers;
  draw_layers(painter, &layers_sink);
  painter->under = NULL;

  /* To the screen's shaders, all the layers are behind. */
  if (chain_needs(chain).behind) {
    target_fit(&painter->behind, painter->gpu, layers.width, layers.height);
    painter_copy(painter, &layers, &painter->behind);
  }
  run_chain(painter, chain, painter_call(painter, sampled_target(&layers, chain->count == 0)),
            (Box){0, 0, painter->scene->width, painter->scene->height}, sink);
  target_release(&layers, painter->gpu);
}

static Needs
gather_needs(const Painter *painter)
{
  Needs all = chain_needs(&painter->composition->screen);
  all.behind = false;
  for (int layer = 0; layer < LAYER_COUNT; layer++) {
    Needs needs = needs_of(painter, layer);
    if (is_shown(painter, layer) || needs.keeps_passes)
      all.layers |= needs.layers;
    all.last_frame |= needs.last_frame;
    all.behind |= needs.behind;
  }
  return all;
}

/* Nothing foresaw that the last frame would be read, as when a shader is edited to read it. The
 * nearest thing is this frame without the shaders that do. */
static void
make_up_last_frame(Painter *painter, Needs needs)
{
  Sink sink = start_picture(painter, &painter->scene->feedback.frames[FRAME_LAST].target);
  painter->lacks_last_frame = true;
  painter_prepare_layers(painter, needs.layers);
  draw_screen(painter, needs, &sink);
  painter->lacks_last_frame = false;
  painter->started = painter->finished = 0;
}

static void
keep_last_frame(Painter *painter)
{
  Feedback *feedback = &painter->scene->feedback;
  const Target *last = &feedback->frames[FRAME_LAST].target;
  Still *kept = &feedback->frames[FRAME_KEPT];
  if (feedback->kept_frame == painter->composition->kept_frame)
    return;
  feedback->kept_frame = painter->composition->kept_frame;
  feedback_forget_still(feedback, kept, painter->gpu);
  if (feedback->kept_frame && last->texture) {
    target_fit(&kept->target, painter->gpu, last->width, last->height);
    painter_copy(painter, last, &kept->target);
  }
}

/* Readies all that shaders read. */
static void
prepare(Painter *painter, Needs needs)
{
  for (int layer = 0; layer < LAYER_COUNT; layer++) {
    const History *history = painter->scene->canvases[layer].history;
    if (!history || !history->list.needs.behind)
      painter_update_canvas(painter, layer);
  }
  if (needs.last_frame && painter->composition->frame > 0 &&
      !painter->scene->feedback.frames[FRAME_LAST].target.texture)
    make_up_last_frame(painter, needs);
  keep_last_frame(painter);
  painter_prepare_layers(painter, needs.layers);
}

/* The sink is black already. */
static void
compose(Painter *painter, const Sink *sink)
{
  Scene *scene = painter->scene;
  const Composition *composition = painter->composition;
  Needs needs = gather_needs(painter);
  prepare(painter, needs);

  Still *still = &scene->feedback.frames[FRAME_THIS];
  bool is_kept = (needs.last_frame || composition->keeps_frame) && !composition->is_trial;
  if (!composition->is_trial)
    feedback_forget_still(&scene->feedback, still, painter->gpu);
  if (!is_kept && sink->box.width == scene->width * painter->zoom &&
      sink->box.height == scene->height * painter->zoom) {
    draw_screen(painter, needs, sink);
    return;
  }

  Target whole = {0};
  Sink whole_sink = start_picture(painter, &whole);
  draw_screen(painter, needs, &whole_sink);
  DrawCall call = painter_call(painter, sampled_target(&whole, true));
  draw_on(painter, &call, sink);
  if (is_kept)
    still->target = whole;
  else
    target_release(&whole, painter->gpu);
}

Box
output_place(const Output *output, int screen_width, int screen_height)
{
  Box room = output->room.width ? output->room : (Box){0, 0, output->width, output->height};
  double fit = fmin((double)room.width / screen_width, (double)room.height / screen_height);
  double scale = fit >= 1 && !output->fills ? floor(fit) : fit;
  if (output->zoom > 0)
    scale = output->zoom;
  int width = (int)fmax(round(screen_width * scale), 1);
  int height = (int)fmax(round(screen_height * scale), 1);
  return (Box){room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width,
               height};
}

static bool
check_zoom(const Gpu *gpu, int width, int height, int zoom, Problem *problem)
{
  int longest = width > height ? width : height;
  int most = gpu->largest_side < LIMIT_OUTPUT_SIDE ? gpu->largest_side : LIMIT_OUTPUT_SIDE;
  return (zoom >= 1 && zoom <= most / longest) ||
         problem_set(problem,
                     _("a picture of %d × %d pixels cannot be enlarged %d times: the limit is "
                       "%d pixels on a side"),
                     width, height, zoom, most);
}

static void
clear_output(const Output *output, const Sink *sink)
{
  Target whole = {0, output->framebuffer, output->width, output->height};
  Color border = output->border;
  target_clear(&whole, (Color){border.r, border.g, border.b, 1});
  if (border.r == 0 && border.g == 0 && border.b == 0)
    return;
  glEnable(GL_SCISSOR_TEST);
  glScissor(sink->box.x, sink->box.y, sink->box.width, sink->box.height);
  target_clear(&whole, black);
  glDisable(GL_SCISSOR_TEST);
}

bool
scene_render(Scene *scene, Gpu *gpu, const Composition *composition, const Output *output,
             Problem *problem)
{
  if (output->zoom > 0 && !check_zoom(gpu, scene->width, scene->height, output->zoom, problem))
    return false;
  Sink sink = {output->framebuffer, output_place(output, scene->width, scene->height), true};
  sink.box.y = output->height - sink.box.y - sink.box.height;
  int zoom = sink.box.width > scene->width ? sink.box.width / scene->width : 1;

  Painter painter = painter_begin(scene, gpu, composition, zoom);
  clear_output(output, &sink);
  compose(&painter, &sink);
  bool is_whole = painter_end(&painter, problem);
  target_bind(&(Target){0, output->framebuffer, output->width, output->height});
  taps_see_output(gpu, &sink.box, scene->width, scene->height);
  return is_whole;
}

static Picture *
end_with_picture(Painter *painter, Target *target, Problem *problem)
{
  Picture *picture = target_read(target);
  target_release(target, painter->gpu);
  if (painter_end(painter, problem))
    return picture;
  picture_unref(picture);
  return NULL;
}

Picture *
scene_capture(Scene *scene, Gpu *gpu, const Composition *composition, int zoom, Problem *problem)
{
  if (!check_zoom(gpu, scene->width, scene->height, zoom, problem))
    return NULL;
  Painter painter = painter_begin(scene, gpu, composition, zoom);
  Target target = {0};
  Sink sink = start_picture(&painter, &target);
  compose(&painter, &sink);
  return end_with_picture(&painter, &target, problem);
}

static Picture *
enlarge(const Picture *source, int zoom)
{
  Picture *picture = picture_new(source->width * zoom, source->height * zoom);
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      memcpy(picture_at(picture, x, y), picture_at(source, x / zoom, y / zoom), 4);
  return picture;
}

Picture *
scene_shade_image(Scene *scene, Gpu *gpu, ImageId image, const Chain *chain, int zoom, float time,
                  Problem *problem)
{
  const Picture *source = scene_image(scene, image);
  if (!check_zoom(gpu, source->width, source->height, zoom, problem))
    return NULL;
  if (chain->count == 0)
    return enlarge(source, zoom);

  Composition composition = {.time = time, .moment.frame = roundf(time * 60)};
  Painter painter = painter_begin(scene, gpu, &composition, zoom);
  DrawCall call =
      painter_call(&painter, painter_input(&painter, (ShadingInput){INPUT_IMAGE, image}));
  call.width = source->width;
  call.height = source->height;
  call.screen_width = (float)source->width;
  call.screen_height = (float)source->height;
  call.is_straight = true;

  Target target = {0};
  target_fit(&target, gpu, source->width * zoom, source->height * zoom);
  Sink sink = sink_of(&target);
  if (chain_needs(chain).behind)
    painter_update_behind(&painter, target.width, target.height, NULL, NULL);
  run_chain(&painter, chain, call, call.own.box, &sink);
  return end_with_picture(&painter, &target, problem);
}
