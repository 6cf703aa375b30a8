/* Sound files of each kind: what is heard of them, for how long, and where they loop. */
#include <glib/gstdio.h>
#include <math.h>
#include <sndfile.h>
#include <vorbis/vorbisenc.h>

#include "base/reader.h"
#include "engine/sound/clip.h"
#include "import/import.h"
#include "tests/support/memory-files.h"

enum { RATE = 48000, HERTZ = 1000 };
enum { MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, OPUS = SF_FORMAT_OGG | SF_FORMAT_OPUS };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clip, clip_unref)

static float
tone_at(int sample)
{
  return (float)(0.5 * sin(2 * G_PI * HERTZ * sample / RATE));
}

static Clip *
import(const Buffer *file, ImportKind kind, size_t *stored_size)
{
  g_autoptr(MemoryFiles) folder = memory_files_new(NULL);
  memory_files_put(folder, "a", file->data, (gssize)file->size);
  Imported imported = {0};
  Problem problem;
  bool is_read = import_file(&folder->files, kind, "a", &imported, &problem);
  if (stored_size)
    *stored_size = imported.stored.size;
  Clip *clip = is_read ? clip_from_file("a", &imported.stored, &problem) : NULL;
  imported_free(&imported);
  if (!clip)
    g_error("%s", problem.message);
  return clip;
}

/* By its rises through zero in a quarter of a second, from that second on. */
static double
hertz_at(const Clip *clip, double second)
{
  size_t count = clip->rate / 4, rises = 0;
  g_autofree Sample *samples = g_new(Sample, count);
  Stream *stream = stream_open(clip, (uint32_t)(second * clip->rate));
  stream_read(stream, false, samples, count);
  stream_close(stream);
  for (size_t i = 1; i < count; i++)
    rises += samples[i - 1].left <= 0.01F && samples[i].left > 0.01F;
  return (double)rises * 4;
}

static Buffer
write_as(SF_INFO info, int seconds, SF_INSTRUMENT *loops)
{
  g_autofree char *path = NULL;
  SNDFILE *out = sf_open_fd(g_file_open_tmp(NULL, &path, NULL), SFM_WRITE, &info, TRUE);
  g_assert_nonnull(out);
  if (loops)
    g_assert_true(sf_command(out, SFC_SET_INSTRUMENT, loops, sizeof *loops));
  for (int i = 0; i < info.samplerate * seconds; i++)
    sf_writef_float(out, (float[]){tone_at(i), tone_at(i)}, 1);
  sf_close(out);

  g_autofree char *bytes = NULL;
  gsize size;
  g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
  g_remove(path);
  Buffer file = {0};
  buffer_add(&file, bytes, size);
  return file;
}

static Buffer
write_with_sndfile(int format, int seconds, SF_INSTRUMENT *loops)
{
  return write_as((SF_INFO){.samplerate = RATE, .channels = 1, .format = format}, seconds, loops);
}

/* Takes the file over. */
static void
assert_tone_lasts(Buffer file, double seconds)
{
  g_autoptr(Clip) clip = import(&file, IMPORT_SOUND, NULL);
  g_assert_cmpfloat_with_epsilon(clip_seconds(clip), seconds, 0.1 * seconds);
  g_assert_cmpfloat_with_epsilon(hertz_at(clip, 0.25), HERTZ, 8);
  g_assert_cmpfloat_with_epsilon(hertz_at(clip, seconds - 0.5), HERTZ, 8);
  buffer_free(&file);
}

static void
test_formats(void)
{
  static const int formats[] = {
      MP3,
      SF_FORMAT_FLAC | SF_FORMAT_PCM_24,
      OPUS,
      SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
      SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
      SF_FORMAT_WAV | SF_FORMAT_ULAW,
  };
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    assert_tone_lasts(write_with_sndfile(formats[i], 1, NULL), 1);
}

static void
test_mp3_is_gapless(void)
{
  Buffer file = write_with_sndfile(MP3, 1, NULL);
  g_autoptr(Clip) clip = import(&file, IMPORT_SOUND, NULL);
  g_assert_cmpuint(clip->length, ==, RATE);
  buffer_free(&file);
}

/* Silent frames: the first of 320 kbit/s, and the rest of 32. */
static void
test_mp3_that_does_not_state_its_length(void)
{
  enum { FRAMES = 50, SAMPLES_IN_EACH = 1152 };
  Buffer file = {0};
  for (int i = 0; i < FRAMES; i++) {
    size_t size = i == 0 ? 960 : 96;
    memcpy(memset(buffer_extend(&file, size), 0, size),
           (uint8_t[]){0xFF, 0xFB, i == 0 ? 0xE4 : 0x14, 0xC0}, 4);
  }
  g_autoptr(Clip) clip = import(&file, IMPORT_SOUND, NULL);
  g_assert_cmpuint(clip->length, ==, FRAMES * SAMPLES_IN_EACH);
  buffer_free(&file);
}

static void
test_mp3_after_a_header(void)
{
  static const char padded_tag[64] = "ID3\3\0\0\0\0\0\x10",
                    wav[] = "RIFF\xFF\xFF\xFF\xFFWAVEfmt \x10\0\0\0\x55\0\1\0\x80\xBB\0\0"
                            "\0\0\0\0\1\0\0\0data\xFF\xFF\xFF\xFF";
  const Reader headers[] = {reader_of(padded_tag, sizeof padded_tag),
                            reader_of(wav, sizeof wav - 1)};
  Buffer mp3 = write_with_sndfile(MP3, 1, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
    Buffer file = {0};
    buffer_add(&file, headers[i].next, headers[i].left);
    buffer_add(&file, mp3.data, mp3.size);
    assert_tone_lasts(file, 1);
  }
  buffer_free(&mp3);
}

/* A second in mono, one in stereo, and one in mono again. */
static void
test_joined_parts(void)
{
  static const int formats[] = {MP3, OPUS};
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    Buffer file = {0};
    for (int n = 0; n < 3; n++) {
      Buffer part = write_as(
          (SF_INFO){.samplerate = RATE, .channels = 1 + n % 2, .format = formats[i]}, 1, NULL);
      buffer_add(&file, part.data, part.size);
      buffer_free(&part);
    }
    assert_tone_lasts(file, 3);
  }
}

static void
test_opus_has_one_rate(void)
{
  Buffer file = write_as((SF_INFO){.samplerate = RATE / 2, .channels = 1, .format = OPUS}, 1, NULL);
  g_autoptr(Clip) clip = import(&file, IMPORT_SOUND, NULL);
  g_assert_cmpuint(clip->rate, ==, RATE);
  g_assert_cmpuint(clip->length, ==, RATE);
  buffer_free(&file);
}

static void
test_long_music_is_packed(void)
{
  Buffer file = write_with_sndfile(SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 20, NULL);
  size_t size;
  g_autoptr(Clip) clip = import(&file, IMPORT_PACKED_SOUND, &size);
  g_assert_cmpuint(size, <, RATE * 20 * 2 / 5);
  g_assert_cmpuint(clip->length, ==, RATE * 20);
  g_assert_cmpfloat_with_epsilon(hertz_at(clip, 15), HERTZ, 8);
  buffer_free(&file);
}

static void
test_wav_loop(void)
{
  SF_INSTRUMENT loops = {.loop_count = 1, .loops = {{SF_LOOP_FORWARD, 100, 900}}};
  Buffer file = write_with_sndfile(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, &loops);
  g_autoptr(Clip) clip = import(&file, IMPORT_SOUND, NULL);
  g_assert_cmpuint(clip->loop_start, ==, 100);
  g_assert_cmpuint(clip->loop_end, ==, 900);
  buffer_free(&file);
}

static void
flush_pages(ogg_stream_state *stream, Buffer *file)
{
  for (ogg_page page; ogg_stream_flush(stream, &page);) {
    buffer_add(file, page.header, (size_t)page.header_len);
    buffer_add(file, page.body, (size_t)page.body_len);
  }
}

/* A second of the tone, whose positions count from `start`. */
static void
add_ogg(Buffer *file, int serial, ogg_int64_t start, const char *const *tags)
{
  vorbis_info info;
  vorbis_comment comments;
  vorbis_dsp_state coder;
  vorbis_block block;
  ogg_stream_state stream;
  ogg_packet headers[3], packet;

  vorbis_info_init(&info);
  g_assert_cmpint(vorbis_encode_init_vbr(&info, 1, RATE, 0.4F), ==, 0);
  vorbis_comment_init(&comments);
  for (; tags && *tags; tags++)
    vorbis_comment_add(&comments, *tags);
  vorbis_analysis_init(&coder, &info);
  vorbis_block_init(&coder, &block);
  ogg_stream_init(&stream, serial);
  vorbis_analysis_headerout(&coder, &comments, &headers[0], &headers[1], &headers[2]);
  for (int i = 0; i < 3; i++)
    ogg_stream_packetin(&stream, &headers[i]);
  flush_pages(&stream, file);

  float *samples = vorbis_analysis_buffer(&coder, RATE)[0];
  for (int i = 0; i < RATE; i++)
    samples[i] = tone_at(i);
  vorbis_analysis_wrote(&coder, RATE);
  vorbis_analysis_wrote(&coder, 0);
  while (vorbis_analysis_blockout(&coder, &block) == 1) {
    vorbis_analysis(&block, &packet);
    packet.granulepos += start;
    ogg_stream_packetin(&stream, &packet);
    if (packet.packetno % 8 == 0 || packet.e_o_s)
      flush_pages(&stream, file);
  }
  ogg_stream_clear(&stream);
  vorbis_block_clear(&block);
  vorbis_dsp_clear(&coder);
  vorbis_comment_clear(&comments);
  vorbis_info_clear(&info);
}

static void
test_ogg_with_a_cover_and_a_loop(void)
{
  g_autofree char *picture = g_strnfill(400000, 'A');
  g_autofree char *cover = g_strconcat("METADATA_BLOCK_PICTURE=", picture, NULL);
  Buffer file = {0};
  add_ogg(&file, 1, 0, (const char *[]){cover, "LOOPSTART=480", "LoopLength=4800", NULL});
  g_autoptr(Clip) clip = import(&file, IMPORT_SOUND, NULL);
  g_assert_cmpuint(clip->length, ==, RATE);
  g_assert_cmpuint(clip->loop_start, ==, 480);
  g_assert_cmpuint(clip->loop_end, ==, 5280);
  buffer_free(&file);
}

static void
test_ogg_that_starts_late_and_is_chained(void)
{
  Buffer file = {0};
  add_ogg(&file, 1, (ogg_int64_t)RATE * 30, NULL);
  for (uint32_t seconds = 1; seconds <= 2; seconds++) {
    g_autoptr(Clip) clip = import(&file, IMPORT_SOUND, NULL);
    g_assert_cmpuint(clip->length, ==, RATE * seconds);
    g_assert_cmpfloat_with_epsilon(hertz_at(clip, seconds - 0.5), HERTZ, 8);
    add_ogg(&file, 2, 0, NULL);
  }
  buffer_free(&file);
}

/* One pattern, which holds a square wave of 32 samples at the Amiga's 8,287 a second. */
static void
test_module(void)
{
  enum { SAMPLE = 20, ORDERS = 950, PATTERN = 1084, WAVE = PATTERN + 1024, SIZE = WAVE + 32 };
  Buffer file = {0};
  uint8_t *bytes = memset(buffer_extend(&file, SIZE), 0, SIZE);
  memcpy(bytes + SAMPLE + 22, (uint8_t[]){0, 16, 0, 64, 0, 0, 0, 16}, 8);
  bytes[ORDERS] = 1;
  memcpy(bytes + PATTERN - 4, (uint8_t[]){'M', '.', 'K', '.', 0x01, 0xAC, 0x10, 0}, 8);
  memset(bytes + WAVE, 100, 16);
  memset(bytes + WAVE + 16, -100, 16);
  g_autoptr(Clip) clip = import(&file, IMPORT_SOUND, NULL);
  g_assert_cmpfloat_with_epsilon(clip_seconds(clip), 7.68, 0.15);
  g_assert_cmpfloat_with_epsilon(hertz_at(clip, 1), 8287.0 / 32, 8);
  buffer_free(&file);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/files/sounds/formats", test_formats);
  g_test_add_func("/files/sounds/mp3-is-gapless", test_mp3_is_gapless);
  g_test_add_func("/files/sounds/mp3-that-does-not-state-its-length",
                  test_mp3_that_does_not_state_its_length);
  g_test_add_func("/files/sounds/mp3-after-a-header", test_mp3_after_a_header);
  g_test_add_func("/files/sounds/joined-parts", test_joined_parts);
  g_test_add_func("/files/sounds/opus-has-one-rate", test_opus_has_one_rate);
  g_test_add_func("/files/sounds/long-music-is-packed", test_long_music_is_packed);
  g_test_add_func("/files/sounds/wav-loop", test_wav_loop);
  g_test_add_func("/files/sounds/ogg-with-a-cover-and-a-loop", test_ogg_with_a_cover_and_a_loop);
  g_test_add_func("/files/sounds/ogg-that-starts-late-and-is-chained",
                  test_ogg_that_starts_late_and_is_chained);
  g_test_add_func("/files/sounds/module", test_module);
  return g_test_run();
}
