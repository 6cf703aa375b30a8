#include "ui/sound/model/dials.h"

#include <math.h>
#include <string.h>

#include "base/i18n.h"

const Dial dials[DIAL_COUNT] = {
    {DIAL_FREQUENCY, N_("Frequency"), 20, 5000, 3, 1},
    {TONE_SLIDE, N_("Slide"), -72, 72, 2, 0.1},
    {TONE_VIBRATO, N_("Vibrato"), 0, 12, 2.5, 0.05},
    {TONE_ARPEGGIO_TIME, N_("Arpeggio time"), 0.5, 20, 2, 0.1},
    {TONE_DURATION, N_("Duration"), 1, 180, 2, 1},
    {TONE_ATTACK, N_("Attack"), 0, 60, 2, 0.1},
    {TONE_SUSTAIN, N_("Sustain"), 0, 1, 1, 0.01},
    {TONE_SETTLE, N_("Settle"), 0, 60, 2, 0.1},
    {TONE_DECAY, N_("Decay"), 0, 1, 1, 0.01},
    {TONE_VOLUME, N_("Volume"), 0, 2, 1, 0.01},
    {TONE_WIDTH, N_("Width"), 0.02, 0.98, 1, 0.01},
    {TONE_WIDTH_SLIDE, N_("Width slide"), -1, 1, 1, 0.01},
    {TONE_LOWPASS, N_("Lowpass"), 60, OPEN_LOWPASS_HZ, 3, 10},
    {TONE_RESONANCE, N_("Resonance"), 0, 1, 1, 0.01},
    {TONE_HIGHPASS, N_("Highpass"), 0, 8000, 3, 10},
    {TONE_FILTER_SLIDE, N_("Filter slide"), -96, 96, 1.5, 1},
    {TONE_ECHO, N_("Echo"), 0, 0.9, 1, 0.01},
    {TONE_ECHO_TIME, N_("Echo time"), 0.1, 40, 2, 0.1},
};

const Arpeggio arpeggios[ARPEGGIO_COUNT] = {
    {N_("None")},
    {N_("Major"), 3, {0, 4, 7}},
    {N_("Minor"), 3, {0, 3, 7}},
    {N_("Rising"), 4, {0, 4, 7, 12}},
    {N_("Falling"), 4, {12, 7, 3, 0}},
    {N_("Octave"), 2, {0, 12}},
    {N_("Fifth"), 2, {0, 7}},
    {N_("Trill"), 2, {0, 2}},
    {N_("Leap"), 4, {0, 5, 5, 5}},
};

const Dial *
dial_for(int id)
{
  const Dial *dial = dials;
  while (dial->id != id)
    dial++;
  return dial;
}

double
dial_position_of(const Dial *dial, double value)
{
  double base = fmax(dial->least, 0), share = (value - base) / (dial->most - base);
  if (dial->least >= 0)
    share = fmax(share, 0);
  return copysign(pow(fmin(fabs(share), 1), 1 / dial->curve), share);
}

double
dial_value_at(const Dial *dial, double position)
{
  position = fmin(fmax(position, dial->least < 0 ? -1 : 0), 1);
  double base = fmax(dial->least, 0);
  double value = base + (dial->most - base) * pow(fabs(position), dial->curve);
  double digits = dial->id == DIAL_FREQUENCY || dial->curve == 1 ? 3 : 2;
  double unit = fmax(dial->unit, pow(10, floor(log10(value)) + 1 - digits));
  /* Dividing gives the very number that the text will be read as. */
  value = unit < 1 ? round(value / unit) / round(1 / unit) : round(value / unit) * unit;
  return position < 0 && value > 0 ? -value : value;
}

double
dial_get(const Dial *dial, const Tone *tone)
{
  switch (dial->id) {
  case DIAL_FREQUENCY: return tone->frequency;
  case TONE_DURATION: return tone_step_frames(tone);
  case TONE_WIDTH: return tone_width(tone);
  default: return tone->settings[dial->id];
  }
}

void
dial_set(const Dial *dial, Tone *tone, double value)
{
  if (value == dial_get(dial, tone))
    return;
  *(dial->id == DIAL_FREQUENCY ? &tone->frequency : &tone->settings[dial->id]) = value;
  if (dial->id == TONE_DURATION)
    tone->settings[TONE_TEMPO] = 0;
}

bool
dial_has_effect(const Dial *dial, const Tone *tone)
{
  const double *settings = tone->settings;
  switch (dial->id) {
  case TONE_ARPEGGIO_TIME: return tone->arpeggio_count > 1;
  case TONE_SETTLE: return settings[TONE_SUSTAIN] < 1;
  case TONE_WIDTH:
  case TONE_WIDTH_SLIDE: return tone->wave == WAVE_SQUARE || tone->wave == WAVE_PULSE;
  case TONE_RESONANCE:
    return settings[TONE_LOWPASS] < OPEN_LOWPASS_HZ || settings[TONE_FILTER_SLIDE] < 0;
  case TONE_ECHO_TIME: return settings[TONE_ECHO] > 0;
  default: return true;
  }
}

size_t
arpeggio_index_of(const Tone *tone)
{
  size_t index = 0, size = tone->arpeggio_count * sizeof *tone->arpeggio;
  while (index < ARPEGGIO_COUNT && (arpeggios[index].count != tone->arpeggio_count ||
                                    memcmp(arpeggios[index].semitones, tone->arpeggio, size) != 0))
    index++;
  return index;
}

void
arpeggio_set(Tone *tone, size_t index)
{
  memset(tone->arpeggio, 0, sizeof tone->arpeggio);
  memcpy(tone->arpeggio, arpeggios[index].semitones, sizeof arpeggios[index].semitones);
  tone->arpeggio_count = arpeggios[index].count;
}
