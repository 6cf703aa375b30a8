#include "engine/world/screen-effects.h"

#include <math.h>

#include "engine/world/particles.h"

/* A number on its way to another. A zeroed one stays at 0. */
typedef struct {
  double from, to, began, frames;
} Ramp;

typedef struct {
  Ramp shake, fade, flash;
  Color fade_color, flash_color;
} ScreenEffects;

static ScreenEffects *
effects_of(const Engine *engine)
{
  return engine_part(engine, PART_SCREEN_EFFECTS);
}

static bool
ramp_is_moving(const Engine *engine, const Ramp *ramp)
{
  return (double)engine_frame_number(engine) - ramp->began < ramp->frames;
}

static double
ramp_value(const Engine *engine, const Ramp *ramp)
{
  double gone = (double)engine_frame_number(engine) - ramp->began;
  return ramp_is_moving(engine, ramp) ? ramp->from + (ramp->to - ramp->from) * gone / ramp->frames
                                      : ramp->to;
}

static Ramp
ramp_of(NativeCall *call, double from, double to, size_t frames_at, double usual_frames)
{
  return (Ramp){from, to, (double)engine_frame_number(engine_of(call)),
                fmin(fmax(native_number_or(call, frames_at, usual_frames), 0), 1e9)};
}

void
screen_effects_compose(const Engine *engine, Composition *composition)
{
  const ScreenEffects *effects = effects_of(engine);
  uint64_t frame = engine_frame_number(engine);

  /* It changes sides in every frame, so that even a short shake is seen. */
  double reach = ramp_value(engine, &effects->shake);
  composition->shift_x =
      (int)lround(reach * (0.5 + seeded_fraction(frame, 0) / 2) * (frame % 2 ? -1 : 1));
  composition->shift_y = (int)lround(reach * (seeded_fraction(frame, 1) * 2 - 1));

  /* A flash lies under the fade. */
  Color over = effects->fade_color, under = effects->flash_color;
  over.a *= (float)ramp_value(engine, &effects->fade);
  under.a *= (float)ramp_value(engine, &effects->flash) * (1 - over.a);
  float alpha = over.a + under.a;
  if (alpha > 0)
    composition->veil = (Color){(over.r * over.a + under.r * under.a) / alpha,
                                (over.g * over.a + under.g * under.a) / alpha,
                                (over.b * over.a + under.b * under.a) / alpha, alpha};
}

static bool
is_moving(const Engine *engine, const void *state)
{
  const ScreenEffects *effects = state;
  return ramp_is_moving(engine, &effects->shake) || ramp_is_moving(engine, &effects->fade) ||
         ramp_is_moving(engine, &effects->flash);
}

static void
save(const void *state, Buffer *out)
{
  buffer_add(out, state, sizeof(ScreenEffects));
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  restore_bytes(state, sizeof(ScreenEffects), in);
}

const GamePart screen_effects_part = {
    .size = sizeof(ScreenEffects),
    .save = save,
    .restore = restore,
    .is_moving = is_moving,
};

static bool
shake(NativeCall *call)
{
  Engine *engine = engine_of(call);
  double reach = fmin(fabs(call->arguments[0].number), LIMIT_PICTURE_SIDE);
  if (reach == 0 || reach >= ramp_value(engine, &effects_of(engine)->shake))
    effects_of(engine)->shake = ramp_of(call, reach, 0, 1, 20);
  return true;
}

static bool
fade_out(NativeCall *call)
{
  ScreenEffects *effects = effects_of(engine_of(call));
  effects->fade = ramp_of(call, ramp_value(engine_of(call), &effects->fade), 1, 0, 30);
  effects->fade_color = call->count > 1 ? color_of(call->arguments[1]) : (Color){0, 0, 0, 1};
  return true;
}

static bool
fade_in(NativeCall *call)
{
  ScreenEffects *effects = effects_of(engine_of(call));
  double now = ramp_value(engine_of(call), &effects->fade);
  if (call->count > 1)
    effects->fade_color = color_of(call->arguments[1]);
  else if (now == 0)
    effects->fade_color = (Color){0, 0, 0, 1};
  effects->fade = ramp_of(call, now > 0 ? now : 1, 0, 0, 30);
  return true;
}

static bool
flash(NativeCall *call)
{
  ScreenEffects *effects = effects_of(engine_of(call));
  effects->flash = ramp_of(call, 1, 0, 0, 10);
  effects->flash_color = call->count > 1 ? color_of(call->arguments[1]) : (Color){1, 1, 1, 1};
  return true;
}

#define FRAMES "frames", KINDS_NUMBER, .optional = true
#define COLOR "color", KINDS_COLOR, .optional = true
#define SUN "CIRCLE (160, 120), 50 !! color(#FFD040)\n"

static const Builtin builtins[] = {
    {"SHAKE", GAME_COMMAND, .arguments = {{"pixels", KINDS_NUMBER}, {FRAMES}}, .call = shake,
     .help =
         N_("Shakes the picture, dying away over 20 frames unless it is given, while the program "
            "goes on. A weak shake does not cut a strong one short; SHAKE 0 does."),
     .example = SUN "SHAKE 6\nWAIT 20\n"},
    {"FADEOUT", GAME_COMMAND, .arguments = {{FRAMES}, {COLOR}}, .call = fade_out,
     .help =
         N_("Fades the picture to black or a color, over 30 frames unless it is given, while the "
            "program goes on. It stays so until FADEIN."),
     .example = SUN "FADEOUT 30\nWAIT 30\nFADEIN\nWAIT 30\n"},
    {"FADEIN", GAME_COMMAND, .arguments = {{FRAMES}, {COLOR}}, .call = fade_in,
     .help = N_("Brings the picture back after FADEOUT, or in from black or a color."),
     .example = SUN "FADEIN 60\nWAIT 60\n"},
    {"FLASH", GAME_COMMAND, .arguments = {{FRAMES}, {COLOR}}, .call = flash,
     .help = N_(
         "Covers the picture with white or a color, which dies away over 10 frames unless it is given."),
     .example = SUN "FLASH 20, #FF000080\nWAIT 20\n"},
    {"PARTICLES", GAME_COMMAND, .arguments = {{"position", KINDS_PAIR}},
     .properties = particle_properties, .call = particles_emit,
     .help =
         N_("Throws out a burst of specks, which fly and fade by themselves over the sprites of "
            "the layer. Call it in every frame for a stream."),
     .example =
         "DO\n    PARTICLES (160, 200) !! count(4) angle(-90) spread(40) speed((2, 4)) gravity(0.08) _\n"
         "        life(60) color(#FFE040) end_color(#FF200000)\nLOOP\n"},
};

const Topic screen_effects_topic = {N_("Shakes, fades and particles"), builtins,
                                    COUNT_OF(builtins)};
