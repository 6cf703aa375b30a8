#include "render/quads.h"

#include <math.h>
#include <string.h>

#include "render/glsl.h"

/* So many aligned quads, such as a map's, keep their batch to themselves. */
enum { WORTH_A_CALL = 128 };

void
quad_set_overlay(Quad *quad, Color overlay)
{
  const float parts[] = {overlay.r, overlay.g, overlay.b, overlay.a};
  for (int i = 0; i < 4; i++)
    quad->overlay[i] = (uint8_t)lrintf(within(parts[i], 1) * 255);
}

size_t
quads_stride(const Material *material)
{
  return material ? TRAITS_FLOATS + (size_t)glsl_quad_slots(PROGRAM_ON_SPRITE, material) * 4 : 0;
}

size_t
quads_preamble(const Material *material)
{
  int count = material ? material_source(material)->slot_count : 0;
  return count > MATERIAL_QUAD_SLOTS ? (size_t)count * 4 : 0;
}

MaterialState
material_state(const Shading *shading, float own_width, float own_height)
{
  MaterialState state = {shading->material, .owner = shading->owner, .age = shading->age};
  const MaterialSource *source = material_source(shading->material);
  for (int i = 0; shading->inputs && i < source->input_count; i++)
    state.inputs[i] = shading->inputs[i];
  if (source->pass_count > 0) {
    state.base[0] = ceilf(own_width);
    state.base[1] = ceilf(own_height);
  }
  for (int pass = 0; pass < source->pass_count; pass++) {
    int size[2] = {(int)state.base[0], (int)state.base[1]};
    if (shading->measure)
      shading->measure(shading->context, (size_t)pass, shading->values,
                       (float[]){own_width, own_height}, size);
    for (int i = 0; i < 2; i++)
      state.pass_sizes[pass][i] = (uint16_t)fmaxf(within((float)size[i], LIMIT_OUTPUT_SIDE), 1);
  }
  return state;
}

void
needs_add(Needs *needs, const Material *material, const ShadingInput *inputs)
{
  if (!material)
    return;
  for (int i = 0; inputs && i < material_source(material)->input_count; i++) {
    if (inputs[i].kind == INPUT_LAYER && inputs[i].index < LAYER_COUNT)
      needs->layers |= 1U << inputs[i].index;
    needs->last_frame |= inputs[i].kind == INPUT_LAST_FRAME || inputs[i].kind == INPUT_KEPT_FRAME;
  }
  needs->behind |= (material_pictures(material) & 1U << MATERIAL_BEHIND) != 0;
  needs->keeps_passes |= material_kept_passes(material) != 0;
}

/* Whether the batch has the same values in the slots that are uniforms. */
static bool
shares_uniform_slots(const QuadList *list, const Batch *batch, const float *slots)
{
  size_t count = quads_preamble(batch->state.use.material);
  for (size_t i = MATERIAL_QUAD_SLOTS * 4; i < count; i++)
    if (list->values.items[batch->first_value + i] != slots[i])
      return false;
  return true;
}

/* A quad has its own passes, and what lies behind it includes the quads before. */
static bool
is_drawn_alone(const Material *material)
{
  return material_source(material)->pass_count > 0 ||
         material_pictures(material) & 1U << MATERIAL_BEHIND;
}

static bool
is_same_moment(const BatchState *a, const BatchState *b)
{
  bool is_same = a->use.age == b->use.age && a->moment.frame == b->moment.frame;
  for (int i = 0; i < 4; i++)
    is_same &=
        a->moment.mouse[i % 2] == b->moment.mouse[i % 2] && a->moment.drag[i] == b->moment.drag[i];
  return is_same;
}

static bool
can_join(const QuadList *list, const Batch *batch, const BatchState *b, const float *slots)
{
  const BatchState *a = &batch->state;
  const Material *material = a->use.material;
  if (a->page != b->page || a->picture != b->picture || a->blend != b->blend ||
      a->detail != b->detail || material != b->use.material || a->aside_width != b->aside_width)
    return false;
  return !material ||
         (a->camera_x == b->camera_x && a->camera_y == b->camera_y && a->time == b->time &&
          memcmp(a->use.inputs, b->use.inputs, sizeof a->use.inputs) == 0 &&
          !is_drawn_alone(material) && (!material_reads_moment(material) || is_same_moment(a, b)) &&
          shares_uniform_slots(list, batch, slots));
}

static void
start_batch(QuadList *list, const BatchState *state)
{
  Batch batch = {*state, .first_quad = list->quads.count, .first_value = list->values.count};
  ARRAY_PUSH(&list->batches, batch);
  material_ref(state->use.material);
  if (picture_ref(state->picture) && state->picture != list->last_picture) {
    list->last_picture = state->picture;
    list->picture_bytes += picture_bytes(state->picture);
  }
  needs_add(&list->needs, state->use.material, state->use.inputs);
  list->needs_own_layer |= !blend_is_over_or_add(state->blend);
}

static void
add_values(QuadList *list, const void *values, size_t count)
{
  if (count == 0)
    return;
  ARRAY_RESERVE(&list->values, list->values.count + count);
  memcpy(list->values.items + list->values.count, values, count * sizeof(float));
  list->values.count += count;
}

static bool
is_whole(float number)
{
  return fabsf(number) < 1e6F && number == (float)(int)number;
}

static bool
is_whole_scale(float length, int texels)
{
  float scale = fabsf(length) / (float)texels;
  return is_whole(scale) && scale >= 1 && scale <= MOST_ALIGNED_SCALE;
}

/* Whether the quad is upright, with its own colors, and each of its texels covers whole
 * pixels. No pixel's middle is then near the source's edge, so nothing can bleed in. */
static bool
quad_is_aligned(const Quad *quad)
{
  return quad->axes[1] == 0 && quad->axes[2] == 0 && is_whole(quad->x) && is_whole(quad->y) &&
         is_whole_scale(quad->axes[0], quad->source[2]) &&
         is_whole_scale(quad->axes[3], quad->source[3]) && quad->overlay[3] == 0 &&
         quad->color.r == 1 && quad->color.g == 1 && quad->color.b == 1 && quad->color.a == 1;
}

void
quads_add(QuadList *list, const BatchState *state, const Quad *quad, const QuadTraits *traits,
          const float *slots)
{
  bool is_aligned = !state->use.material && state->page != PAGE_FLAT &&
                    blend_is_over_or_add(state->blend) && quad_is_aligned(quad);
  Batch *batch = list->batches.count > 0 ? &ARRAY_LAST(&list->batches) : NULL;
  if (!batch || !can_join(list, batch, state, slots) ||
      (batch->is_aligned && !is_aligned && batch->quad_count >= WORTH_A_CALL)) {
    start_batch(list, state);
    add_values(list, slots, quads_preamble(state->use.material));
    batch = &ARRAY_LAST(&list->batches);
    batch->is_aligned = true;
  }
  batch->is_aligned &= is_aligned;
  batch->quad_count++;
  if (state->use.material) {
    add_values(list, traits, TRAITS_FLOATS);
    add_values(list, slots, quads_stride(state->use.material) - TRAITS_FLOATS);
  }
  ARRAY_PUSH(&list->quads, *quad);
  float area = fabsf(quad->axes[0] * quad->axes[3] - quad->axes[1] * quad->axes[2]);
  list->area += area < list->layer_area ? area : list->layer_area;
}

void
quads_clear(QuadList *list)
{
  EACH_ITEM (Batch, batch, &list->batches) {
    material_unref(batch->state.use.material);
    picture_unref(batch->state.picture);
  }
  list->picture_bytes = 0;
  list->last_picture = NULL;
  list->quads.count = list->values.count = list->batches.count = 0;
  list->area = 0;
  list->needs = (Needs){0};
  list->needs_own_layer = false;
}

void
quads_free(QuadList *list)
{
  quads_clear(list);
  ARRAY_FREE(&list->quads);
  ARRAY_FREE(&list->values);
  ARRAY_FREE(&list->batches);
}

void
quads_copy_start(QuadList *to, const QuadList *from, size_t count)
{
  if (count == 0)
    return;
  ARRAY_RESERVE(&to->quads, count);
  memcpy(to->quads.items, from->quads.items, count * sizeof(Quad));
  for (const Batch *batch = from->batches.items; to->quads.count < count; batch++) {
    size_t left = count - to->quads.count;
    size_t taken = batch->quad_count < left ? batch->quad_count : left;
    start_batch(to, &batch->state);
    ARRAY_LAST(&to->batches).quad_count = taken;
    to->quads.count += taken;
    if (batch->state.use.material)
      add_values(to, from->values.items + batch->first_value,
                 quads_preamble(batch->state.use.material) +
                     taken * quads_stride(batch->state.use.material));
  }
  to->layer_area = from->layer_area;
  to->area = from->area * (double)count / (double)from->quads.count;
}

size_t
quads_size(const QuadList *list, size_t count)
{
  if (count == 0)
    return 0;
  uint64_t whole = list->quads.capacity * sizeof(Quad) + list->values.capacity * sizeof(float) +
                   list->batches.capacity * sizeof(Batch) + list->picture_bytes;
  return (size_t)(whole * count / list->quads.count);
}
