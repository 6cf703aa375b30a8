#include "ui/sound/model/presets.h"

#include <math.h>

#include "base/i18n.h"
#include "ui/sound/model/dials.h"

enum { MOST_SPREADS = 8 };

/* How far Mutate may move a slider. */
static const double nudge = 0.07;

/* A dial, and the range that its value is drawn from. A list ends before the first that is 0 to 0.
 */
typedef struct {
  int id;
  double from, to;
} Spread;

typedef struct {
  const char *label;
  unsigned waves, arpeggios; /* a bit for each that may be drawn; no arpeggios mean none */
  Spread spreads[MOST_SPREADS];
} Preset;

#define BIT(index) (1U << (index))
#define PULSES (BIT(WAVE_SQUARE) | BIT(WAVE_PULSE))
#define JUST(id, value) \
  {                     \
    id, value, value    \
  }

static const Preset effects[EFFECT_COUNT] = {
    {N_("Coin"),
     PULSES,
     BIT(ARPEGGIO_LEAP),
     {{DIAL_FREQUENCY, 800, 1400},
      {TONE_DURATION, 12, 16},
      {TONE_ARPEGGIO_TIME, 4, 5},
      {TONE_DECAY, 0.6, 0.9}}},
    {N_("Jump"),
     PULSES,
     0,
     {{DIAL_FREQUENCY, 170, 380},
      {TONE_SLIDE, 10, 24},
      {TONE_DURATION, 9, 16},
      {TONE_DECAY, 0.5, 0.9},
      {TONE_WIDTH, 0.15, 0.5}}},
    {N_("Laser"),
     PULSES | BIT(WAVE_SAW),
     0,
     {{DIAL_FREQUENCY, 900, 2600},
      {TONE_SLIDE, -42, -18},
      {TONE_DURATION, 7, 16},
      {TONE_DECAY, 0.6, 1},
      {TONE_WIDTH_SLIDE, -0.2, 0.4},
      {TONE_HIGHPASS, 100, 400}}},
    {N_("Hit"),
     BIT(WAVE_NOISE) | BIT(WAVE_SAW) | BIT(WAVE_SQUARE),
     0,
     {{DIAL_FREQUENCY, 220, 800},
      {TONE_SLIDE, -40, -22},
      {TONE_DURATION, 6, 12},
      {TONE_SUSTAIN, 0.3, 0.6},
      {TONE_DECAY, 0.6, 0.9}}},
    {N_("Explosion"),
     BIT(WAVE_NOISE),
     0,
     {{DIAL_FREQUENCY, 90, 420},
      {TONE_SLIDE, -36, -10},
      {TONE_DURATION, 30, 70},
      {TONE_SUSTAIN, 0.6, 0.8},
      {TONE_DECAY, 0.8, 1},
      {TONE_LOWPASS, 2500, 9000},
      {TONE_FILTER_SLIDE, -48, -20}}},
    {N_("Power-Up"),
     PULSES | BIT(WAVE_TRIANGLE),
     BIT(ARPEGGIO_MAJOR) | BIT(ARPEGGIO_RISING) | BIT(ARPEGGIO_FIFTH),
     {{DIAL_FREQUENCY, 260, 560},
      {TONE_SLIDE, 7, 19},
      {TONE_DURATION, 24, 40},
      {TONE_ARPEGGIO_TIME, 1.5, 3},
      {TONE_DECAY, 0.3, 0.7}}},
    {N_("Blip"),
     PULSES | BIT(WAVE_TRIANGLE) | BIT(WAVE_SINE),
     0,
     {{DIAL_FREQUENCY, 450, 1500}, {TONE_DURATION, 2, 5}, {TONE_DECAY, 0.3, 0.7}}},
    {N_("Magic"),
     BIT(WAVE_SINE) | BIT(WAVE_TRIANGLE),
     BIT(ARPEGGIO_RISING) | BIT(ARPEGGIO_FALLING) | BIT(ARPEGGIO_MINOR),
     {{DIAL_FREQUENCY, 600, 1300},
      {TONE_DURATION, 16, 30},
      {TONE_ARPEGGIO_TIME, 1.5, 4},
      {TONE_DECAY, 0.7, 1},
      {TONE_ECHO, 0.3, 0.5},
      {TONE_ECHO_TIME, 6, 12},
      JUST(TONE_VOLUME, 0.7)}},
};

static const Preset anything = {
    NULL,
    BIT(WAVE_COUNT) - 1,
    0,
    {{DIAL_FREQUENCY, 80, 1800}, {TONE_DURATION, 6, 50}, {TONE_DECAY, 0.2, 1}}};

/* Randomize takes each of these one time in three. */
static const Spread extras[] = {
    {TONE_SLIDE, -30, 30},       {TONE_VIBRATO, 0.2, 4},     {TONE_ARPEGGIO_TIME, 1, 6},
    {TONE_ATTACK, 0, 4},         {TONE_SUSTAIN, 0.3, 0.9},   {TONE_WIDTH, 0.1, 0.5},
    {TONE_WIDTH_SLIDE, 0, 0.4},  {TONE_LOWPASS, 1500, 8000}, {TONE_RESONANCE, 0.2, 0.8},
    {TONE_FILTER_SLIDE, -36, 0}, {TONE_ECHO, 0.2, 0.5},      {TONE_ECHO_TIME, 2, 14},
};

static const Preset instruments[INSTRUMENT_COUNT] = {
    {N_("Plain"), BIT(WAVE_SQUARE)},
    {N_("Lead"),
     BIT(WAVE_PULSE),
     0,
     {JUST(TONE_SUSTAIN, 0.7), JUST(TONE_DECAY, 0.3), JUST(TONE_VIBRATO, 0.1)}},
    {N_("Bass"), BIT(WAVE_TRIANGLE), 0, {JUST(TONE_DECAY, 0.2)}},
    {N_("Pluck"),
     BIT(WAVE_SAW),
     0,
     {JUST(TONE_DECAY, 0.9), JUST(TONE_LOWPASS, 5000), JUST(TONE_FILTER_SLIDE, -40)}},
    {N_("Flute"),
     BIT(WAVE_SINE),
     0,
     {JUST(TONE_ATTACK, 2), JUST(TONE_DECAY, 0.3), JUST(TONE_VIBRATO, 0.15)}},
    {N_("Bell"),
     BIT(WAVE_SINE),
     0,
     {JUST(TONE_SUSTAIN, 0.5), JUST(TONE_DECAY, 1), JUST(TONE_ECHO, 0.35),
      JUST(TONE_ECHO_TIME, 15)}},
    {N_("Brass"),
     BIT(WAVE_SAW),
     0,
     {JUST(TONE_ATTACK, 2), JUST(TONE_DECAY, 0.2), JUST(TONE_LOWPASS, 1200),
      JUST(TONE_FILTER_SLIDE, 18)}},
    {N_("Strings"),
     BIT(WAVE_PULSE),
     0,
     {JUST(TONE_ATTACK, 8), JUST(TONE_DECAY, 0.3), JUST(TONE_WIDTH_SLIDE, 0.3),
      JUST(TONE_LOWPASS, 2400)}},
    {N_("Acid"),
     BIT(WAVE_SAW),
     0,
     {JUST(TONE_DECAY, 0.2), JUST(TONE_LOWPASS, 2200), JUST(TONE_RESONANCE, 0.8),
      JUST(TONE_FILTER_SLIDE, -36)}},
    {N_("Shimmer"),
     BIT(WAVE_PULSE),
     BIT(ARPEGGIO_OCTAVE),
     {JUST(TONE_ARPEGGIO_TIME, 2), JUST(TONE_DECAY, 0.8)}},
};

const char *
effect_label(size_t effect)
{
  return effects[effect].label;
}

const char *
instrument_label(size_t instrument)
{
  return instruments[instrument].label;
}

/* `random` may be NULL where there is no choice, here and below. */
static unsigned
draw_bit(unsigned bits, GRand *random)
{
  int count = __builtin_popcount(bits);
  for (int passed = count > 1 ? g_rand_int_range(random, 0, count) : 0; passed > 0; passed--)
    bits &= bits - 1;
  return bits ? (unsigned)g_bit_nth_lsf(bits, -1) : 0;
}

static void
draw_value(Tone *tone, const Spread *spread, GRand *random)
{
  const Dial *dial = dial_for(spread->id);
  double value = spread->from;
  if (spread->to > spread->from)
    value = dial_value_at(dial, g_rand_double_range(random, dial_position_of(dial, spread->from),
                                                    dial_position_of(dial, spread->to)));
  if (dial_has_effect(dial, tone))
    dial_set(dial, tone, value);
}

static Tone
draw_tone(const Preset *preset, GRand *random)
{
  Tone tone = tone_plain();
  tone.wave = draw_bit(preset->waves, random);
  arpeggio_set(&tone, draw_bit(preset->arpeggios, random));
  for (const Spread *spread = preset->spreads;
       spread < preset->spreads + MOST_SPREADS && (spread->from != 0 || spread->to != 0); spread++)
    draw_value(&tone, spread, random);
  return tone;
}

Tone
effect_make(size_t effect, GRand *random)
{
  return draw_tone(&effects[effect], random);
}

Tone
effect_randomize(GRand *random)
{
  Tone tone = draw_tone(&anything, random);
  if (g_rand_int_range(random, 0, 3) == 0)
    arpeggio_set(&tone, (size_t)g_rand_int_range(random, 0, ARPEGGIO_COUNT));
  for (size_t i = 0; i < G_N_ELEMENTS(extras); i++)
    if (g_rand_int_range(random, 0, 3) == 0)
      draw_value(&tone, &extras[i], random);
  return tone;
}

static gboolean
is_in_use(const Dial *dial, const Tone *tone, gboolean has_notes)
{
  if (dial->id == DIAL_FREQUENCY || dial->id == TONE_DURATION)
    return !has_notes; /* a tune keeps its time */
  return dial->id != TONE_VOLUME && dial_has_effect(dial, tone) &&
         (dial->id == TONE_DECAY || tone->settings[dial->id] != tone_rows[dial->id].plain);
}

void
effect_mutate(Tone *tone, gboolean has_notes, GRand *random)
{
  for (gboolean has_changed = FALSE; !has_changed;)
    for (const Dial *dial = dials; dial < dials + DIAL_COUNT; dial++) {
      if (!is_in_use(dial, tone, has_notes) || g_rand_boolean(random))
        continue;
      double old = dial_get(dial, tone);
      double position = dial_position_of(dial, old) + g_rand_double_range(random, -nudge, nudge);
      dial_set(dial, tone, dial_value_at(dial, position));
      has_changed |= dial_get(dial, tone) != old;
    }
}

void
instrument_apply(size_t instrument, Tone *tone)
{
  static const ToneSetting kept[] = {TONE_DURATION, TONE_TEMPO, TONE_VOLUME};
  Tone result = draw_tone(&instruments[instrument], NULL);

  result.frequency = tone->frequency;
  for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
    result.settings[kept[i]] = tone->settings[kept[i]];
  *tone = result;
}

size_t
instrument_of(const Tone *tone)
{
  for (size_t instrument = 0; instrument < INSTRUMENT_COUNT; instrument++) {
    Tone other = *tone;
    instrument_apply(instrument, &other);
    if (tone_equal(&other, tone))
      return instrument;
  }
  return INSTRUMENT_COUNT;
}
