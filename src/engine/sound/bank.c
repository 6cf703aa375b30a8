#include "engine/sound/bank.h"

#include <string.h>

#include "base/i18n.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "engine/part.h"
#include "engine/sound/song.h"
#include "engine/sound/synth.h"
#include "render/media.h"

static void
forget_names(Bank *bank)
{
  EACH_ITEM (NamedClip, sound, &bank->sounds) {
    free(sound->name);
    clip_unref(sound->clip);
  }
  ARRAY_FREE(&bank->sounds);
}

void
bank_free(Bank *bank)
{
  forget_names(bank);
  EACH_ITEM (Clip *, file, &bank->files)
    clip_unref(*file);
  ARRAY_FREE(&bank->files);
}

static Clip **
find_file(const Bank *bank, const char *path)
{
  EACH_ITEM (Clip *, file, &bank->files)
    if (strcmp((*file)->path, path) == 0)
      return file;
  return NULL;
}

static void *
decode_clip(Buffer *stored, const char *path, size_t *cost, Problem *problem)
{
  *cost = stored->size;
  return clip_from_file(path, stored, problem);
}

static void *
ref_clip(void *clip)
{
  return clip_ref(clip);
}

static void
unref_clip(void *clip)
{
  clip_unref(clip);
}

static Clip *
read_clip(const EngineOptions *options, const char *path, Problem *problem)
{
  static const MediaKind kind = {IMPORT_SOUND, LIMIT_SOUND_FILE_BYTES + 1024, decode_clip, ref_clip,
                                 unref_clip};
  return media_cache_load(graphics_media(options->graphics), &kind, options->files, path, problem);
}

static bool
refuse_count(Problem *problem)
{
  return problem_set(problem, _("the game has more than the limit of %d sounds. Use fewer"),
                     LIMIT_SOUNDS);
}

static bool
has_room(const Bank *bank, const Clip *clip, Problem *problem)
{
  if (bank->files.count == LIMIT_SOUNDS)
    return refuse_count(problem);
  size_t total = clip->data.size;
  EACH_ITEM (Clip *, file, &bank->files)
    total += (*file)->data.size;
  return total <= LIMIT_SOUND_BYTES ||
         problem_set(
             problem,
             _("the game’s sound files come to more than the limit of %d MiB. Save long ones as Ogg Vorbis"),
             LIMIT_SOUND_BYTES >> 20);
}

Clip *
bank_load(Bank *bank, const EngineOptions *options, const char *written, Problem *problem)
{
  Path exact;
  if (!files_find(options->files, written, &exact, problem))
    return NULL;
  Clip **known = find_file(bank, exact.text);
  if (known)
    return clip_ref(*known);

  Clip *clip = read_clip(options, exact.text, problem);
  if (!clip || !has_room(bank, clip, problem)) {
    clip_unref(clip);
    return NULL;
  }
  ARRAY_PUSH(&bank->files, clip);
  return clip_ref(clip);
}

bool
bank_has_file(const Bank *bank, const char *path)
{
  return find_file(bank, path);
}

Clip *
bank_reload(Bank *bank, const EngineOptions *options, const char *path, Problem *problem)
{
  Clip **known = find_file(bank, path), *clip = read_clip(options, path, problem);
  if (clip) {
    clip_unref(*known);
    *known = clip;
  }
  return clip;
}

static NamedClip *
find_name(const Bank *bank, const char *name)
{
  EACH_ITEM (NamedClip, sound, &bank->sounds)
    if (ascii_equal_ignoring_case(sound->name, name))
      return sound;
  return NULL;
}

bool
bank_define(Bank *bank, const char *name, Clip *clip, Problem *problem)
{
  NamedClip *known = find_name(bank, name);
  if (known) {
    clip_unref(known->clip);
    known->clip = clip;
    return true;
  }
  if (bank->sounds.count < LIMIT_SOUNDS && strlen(name) <= LIMIT_SOUND_NAME_BYTES) {
    ARRAY_PUSH(&bank->sounds, (NamedClip){memory_copy_text(name), clip});
    return true;
  }
  clip_unref(clip);
  if (bank->sounds.count == LIMIT_SOUNDS)
    return refuse_count(problem);
  return problem_set(problem, _("this name is longer than the limit of %d bytes. Shorten it"),
                     LIMIT_SOUND_NAME_BYTES);
}

static bool
refuse_unknown(const Bank *bank, const char *name, Problem *problem)
{
  Suggestion near = suggestion_for(name);
  EACH_ITEM (NamedClip, sound, &bank->sounds)
    suggestion_consider(&near, sound->name);
  for (const char *const *stock = stock_sound_names; *stock; stock++)
    suggestion_consider(&near, *stock);
  return refuse_name(
      &near, _("there is no sound “%s” yet. Load it with LOADSOUND, or make it with MAKESOUND"),
      _("there is no sound “%s”. Did you mean “%s”?"), problem);
}

bool
bank_find(Bank *bank, const char *name, size_t *index, Problem *problem)
{
  const NamedClip *known = find_name(bank, name);
  *index = known ? (size_t)(known - bank->sounds.items) : bank->sounds.count;
  if (known)
    return true;
  Clip *stock = synth_stock_clip(name);
  return stock ? bank_define(bank, name, stock, problem) : refuse_unknown(bank, name, problem);
}

static void
save_text(const char *text, Buffer *out)
{
  buffer_add(out, text, strlen(text) + 1);
}

static const char *
restore_text(Reader *in)
{
  return reader_bytes(in, strlen((const char *)in->next) + 1);
}

void
bank_save_clip(const Clip *clip, Buffer *out)
{
  save_text(clip->path ? clip->path : "", out);
  if (clip->path)
    return;
  const Track *tracks;
  size_t count = song_tracks(clip, &tracks);
  buffer_add_u32(out, (uint32_t)count);
  for (size_t i = 0; i < count; i++) {
    buffer_add_u32(out, tracks[i].sound);
    bank_save_clip(tracks[i].clip, out);
  }
  if (count == 0) {
    buffer_add(out, synth_tone(clip), sizeof(Tone));
    save_text(synth_notes(clip), out);
  }
}

static Clip *
restore_song(const Bank *bank, size_t count, Reader *in)
{
  Track tracks[LIMIT_SONG_TRACKS];
  for (size_t i = 0; i < count; i++) {
    uint32_t sound = reader_u32(in);
    tracks[i] = (Track){bank_restore_clip(bank, in), sound};
  }
  Clip *song = song_clip(tracks, count);
  for (size_t i = 0; i < count; i++)
    clip_unref(tracks[i].clip);
  return song;
}

Clip *
bank_restore_clip(const Bank *bank, Reader *in)
{
  const char *path = restore_text(in);
  if (*path)
    return clip_ref(*find_file(bank, path));
  size_t track_count = reader_u32(in);
  if (track_count > 0)
    return restore_song(bank, track_count, in);
  Tone tone;
  restore_bytes(&tone, sizeof tone, in);
  return synth_clip(&tone, restore_text(in), NULL);
}

void
bank_save(const Bank *bank, Buffer *out)
{
  buffer_add_u32(out, (uint32_t)bank->sounds.count);
  EACH_ITEM (NamedClip, sound, &bank->sounds) {
    save_text(sound->name, out);
    bank_save_clip(sound->clip, out);
  }
}

void
bank_restore(Bank *bank, Reader *in)
{
  forget_names(bank);
  for (uint32_t count = reader_u32(in); count > 0; count--) {
    char *name = memory_copy_text(restore_text(in));
    ARRAY_PUSH(&bank->sounds, (NamedClip){name, bank_restore_clip(bank, in)});
  }
}
