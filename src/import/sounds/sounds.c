#include "import/sounds/sounds.h"

#include "import/sounds/formats.h"

enum { MOST_UNPACKED_SECONDS = 5, WRITTEN_AT_ONCE = 4096 };

static const double vorbis_quality = 0.6;

/* If a player reads the file rightly as it is, gives its rate. Otherwise 0. */
static uint32_t
rate_if_playable(Buffer *file)
{
  bool is_ogg = g_str_has_prefix(buffer_text(file), "OggS");
  g_autofree Clip *clip = is_ogg ? ogg_parse("", file, NULL) : wav_parse("", file, NULL);
  return clip && (!is_ogg || vorbis_is_plain(file, clip->length)) ? clip->rate : 0;
}

static bool
encode(const Pcm *pcm, int format, Buffer *out)
{
  MemoryFile memory = {out};
  SF_INFO info = {.samplerate = (int)pcm->rate, .channels = (int)pcm->channels, .format = format};
  SNDFILE *sound = memory_file_open_sound(&memory, SFM_WRITE, &info);
  double quality = vorbis_quality;
  bool is_fine = sound;

  if (sound)
    sf_command(sound, SFC_SET_VBR_ENCODING_QUALITY, &quality, sizeof quality);
  /* libvorbis takes stack space for all that it is given. */
  for (size_t at = 0; is_fine && at < pcm->values.count; at += WRITTEN_AT_ONCE)
    is_fine = sf_write_short(sound, pcm->values.items + at,
                             (sf_count_t)MIN(WRITTEN_AT_ONCE, pcm->values.count - at)) > 0;
  if (sound)
    sf_close(sound);
  if (!is_fine)
    buffer_free(out);
  return is_fine;
}

static bool
check_kind(const Buffer *file, const char *name, Problem *problem)
{
  static const struct {
    size_t offset;
    const char *mark, *name;
  } others[] = {{0, "MThd", "MIDI"}, {4, "ftyp", "MP4"},           {0, "0&\xB2u", "WMA"},
                {0, "qoaf", "QOA"},  {28, "\177FLAC", "Ogg FLAC"}, {28, "Speex", "Speex"}};

  for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
    if (file->size > others[i].offset &&
        g_str_has_prefix(file->data + others[i].offset, others[i].mark))
      return problem_set(
          problem,
          _("“%s” is in the %s format, which Sheen cannot play. Convert it to Ogg Vorbis or WAV"),
          name, others[i].name);
  return true;
}

static bool
decode(Buffer *file, const char *name, Pcm *pcm, Problem *problem)
{
  if (!check_kind(file, name, problem))
    return false;
  Decoding result = vorbis_decode(file, name, pcm, problem);
  if (result == NOT_THAT_KIND)
    result = mpeg_decode(file, name, pcm, problem);
  if (result == NOT_THAT_KIND)
    result = sndfile_decode(file, name, pcm, problem);
  if (result == DECODED)
    pcm->loop = loop_points_find(file, pcm->rate);
  if (result == NOT_THAT_KIND)
    result = tracker_decode(file, name, pcm, problem);
  if (result == NOT_THAT_KIND)
    return problem_set(
        problem, _("“%s” is not a sound. Use a WAV, Ogg, MP3, FLAC, AIFF or tracker file"), name);
  return result == DECODED &&
         format_check(name, pcm->channels, pcm->rate, pcm->values.count > 0, problem);
}

/* Turns the file into one that a player reads. */
static bool
make_playable(Buffer *file, const char *name, bool packs, LoopPoints *loop, Problem *problem)
{
  ogg_keep_only_sound(file);
  uint32_t rate = rate_if_playable(file);
  if (rate) {
    *loop = loop_points_find(file, rate);
    return true;
  }

  Pcm pcm = {0};
  bool is_fine = wav_is_cut_off(file) ? format_refuse_damaged(name, problem)
                                      : decode(file, name, &pcm, problem);
  buffer_free(file);
  packs &= pcm.values.count > (size_t)MOST_UNPACKED_SECONDS * pcm.rate * pcm.channels;
  if (is_fine && !(packs && encode(&pcm, SF_FORMAT_OGG | SF_FORMAT_VORBIS, file)))
    encode(&pcm, SF_FORMAT_WAV | SF_FORMAT_PCM_16, file);
  *loop = pcm.loop;
  ARRAY_FREE(&pcm.values);
  return is_fine;
}

bool
sound_convert(Buffer *file, const char *name, bool packs, Buffer *stored, Problem *problem)
{
  LoopPoints loop = {0};

  *stored = *file;
  *file = (Buffer){0};
  if (!make_playable(stored, name, packs, &loop, problem))
    return false;
  clip_store_loop(stored, loop.start, loop.end);
  return true;
}

static bool
import(Files *files, const char *path, bool packs, Buffer *stored, Problem *problem)
{
  Buffer file = {0};
  return files->read(files, path, LIMIT_SOUND_FILE_BYTES, &file, problem) &&
         sound_convert(&file, path, packs, stored, problem);
}

bool
sound_import(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  return import(files, path, false, stored, problem);
}

bool
sound_import_packed(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  return import(files, path, true, stored, problem);
}
