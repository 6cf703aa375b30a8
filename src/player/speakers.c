#include "player/speakers.h"

#include <SDL.h>
#include <stdlib.h>

#include "player/sdl.h"

enum { DEVICE_SAMPLES = 512, DRAIN_MILLISECONDS = 5000, DRAIN_STEP_MILLISECONDS = 40 };

struct Speakers {
  SDL_AudioDeviceID device;
  SampleSource *source;
  void *context;
  Mixer *mixer; /* NULL if the source is another */
};

static void
fill(void *context, Uint8 *bytes, int size)
{
  Speakers *speakers = context;
  speakers->source(speakers->context, (Sample *)bytes, size / sizeof(Sample));
}

static void
mix(void *mixer, Sample *out, size_t count)
{
  mixer_mix(mixer, out, count);
}

static void
lock(void *context, bool locked)
{
  Speakers *speakers = context;
  if (locked)
    SDL_LockAudioDevice(speakers->device);
  else
    SDL_UnlockAudioDevice(speakers->device);
}

typedef void AlsaReporter(const char *file, int line, const char *function, int error,
                          const char *format, ...);

static void
report_nothing(const char *file, int line, const char *function, int error, const char *format, ...)
{
}

/* With no sound card, ALSA writes eight lines about it to standard error. It stays loaded, so that
 * it keeps the setting. */
static void
quieten_alsa(void)
{
  void *alsa = SDL_LoadObject("libasound.so.2");
  int (*set_reporter)(AlsaReporter *) =
      alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL;
  if (set_reporter)
    set_reporter(report_nothing);
}

Speakers *
speakers_open_source(SampleSource *source, void *context)
{
  quieten_alsa();
  if (!sdl_start(SDL_INIT_AUDIO))
    return NULL;
  Speakers *speakers = NEW(Speakers);
  SDL_AudioSpec wanted = {.freq = MIXER_RATE,
                          .format = AUDIO_F32SYS,
                          .channels = 2,
                          .samples = DEVICE_SAMPLES,
                          .callback = fill,
                          .userdata = speakers};
  speakers->mixer = source ? NULL : mixer_new(lock, speakers);
  speakers->source = source ? source : mix;
  speakers->context = source ? context : speakers->mixer;
  speakers->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
  if (!speakers->device) {
    speakers_close(speakers);
    return NULL;
  }
  SDL_PauseAudioDevice(speakers->device, false);
  return speakers;
}

Speakers *
speakers_open(void)
{
  return speakers_open_source(NULL, NULL);
}

void
speakers_close(Speakers *speakers)
{
  if (!speakers)
    return;
  if (speakers->device)
    SDL_CloseAudioDevice(speakers->device);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  if (speakers->mixer)
    mixer_free(speakers->mixer);
  free(speakers);
}

Mixer *
speakers_mixer(Speakers *speakers)
{
  return speakers ? speakers->mixer : NULL;
}

void
speakers_drain(Speakers *speakers)
{
  for (int left = DRAIN_MILLISECONDS;
       speakers && left > 0 && mixer_is_finishing(speakers->mixer, left / 1000.0);
       left -= DRAIN_STEP_MILLISECONDS)
    SDL_Delay(DRAIN_STEP_MILLISECONDS);
}
