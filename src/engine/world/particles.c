#include "engine/world/particles.h"

#include <math.h>
#include <string.h>

#include "base/elementary.h"
#include "engine/assets.h"
#include "engine/world/properties.h"

typedef struct {
  uint64_t seed, began;
  const Name *image;
  double x, y;
  float speed[2], life[2]; /* the least and the most */
  float gravity[2];
  float angle, spread, radius, drag, spin;
  float size, end_size;
  Color color, end_color;
  uint32_t count, layer, blend;
} Burst;

typedef struct {
  ARRAY(Burst) bursts;
  size_t count;
  uint64_t bursts_made;
} Particles;

static void
release(void *state)
{
  Particles *particles = state;
  ARRAY_FREE(&particles->bursts);
}

/* Also drops the oldest while there are more than `most`. */
static void
drop_spent(Particles *particles, uint64_t frame, size_t most)
{
  size_t kept = 0;
  EACH_ITEM (const Burst, burst, &particles->bursts) {
    if (particles->count > most || (double)(frame - burst->began) >= burst->life[1])
      particles->count -= burst->count;
    else
      particles->bursts.items[kept++] = *burst;
  }
  particles->bursts.count = kept;
}

static void
begin_frame(Engine *engine, void *state)
{
  Particles *particles = state;
  EACH_ITEM (Burst, burst, &particles->bursts)
    burst->began += screen_of(engine)->layers[burst->layer].is_paused;
}

static void
end_frame(Engine *engine, void *state)
{
  drop_spent(state, engine_frame_number(engine), LIMIT_PARTICLES);
}

static void
save(const void *state, Buffer *out)
{
  const Particles *particles = state;
  SAVE_ARRAY(&particles->bursts, out);
  buffer_add_u32(out, (uint32_t)particles->count);
  buffer_add_double(out, (double)particles->bursts_made);
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  Particles *particles = state;
  RESTORE_ARRAY(&particles->bursts, in);
  particles->count = reader_u32(in);
  particles->bursts_made = (uint64_t)reader_double(in);
}

static bool
is_moving(const Engine *engine, const void *state)
{
  return ((const Particles *)state)->count > 0;
}

const GamePart particles_part = {
    .size = sizeof(Particles),
    .release = release,
    .begin_frame = begin_frame,
    .end_frame = end_frame,
    .save = save,
    .restore = restore,
    .is_moving = is_moving,
};

double
seeded_fraction(uint64_t seed, uint64_t index)
{
  uint64_t mixed = seed * UINT64_C(0xD1342543DE82EF95) + (index + 1) * UINT64_C(0x9E3779B97F4A7C15);
  mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
  return (double)((mixed ^ mixed >> 31) >> 11) * 0x1p-53;
}

static float
between(float from, float to, double share)
{
  return from + (to - from) * (float)share;
}

static void
draw_particle(const Engine *engine, const Burst *burst, uint64_t index, double age, double coasted,
              const Pen *pen)
{
  double chance[4];
  for (size_t i = 0; i < COUNT_OF(chance); i++)
    chance[i] = seeded_fraction(burst->seed, index * COUNT_OF(chance) + i);
  double share = age / between(burst->life[0], burst->life[1], chance[0]);
  if (!(share < 1))
    return;

  double cosine, sine;
  elementary_turn(burst->angle + (chance[1] - 0.5) * burst->spread, &cosine, &sine);
  double distance = between(burst->speed[0], burst->speed[1], chance[2]) * coasted;
  double x = burst->x + cosine * distance + burst->gravity[0] * age * age / 2;
  double y = burst->y + sine * distance + burst->gravity[1] * age * age / 2;
  if (burst->radius) {
    double out = burst->radius * sqrt(chance[3]);
    elementary_turn(seeded_fraction(~burst->seed, index) * 360, &cosine, &sine);
    x += cosine * out;
    y += sine * out;
  }

  const Color *from = &burst->color, *to = &burst->end_color;
  Color color = {between(from->r, to->r, share), between(from->g, to->g, share),
                 between(from->b, to->b, share), between(from->a, to->a, share)};
  float size = between(burst->size, burst->end_size, share);
  const Image *image = assets_image(assets_of(engine), burst->image);
  if (!image) {
    double side = round(size * (double)pen->detail) / pen->detail;
    if (side > 0)
      draw_rect(pen, x - side / 2, y - side / 2, side, side, &(Ink){color, (Blend)burst->blend});
    return;
  }

  Box frame = image_frame(engine_scene(engine), image,
                          share * image_frame_count(engine_scene(engine), image));
  draw_image(pen, image->id, &frame,
             &(Look){.x = x,
                     .y = y,
                     .scale_x = size,
                     .scale_y = size,
                     .angle = (float)(burst->spin * age * (chance[3] * 2 - 1)),
                     .origin_x = (float)frame.width / 2,
                     .origin_y = (float)frame.height / 2,
                     .blend = (Blend)burst->blend,
                     .color = color});
}

void
particles_draw(Engine *engine, const Pen pens[LAYER_COUNT])
{
  const Particles *particles = engine_part(engine, PART_PARTICLES);
  EACH_ITEM (const Burst, burst, &particles->bursts) {
    double age = (double)(engine_frame_number(engine) - burst->began);
    double coasted =
        burst->drag > 0 ? (1 - elementary_pow(1.0 - burst->drag, age)) / burst->drag : age;
    for (uint32_t i = 0; i < burst->count; i++)
      draw_particle(engine, burst, i, age, coasted, &pens[burst->layer]);
  }
}

enum {
  BURST_COUNT = PROPERTY_COUNT,
  BURST_SPEED,
  BURST_LIFE,
  BURST_GRAVITY,
  BURST_ANGLE,
  BURST_SPREAD,
  BURST_RADIUS,
  BURST_DRAG,
  BURST_SPIN,
  BURST_SIZE,
  BURST_END_SIZE,
  BURST_COLOR,
  BURST_END_COLOR,
};

/* One number is the most, and half of it the least. */
static void
take_range(Value value, float range[2])
{
  double other = value.kind == KINDS_PAIR ? value.pair[1] : value.number / 2;
  range[0] = (float)fmax(fmin(value.pair[0], other), -1e9);
  range[1] = (float)fmin(fmax(value.pair[0], other), 1e9);
}

static bool
take_property(NativeCall *call, size_t index, Burst *burst)
{
  Value value = call->property_values[index];
  float number = (float)value.number;
  Problem problem;
  size_t choice = 0;
  switch (call->properties[index]->id) {
  case BURST_SPEED: take_range(value, burst->speed); break;
  case BURST_LIFE: take_range(value, burst->life); break;
  case BURST_ANGLE: burst->angle = number; break;
  case BURST_SPREAD: burst->spread = number; break;
  case BURST_RADIUS: burst->radius = number; break;
  case BURST_DRAG: burst->drag = fminf(number, 1); break;
  case BURST_SPIN: burst->spin = number; break;
  case BURST_SIZE: burst->size = number; break;
  case BURST_END_SIZE: burst->end_size = number; break;
  case BURST_COLOR: burst->color = color_of(value); break;
  case BURST_END_COLOR: burst->end_color = color_of(value); break;
  case BURST_GRAVITY:
    burst->gravity[0] = value.kind == KINDS_PAIR ? number : 0;
    burst->gravity[1] = (float)value.pair[value.kind == KINDS_PAIR];
    break;
  case BURST_COUNT:
    if (value.number > LIMIT_PARTICLES)
      return native_fail_property(call, index, _("there can be at most %d particles. Use fewer"),
                                  LIMIT_PARTICLES);
    burst->count = (uint32_t)whole_within(value.number, 0, LIMIT_PARTICLES);
    break;
  case PROPERTY_LAYER:
    burst->layer = (uint32_t)whole_within(value.number, 0, LAYER_COUNT - 1);
    return layers_check_number(value.number, &problem) ||
           native_fail_property(call, index, "%s", problem.message);
  case PROPERTY_BLEND:
    if (!native_choice(call, &call->properties[index]->value, value, &choice))
      return false;
    burst->blend = (uint32_t)choice;
    break;
  default:
    return assets_check_image(assets_of(engine_of(call)), string_text(call->vm, value.string),
                              &burst->image, &problem) ||
           native_fail_property(call, index, "%s", problem.message);
  }
  return true;
}

bool
particles_emit(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Particles *particles = engine_part(engine, PART_PARTICLES);
  Burst burst = {.seed = particles->bursts_made++,
                 .began = engine_frame_number(engine),
                 .x = call->arguments[0].pair[0],
                 .y = call->arguments[0].pair[1],
                 .speed = {0.5F, 2},
                 .life = {15, 30},
                 .spread = 360,
                 .size = NAN,
                 .end_size = NAN,
                 .color = {1, 1, 1, 1},
                 .end_color.a = NAN,
                 .count = 16,
                 .layer = (uint32_t)screen_of(engine)->pen_layer};
  for (size_t i = 0; i < call->property_count; i++)
    if (!take_property(call, i, &burst))
      return false;
  if (isnan(burst.size))
    burst.size = burst.image ? 1 : 2;
  if (isnan(burst.end_size))
    burst.end_size = burst.size;
  if (isnan(burst.end_color.a))
    burst.end_color = (Color){burst.color.r, burst.color.g, burst.color.b, 0};
  if (!burst.count || !(burst.life[0] >= 0))
    return true;

  ARRAY_PUSH(&particles->bursts, burst);
  particles->count += burst.count;
  if (particles->count > 2 * LIMIT_PARTICLES)
    drop_spent(particles, burst.began, LIMIT_PARTICLES);
  return true;
}

/* clang-format off */
static const Property own[] = {
    {{"count", KINDS_NUMBER}, BURST_COUNT, N_("How many: 16 unless it is given.")},
    {{"speed", KINDS_NUMBER | KINDS_PAIR}, BURST_SPEED, N_("In pixels a frame: the most, or (least, most).")},
    {{"life", KINDS_NUMBER | KINDS_PAIR}, BURST_LIFE, N_("In frames: the most, or (least, most).")},
    {{"angle", KINDS_NUMBER, ROLE_DEGREES}, BURST_ANGLE, N_("The way that they fly, in degrees: 0 is right and -90 is up.")},
    {{"spread", KINDS_NUMBER, ROLE_DEGREES}, BURST_SPREAD, N_("How wide they fan out, in degrees: 360 unless it is given.")},
    {{"radius", KINDS_NUMBER}, BURST_RADIUS, N_("How far from the position they may start.")},
    {{"gravity", KINDS_NUMBER | KINDS_PAIR}, BURST_GRAVITY, N_("Added to their speed in each frame: downward, or as a pair.")},
    {{"drag", KINDS_NUMBER}, BURST_DRAG, N_("The share of their first speed that they lose in each frame, such as 0.05.")},
    {{"color", KINDS_COLOR}, BURST_COLOR, N_("Their color at first: white unless it is given.")},
    {{"end_color", KINDS_COLOR}, BURST_END_COLOR, N_("Their color at the end. Without it, they fade away.")},
    {{"size", KINDS_NUMBER}, BURST_SIZE, N_("In pixels: 2 unless it is given. With an image, its scale.")},
    {{"end_size", KINDS_NUMBER}, BURST_END_SIZE, N_("Their size at the end.")},
    {{"image", KINDS_STRING, ROLE_IMAGE}, PROPERTY_IMAGE, N_("An image in place of squares. A sheet plays once over each one’s life.")},
    {{"spin", KINDS_NUMBER}, BURST_SPIN, N_("The most that an image turns in a frame, in degrees.")},
};

const Property *const particle_properties[] = {
    &own[0], &own[1], &own[2], &own[3], &own[4], &own[5], &own[6], &own[7], &own[8], &own[9],
    &own[10], &own[11], &own[12], &own[13], &properties[PROPERTY_BLEND], &properties[PROPERTY_LAYER],
    NULL};
/* clang-format on */
