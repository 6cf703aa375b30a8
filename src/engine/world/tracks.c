/* Playing the lines of behaviors. */
#include <math.h>
#include <string.h>

#include "base/elementary.h"
#include "engine/collide/motion.h"
#include "engine/shaders.h"
#include "engine/world/behaviors.h"
#include "engine/world/looks.h"
#include "lang/maths.h"

typedef enum {
  EASE_LINEAR,
  EASE_IN,
  EASE_OUT,
  EASE_IN_OUT,
  EASE_BACK,
  EASE_BOUNCE,
  EASE_ELASTIC
} Ease;

const char *const ease_names[] = {"linear", "in",     "out",     "inout",
                                  "back",   "bounce", "elastic", NULL};

/* A dropped ball: each hop is half as long as the last, and so a quarter as high. */
static double
bounce(double t)
{
  double time = t * 2.75, half_hop = 1, peak = 0;
  while (time > peak + half_hop && half_hop > 0.2) {
    peak += half_hop * 1.5;
    half_hop /= 2;
  }
  return 1 - half_hop * half_hop + (time - peak) * (time - peak);
}

static double
eased(Ease ease, double t)
{
  double rest = 1 - t;
  switch (ease) {
  case EASE_IN: return t * t;
  case EASE_OUT: return 1 - rest * rest;
  case EASE_IN_OUT: return t * t * (3 - 2 * t);
  case EASE_BACK: return 1 - rest * rest * (2.7 * rest - 1.7);
  case EASE_BOUNCE: return bounce(t);
  case EASE_ELASTIC: return 1 - rest * rest * rest * elementary_cos(t * 6 * MATHS_PI);
  default: return t;
  }
}

static void
read_parameter(const Engine *engine, const Extras *extras, const Setting *wanted, double parts[4])
{
  const ShaderSlot *slot = shaders_find(engine, wanted->shader);
  const ShaderParameter *parameter =
      slot ? shader_find_parameter(slot->shader, wanted->name->text) : NULL;
  if (!parameter || parameter->parameter->use == USE_LIST)
    return;
  ShaderValues values;
  shaders_fill_values(engine, slot, extras, &values);
  for (size_t i = 0; i < parameter->width; i++)
    parts[i] = values.numbers.at[parameter->index + i];
}

/* A line that names no start takes off from where things are when its delay is over. */
static void
begin(Engine *engine, Target target, Track *track)
{
  if (!track->has_start && track->kind == TRACK_SHADER && track->now.name) {
    read_parameter(engine, *target_extras(target), &track->now, track->start);
  } else if (!track->has_start && track->kind == TRACK_PROPERTY) {
    size_t width =
        value_parts(target_get(engine, target, (PropertyId)track->property), track->start);
    if (track->property == PROPERTY_SCALE && width == 1)
      track->start[1] = track->start[0];
    track->now.width = width > track->now.width ? width : track->now.width;
  }
  for (size_t i = 0; track->is_relative && i < 4; i++)
    track->to[i] += track->start[i];
  track->has_begun = true;
}

double
track_step_count(const Track *track)
{
  double span = fabs(track->to[0] - track->start[0]);
  return track->frame_count ? track->frame_count : track->turns_back ? 2 * span : span + 1;
}

static double
frame_at_step(const Track *track, double step)
{
  double way = track->to[0] - track->start[0];
  return track->frame_count ? track->frames[(int)step]
                            : track->start[0] + copysign(fabs(way) - fabs(fabs(way) - step), way);
}

static double
milliseconds_at_step(const Track *track, const Animation *animation, int step)
{
  int count = (int)animation->milliseconds.count;
  return animation->milliseconds
      .items[whole_within(maths_mod(frame_at_step(track, step), count), 0, count - 1)];
}

double
track_milliseconds(const Track *track, const Animation *animation)
{
  double total = 0;
  for (int step = 0; step < whole_within(track_step_count(track), 0, 2 * LIMIT_PICTURE_FRAMES);
       step++)
    total += milliseconds_at_step(track, animation, step);
  return total;
}

/* The step that is shown at that share of the whole time. */
static int
step_by_own_times(const Track *track, const Animation *animation, double share)
{
  double left = share * track_milliseconds(track, animation) + 1e-6;
  int step = 0, count = whole_within(track_step_count(track), 0, 2 * LIMIT_PICTURE_FRAMES);
  while (step < count && (left -= milliseconds_at_step(track, animation, step)) >= 0)
    step++;
  return step;
}

/* `gone` frames into the way from the start to the end. */
static void
work_out(Track *track, double gone, const Animation *animation)
{
  bool is_there = gone >= track->duration;
  double share = is_there ? 1 : eased((Ease)track->ease, gone / track->duration);
  for (size_t i = 0; i < track->now.width; i++) {
    double way = track->to[i] - track->start[i];
    track->now.parts[i] = is_there      ? track->to[i]
                          : track->ease ? track->start[i] + way * share
                                        : track->start[i] + way * gone / track->duration;
  }
  if (track->kind != TRACK_FRAMES)
    return;

  double count = track_step_count(track);
  double step = animation && animation->milliseconds.count > 0
                    ? step_by_own_times(track, animation, share)
                : track->ease || is_there ? count * share
                                          : count * gone / track->duration;
  track->now.parts[0] = frame_at_step(track, fmax(fmin(floor(step), count - 1), 0));
}

bool
track_play(Engine *engine, Target target, Track *track)
{
  double gone = (double)engine_frame_number(engine) - track->begins;
  if (gone < 0)
    return false;
  if (!track->has_begun)
    begin(engine, target, track);

  double period = track->duration * (track->yoyo ? 2 : 1);
  bool is_over = !(gone < period * track->times);
  gone = is_over ? period : fmod(gone, period);
  work_out(track, gone > track->duration ? period - gone : gone,
           track->has_own_times ? sprite_animation(engine, target.sprite) : NULL);
  if (track->kind != TRACK_SHADER)
    target_move(engine, target, (PropertyId)track->property,
                value_from_parts(track->now.parts, track->now.width));
  return is_over;
}

void
behaviors_reapply(Engine *engine, Target target)
{
  EACH_ITEM (Track, track, &(*target_extras(target))->tracks)
    track_play(engine, target, track);
}

/* A line that begins in this frame takes off from where the others have got to, whichever of them
 * is written first. */
static void
prepare_take_off(Engine *engine, Target target)
{
  Extras *extras = *target_extras(target);
  bool is_one_due = false;
  EACH_ITEM (const Track, track, &extras->tracks)
    is_one_due |= !track->has_begun && track->begins <= (double)engine_frame_number(engine);
  if (is_one_due)
    EACH_ITEM (Track, track, &extras->tracks)
      if (track->has_begun)
        track_play(engine, target, track);
}

/* Gives what the tracks that ended ask for. */
static Then
advance_target(Engine *engine, Target target)
{
  Extras *extras = *target_extras(target);
  const Layer *layer =
      target.sprite ? &screen_of(engine)->layers[target.sprite->layer] : target.layer;
  if (layer->is_paused) {
    EACH_ITEM (Track, track, &extras->tracks)
      track->begins++;
    return THEN_NOTHING;
  }

  prepare_take_off(engine, target);
  Then then = THEN_NOTHING;
  size_t kept = 0;
  EACH_ITEM (Track, track, &extras->tracks) {
    if (!track_play(engine, target, track))
      memmove(&extras->tracks.items[kept++], track, sizeof *track);
    else if (track->then > then)
      then = (Then)track->then;
  }
  extras->tracks.count = kept;
  return then;
}

static bool
has_tracks(const Extras *extras)
{
  return extras && extras->tracks.count;
}

static void
begin_frame(Engine *engine, void *state)
{
  Layer *layers = screen_of(engine)->layers;
  for (Layer *layer = layers; layer <= layers + LAYER_COUNT; layer++)
    if (has_tracks(layer->extras) && advance_target(engine, (Target){.layer = layer}) &&
        layer < layers + LAYER_COUNT)
      layer->visible = false;

  Sprites *sprites = sprites_of(engine);
  if (!sprites->has_tracks)
    return;
  sprites->has_tracks = false;
  EACH_ITEM (Sprite, sprite, &sprites->slots) {
    if (!has_tracks(sprite->extras))
      continue;
    Point before = {sprite->x, sprite->y};
    Then then = advance_target(engine, (Target){.sprite = sprite});
    sprites_note_change(sprites, sprite);
    if (sprites_may_be_solid(sprites, sprite->group))
      motion_follow(engine, sprite, before);
    sprite->visible &= then == THEN_NOTHING;
    if (then == THEN_DISABLE)
      sprites_remove(sprites, sprite);
    sprites->has_tracks |= has_tracks(sprite->extras);
  }
}

static bool
is_moving(const Engine *engine, const void *state)
{
  for (int i = 0; i <= LAYER_COUNT; i++)
    if (has_tracks(screen_of(engine)->layers[i].extras))
      return true;
  return sprites_of(engine)->has_tracks;
}

const GamePart behaviors_part = {
    .size = sizeof(Starting),
    .begin_frame = begin_frame,
    .is_moving = is_moving,
};
