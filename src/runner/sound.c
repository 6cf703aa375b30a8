#include "runner/sound.h"

#include <glib.h>

enum {
  BLOCK_SAMPLES = 128,
  SAMPLES_AHEAD = 1024, /* two of the device's pulls; more would be heard as lag */
  NAP_MICROSECONDS = 3000,
};

struct Sound {
  Shared *shared;
  GThread *thread;
  GMutex lock;
  GCond changed;
  Mixer *mixer;
  bool is_ending;
};

static void
fill_ring(Shared *shared, Mixer *mixer)
{
  while (shared->samples_written - shared->samples_read + BLOCK_SAMPLES <= SAMPLES_AHEAD) {
    mixer_mix(mixer, &shared->ring[shared->samples_written % RING_SAMPLES], BLOCK_SAMPLES);
    shared->samples_written += BLOCK_SAMPLES;
  }
}

static gpointer
mix(gpointer data)
{
  Sound *sound = data;

  g_mutex_lock(&sound->lock);
  while (!sound->is_ending) {
    if (sound->mixer) {
      fill_ring(sound->shared, sound->mixer);
      g_cond_wait_until(&sound->changed, &sound->lock, g_get_monotonic_time() + NAP_MICROSECONDS);
    } else {
      g_cond_wait(&sound->changed, &sound->lock);
    }
  }
  g_mutex_unlock(&sound->lock);
  return NULL;
}

static void
set_locked(void *context, bool locked)
{
  (locked ? g_mutex_lock : g_mutex_unlock)(&((Sound *)context)->lock);
}

static void
set_mixer(Sound *sound, Mixer *mixer, bool is_ending)
{
  Mixer *old = sound->mixer;

  g_mutex_lock(&sound->lock);
  sound->mixer = mixer;
  sound->is_ending = is_ending;
  g_cond_signal(&sound->changed);
  g_mutex_unlock(&sound->lock);
  g_clear_pointer(&old, mixer_free);
}

Sound *
sound_new(Shared *shared)
{
  Sound *sound = g_new0(Sound, 1);

  sound->shared = shared;
  sound->thread = g_thread_new("sound", mix, sound);
  return sound;
}

void
sound_free(Sound *sound)
{
  set_mixer(sound, NULL, true);
  g_thread_join(sound->thread);
  g_mutex_clear(&sound->lock);
  g_cond_clear(&sound->changed);
  g_free(sound);
}

Mixer *
sound_start(Sound *sound)
{
  set_mixer(sound, mixer_new(set_locked, sound), false);
  return sound->mixer;
}

void
sound_stop(Sound *sound)
{
  if (sound->mixer)
    set_mixer(sound, NULL, false);
}
