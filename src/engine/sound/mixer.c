#include "engine/sound/mixer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  CHANNELS = LIMIT_VOICES * 2, /* voices that were stopped need a moment to fade */
  BLOCK_SAMPLES = 256,
  STOP_SAMPLES = MIXER_RATE / 200,
  NEIGHBOURS = 3, /* interpolation reads one sample before its place and two after */
};

/* What the limiter gives back at each sample: all of it within half a second. */
static const float recovery = 2.0F / MIXER_RATE;

typedef struct {
  uint32_t id; /* 0 once it is stopped */
  Clip *clip;
  Stream *stream; /* NULL if the clip cannot be decoded */
  bool loop, is_done;
  double step;      /* the clip's samples in one of the mixer's */
  double remaining; /* the clip's samples up to its end */
  double place;     /* in `block` */
  Sample block[NEIGHBOURS + BLOCK_SAMPLES];
  Sample gain, target;
  int ramp; /* samples until `gain` is `target` */
} Channel;

struct Mixer {
  Channel channels[CHANNELS];
  float level; /* the limiter's gain */
  MixerLock *lock;
  void *context;
};

Mixer *
mixer_new(MixerLock *lock, void *context)
{
  Mixer *mixer = NEW(Mixer);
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
  stream_close(channel->stream);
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
start(Channel *channel, const Voice *voice)
{
  release(channel);
  channel->id = voice->id;
  channel->clip = clip_ref(voice->clip);
  channel->stream = stream_open(voice->clip, (uint32_t)voice->position);
  channel->is_done = !channel->stream;
  channel->remaining = voice->clip->length - floor(voice->position);
  channel->place = NEIGHBOURS + BLOCK_SAMPLES;
  steer(channel, voice);
  /* Entering in the middle of a wave would click. */
  if (voice->position == 0)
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
    if (channel->id == voices[i].id)
      steer(channel, &voices[i]);
    else if (!voices[i].is_over)
      start(channel, &voices[i]);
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
             channel->remaining / channel->step < seconds * MIXER_RATE;
  set_locked(mixer, false);
  return found;
}

/* A Catmull-Rom curve from `b` to `c`. */
static float
between(float a, float b, float c, float d, float t)
{
  return b + 0.5F * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static Sample
next_sample(Channel *channel)
{
  while (channel->place >= BLOCK_SAMPLES + 1) {
    memcpy(channel->block, channel->block + BLOCK_SAMPLES, NEIGHBOURS * sizeof(Sample));
    stream_read(channel->stream, channel->loop, channel->block + NEIGHBOURS, BLOCK_SAMPLES);
    channel->place -= BLOCK_SAMPLES;
  }
  const Sample *at = channel->block + (size_t)channel->place;
  float t = (float)(channel->place - floor(channel->place));
  channel->place += channel->step;
  return (Sample){between(at[-1].left, at[0].left, at[1].left, at[2].left, t),
                  between(at[-1].right, at[0].right, at[1].right, at[2].right, t)};
}

static void
add_channel(Channel *channel, Sample *out, size_t count)
{
  for (size_t i = 0; i < count && !channel->is_done; i++) {
    if (channel->ramp > 0) {
      channel->gain.left += (channel->target.left - channel->gain.left) / (float)channel->ramp;
      channel->gain.right += (channel->target.right - channel->gain.right) / (float)channel->ramp;
      channel->ramp--;
    }
    Sample sample = next_sample(channel);
    out[i].left += sample.left * channel->gain.left;
    out[i].right += sample.right * channel->gain.right;
    channel->remaining -= channel->step;
    channel->is_done =
        (channel->id == 0 && channel->ramp == 0) || (!channel->loop && channel->remaining <= 0);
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
      add_channel(&mixer->channels[i], out, count);
  limit(mixer, out, count);
}
