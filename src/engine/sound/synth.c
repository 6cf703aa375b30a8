#include "engine/sound/synth.h"

#include <math.h>

#include "base/elementary.h"
#include "base/i18n.h"
#include "base/utf8.h"
#include "engine/sound/mixer.h"
#include "engine/sound/notes.h"
#include "engine/sound/waves.h"

enum { VIBRATO_HZ = 6 };

/* Four voices at once reach full scale. */
static const double loudness = 0.25;

/* Shares of the sample rate, and of a cycle. */
static const double highest_step = 0.45, thinnest = 0.02;

/* The level at which an echo counts as over, and that at which numbers would become slow. */
static const double faintest_echo = 0.004, negligible = 1e-20;

/* What is left, after each sample, of a sound that was cut off. */
static const double residue_kept = 0.97;

typedef struct {
  Chord chord;
  uint32_t start, end; /* in samples */
} TimedChord;

/* The clip's `data` is the text of its notes. */
typedef struct {
  Clip clip;
  Tone tone;
  uint32_t echo_samples; /* 0 if it has no echo */
  TimedChord chords[];
} Synth;

/* A state-variable lowpass and a one-pole highpass, both trapezoidal, so that they can slide. */
typedef struct {
  double band, low, rumble;
} Filter;

typedef struct {
  bool is_ringing;
  uint32_t age;
  double last;
} Strike;

typedef struct {
  Stream stream;
  const TimedChord *current; /* NULL until it is found again */
  size_t voice_count;
  double frequencies[LIMIT_CHORD_NOTES], cycles[LIMIT_CHORD_NOTES];
  double last;    /* of the note, after its envelope */
  double residue; /* eases a note or a drum that was cut off down to silence */
  Strike strikes[DRUM_COUNT];
  double lowpass, highpass; /* the gain of each filter's integrators; 0 while it is off */
  Filter note_filter, drum_filter;
  Blep blep;
  uint32_t echo_at;
  float echo[];
} SynthStream;

/* name, notes, wave, frequency, slide, duration, attack, decay, vibrato */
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

#define RECIPE(name, ...) {__VA_ARGS__},
static const struct StockSound {
  const char *notes;
  Wave wave;
  double frequency, slide, duration, attack, decay, vibrato;
} stock_sounds[] = {STOCK_SOUNDS(RECIPE)};

static double
ratio_of(double semitones)
{
  return semitones ? elementary_exp(semitones / 12 * M_LN2) : 1;
}

static double
flushed(double value)
{
  return fabs(value) < negligible ? 0 : value;
}

/* Filters */

static double
integrator_gain(double frequency)
{
  double cosine, sine;
  elementary_turn(180 * fmin(frequency / MIXER_RATE, highest_step), &cosine, &sine);
  return sine / cosine;
}

static void
tune_filters(SynthStream *stream, const double *settings, double progress)
{
  double ratio = ratio_of(settings[TONE_FILTER_SLIDE] * progress);
  if (settings[TONE_LOWPASS] < OPEN_LOWPASS_HZ || settings[TONE_FILTER_SLIDE] < 0)
    stream->lowpass = integrator_gain(settings[TONE_LOWPASS] * ratio);
  if (settings[TONE_HIGHPASS] > 0)
    stream->highpass = integrator_gain(settings[TONE_HIGHPASS] * ratio);
}

static double
filtered(const SynthStream *stream, Filter *filter, double resonance, double value)
{
  if (stream->lowpass > 0) {
    double gain = stream->lowpass, damping = M_SQRT2 * (1 - 0.9 * resonance);
    double band = (filter->band + gain * (value - filter->low)) / (1 + gain * (gain + damping));
    double low = filter->low + gain * band;
    filter->band = flushed(2 * band - filter->band);
    filter->low = flushed(2 * low - filter->low);
    value = low * (1 - resonance / 2); /* room for the peak */
  }
  if (stream->highpass > 0) {
    double change = (value - filter->rumble) * stream->highpass / (1 + stream->highpass);
    value -= filter->rumble + change;
    filter->rumble = flushed(filter->rumble + 2 * change);
  }
  return value;
}

/* Notes */

static double
envelope(const double *settings, double age, double length)
{
  double attack = fmax(settings[TONE_ATTACK] * MIXER_FRAME_SAMPLES, EDGE_SAMPLES);
  double settled = (age - attack) / fmax(settings[TONE_SETTLE] * MIXER_FRAME_SAMPLES, EDGE_SAMPLES);
  double fall = (length - age) / fmax(settings[TONE_DECAY] * length, EDGE_SAMPLES);
  return fmin(1, fmin(age / attack, fall)) *
         (1 - (1 - settings[TONE_SUSTAIN]) * fmin(fmax(settled, 0), 1));
}

static double
bend_at(const Tone *tone, double age, double length)
{
  double bend = tone->settings[TONE_SLIDE] * age / length;
  if (tone->settings[TONE_VIBRATO] != 0)
    bend += tone->settings[TONE_VIBRATO] * sine_of_turns(VIBRATO_HZ * age / MIXER_RATE);
  if (tone->arpeggio_count > 0)
    bend +=
        tone->arpeggio[(uint32_t)(age / MIXER_FRAME_SAMPLES / tone->settings[TONE_ARPEGGIO_TIME]) %
                       tone->arpeggio_count];
  return bend;
}

static double
next_of_note(SynthStream *stream, const Tone *tone, uint32_t position)
{
  const double *settings = tone->settings;
  double age = position - stream->current->start;
  double length = stream->current->end - stream->current->start;
  if (settings[TONE_FILTER_SLIDE] != 0)
    tune_filters(stream, settings, age / length);
  if (stream->voice_count == 0)
    return 0;

  double ratio = ratio_of(bend_at(tone, age, length)), value = 0;
  double width = tone_width(tone) + settings[TONE_WIDTH_SLIDE] * age / length;
  for (size_t i = 0; i < stream->voice_count; i++) {
    double step = fmin(stream->frequencies[i] * ratio / MIXER_RATE, highest_step);
    value += wave_at(&stream->blep, (Wave)tone->wave, stream->cycles[i], step,
                     fmin(fmax(width, thinnest), 1 - thinnest));
    stream->cycles[i] += step;
  }
  /* A chord sounds as loud as a single note. */
  value /= sqrt((double)stream->voice_count);
  return filtered(stream, &stream->note_filter, settings[TONE_RESONANCE], value) *
         envelope(settings, age, length);
}

static void
strike(SynthStream *stream, Drum drum)
{
  stream->residue += stream->strikes[drum].last;
  stream->strikes[drum] = (Strike){.is_ringing = true};
}

/* Takes up the chord that holds the position, which is before the tail. */
static void
find_chord(SynthStream *stream, const Synth *synth, uint32_t position)
{
  const TimedChord *timed = stream->current ? stream->current : synth->chords;
  while (position >= timed->end)
    timed++;
  stream->current = timed;
  stream->voice_count = 0;
  if (synth->clip.data.size == 0 && synth->tone.frequency > 0)
    stream->frequencies[stream->voice_count++] = synth->tone.frequency;
  for (size_t i = 0; i < timed->chord.count; i++) {
    int pitch = timed->chord.pitches[i];
    if (!pitch_is_drum(pitch))
      stream->frequencies[stream->voice_count++] = pitch_frequency(pitch);
    else if (position == timed->start)
      strike(stream, (Drum)(pitch - PITCH_FIRST_DRUM));
  }
}

static double
next_of_drums(SynthStream *stream)
{
  double sum = 0;
  for (Drum drum = 0; drum < DRUM_COUNT; drum++) {
    Strike *hit = &stream->strikes[drum];
    if (hit->is_ringing) {
      sum += hit->last = drum_at(drum, hit->age++);
      hit->is_ringing = hit->age < drum_length(drum);
    }
  }
  return sum;
}

static float
next_value(SynthStream *stream, const Synth *synth, uint32_t position)
{
  const double *settings = synth->tone.settings;
  bool is_tail = position >= synth->clip.loop_end;
  if (!is_tail && (!stream->current || position >= stream->current->end))
    find_chord(stream, synth, position);
  stream->last = is_tail ? 0 : next_of_note(stream, &synth->tone, position);
  stream->residue = flushed(stream->residue * residue_kept);

  double drums = next_of_drums(stream) + stream->residue;
  double value =
      stream->last + filtered(stream, &stream->drum_filter, settings[TONE_RESONANCE], drums);
  if (synth->echo_samples > 0) {
    value += settings[TONE_ECHO] * stream->echo[stream->echo_at];
    stream->echo[stream->echo_at] = (float)flushed(value);
    stream->echo_at = (stream->echo_at + 1) % synth->echo_samples;
  }
  return (float)(value * loudness * settings[TONE_VOLUME]);
}

/* The clip */

static Stream *
synth_open(const Clip *clip)
{
  const Synth *synth = (const Synth *)clip;
  SynthStream *stream = memory_zeroed(1, sizeof *stream + synth->echo_samples * sizeof(float));
  blep_init(&stream->blep);
  tune_filters(stream, synth->tone.settings, 0);
  return &stream->stream;
}

static void
synth_read(Stream *stream, Sample *out, size_t count)
{
  for (uint32_t i = 0; i < count; i++) {
    float value =
        next_value((SynthStream *)stream, (const Synth *)stream->clip, stream->position + i);
    out[i] = (Sample){value, value};
  }
}

/* Drums and echoes ring on. */
static void
synth_seek(Stream *base)
{
  SynthStream *stream = (SynthStream *)base;
  stream->current = NULL;
  stream->residue += stream->last;
  stream->last = 0;
}

static const ClipKind synth_kind = {
    .open = synth_open, .read = synth_read, .seek = synth_seek, .has_tail = true};

static uint32_t
end_of_drums(const TimedChord *timed)
{
  uint32_t end = 0;
  for (size_t i = 0; i < timed->chord.count; i++)
    if (pitch_is_drum(timed->chord.pitches[i]))
      end = (uint32_t)fmax(
          end, timed->start + drum_length((Drum)(timed->chord.pitches[i] - PITCH_FIRST_DRUM)));
  return end;
}

static void
add_echo(Synth *synth)
{
  const double *settings = synth->tone.settings;
  if (settings[TONE_ECHO] <= faintest_echo)
    return;
  synth->echo_samples = (uint32_t)round(settings[TONE_ECHO_TIME] * MIXER_FRAME_SAMPLES);
  synth->clip.length += synth->echo_samples * (uint32_t)(elementary_log(faintest_echo) /
                                                         elementary_log(settings[TONE_ECHO]));
}

static Clip *
lay_out(const Tone *tone, const Notes *notes, Problem *problem)
{
  Synth *synth = memory_zeroed(1, sizeof *synth + notes->count * sizeof(TimedChord));
  Clip *clip = &synth->clip;
  synth->tone = *tone;
  tone_clamp(&synth->tone);
  *clip = (Clip){.kind = &synth_kind,
                 .references = 1,
                 .rate = MIXER_RATE,
                 .step_samples = tone_step_frames(&synth->tone) * MIXER_FRAME_SAMPLES};

  double steps = 0;
  for (size_t i = 0; i < notes->count; i++) {
    steps += notes->items[i].steps;
    double samples = round(steps * clip->step_samples);
    if (!(samples <= (double)LIMIT_SOUND_SECONDS * MIXER_RATE)) {
      free(synth);
      problem_set(problem, _("this sound is longer than the limit of %d seconds. Shorten it"),
                  LIMIT_SOUND_SECONDS);
      return NULL;
    }
    TimedChord *timed = &synth->chords[i];
    *timed = (TimedChord){notes->items[i].chord, clip->loop_end, (uint32_t)fmax(samples, 1)};
    clip->loop_end = timed->end;
    clip->length = (uint32_t)fmax(fmax(clip->length, timed->end), end_of_drums(timed));
  }
  add_echo(synth);
  return clip;
}

Clip *
synth_clip(const Tone *tone, const char *text, Problem *problem)
{
  Notes written = {0}, played = {0};
  Clip *clip = NULL;
  if (!*text)
    ARRAY_PUSH(&written, (Note){.steps = 1});
  if (notes_parse(text, &written, problem)) {
    notes_unroll(&written, &played);
    if (played.count == 0)
      problem_set(problem, _("this tune has no notes. Write some, such as \"C E G\""));
    else if ((clip = lay_out(tone, &played, problem)))
      buffer_add_text(&clip->data, text);
  }
  ARRAY_FREE(&written);
  ARRAY_FREE(&played);
  return clip;
}

Clip *
synth_stock_clip(const char *name)
{
  for (size_t i = 0; i < COUNT_OF(stock_sounds); i++) {
    if (!ascii_equal_ignoring_case(name, stock_sound_names[i]))
      continue;
    const struct StockSound *stock = &stock_sounds[i];
    Tone tone = tone_plain();
    tone.wave = stock->wave;
    tone.frequency = stock->frequency;
    tone.settings[TONE_SLIDE] = stock->slide;
    tone.settings[TONE_DURATION] = stock->duration;
    tone.settings[TONE_ATTACK] = stock->attack;
    tone.settings[TONE_DECAY] = stock->decay;
    tone.settings[TONE_VIBRATO] = stock->vibrato;
    return synth_clip(&tone, stock->notes, NULL);
  }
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
