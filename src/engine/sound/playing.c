#include "engine/sound/playing.h"

#include <math.h>
#include <string.h>

#include "engine/sound/song.h"

static bool
is_stopped(const Playing *playing)
{
  return playing->is_leaving && playing->fade <= 0;
}

bool
playing_is_live(const Playing *playing)
{
  return !playing->voice.is_over && !is_stopped(playing);
}

static void
remove_voice(Sounds *sounds, size_t index)
{
  clip_unref(sounds->playing[index].voice.clip);
  sounds->count--;
  memmove(&sounds->playing[index], &sounds->playing[index + 1],
          (sounds->count - index) * sizeof(Playing));
}

/* Voices that are over go first, and music last. */
static int
worth(const Playing *playing)
{
  return playing_is_live(playing) ? 1 + playing->voice.loop + playing->is_music * 2 : 0;
}

Playing *
sounds_start(Sounds *sounds, Clip *clip, size_t sound)
{
  if (sounds->count == LIMIT_VOICES) {
    size_t least = 0;
    for (size_t i = 1; i < sounds->count; i++)
      if (worth(&sounds->playing[i]) < worth(&sounds->playing[least]))
        least = i;
    remove_voice(sounds, least);
  }
  sounds->last_id = sounds->last_id % UINT32_MAX + 1;
  Playing *playing = &sounds->playing[sounds->count++];
  *playing = (Playing){
      .voice = {.id = sounds->last_id, .clip = clip_ref(clip), .volume = 1, .pitch = 1},
      .sound = sound,
      .target = {.volume = 1, .pitch = 1},
  };
  return playing;
}

/* Makes the clip of that sound one that is the track, or has it. */
static void
take_track(Clip **clip, size_t sound, Track track)
{
  Clip *old = *clip;
  *clip = sound == track.sound ? clip_ref(track.clip) : song_with_track(old, track);
  clip_unref(old);
}

void
sounds_replace(Sounds *sounds, size_t sound, Clip *clip)
{
  Track track = {clip, (uint32_t)sound};
  for (size_t i = 0; i < sounds->bank.sounds.count; i++)
    take_track(&sounds->bank.sounds.items[i].clip, i, track);
  for (Playing *playing = sounds->playing; playing < sounds->playing + sounds->count; playing++) {
    Voice *voice = &playing->voice;
    if (!voice->loop)
      continue;
    Clip *old = clip_ref(voice->clip);
    take_track(&voice->clip, playing->sound, track);
    if (voice->clip != old)
      voice->position = clip_carry_position(old, voice->clip, voice->position, true);
    clip_unref(old);
  }
}

static void
approach_target(Playing *playing, double share)
{
  Voice *voice = &playing->voice;
  voice->volume = voice->volume * (1 - share) + playing->target.volume * share;
  voice->pitch = voice->pitch * (1 - share) + playing->target.pitch * share;
  voice->pan = voice->pan * (1 - share) + playing->target.pan * share;
}

void
playing_fade(Playing *playing, double frames)
{
  playing->fade = ceil(frames);
  if (playing->fade <= 0)
    approach_target(playing, 1);
}

void
playing_stop(Playing *playing, double frames)
{
  /* A program may ask for the same fade in every frame. */
  if (playing->is_leaving && playing->fade < frames)
    return;
  playing->is_leaving = true;
  playing->target.volume = 0;
  playing_fade(playing, frames);
}

static void
show_to_mixer(const Sounds *sounds)
{
  Voice voices[LIMIT_VOICES];
  size_t count = 0;
  for (size_t i = 0; i < sounds->count; i++) {
    const Playing *playing = &sounds->playing[i];
    if (playing->is_paused)
      continue;
    voices[count] = playing->voice;
    voices[count++].volume *= 1 - (playing->is_music ? sounds->music_cut : sounds->sounds_cut);
  }
  mixer_follow(sounds->mixer, voices, count);
}

static void
advance(Voice *voice)
{
  double samples = voice->pitch * voice->clip->rate / FRAMES_PER_SECOND;
  voice->position =
      voice->loop ? clip_loop_on(voice->clip, voice->position, samples) : voice->position + samples;
  voice->is_over = voice->position >= voice->clip->length;
}

static void
end_frame(Engine *engine, void *state)
{
  Sounds *sounds = state;
  for (size_t i = sounds->count; i-- > 0;) {
    Playing *playing = &sounds->playing[i];
    if (is_stopped(playing))
      remove_voice(sounds, i);
    else if (playing->fade > 0)
      approach_target(playing, 1 / playing->fade--);
  }
  sounds->mixer = engine_options(engine)->mixer;
  if (sounds->mixer && !engine_is_replaying(engine))
    show_to_mixer(sounds);
  for (size_t i = 0; i < sounds->count; i++)
    if (!sounds->playing[i].is_paused && !sounds->playing[i].voice.is_over)
      advance(&sounds->playing[i].voice);
}

static void
remove_all_voices(Sounds *sounds)
{
  while (sounds->count > 0)
    remove_voice(sounds, sounds->count - 1);
  if (sounds->mixer)
    mixer_hush(sounds->mixer);
}

static void
release(void *state)
{
  Sounds *sounds = state;
  remove_all_voices(sounds);
  bank_free(&sounds->bank);
}

static void
save(const void *state, Buffer *out)
{
  const Sounds *sounds = state;
  bank_save(&sounds->bank, out);
  buffer_add_u32(out, sounds->last_id);
  buffer_add_double(out, sounds->sounds_cut);
  buffer_add_double(out, sounds->music_cut);
  buffer_add_u32(out, (uint32_t)sounds->count);
  for (size_t i = 0; i < sounds->count; i++) {
    Playing plain = sounds->playing[i];
    plain.voice.clip = NULL;
    buffer_add(out, &plain, sizeof plain);
    bank_save_clip(sounds->playing[i].voice.clip, out);
  }
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  Sounds *sounds = state;
  remove_all_voices(sounds);
  bank_restore(&sounds->bank, in);
  sounds->last_id = reader_u32(in);
  sounds->sounds_cut = reader_double(in);
  sounds->music_cut = reader_double(in);
  sounds->count = reader_u32(in);
  for (size_t i = 0; i < sounds->count; i++) {
    restore_bytes(&sounds->playing[i], sizeof(Playing), in);
    sounds->playing[i].voice.clip = bank_restore_clip(&sounds->bank, in);
  }
}

static bool
reload_file(Engine *engine, void *state, const char *path)
{
  Sounds *sounds = state;
  Problem problem;
  if (!bank_has_file(&sounds->bank, path))
    return false;
  Clip *clip = bank_reload(&sounds->bank, engine_options(engine), path, &problem);
  if (!clip)
    engine_warn(engine, "%s", problem.message);
  for (size_t i = 0; clip && i < sounds->bank.sounds.count; i++) {
    const char *own = sounds->bank.sounds.items[i].clip->path;
    if (own && strcmp(own, path) == 0)
      sounds_replace(sounds, i, clip);
  }
  return true;
}

const GamePart sounds_part = {
    .size = sizeof(Sounds),
    .release = release,
    .end_frame = end_frame,
    .save = save,
    .restore = restore,
    .reload_file = reload_file,
};
