/* Readies all that one use of a material reads: its inputs, what is behind it, and its passes. */
#include "base/i18n.h"
#include "render/gl.h"
#include "render/painter.h"

void
painter_copy(Painter *painter, const Target *from, const Target *to)
{
  DrawCall call = painter_call(painter, sampled_target(from, true));
  call.kind = PROGRAM_ALIGNED;
  call.is_straight = true;
  target_bind(to);
  gpu_draw_whole(painter->gpu, &call);
}

void
painter_update_behind(Painter *painter, int width, int height, const Box *box, const Target *layer)
{
  bool is_new = target_fit(&painter->behind, painter->gpu, width, height);
  if (box && !is_new) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(box->x, box->y, box->width, box->height);
  }
  target_clear(&painter->behind, (Color){0, 0, 0, 1});
  if (painter->under) {
    /* The screen is shaken, and a layer's own pixels are not yet. */
    DrawCall call = painter_call(painter, sampled_target(painter->under, true));
    call.shift_x = (float)-painter->composition->shift_x;
    call.shift_y = (float)-painter->composition->shift_y;
    gpu_draw_whole(painter->gpu, &call);
  }
  if (layer) {
    DrawCall call = painter_call(painter, sampled_target(layer, true));
    gpu_draw_whole(painter->gpu, &call);
  }
  glDisable(GL_SCISSOR_TEST);
}

/* A pass whose size has changed keeps its picture, stretched. */
static void
fit_last_picture(Painter *painter, Still *last, int width, int height)
{
  Feedback *feedback = &painter->scene->feedback;
  if (last->target.width == width && last->target.height == height)
    return;
  Target fitted = {0};
  target_fit_numbers(&fitted, painter->gpu, width, height);
  if (last->target.texture) {
    painter_copy(painter, &last->target, &fitted);
  } else {
    target_clear(&fitted, (Color){0});
    feedback->pass_pixels += 2 * (size_t)width * (size_t)height;
  }
  feedback_forget_still(feedback, last, painter->gpu);
  last->target = fitted;
}

/* Finds the pass's picture of the last frame, if that is read, and gives where to draw it now. */
static Target
place_pass(Painter *painter, const MaterialState *use, int pass)
{
  Gpu *gpu = painter->gpu;
  Feedback *feedback = &painter->scene->feedback;
  int width = use->pass_sizes[pass][0], height = use->pass_sizes[pass][1];
  Target *now = &painter->scraps[pass][0], *last = &painter->scraps[pass][1];
  bool is_kept = material_kept_passes(use->material) & 1U << pass;
  if (is_kept && use->owner) {
    const Material *material = material_source(use->material)->passes[pass];
    KeptPass *kept = feedback_find_pass(feedback, use->owner, material_source(material)->pass_key);
    if (!painter->composition->is_trial) {
      feedback_forget_still(feedback, &kept->now, gpu);
      fit_last_picture(painter, &kept->last, width, height);
      now = &kept->now.target;
    }
    if (kept->last.target.texture)
      last = &kept->last.target;
  }
  if (is_kept && last == &painter->scraps[pass][1]) {
    target_fit_numbers(last, gpu, width, height);
    target_clear(last, (Color){0});
  }
  target_fit_numbers(now, gpu, width, height);
  painter->pictures.last[pass] = sampled_target(last, true);
  painter->pictures.now[MATERIAL_FIRST_PASS + pass] = sampled_target(now, true);
  return *now;
}

static bool
check_passes(const Painter *painter, const MaterialState *use)
{
  size_t pixels = painter->scene->feedback.pass_pixels;
  for (int pass = 0; pass < material_source(use->material)->pass_count; pass++)
    pixels += (size_t)use->pass_sizes[pass][0] * use->pass_sizes[pass][1];
  if (!painter->gpu->number_format)
    gpu_refuse(painter->gpu, use->material,
               _("this shader has passes, and the graphics driver cannot draw pictures of floats"));
  else if (pixels > LIMIT_PASS_PIXELS)
    gpu_refuse(
        painter->gpu, use->material,
        _("the passes of the game’s shaders together have more than the limit of %d million pixels. Give them a smaller scale, or use them on fewer sprites"),
        LIMIT_PASS_PIXELS / 1000000);
  return painter->gpu->number_format && pixels <= LIMIT_PASS_PIXELS;
}

static unsigned
fill_sampler(Painter *painter, const MaterialSampler *sampler, Sampled picture, Target *copy)
{
  Gpu *gpu = painter->gpu;
  if (picture.picture || picture.is_nothing)
    return samplers_copy_image(gpu, picture.picture, sampler->is_flipped);

  bool is_pass = sampler->picture >= MATERIAL_FIRST_PASS;
  int width = picture.box.width, height = picture.box.height;
  if (!is_pass)
    target_fit(copy, gpu, width, height);
  else if (sampler->is_smooth)
    target_fit_smooth_numbers(copy, gpu, width, height);
  else
    target_fit_numbers(copy, gpu, width, height);

  DrawCall call = painter_call(painter, picture);
  call.kind = is_pass ? PROGRAM_ALIGNED : PROGRAM_STRAIGHTEN;
  call.is_straight = true;
  call.is_flipped = sampler->is_flipped;
  target_bind(copy);
  gpu_draw_whole(gpu, &call);
  if (sampler->has_mipmaps)
    target_make_mipmaps(copy);
  return copy->texture;
}

static void
fill_samplers(Painter *painter, const MaterialSource *reader)
{
  Pictures *pictures = &painter->pictures;
  for (int i = 0; i < reader->sampler_count; i++) {
    const MaterialSampler *sampler = &reader->samplers[i];
    pictures->samplers[i] = fill_sampler(
        painter, sampler, *pictures_get(pictures, reader, sampler->picture), &painter->sampled[i]);
  }
}

static void
run_passes(Painter *painter, DrawCall call, const MaterialState *use)
{
  const MaterialSource *source = material_source(use->material);
  Target targets[LIMIT_MATERIAL_PASSES];
  for (int pass = 0; pass < source->pass_count; pass++)
    targets[pass] = place_pass(painter, use, pass);

  call.is_straight = true;
  call.is_flipped = false;
  call.shift_x = call.shift_y = 0;
  for (int pass = 0; pass < source->pass_count; pass++) {
    call.material = source->passes[pass];
    call.target_width = targets[pass].width;
    call.target_height = targets[pass].height;
    fill_samplers(painter, material_source(call.material));
    target_bind(&targets[pass]);
    if (call.kind == PROGRAM_ON_SPRITE)
      gpu_draw(painter->gpu, &call);
    else
      gpu_draw_whole(painter->gpu, &call);
  }
}

void
painter_set_material(Painter *painter, DrawCall *call, ProgramKind kind, const MaterialState *use)
{
  const MaterialSource *source = material_source(use->material);
  Needs needs = {0};
  needs_add(&needs, use->material, use->inputs);
  if ((needs.last_frame && painter->lacks_last_frame) ||
      (source->pass_count > 0 && !check_passes(painter, use)))
    return;

  Pictures *pictures = &painter->pictures;
  pictures->material = use->material;
  for (int i = 0; i < source->input_count; i++)
    pictures->now[i] = painter_input(painter, use->inputs[i]);
  pictures->now[MATERIAL_BEHIND] =
      needs.behind ? sampled_target(&painter->behind, true) : painter_nothing(painter);
  call->kind = kind;
  call->material = use->material;
  call->pictures = pictures;
  call->age = use->age;
  call->base[0] = use->base[0];
  call->base[1] = use->base[1];
  if (source->pass_count > 0)
    run_passes(painter, *call, use);
  fill_samplers(painter, source);
}
