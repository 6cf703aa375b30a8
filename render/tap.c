#include "render/tap.h"

#include <math.h>
#include <string.h>

#include "render/gl.h"
#include "render/tapping.h"

void
tap_empty(Tap *tap)
{
  material_unref(tap->use.material);
  picture_unref(tap->use.own);
  for (int i = 0; i < LIMIT_MATERIAL_INPUTS; i++)
    picture_unref(tap->use.inputs[i]);
  picture_unref(tap->use.behind);
  for (int i = 0; i < LIMIT_MATERIAL_PASSES; i++) {
    free(tap->use.passes[i].numbers);
    free(tap->use.last_passes[i].numbers);
  }
  picture_unref(tap->closeup);
  tap->use = (TappedUse){0};
  tap->closeup = NULL;
  tap->best_rank = 0;
}

void
gpu_add_tap(Gpu *gpu, Tap *tap)
{
  tap_empty(tap);
  tap->next = gpu->taps;
  gpu->taps = tap;
}

void
gpu_remove_tap(Gpu *gpu, Tap *tap)
{
  Tap **link = &gpu->taps;
  while (*link && *link != tap)
    link = &(*link)->next;
  if (*link)
    *link = tap->next;
}

/* As sheen_straight() does in the shaders. */
static void
straighten(Picture *picture)
{
  uint8_t *end = picture_at(picture, 0, picture->height);
  for (uint8_t *pixel = picture->pixels; pixel < end; pixel += 4) {
    if (pixel[3] == 255)
      continue;
    for (int i = 0; i < 3; i++)
      pixel[3] = pixel[i] > pixel[3] ? pixel[i] : pixel[3];
    for (int i = 0; i < 3 && pixel[3]; i++)
      pixel[i] = (uint8_t)((pixel[i] * 255 + pixel[3] / 2) / pixel[3]);
  }
}

static void
read_texels(const Sampled *sampled, GLenum type, void *pixels)
{
  const Box *box = &sampled->box;
  GLint bound;
  GLuint framebuffer;
  glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &bound);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sampled->texture,
                         0);
  glReadPixels(box->x, box->y, box->width, box->height, GL_RGBA, type, pixels);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, bound);
  glDeleteFramebuffers(1, &framebuffer);
}

static TappedPass
read_pass(const Sampled *sampled)
{
  TappedPass pass = {sampled->width, sampled->height,
                     NEW_MANY(float, (size_t)sampled->width *(size_t)sampled->height * 4)};
  read_texels(sampled, GL_FLOAT, pass.numbers);
  return pass;
}

static Picture *
read_sampled(const Sampled *sampled)
{
  Picture *picture = picture_new(sampled->box.width, sampled->box.height);
  read_texels(sampled, GL_UNSIGNED_BYTE, picture->pixels);
  if (sampled->is_premultiplied)
    straighten(picture);
  return picture;
}

/* 0 unless the call may replace what the tap has. */
static int
rank_of(const Tap *tap, const DrawCall *call)
{
  int rank = tap->rank && call->material ? tap->rank(tap->context, call->material) : 0;
  return rank >= tap->best_rank ? rank : 0;
}

static TappedUse *
take(Tap *tap, int rank, const DrawCall *call, const Sampled *own)
{
  const MaterialSource *source = material_source(call->material);
  const Pictures *pictures = call->pictures;
  tap_empty(tap);
  tap->best_rank = rank;
  tap->use = (TappedUse){.material = material_ref(call->material),
                         .screen_size = {call->screen_width, call->screen_height},
                         .camera = {call->camera_x, call->camera_y},
                         .zoom = call->zoom,
                         .time = call->time,
                         .density = 1,
                         .moment = call->moment,
                         .own = read_sampled(own)};
  for (int i = 0; i < source->input_count; i++)
    if (!pictures->now[i].is_nothing)
      tap->use.inputs[i] = read_sampled(&pictures->now[i]);
  if (!pictures->now[MATERIAL_BEHIND].is_nothing)
    tap->use.behind = read_sampled(&pictures->now[MATERIAL_BEHIND]);
  for (int pass = 0; pass < source->pass_count; pass++) {
    tap->use.passes[pass] = read_pass(&pictures->now[MATERIAL_FIRST_PASS + pass]);
    if (material_kept_passes(call->material) & 1U << pass)
      tap->use.last_passes[pass] = read_pass(&pictures->last[pass]);
  }
  if (source->slot_count > glsl_quad_slots(call->kind, call->material))
    memcpy(tap->use.values, call->slots, (size_t)source->slot_count * 4 * sizeof(float));
  return &tap->use;
}

/* The middle of the pixel that holds `place`, with `density` pixels to one of the screen. */
static float
pixel_middle(double place, double density)
{
  return (float)(floor(place * density) + 0.5);
}

/* Finds the UV of the tap's place. Gives whether the quad, with its padding, covers it. */
static bool
locate(const Tap *tap, const Quad *quad, const QuadTraits *traits, float detail, float uv[2])
{
  const float *axes = quad->axes;
  float x = pixel_middle(tap->x, detail) - quad->x, y = pixel_middle(tap->y, detail) - quad->y;
  float area = axes[0] * axes[3] - axes[1] * axes[2];
  uv[0] = (x * axes[3] - y * axes[2]) / area;
  uv[1] = (y * axes[0] - x * axes[1]) / area;

  bool is_covered = true;
  for (int i = 0; i < 2; i++) {
    float padding = traits->padding * traits->density / (float)quad->source[2 + i];
    is_covered &= uv[i] >= -padding && uv[i] < 1 + padding;
  }
  return is_covered;
}

/* Gives whether the tap wanted it. */
static bool
take_quad(Tap *tap, int rank, const DrawCall *call, const Quad *quad, const float *values)
{
  QuadTraits traits;
  float uv[2] = {0.5F, 0.5F};
  memcpy(&traits, values, sizeof traits);
  if (tap->has_place && !locate(tap, quad, &traits, call->detail, uv))
    return false;

  Sampled own = call->own;
  own.box = (Box){quad->source[0], quad->source[1], quad->source[2], quad->source[3]};
  TappedUse *use = take(tap, rank, call, &own);
  use->is_sprite = true;
  use->density = traits.density;
  memcpy(use->uv, uv, sizeof uv);
  const float corners[3][2] = {
      {quad->x, quad->y}, {quad->axes[0], quad->axes[1]}, {quad->axes[2], quad->axes[3]}};
  for (int i = 0; i < 6; i++)
    use->on_screen[i / 2][i % 2] = corners[i / 2][i % 2] / call->detail / use->screen_size[i % 2];
  const Patch *part = &traits.local;
  memcpy(use->on_sheet, (float[]){part->x, part->y, part->width, 0, 0, part->height},
         sizeof use->on_sheet);
  memcpy(use->values, values + TRAITS_FLOATS,
         (quads_stride(call->material) - TRAITS_FLOATS) * sizeof(float));
  return true;
}

void
taps_see_quads(Gpu *gpu, const DrawCall *call, const Quad *quads, const float *values)
{
  for (Tap *tap = gpu->taps; tap; tap = tap->next) {
    int rank = rank_of(tap, call);
    for (size_t i = call->quad_count; rank > 0 && i-- > 0;)
      if (take_quad(tap, rank, call, &quads[i], values + i * quads_stride(call->material)))
        break;
  }
}

void
taps_see_whole(Gpu *gpu, const DrawCall *call, const Box *box)
{
  for (Tap *tap = gpu->taps; tap; tap = tap->next) {
    int rank = rank_of(tap, call);
    if (rank == 0)
      continue;
    float width = (float)call->width, height = (float)call->height;
    TappedUse *use = take(tap, rank, call, &call->own);
    use->uv[0] = pixel_middle(tap->x, box->width / (double)width) / (float)box->width -
                 call->shift_x / width;
    use->uv[1] = pixel_middle(tap->y, box->height / (double)height) / (float)box->height -
                 call->shift_y / height;
  }
}

static Picture *
read_closeup(const Box *box, int middle_x, int middle_y)
{
  Picture *closeup = picture_new(TAP_CLOSEUP_SIDE, TAP_CLOSEUP_SIDE);
  int left = middle_x - TAP_CLOSEUP_SIDE / 2, skipped = left < 0 ? -left : 0;
  int width =
      (box->width - left < TAP_CLOSEUP_SIDE ? box->width - left : TAP_CLOSEUP_SIDE) - skipped;
  for (int row = 0; row < TAP_CLOSEUP_SIDE && width > 0; row++) {
    int y = middle_y - TAP_CLOSEUP_SIDE / 2 + row;
    if (y >= 0 && y < box->height)
      glReadPixels(box->x + left + skipped, box->y + box->height - 1 - y, width, 1, GL_RGBA,
                   GL_UNSIGNED_BYTE, picture_at(closeup, skipped, row));
  }
  return closeup;
}

void
taps_see_output(Gpu *gpu, const Box *box, int screen_width, int screen_height)
{
  for (Tap *tap = gpu->taps; tap; tap = tap->next) {
    picture_unref(tap->closeup);
    tap->closeup = tap->has_place ? read_closeup(box, (int)(tap->x * box->width / screen_width),
                                                 (int)(tap->y * box->height / screen_height))
                                  : NULL;
  }
}
