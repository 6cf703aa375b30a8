#include "engine/sound/tone.h"

#include <math.h>

#include "base/i18n.h"
#include "engine/sound/mixer.h"

enum { FRAMES_PER_MINUTE = 3600, STEPS_PER_QUARTER_NOTE = 4 };

const char *const wave_names[] = {"square", "pulse", "triangle", "saw", "sine", "noise", NULL};

#define SETTING(id, name, plain, least, most, help) \
  [id] = {{{name, KINDS_NUMBER}, id, help}, plain, least, most}

const ToneRow tone_rows[TONE_PROPERTY_COUNT] = {
    SETTING(TONE_DURATION, "duration", 8, 0, INFINITY,
            N_("How many frames one step takes. It is 8 at first.")),
    SETTING(TONE_TEMPO, "tempo", 0, 0, 3600,
            N_("In place of a duration: quarter notes in a minute, with four steps to each.")),
    SETTING(
        TONE_SLIDE, "slide", 0, -LIMIT_SEMITONES, LIMIT_SEMITONES,
        N_("How many semitones each note rises as it plays. 12 is an octave; a negative number falls.")),
    SETTING(TONE_VIBRATO, "vibrato", 0, 0, 24,
            N_("How many semitones each note wavers to either side.")),
    SETTING(TONE_ARPEGGIO_TIME, "arpeggiotime", 3, 0.25, 3600,
            N_("How many frames each pitch of the arpeggio lasts. It is 3 at first.")),
    SETTING(TONE_ATTACK, "attack", 0, 0, INFINITY, N_("How many frames each note takes to swell.")),
    SETTING(
        TONE_SETTLE, "settle", 4, 0, 3600,
        N_("How many frames each note takes to sink from its peak to its sustain. It is 4 at first.")),
    SETTING(TONE_SUSTAIN, "sustain", 1, 0, 1,
            N_("How loud each note stays after its peak, from 0 to 1. Less than 1 gives a punch.")),
    SETTING(TONE_DECAY, "decay", 0.5, 0, 1,
            N_("The share of each note in which it dies away, from 0 to 1. It is 0.5 at first.")),
    SETTING(
        TONE_WIDTH, "width", 0, 0, 1,
        N_("The share of each cycle in which the wave is high: 0.5 for a square, 0.25 for a pulse. Less is thinner.")),
    SETTING(TONE_WIDTH_SLIDE, "widthslide", 0, -1, 1,
            N_("How much the width grows as each note plays.")),
    SETTING(TONE_LOWPASS, "lowpass", OPEN_LOWPASS_HZ, 20, OPEN_LOWPASS_HZ,
            N_("Muffles what is above this frequency, in Hz.")),
    SETTING(TONE_HIGHPASS, "highpass", 0, 0, OPEN_LOWPASS_HZ,
            N_("Thins out what is below this frequency, in Hz.")),
    SETTING(TONE_RESONANCE, "resonance", 0, 0, 1,
            N_("How much the lowpass rings at its frequency, from 0 to 1.")),
    SETTING(
        TONE_FILTER_SLIDE, "filterslide", 0, -LIMIT_SEMITONES, LIMIT_SEMITONES,
        N_("How many semitones the lowpass and the highpass rise as each note plays. A negative number falls.")),
    SETTING(TONE_ECHO, "echo", 0, 0, 0.9,
            N_("How loud each echo is beside the one before it, from 0 to 0.9.")),
    SETTING(TONE_ECHO_TIME, "echotime", 10, 0.1, 60,
            N_("How many frames lie between echoes, up to 60. It is 10 at first.")),
    SETTING(TONE_VOLUME, "volume", 1, 0, 4, N_("How loud it is made, from 0 to 4.")),
    [TONE_WAVE] = {{{"wave", KINDS_STRING, .choices = wave_names},
                    TONE_WAVE,
                    N_("The shape of the wave. It is \"square\" at first.")}},
    [TONE_ARPEGGIO] =
        {{{"arpeggio", KINDS_LIST},
          TONE_ARPEGGIO,
          N_("Semitones that each note goes through over and over, such as [0, 4, 7].")}},
};

Tone
tone_plain(void)
{
  Tone tone = {.frequency = 440};
  for (ToneSetting setting = 0; setting < TONE_SETTING_COUNT; setting++)
    tone.settings[setting] = tone_rows[setting].plain;
  return tone;
}

static bool
are_equal(const double *a, const double *b, size_t count)
{
  while (count > 0 && a[count - 1] == b[count - 1])
    count--;
  return count == 0;
}

bool
tone_equal(const Tone *a, const Tone *b)
{
  return a->wave == b->wave && a->frequency == b->frequency &&
         are_equal(a->settings, b->settings, TONE_SETTING_COUNT) &&
         a->arpeggio_count == b->arpeggio_count &&
         are_equal(a->arpeggio, b->arpeggio, a->arpeggio_count);
}

static void
clamp(double *value, double least, double most)
{
  *value = fmin(fmax(*value, least), most);
}

void
tone_clamp(Tone *tone)
{
  clamp(&tone->frequency, 0, MIXER_RATE);
  for (ToneSetting setting = 0; setting < TONE_SETTING_COUNT; setting++)
    clamp(&tone->settings[setting], tone_rows[setting].least, tone_rows[setting].most);
  for (size_t i = 0; i < tone->arpeggio_count; i++)
    clamp(&tone->arpeggio[i], -LIMIT_SEMITONES, LIMIT_SEMITONES);
}

double
tone_swap_tempo_and_duration(double either)
{
  return (double)FRAMES_PER_MINUTE / STEPS_PER_QUARTER_NOTE / either;
}

double
tone_step_frames(const Tone *tone)
{
  double tempo = tone->settings[TONE_TEMPO];
  return tempo > 0 ? tone_swap_tempo_and_duration(tempo) : tone->settings[TONE_DURATION];
}

double
tone_width(const Tone *tone)
{
  double own = tone->wave == WAVE_PULSE ? 0.25 : 0.5;
  return tone->settings[TONE_WIDTH] > 0 ? tone->settings[TONE_WIDTH] : own;
}
