/* Playing sounds for the window's editors, with no program running. */
#include "engine/sound/song.h"
#include "engine/sound/synth.h"
#include "runner/runner.h"

static Clip *
make_clip(Runner *runner, GVariant *part)
{
  g_autoptr(GVariant) settings = NULL;
  const char *path = NULL, *notes = NULL;
  Imported imported = {0};
  Clip *clip = NULL;
  Tone tone;

  g_variant_get(part, "(^&ay@ay^&ayb)", &path, &settings, &notes, NULL);
  if (!*path && g_variant_get_size(settings) == sizeof tone) {
    g_variant_store(settings, &tone);
    return synth_clip(&tone, notes, NULL);
  }
  if (files_import(remote_files(runner->files), IMPORT_SOUND, path, SIZE_MAX, &imported, NULL))
    clip = clip_from_file(path, &imported.stored, NULL);
  imported_free(&imported);
  return clip;
}

/* NULL if none of them makes a sound. */
static Clip *
make_song(Runner *runner, GVariant *parts)
{
  Track tracks[LIMIT_SONG_TRACKS];
  size_t count = 0;

  for (gsize i = 0; i < MIN(g_variant_n_children(parts), LIMIT_SONG_TRACKS); i++) {
    g_autoptr(GVariant) part = g_variant_get_child_value(parts, i);
    gboolean is_muted = FALSE;
    g_variant_get_child(part, 3, "b", &is_muted);
    tracks[count] = (Track){make_clip(runner, part), .is_muted = is_muted};
    count += tracks[count].clip != NULL;
  }
  Clip *song = count ? song_clip(tracks, count) : NULL;
  while (count-- > 0)
    clip_unref(tracks[count].clip);
  return song;
}

void
listening_play(Runner *runner, GVariant *body)
{
  Listening *listening = &runner->listening;
  g_autoptr(GVariant) parts = NULL;
  gboolean loops = FALSE;
  Voice heard[G_N_ELEMENTS(listening->voices)];
  size_t count = 0;

  g_variant_get(body, "(b@a" TYPE_SOUND_PART ")", &loops, &parts);
  Voice *voice = &listening->voices[loops];
  /* Under the same id, an edited loop carries on from where it was. */
  uint32_t id = loops && voice->clip ? voice->id : ++listening->last_id;
  clip_unref(voice->clip);
  *voice = (Voice){id, make_song(runner, parts), .volume = 1, .pitch = 1, .loop = loops};

  for (size_t i = 0; i < G_N_ELEMENTS(heard); i++)
    if (listening->voices[i].clip)
      heard[count++] = listening->voices[i];
  if (!listening->mixer)
    listening->mixer = sound_start(runner->sound);
  mixer_follow(listening->mixer, heard, count);
}

void
listening_stop(Runner *runner)
{
  for (size_t i = 0; i < G_N_ELEMENTS(runner->listening.voices); i++)
    clip_unref(runner->listening.voices[i].clip);
  runner->listening = (Listening){0};
}
