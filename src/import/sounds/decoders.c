/* The libraries that turn a sound file into samples. */
#define _GNU_SOURCE
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <libopenmpt/libopenmpt.h>
#include <math.h>
#include <mpg123.h>
#include <vorbis/vorbisfile.h>

#include "engine/sound/mixer.h"
#include "import/sounds/formats.h"

enum { BLOCK = 4096, HEADER_ALLOWANCE = 1024, OPUS_RATE = 48000 };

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

/* A file may join several parts, and is in stereo if any of them is. */
static bool
start_part(Pcm *pcm, uint32_t rate, uint32_t channels, const char *name, Problem *problem)
{
  if (!format_check(name, channels, rate, 1, problem))
    return false;
  if (pcm->rate && rate != pcm->rate)
    return problem_set(
        problem,
        _("the parts of “%s” have different sample rates. Save it again from your sound editor"),
        name);
  if (channels > pcm->channels) {
    Pcm mono = *pcm;
    *pcm = (Pcm){rate, channels};
    for (size_t i = 0; i < 2 * mono.values.count; i++)
      ARRAY_PUSH(&pcm->values, mono.values.items[i / 2]);
    ARRAY_FREE(&mono.values);
  }
  return true;
}

/* The values are those of a part with that many channels. False once the sound is too long. */
static bool
add_block(Pcm *pcm, const float *values, size_t count, uint32_t channels, const char *name,
          Problem *problem)
{
  for (size_t i = 0; i < count; i++)
    for (uint32_t copy = channels; copy <= pcm->channels; copy++)
      add_value(pcm, values[i]);
  return check_length(pcm, (double)pcm->values.count / pcm->channels, name, problem);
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
  for (int link = 0; link < ov_streams(vorbis); link++) {
    const vorbis_info *info = ov_info(vorbis, link);
    if (!start_part(pcm, (uint32_t)info->rate, (uint32_t)info->channels, name, problem))
      return DECODE_REFUSED;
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

/* MP3: libsndfile guesses the length of one that does not state it, and stops there. */

/* What follows the ID3 tags and their padding; or a WAV's data, if that is MP3. */
static Reader
find_mpeg_frames(const Buffer *file)
{
  enum { WAV_MP3 = 0x55, ID3_HEADER = 10 };
  Reader rest = reader_of(file->data, file->size);

  if (g_str_has_prefix(buffer_text(file), "RIFF")) {
    Reader format = wav_find_chunk(rest, "fmt ");
    return reader_u16(&format) == WAV_MP3 ? wav_find_chunk(rest, "data") : rest;
  }
  while (!rest.failed && rest.left > ID3_HEADER &&
         (rest.next[0] == 0 || memcmp(rest.next, "ID3", 3) == 0)) {
    const uint8_t *digits = rest.next + ID3_HEADER - 4;
    size_t size = (size_t)(digits[0] << 21 | digits[1] << 14 | digits[2] << 7 | digits[3]);
    reader_bytes(&rest, rest.next[0] == 0 ? 1 : ID3_HEADER + size);
  }
  return rest;
}

static Decoding
read_mpeg(mpg123_handle *mpeg, const char *name, Pcm *pcm, Problem *problem)
{
  float block[BLOCK];
  int channels = 0;

  for (;;) {
    size_t size = 0;
    long rate = 0;
    int status = mpg123_read(mpeg, block, sizeof block, &size);
    if (size > 0 && !add_block(pcm, block, size / sizeof *block, (uint32_t)channels, name, problem))
      return DECODE_REFUSED;
    if (status == MPG123_NEW_FORMAT) {
      mpg123_getformat(mpeg, &rate, &channels, NULL);
      if (!start_part(pcm, (uint32_t)rate, (uint32_t)channels, name, problem))
        return DECODE_REFUSED;
    } else if (status == MPG123_NEED_MORE || status == MPG123_DONE) {
      return channels ? DECODED : NOT_THAT_KIND;
    } else if (status != MPG123_OK) {
      return refuse_damaged(name, problem);
    }
  }
}

Decoding
mpeg_decode(Buffer *file, const char *name, Pcm *pcm, Problem *problem)
{
  enum { SYNC = 0xFFE0, LAYER = 0x0006 };
  Reader frames = find_mpeg_frames(file), header = frames;
  uint32_t start = reader_u32_big_endian(&header) >> 16;

  if ((start & SYNC) != SYNC || !(start & LAYER))
    return NOT_THAT_KIND;
  mpg123_init();
  mpg123_handle *mpeg = mpg123_new(NULL, NULL);
  mpg123_param(mpeg, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2, 0);
  /* Tags of any size may lie between the parts. */
  mpg123_param(mpeg, MPG123_RESYNC_LIMIT, -1, 0);
  mpg123_open_feed(mpeg);
  mpg123_feed(mpeg, frames.next, frames.left);
  Decoding result = read_mpeg(mpeg, name, pcm, problem);
  mpg123_delete(mpeg);
  return result;
}

/* libsndfile */

static Decoding
read_sndfile(SNDFILE *sound, const SF_INFO *info, const char *name, Pcm *pcm, Problem *problem)
{
  size_t length = info->frames < G_MAXUINT32 ? (size_t)info->frames : 0; /* if it is known */
  uint32_t channels = (uint32_t)info->channels;
  float block[BLOCK];

  if (!start_part(pcm, (uint32_t)info->samplerate, channels, name, problem) ||
      !check_length(pcm, (double)length, name, problem))
    return DECODE_REFUSED;
  size_t end = pcm->values.count + length * pcm->channels;
  for (sf_count_t count; (count = sf_read_float(sound, block, BLOCK)) > 0;)
    if (!add_block(pcm, block, (size_t)count, channels, name, problem))
      return DECODE_REFUSED;
  return pcm->values.count >= end ? DECODED : refuse_damaged(name, problem);
}

static Decoding
decode_link(Buffer *link, const char *name, Pcm *pcm, Problem *problem)
{
  MemoryFile memory = {link};
  SF_INFO info = {0};
  SNDFILE *sound = memory_file_open_sound(&memory, SFM_READ, &info);

  if (!sound)
    return sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT && !pcm->rate
               ? NOT_THAT_KIND
               : refuse_damaged(name, problem);
  /* An Opus file's loop points count at this rate, whichever it was made from. */
  if ((info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS) {
    sf_command(sound, SFC_SET_ORIGINAL_SAMPLERATE, &(int){OPUS_RATE}, sizeof(int));
    sf_command(sound, SFC_GET_CURRENT_SF_INFO, &info, sizeof info);
  }
  Decoding result = read_sndfile(sound, &info, name, pcm, problem);
  sf_close(sound);
  return result;
}

/* It would read only the first of a chain of Ogg streams. */
Decoding
sndfile_decode(Buffer *file, const char *name, Pcm *pcm, Problem *problem)
{
  Decoding result = file->size > 0 ? DECODED : NOT_THAT_KIND;

  for (size_t at = 0; at < file->size && result == DECODED;) {
    Buffer link = {.data = file->data + at,
                   .size = ogg_first_link_size(reader_of(file->data + at, file->size - at))};
    result = decode_link(&link, name, pcm, problem);
    at += link.size;
  }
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
    if (!add_block(pcm, block, 2 * count, 2, name, problem))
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
