/* The libraries that turn a sound file into samples. */
#define _GNU_SOURCE
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <libopenmpt/libopenmpt.h>
#include <math.h>
#include <vorbis/vorbisfile.h>

#include "engine/sound/mixer.h"
#include "import/sounds/formats.h"

enum { BLOCK = 4096, HEADER_ALLOWANCE = 1024 };

static Decoding
refuse_damaged(const char *name, Problem *problem)
{
  format_refuse_damaged(name, problem);
  return DECODE_REFUSED;
}

/* Whether that many moments could be kept. */
static bool
check_length(const Pcm *pcm, double length, const char *name, Problem *problem)
{
  if (!format_check(name, pcm->channels, pcm->rate, 1, problem))
    return false;
  size_t most = (LIMIT_SOUND_FILE_BYTES - HEADER_ALLOWANCE) / sizeof(int16_t) / pcm->channels;
  return length <= (double)most ||
         problem_set(
             problem,
             _("“%s” is longer than the %zu minutes that such a sound may last. Save it as Ogg Vorbis, or cut it up"),
             name, most / pcm->rate / 60);
}

static void
add_value(Pcm *pcm, float value)
{
  ARRAY_PUSH(&pcm->values, (int16_t)lrintf(fminf(fmaxf(value * 32768, -32768), 32767)));
}

/* Ogg Vorbis: only libvorbisfile follows a chain of streams. */

static size_t
read_items(void *out, size_t size, size_t count, void *file)
{
  return memory_file_read(file, out, size * count) / size;
}

static int
seek(void *file, ogg_int64_t offset, int whence)
{
  return memory_file_seek(file, offset, whence) < 0 ? -1 : 0;
}

static long
tell(void *file)
{
  return (long)memory_file_seek(file, 0, SEEK_CUR);
}

static int
open_vorbis(MemoryFile *file, OggVorbis_File *vorbis)
{
  return ov_open_callbacks(file, vorbis, NULL, 0, (ov_callbacks){read_items, seek, NULL, tell});
}

bool
vorbis_is_plain(Buffer *file, uint32_t length)
{
  MemoryFile memory = {file};
  OggVorbis_File vorbis;
  if (open_vorbis(&memory, &vorbis) != 0)
    return false;
  bool is_plain = ov_streams(&vorbis) == 1 && ov_pcm_total(&vorbis, -1) == length;
  ov_clear(&vorbis);
  return is_plain;
}

static Decoding
read_vorbis(OggVorbis_File *vorbis, const char *name, Pcm *pcm, Problem *problem)
{
  pcm->rate = (uint32_t)ov_info(vorbis, 0)->rate;
  for (int link = 0; link < ov_streams(vorbis); link++) {
    pcm->channels = MAX(pcm->channels, (uint32_t)ov_info(vorbis, link)->channels);
    if (ov_info(vorbis, link)->rate != pcm->rate) {
      problem_set(
          problem,
          _("the parts of “%s” have different sample rates. Save it again from your sound editor"),
          name);
      return DECODE_REFUSED;
    }
  }
  if (!check_length(pcm, (double)ov_pcm_total(vorbis, -1), name, problem))
    return DECODE_REFUSED;

  float **channels = NULL;
  int link = 0;
  for (long count; (count = ov_read_float(vorbis, &channels, BLOCK, &link)) != 0;) {
    if (count < 0 || !check_length(pcm, (double)pcm->values.count / pcm->channels, name, NULL))
      return refuse_damaged(name, problem);
    uint32_t last = (uint32_t)ov_info(vorbis, link)->channels - 1;
    for (long i = 0; i < count; i++)
      for (uint32_t channel = 0; channel < pcm->channels; channel++)
        add_value(pcm, channels[MIN(channel, last)][i]);
  }
  return vorbis->os.e_o_s ? DECODED : refuse_damaged(name, problem);
}

/* libsndfile skips whatever comes before the first sound page, and so does this. */
static bool
has_vorbis_header(const Buffer *file)
{
  return memmem(file->data, file->size, "\1vorbis", strlen("\1vorbis"));
}

Decoding
vorbis_decode(Buffer *file, const char *name, Pcm *pcm, Problem *problem)
{
  MemoryFile memory = {file};
  OggVorbis_File vorbis;

  if (!g_str_has_prefix(buffer_text(file), "OggS"))
    return NOT_THAT_KIND;
  /* libsndfile would do no better with broken Vorbis headers, and leaks them. */
  if (open_vorbis(&memory, &vorbis) != 0)
    return has_vorbis_header(file) ? refuse_damaged(name, problem) : NOT_THAT_KIND;
  Decoding result = read_vorbis(&vorbis, name, pcm, problem);
  ov_clear(&vorbis);
  return result;
}

/* libsndfile */

static Decoding
read_sndfile(SNDFILE *sound, const SF_INFO *info, const char *name, Pcm *pcm, Problem *problem)
{
  bool knows_length = info->frames < G_MAXUINT32;
  float block[BLOCK];

  pcm->rate = (uint32_t)info->samplerate;
  pcm->channels = (uint32_t)info->channels;
  if (!check_length(pcm, knows_length ? (double)info->frames : 0, name, problem))
    return DECODE_REFUSED;
  for (sf_count_t count; (count = sf_read_float(sound, block, BLOCK)) > 0;) {
    for (sf_count_t i = 0; i < count; i++)
      add_value(pcm, block[i]);
    if (!check_length(pcm, (double)pcm->values.count / pcm->channels, name, problem))
      return DECODE_REFUSED;
  }
  /* An MP3's length may be only a guess. */
  bool is_whole = !knows_length || (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG ||
                  pcm->values.count >= (size_t)info->frames * pcm->channels;
  return is_whole ? DECODED : refuse_damaged(name, problem);
}

Decoding
sndfile_decode(Buffer *file, const char *name, Pcm *pcm, Problem *problem)
{
  MemoryFile memory = {file};
  SF_INFO info = {0};
  SNDFILE *sound = memory_file_open_sound(&memory, SFM_READ, &info);

  if (!sound)
    return sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT ? NOT_THAT_KIND
                                                        : refuse_damaged(name, problem);
  Decoding result = read_sndfile(sound, &info, name, pcm, problem);
  sf_close(sound);
  return result;
}

/* Tracker modules */

static Decoding
render_module(openmpt_module *module, const char *name, Pcm *pcm, Problem *problem)
{
  *pcm = (Pcm){MIXER_RATE, 2};
  if (!check_length(pcm, openmpt_module_get_duration_seconds(module) * MIXER_RATE + BLOCK, name,
                    problem))
    return DECODE_REFUSED;

  /* It stops at the song's end with no fade, and then stands where the song starts over. */
  float block[2 * BLOCK];
  openmpt_module_ctl_set_text(module, "play.at_end", "continue");
  for (size_t count = BLOCK; count == BLOCK;) {
    count = openmpt_module_read_interleaved_float_stereo(module, MIXER_RATE, BLOCK, block);
    for (size_t i = 0; i < 2 * count; i++)
      add_value(pcm, block[i]);
    if (!check_length(pcm, (double)pcm->values.count / 2, name, problem))
      return DECODE_REFUSED;
  }
  for (int tries = 0; tries < 2 && !openmpt_module_read_float_mono(module, MIXER_RATE, 1, block);)
    tries++;
  double restart = openmpt_module_set_position_order_row(
      module, openmpt_module_get_current_order(module), openmpt_module_get_current_row(module));
  pcm->loop.start = (uint32_t)CLAMP(round(restart * MIXER_RATE), 0, G_MAXINT32);
  return DECODED;
}

Decoding
tracker_decode(Buffer *file, const char *name, Pcm *pcm, Problem *problem)
{
  openmpt_module *module = openmpt_module_create_from_memory2(
      buffer_text(file), file->size, openmpt_log_func_silent, NULL, NULL, NULL, NULL, NULL, NULL);

  if (!module)
    return NOT_THAT_KIND;
  Decoding result = render_module(module, name, pcm, problem);
  openmpt_module_destroy(module);
  return result;
}
