#include "engine/sound/mixer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/sound/resampler.h"

enum {
  CHANNELS = LIMIT_VOICES * 2, /* voices that were stopped need a moment to fade */
  STOP_SAMPLES = MIXER_RATE / 200,
};

/* What the limiter gives back at each sample: all of it within half a second. */
static const float recovery = 2.0F / MIXER_RATE;

typedef struct {
  uint32_t id; /* 0 once it is stopped */
  Clip *clip;
  Resampler resampler; /* its stream is NULL if the clip cannot be decoded */
  bool loop, is_done;
  double step;     /* the clip's samples in one of the mixer's */
  double position; /* in the clip's samples */
  Sample gain, target;
  int ramp; /* samples until `gain` is `target` */
} Channel;

struct Mixer {
  Channel channels[CHANNELS];
  SincTable sinc;
  float level; /* the limiter's gain */
  MixerLock *lock;
  void *context;
};

Mixer *
mixer_new(MixerLock *lock, void *context)
{
  Mixer *mixer = NEW(Mixer);
  sinc_table_init(&mixer->sinc);
  mixer->level = 1;
  mixer->lock = lock;
  mixer->context = context;
  return mixer;
}

static void
set_locked(Mixer *mixer, bool locked)
{
  if (mixer->lock)
    mixer->lock(mixer->context, locked);
}

static void
release(Channel *channel)
{
  stream_close(channel->resampler.stream);
  clip_unref(channel->clip);
  memset(channel, 0, sizeof *channel);
}

void
mixer_free(Mixer *mixer)
{
  for (size_t i = 0; i < CHANNELS; i++)
    release(&mixer->channels[i]);
  free(mixer);
}

static void
steer(Channel *channel, const Voice *voice)
{
  channel->step = voice->pitch * voice->clip->rate / MIXER_RATE;
  channel->loop = voice->loop;
  channel->target = (Sample){(float)(voice->volume * fmin(1, 1 - voice->pan)),
                             (float)(voice->volume * fmin(1, 1 + voice->pan))};
  channel->ramp = MIXER_FRAME_SAMPLES;
}

static void
start(Channel *channel, const Voice *voice, double position)
{
  Stream *stream = stream_open(voice->clip, (uint32_t)position);
  release(channel);
  channel->id = voice->id;
  channel->clip = clip_ref(voice->clip);
  channel->is_done = !stream;
  channel->position = floor(position);
  if (stream)
    resampler_start(&channel->resampler, stream, voice->loop);
  steer(channel, voice);
  /* Entering in the middle of a wave would click. */
  if (position == 0)
    channel->gain = channel->target;
}

static void
stop(Channel *channel)
{
  channel->id = 0;
  channel->target = (Sample){0, 0};
  channel->ramp = STOP_SAMPLES;
}

static const Voice *
find_voice(const Voice *voices, size_t count, uint32_t id)
{
  for (size_t i = 0; i < count; i++)
    if (voices[i].id == id)
      return &voices[i];
  return NULL;
}

/* The channel that has this id, or else the one that is best spared. */
static Channel *
channel_for(Mixer *mixer, uint32_t id)
{
  Channel *spare = mixer->channels;
  for (Channel *channel = mixer->channels; channel < mixer->channels + CHANNELS; channel++) {
    if (channel->id == id)
      return channel;
    if (channel->id == 0 && (spare->id != 0 || (spare->clip && !channel->clip)))
      spare = channel;
  }
  return spare;
}

/* The old clip fades out as the new one fades in. */
static void
hand_over(Mixer *mixer, Channel *old, const Voice *voice)
{
  double position = clip_carry_position(old->clip, voice->clip, old->position, voice->loop);
  stop(old);
  Channel *channel = channel_for(mixer, voice->id);
  start(channel, voice, position);
  channel->ramp = STOP_SAMPLES;
}

void
mixer_follow(Mixer *mixer, const Voice *voices, size_t count)
{
  set_locked(mixer, true);
  for (Channel *channel = mixer->channels; channel < mixer->channels + CHANNELS; channel++) {
    if (channel->id != 0 && !find_voice(voices, count, channel->id))
      stop(channel);
    if (channel->id == 0 && channel->is_done)
      release(channel);
  }
  for (size_t i = 0; i < count; i++) {
    Channel *channel = channel_for(mixer, voices[i].id);
    if (channel->id == voices[i].id && channel->clip != voices[i].clip)
      hand_over(mixer, channel, &voices[i]);
    else if (channel->id == voices[i].id)
      steer(channel, &voices[i]);
    else if (!voices[i].is_over)
      start(channel, &voices[i], voices[i].position);
  }
  set_locked(mixer, false);
}

void
mixer_hush(Mixer *mixer)
{
  mixer_follow(mixer, NULL, 0);
}

bool
mixer_is_finishing(Mixer *mixer, double seconds)
{
  bool found = false;
  set_locked(mixer, true);
  for (Channel *channel = mixer->channels; channel < mixer->channels + CHANNELS; channel++)
    found |= channel->id != 0 && !channel->is_done && !channel->loop &&
             (channel->clip->length - channel->position) / channel->step < seconds * MIXER_RATE;
  set_locked(mixer, false);
  return found;
}

static void
add_channel(const Mixer *mixer, Channel *channel, Sample *out, size_t count)
{
  for (size_t i = 0; i < count && !channel->is_done; i++) {
    if (channel->ramp > 0) {
      channel->gain.left += (channel->target.left - channel->gain.left) / (float)channel->ramp;
      channel->gain.right += (channel->target.right - channel->gain.right) / (float)channel->ramp;
      channel->ramp--;
    }
    Sample sample = resampler_next(&channel->resampler, &mixer->sinc, channel->step, channel->loop);
    out[i].left += sample.left * channel->gain.left;
    out[i].right += sample.right * channel->gain.right;
    channel->position = channel->loop
                            ? clip_loop_on(channel->clip, channel->position, channel->step)
                            : channel->position + channel->step;
    channel->is_done = (channel->id == 0 && channel->ramp == 0) ||
                       (!channel->loop && channel->position >= channel->clip->length);
  }
}

/* Turns everything down while it is too loud, which is kinder to the ear than cutting peaks off. */
static void
limit(Mixer *mixer, Sample *out, size_t count)
{
  for (size_t i = 0; i < count; i++) {
    float peak = fmaxf(1, fmaxf(fabsf(out[i].left), fabsf(out[i].right)));
    mixer->level = fminf(mixer->level + recovery, 1 / peak);
    out[i].left *= mixer->level;
    out[i].right *= mixer->level;
  }
}

void
mixer_mix(Mixer *mixer, Sample *out, size_t count)
{
  memset(out, 0, count * sizeof *out);
  for (size_t i = 0; i < CHANNELS; i++)
    if (mixer->channels[i].clip)
      add_channel(mixer, &mixer->channels[i], out, count);
  limit(mixer, out, count);
}
