#include "engine/sound/synth.h"

#include <math.h>

#include "base/elementary.h"
#include "base/i18n.h"
#include "base/utf8.h"
#include "engine/sound/mixer.h"
#include "engine/sound/notes.h"

enum {
  EDGE_SAMPLES = 48, /* the least that a note takes to start and to stop, so that it never clicks */
  VIBRATO_HZ = 6,
  NOISE_STEPS = 16, /* new values in each cycle: this makes 100 Hz a rumble and 2000 Hz a hiss */
};

/* Four voices at once reach full scale. */
static const double loudness = 0.25;

typedef struct {
  Chord chord;
  uint32_t start, end; /* in samples */
} Stretch;

/* The clip's `data` is the text of its notes. */
typedef struct {
  Clip clip;
  Tone tone;
  Stretch stretches[];
} Synth;

typedef struct {
  Stream stream;
  size_t stretch;
  double cycles[LIMIT_CHORD_NOTES];
} SynthStream;

const Tone plain_tone = {.frequency = 440, .duration = 8, .decay = 0.5, .volume = 1};

const char *const wave_names[] = {"square", "pulse", "triangle", "saw", "sine", "noise", NULL};

/* name, notes, then the fields of a Tone */
#define STOCK_SOUNDS(X)                                           \
  X("blip", "", WAVE_SQUARE, 880, 0, 3, 0, 0.5, 0)                \
  X("coin", "B5 E6:4", WAVE_SQUARE, 0, 0, 4, 0, 0.9, 0)           \
  X("explosion", "", WAVE_NOISE, 260, -36, 40, 0, 1, 0)           \
  X("hit", "", WAVE_NOISE, 700, -30, 9, 0, 0.8, 0)                \
  X("jump", "", WAVE_PULSE, 240, 17, 11, 0, 0.7, 0)               \
  X("laser", "", WAVE_SAW, 1500, -30, 10, 0, 0.8, 0)              \
  X("lose", "G3 F# F E:4", WAVE_SAW, 0, -0.5, 13, 1, 0.4, 0.4)    \
  X("powerup", "C5 E G C6 E G:3", WAVE_PULSE, 0, 1, 3, 0, 0.5, 0) \
  X("step", "", WAVE_NOISE, 180, -12, 3, 0, 1, 0)                 \
  X("win", "C5 E G C6:2 G5 C6:5", WAVE_SQUARE, 0, 0, 7, 0, 0.6, 0.1)

#define NAME(name, ...) name,
const char *const stock_sound_names[] = {STOCK_SOUNDS(NAME) NULL};

#define RECIPE(name, notes, ...) {notes, {__VA_ARGS__, .volume = 1}},
static const struct {
  const char *notes;
  Tone tone;
} stock_sounds[] = {STOCK_SOUNDS(RECIPE)};

static double
sine_of_turns(double turns)
{
  double cosine, sine;
  elementary_turn(turns * 360, &cosine, &sine);
  return sine;
}

/* Rounds off a jump at phase 0, whose overtones would otherwise fold back as a harsh whine. */
static double
rounding(double phase, double step)
{
  if (phase < step)
    return -elementary_pow(1 - phase / step, 2);
  return phase > 1 - step ? elementary_pow(1 - (1 - phase) / step, 2) : 0;
}

static double
pulse(double phase, double step, double width)
{
  double after_fall = phase < width ? phase + 1 - width : phase - width;
  double level = phase < width ? 2 - 2 * width : -2 * width; /* centred on silence */
  return level + rounding(phase, step) - rounding(after_fall, step);
}

static double
noise(double cycles)
{
  uint32_t bits = (uint32_t)(uint64_t)(cycles * NOISE_STEPS) * 0x9E3779B1;
  bits = (bits ^ bits >> 15) * 0x85EBCA6B;
  return (bits ^ bits >> 13) / 0x1p31 - 1;
}

/* The gentler waves are made taller, so that all sound about as loud. */
static double
wave_at(Wave wave, double cycles, double step)
{
  double phase = cycles - floor(cycles);
  switch (wave) {
  case WAVE_SQUARE: return pulse(phase, step, 0.5);
  case WAVE_PULSE: return pulse(phase, step, 0.25);
  case WAVE_TRIANGLE: return 2 - 8 * fabs(phase - 0.5);
  case WAVE_SAW: return 1.25 * (2 * phase - 1 - rounding(phase, step));
  case WAVE_SINE: return 2 * sine_of_turns(phase);
  case WAVE_NOISE: return 2 * noise(cycles);
  }
  return 0;
}

static double
envelope(const Tone *tone, double age, double length)
{
  double rise = age / fmax(tone->attack * MIXER_FRAME_SAMPLES, EDGE_SAMPLES);
  double fall = (length - age) / fmax(tone->decay * length, EDGE_SAMPLES);
  return fmin(1, fmin(rise, fall));
}

static float
next_value(SynthStream *stream, const Tone *tone, const Stretch *stretch, uint32_t position)
{
  const Chord *chord = &stretch->chord;
  double age = position - stretch->start, length = stretch->end - stretch->start;
  double bend = tone->slide * age / length;
  if (tone->vibrato != 0)
    bend += tone->vibrato * sine_of_turns(VIBRATO_HZ * age / MIXER_RATE);
  double pitch = bend ? elementary_exp(bend / 12 * M_LN2) : 1, value = 0;
  for (size_t i = 0; i < chord->count; i++) {
    double step = fmin(chord->frequencies[i] * pitch / MIXER_RATE, 0.45);
    value += step > 0 ? wave_at(tone->wave, stream->cycles[i], step) : 0;
    stream->cycles[i] += step;
  }
  /* A chord sounds as loud as a single note. */
  value /= sqrt((double)chord->count);
  return (float)(value * envelope(tone, age, length) * loudness * tone->volume);
}

static Stream *
synth_open(const Clip *clip)
{
  return (Stream *)NEW(SynthStream);
}

static void
synth_read(Stream *base, Sample *out, size_t count)
{
  SynthStream *stream = (SynthStream *)base;
  const Synth *synth = (const Synth *)base->clip;
  for (uint32_t i = 0; i < count; i++) {
    while (base->position + i >= synth->stretches[stream->stretch].end)
      stream->stretch++;
    float value =
        next_value(stream, &synth->tone, &synth->stretches[stream->stretch], base->position + i);
    out[i] = (Sample){value, value};
  }
}

static void
synth_seek(Stream *stream)
{
  ((SynthStream *)stream)->stretch = 0;
}

static const ClipKind synth_kind = {.open = synth_open, .read = synth_read, .seek = synth_seek};

static Clip *
lay_out(const Tone *tone, const Notes *notes, Problem *problem)
{
  Synth *synth = memory_zeroed(1, sizeof *synth + notes->count * sizeof(Stretch));
  uint32_t end = 0;
  double beats = 0;
  for (size_t i = 0; i < notes->count; i++) {
    beats += notes->items[i].beats;
    double samples = round(beats * tone->duration * MIXER_FRAME_SAMPLES);
    if (!(samples <= (double)LIMIT_TONE_SECONDS * MIXER_RATE)) {
      free(synth);
      problem_set(problem, _("this sound is longer than the limit of %d seconds. Shorten it"),
                  LIMIT_TONE_SECONDS);
      return NULL;
    }
    synth->stretches[i] = (Stretch){notes->items[i].chord, end, (uint32_t)fmax(samples, 1)};
    end = synth->stretches[i].end;
  }
  synth->clip = (Clip){.kind = &synth_kind, .references = 1, .rate = MIXER_RATE, .length = end};
  synth->tone = *tone;
  return &synth->clip;
}

Clip *
synth_clip(const Tone *tone, const char *text, Problem *problem)
{
  Notes notes = {0};
  if (!*text)
    ARRAY_PUSH(&notes, (Note){{{tone->frequency}, 1}, 1});
  Clip *clip = !*text || notes_parse(text, &notes, problem) ? lay_out(tone, &notes, problem) : NULL;
  if (clip)
    buffer_add_text(&clip->data, text);
  ARRAY_FREE(&notes);
  return clip;
}

Clip *
synth_stock_clip(const char *name)
{
  for (size_t i = 0; i < COUNT_OF(stock_sounds); i++)
    if (ascii_equal_ignoring_case(name, stock_sound_names[i]))
      return synth_clip(&stock_sounds[i].tone, stock_sounds[i].notes, NULL);
  return NULL;
}

const Tone *
synth_tone(const Clip *clip)
{
  return &((const Synth *)clip)->tone;
}

const char *
synth_notes(const Clip *clip)
{
  return buffer_text(&clip->data);
}
