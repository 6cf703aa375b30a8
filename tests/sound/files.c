/* WAV and Ogg Vorbis files, whole and damaged. tone.ogg is a quarter of a second at 44100 Hz, of
 * 440 Hz on the left and silence on the right, at half of full scale; mono.ogg is three seconds of
 * its left side. */
#include <math.h>

#include "tests/sound/rig.h"

static GBytes *
load(const char *name)
{
  char *data;
  gsize size;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "sound", name, NULL), &data,
                                    &size, NULL));
  return g_bytes_new_take(data, size);
}

static Rig *
play(const void *bytes, size_t size, int frames)
{
  Rig *rig = rig_new(
      "LOADSOUND \"Sounds\\A.snd\", \"a\" : PRINT SOUNDLENGTH(\"a\") : PLAYMUSIC \"a\" : WAIT 99");
  memory_files_put(rig->files, "sounds/a.snd", bytes, (gssize)size);
  rig_play(rig, frames);
  return rig;
}

static Rig *
play_file(GBytes *file, int frames)
{
  return play(g_bytes_get_data(file, NULL), g_bytes_get_size(file), frames);
}

static Clip *
parse(const void *bytes, size_t size, Problem *problem)
{
  Buffer contents = {0};
  buffer_add(&contents, bytes, size);
  return clip_from_file("a.snd", &contents, problem);
}

static void
test_wav_encodings(void)
{
  const struct {
    WavFormat format;
    const char *sample;
    double right;
  } cases[] = {
      {{1, 1, 8000, 8}, "\xC0", 0.5},
      {{1, 2, 44100, 16}, "\0\x40\0\xE0", -0.25},
      {{1, 2, 96000, 24}, "\0\0\x40\0\0\xE0", -0.25},
      {{1, 1, 22050, 32}, "\0\0\0\x40", 0.5},
      {{3, 2, 48000, 32}, "\0\0\0\x3F\0\0\xC0\x7F", 0}, /* not a number on the right */
      {{3, 1, 48000, 64}, "\0\0\0\0\0\0\xE0\x3F", 0.5},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    WavFormat format = cases[i].format;
    g_autoptr(GBytes) file = wav_new(format, cases[i].sample, format.channels * format.bits / 8);
    g_autoptr(Rig) rig = play_file(file, 1);
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(rig->console->str, NULL) * format.rate, 1, 1e-9);
    g_assert_cmpfloat_with_epsilon(rig_sample(rig, 0).left, 0.5, 1e-6);
    g_assert_cmpfloat_with_epsilon(rig_sample(rig, 0).right, cases[i].right, 1e-6);
  }
}

static void
test_ogg_streams_and_loops(void)
{
  for (int is_mono = 0; is_mono < 2; is_mono++) {
    g_autoptr(GBytes) file = load(is_mono ? "mono.ogg" : "tone.ogg");
    g_autoptr(Rig) rig = play_file(file, 50);
    g_assert_cmpstr(rig->console->str, ==, is_mono ? "3\n" : "0.25\n");
    for (size_t i = 0; i < rig->heard.count; i++) {
      double wanted = 0.5 * sin(2 * G_PI * 440 * (double)i / MIXER_RATE);
      g_assert_cmpfloat_with_epsilon(rig->heard.items[i].left, wanted, 0.05);
      g_assert_cmpfloat_with_epsilon(rig->heard.items[i].right, is_mono ? wanted : 0, 0.05);
    }
  }
}

static void
assert_refused_wherever_cut(GBytes *file)
{
  for (size_t size = 0; size < g_bytes_get_size(file); size++) {
    Problem problem;
    g_assert_null(parse(g_bytes_get_data(file, NULL), size, &problem));
    assert_holds(problem.message, size < 12 ? "“a.snd”" : "“a.snd” is damaged or cut off");
  }
}

static void
test_cut_off(void)
{
  g_autoptr(GBytes) wav = wav_new((WavFormat){1, 1, 8000, 16}, "sixteen bytes...", 16);
  g_autoptr(GBytes) ogg = load("tone.ogg");
  assert_refused_wherever_cut(wav);
  assert_refused_wherever_cut(ogg);
}

static void
test_damage_is_refused_or_tame(void)
{
  g_autoptr(GBytes) file = load("mono.ogg");
  size_t size = g_bytes_get_size(file), played = 0;
  for (size_t at = 0; at < size; at += g_test_thorough() ? 1 : 13) {
    g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(file, NULL), size);
    bytes[at] ^= 0x5A;
    Clip *clip = parse(bytes, size, NULL);
    if (!clip)
      continue;
    g_autofree Stream *stream = stream_open(clip, (uint32_t)(at * 997 % clip->length));
    g_autofree Sample *samples = g_new(Sample, 15000);
    stream_read(stream, true, samples, 15000);
    for (int i = 0; i < 15000; i++)
      g_assert_cmpfloat(fabsf(samples[i].left), <, 2);
    clip_unref(clip);
    played++;
  }
  g_assert_cmpuint(played, >, 0);
}

static void
test_refusals_name_the_cause(void)
{
  const struct {
    WavFormat format;
    size_t size;
    const char *message;
  } cases[] = {
      {{2, 1, 8000, 8}, 12, "is damaged"},
      {{1, 6, 8000, 16}, 12, "has 6 channels"},
      {{1, 1, LIMIT_SAMPLE_RATE + 1, 8}, 12, "above the limit of 384000 Hz"},
      {{1, 1, 0, 8}, 12, "is damaged"},
      {{1, 1, 8000, 8}, 0, "holds no sound"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GBytes) file = wav_new(cases[i].format, "twelve bytes", cases[i].size);
    g_autoptr(Rig) rig = play_file(file, 1);
    assert_holds(rig->console->str, "main.bas:1:11: error: “sounds/a.snd”");
    assert_holds(rig->console->str, cases[i].message);
  }
  g_autoptr(Rig) midi = play("MThd", 4, 1);
  assert_holds(midi->console->str, "is in the MIDI format");
}

static void
test_huge_file(void)
{
  g_autoptr(Rig) rig = rig_new("LOADSOUND \"huge.wav\", \"a\"");
  size_t size = (size_t)LIMIT_SOUND_FILE_BYTES + 1;
  g_hash_table_insert(rig->files->contents, g_strdup("huge.wav"),
                      g_bytes_new_take(g_malloc0(size), size));
  rig_play(rig, 1);
  assert_holds(rig->console->str, "“huge.wav” is larger than the limit of 128 MiB");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sound/files/wav-encodings", test_wav_encodings);
  g_test_add_func("/sound/files/ogg-streams-and-loops", test_ogg_streams_and_loops);
  g_test_add_func("/sound/files/cut-off", test_cut_off);
  g_test_add_func("/sound/files/damage-is-refused-or-tame", test_damage_is_refused_or_tame);
  g_test_add_func("/sound/files/refusals-name-the-cause", test_refusals_name_the_cause);
  g_test_add_func("/sound/files/huge-file", test_huge_file);
  return g_test_run();
}
