/* The synthesiser, by the samples that leave the mixer. */
#include <math.h>

#include "engine/live.h"
#include "engine/sound/notes.h"
#include "engine/sound/synth.h"
#include "tests/sound/rig.h"

#define STEADY " decay(0) duration(30)"
#define assert_near(value, wanted, slack) g_assert_cmpfloat_with_epsilon(value, wanted, slack)

static Rig *
play(const char *text, int frames)
{
  g_autofree char *whole = g_strconcat(text, "\nWAIT 1000", NULL);
  Rig *rig = rig_new(whole);
  rig_play(rig, frames);
  return rig;
}

static double
largest_jump(const Rig *rig)
{
  double jump = 0;
  for (size_t i = 1; i < rig->heard.count; i++)
    jump = fmax(jump, fabsf(rig->heard.items[i].left - rig->heard.items[i - 1].left));
  return jump;
}

static void
test_every_note_is_in_tune(void)
{
  for (int pitch = 33; pitch <= 108; pitch += 5) {
    g_autofree char *text = g_strdup_printf("BEEP \"%s%d\" !! wave(\"sine\")" STEADY,
                                            pitch_name(pitch), pitch_octave(pitch));
    g_autoptr(Rig) rig = play(text, 30);
    double wanted = 440 * pow(2, (pitch - 69) / 12.0);
    for (int i = 100; i < 23900; i++)
      assert_near(rig->heard.items[i].left, 0.5 * sin(2 * G_PI * wanted * i / MIXER_RATE), 1e-5);
  }
}

static void
test_nothing_folds_back(void)
{
  const char *const sounds[] = {"wave(\"square\")", "wave(\"pulse\")", "width(0.1)",
                                "wave(\"saw\")", "wave(\"triangle\")"};
  for (size_t i = 0; i < G_N_ELEMENTS(sounds); i++) {
    g_autofree char *text = g_strdup_printf("BEEP 3530 !! %s" STEADY, sounds[i]);
    g_autoptr(Rig) rig = play(text, 14);
    double own = rig_strength(rig, 3530, 1, 13);
    for (int overtone = 7; overtone < 34; overtone++) {
      double folded = fabs(remainder(3530.0 * overtone, MIXER_RATE));
      if (folded < 20000)
        g_assert_cmpfloat(20 * log10(rig_strength(rig, folded, 1, 13) / own), <, -70);
    }
  }
}

static void
test_resampling_adds_no_tone(void)
{
  const struct {
    int rate;
    double pitch, image;
  } cases[] = {{32000, 1, 20000}, {44100, 1, 15900}, {48000, 0.5, 18000}, {96000, 3, 12000}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    size_t count = (size_t)cases[i].rate;
    g_autofree float *samples = g_new(float, count);
    for (size_t at = 0; at < count; at++)
      samples[at] = (float)(0.5 * sin(2 * G_PI * 12000 * (double)at / cases[i].rate));
    g_autoptr(GBytes) file =
        wav_new((WavFormat){3, 1, cases[i].rate, 32}, samples, count * sizeof *samples);
    g_autofree char *text = g_strdup_printf(
        "LOADSOUND \"a.wav\", \"a\" : PLAYSOUND \"a\" !! pitch(%g) : WAIT 99", cases[i].pitch);
    g_autoptr(Rig) rig = rig_new(text);
    memory_files_put(rig->files, "a.wav", g_bytes_get_data(file, NULL),
                     (gssize)g_bytes_get_size(file));
    rig_play(rig, 14);
    if (cases[i].pitch <= 1)
      assert_near(rig_strength(rig, 12000 * cases[i].pitch, 1, 13), 0.5, 0.002);
    g_assert_cmpfloat(20 * log10(rig_strength(rig, cases[i].image, 1, 13) / 0.5), <, -70);
  }
}

static void
test_envelope(void)
{
  g_autoptr(Rig) rig = play("BEEP 3000 !! wave(\"sine\") duration(40) attack(10) settle(10) "
                            "sustain(0.5) decay(0.25)",
                            41);
  const double levels[][2] = {{4, 0.25}, {9, 0.5}, {15, 0.375}, {25, 0.25}, {35, 0.125}, {40, 0}};
  for (size_t i = 0; i < G_N_ELEMENTS(levels); i++)
    assert_near(rig_peak(rig, (int)levels[i][0], (int)levels[i][0] + 1), levels[i][1], 0.003);
}

static double
share_above_zero(const Rig *rig, int frame)
{
  int count = 0;
  for (int i = 0; i < FRAME_SAMPLES; i++)
    count += rig->heard.items[frame * FRAME_SAMPLES + i].left > 0;
  return (double)count / FRAME_SAMPLES;
}

static void
test_width(void)
{
  g_autoptr(Rig) rig = play("BEEP 120 !! width(0.1) widthslide(0.6)" STEADY, 30);
  assert_near(share_above_zero(rig, 2), 0.15, 0.015);
  assert_near(share_above_zero(rig, 27), 0.65, 0.015);
}

static void
test_arpeggio(void)
{
  g_autoptr(Rig) rig =
      play("BEEP 1200 !! wave(\"sine\") arpeggio([0, 12, -12]) arpeggiotime(6)" STEADY, 30);
  const double frequencies[] = {1200, 2400, 600, 1200, 2400};
  for (int i = 0; i < 5; i++)
    assert_near(rig_strength(rig, frequencies[i], i * 6, i * 6 + 6), 0.5, 0.001);
}

static double
gain_at(int frequency, const char *filter, int frame)
{
  g_autofree char *text = g_strdup_printf("BEEP %d !! wave(\"sine\") %s" STEADY, frequency, filter);
  g_autoptr(Rig) rig = play(text, frame + 4);
  return rig_strength(rig, frequency, frame, frame + 4) / 0.5;
}

static void
test_filters(void)
{
  assert_near(gain_at(120, "lowpass(1200)", 4), 1, 0.01);
  assert_near(gain_at(1200, "lowpass(1200)", 4), M_SQRT1_2, 0.01);
  assert_near(gain_at(4800, "lowpass(1200)", 4), 1 / 17.0, 0.005);
  g_assert_cmpfloat(gain_at(1200, "lowpass(1200) resonance(0.8)", 4), >, 1.4);
  assert_near(gain_at(1200, "highpass(1200)", 4), M_SQRT1_2, 0.01);
  assert_near(gain_at(120, "highpass(1200)", 4), 0.1, 0.01);
  assert_near(gain_at(1200, "lowpass(2400) filterslide(-24)", 13), M_SQRT1_2, 0.01);
}

static void
test_echo(void)
{
  g_autoptr(Rig) rig = play("MAKESOUND \"a\", 3000 !! wave(\"sine\") duration(2) decay(0) "
                            "echo(0.5) echotime(5)\n"
                            "PLAYSOUND \"a\" : PRINT ROUND(SOUNDLENGTH(\"a\") * 60)",
                            40);
  for (int i = 0; i < 8; i++) {
    assert_near(rig_peak(rig, i * 5, i * 5 + 2), 0.5 / (1 << i), 1e-4);
    g_assert_cmpfloat(rig_peak(rig, i * 5 + 2, i * 5 + 5), ==, 0);
  }
  g_assert_cmpstr(rig->console->str, ==, "37\n");
}

static void
test_echo_rings_over_the_loop(void)
{
  const char *const names[] = {"a", "song"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *text = g_strdup_printf(
        "MAKESOUND \"a\", \"R:3 A6\" !! wave(\"sine\") duration(2) decay(0) echo(0.5) echotime(3)\n"
        "MAKESONG \"song\", [\"a\"] : PLAYMUSIC \"%s\"",
        names[i]);
    g_autoptr(Rig) rig = play(text, 16);
    assert_near(rig_peak(rig, 9, 11), 0.25, 0.002);
    g_assert_cmpfloat(rig_peak(rig, 14, 16), >, 0.45);
  }
}

static void
test_drums(void)
{
  for (Drum drum = 0; drum < DRUM_COUNT; drum++) {
    g_autofree char *text = g_strdup_printf("BEEP \"R %s\" !! duration(2)", drum_name(drum));
    g_autoptr(Rig) rig = play(text, 90);
    int end = 2 + (int)drum_length(drum) / FRAME_SAMPLES;
    g_assert_cmpfloat(rig_peak(rig, 0, 2), ==, 0);
    assert_near(rig_peak(rig, 2, 3), 0.5, 0.25);
    g_assert_cmpfloat(rig_peak(rig, end - 1, end), >, 0);
    g_assert_cmpfloat(rig_peak(rig, end, 90), <, 0.005);
  }
  g_autoptr(Rig) kick = play("BEEP \"KICK\"", 12);
  g_autoptr(Rig) hat = play("BEEP \"hat\"", 12);
  assert_near(rig_frequency(kick, 6, 12), 48, 10);
  g_assert_cmpfloat(rig_frequency(hat, 0, 3), >, 8000);
}

static void
test_tempo_keeps_time(void)
{
  g_autoptr(Rig) rig =
      play("MAKESOUND \"a\", \"[A6 R:3]*8\" !! tempo(137) wave(\"triangle\") decay(0)\n"
           "MAKESONG \"s\", [\"a\"] : PLAYMUSIC \"s\"",
           420);
  size_t starts = 0, silent = 100;
  for (size_t i = 0; i < rig->heard.count; i++) {
    bool sounds = rig->heard.items[i].left != 0;
    if (sounds && silent >= 100)
      assert_near((double)i - 1, (double)starts++ * 60 / 137 * MIXER_RATE, 1);
    silent = sounds ? 0 : silent + 1;
  }
  g_assert_cmpuint(starts, ==, 16);
}

/* A sine of 220 Hz and height 0.5 changes by 0.015 in a sample, and a click by up to 0.5. */
static void
test_no_clicks(void)
{
#define SOFT " wave(\"sine\") decay(0) "
  const char *const programs[] = {
      "BEEP \"A3 C:0.3 R D+F E\" !!" SOFT "duration(3.3)",
      "BEEP 110 !!" SOFT "arpeggio([0, 7, 12]) arpeggiotime(1.3) duration(11) echo(0.3)",
      "BEEP \"A2 E\" !! wave(\"saw\") decay(0) lowpass(150) resonance(0.5) filterslide(12)",
      "BEEP \"A3 E\" !!" SOFT "sustain(0) settle(0)",
      "BEEP \"kick kick:0.37 kick\" !! duration(2.3) volume(0.3)",
      "MAKESOUND \"a\", \"A3\" !!" SOFT "duration(7) : MAKESOUND \"b\", \"R\" !! duration(10.1)\n"
      "MAKESONG \"s\", [\"a\", \"b\"] : PLAYMUSIC \"s\"",
      "MAKESOUND \"a\", \"A3\" !!" SOFT "duration(7) echo(0.2)\n"
      "MAKESOUND \"b\", \"R\" !! duration(10.1) : MAKESONG \"s\", [\"a\", \"b\"] : PLAYSOUND \"s\"",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
    g_autoptr(Rig) rig = play(programs[i], 55);
    g_test_message("%s", programs[i]);
    g_assert_cmpfloat(rig_peak(rig, 0, 55), >, 0.1);
    g_assert_cmpfloat(largest_jump(rig), <, 0.03);
  }
}

static void
test_wild_settings(void)
{
  const char *const values[] = {"1e308 * 10", "-1e308 * 10", "1e308 * 10 - 1e308 * 10", "1e-300"};
  for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
    for (ToneSetting setting = TONE_SLIDE; setting < TONE_SETTING_COUNT; setting++) {
      const char *name = tone_rows[setting].property.value.name;
      g_autofree char *text = g_strdup_printf(
          "x = %s : BEEP \"C0+B9+hat\" !! arpeggio([x]) duration(1) %s(x)", values[i], name);
      g_autoptr(Rig) rig = play(text, 2);
      g_assert_cmpstr(rig->console->str, ==, "");
      EACH_ITEM (Sample, sample, &rig->heard)
        g_assert_true(fabsf(sample->left) <= 1);
    }
}

static void
test_mistakes(void)
{
  const char *const cases[][2] = {
      {"BEEP \"[C E\"", "a repeat is some notes in brackets"},
      {"BEEP \"[C [E]*2]*2\"", "cannot stand inside another"},
      {"BEEP \"[C]\"", "a repeat is"},
      {"BEEP \"[]*2\"", "a repeat is"},
      {"BEEP \"[C]*1.5\"", "a repeat is"},
      {"BEEP \"[C E]*1e99\"", "limit of 4096 notes"},
      {"BEEP \"kik\"", "“kik” is not a note"},
      {"BEEP \"C+\"", "“C+” is not a chord"},
      {"BEEP !! arpeggio([0, \"4\"])", "an arpeggio lists up to 16 numbers"},
      {"BEEP !! tempo(1e-9)", "limit of 3600 seconds"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = play(cases[i][0], 1);
    assert_holds(rig->console->str, cases[i][1]);
  }
}

static void
swap(Rig *rig, const char *text)
{
  memory_files_put(rig->files, "main.bas", text, -1);
  Program *program = program_load(&rig->files->files, "main.bas", &engine_library);
  Problem problem;
  g_assert_cmpint(engine_swap(rig->engine, program, &problem), ==, SWAP_DONE);
  program_unref(program);
}

static void
test_edits_reach_the_music(void)
{
#define GAME(notes, duration, tracks)                                      \
  "MAKESOUND \"a\", \"" notes "\" !!" SOFT "duration(" duration ")\n"      \
  "MAKESOUND \"b\", \"E3\" !!" SOFT "duration(" duration ") volume(0.5)\n" \
  "MAKESONG \"s\", [" tracks "]\nPLAYMUSIC \"s\"\nDO : WAIT : LOOP\n"
  g_autoptr(Rig) rig = rig_new(GAME("A2 A3 A2", "40", "\"a\""));
  rig_play(rig, 50);
  swap(rig, GAME("A2 D3 A2", "40", "\"a\""));
  rig_play(rig, 10);
  assert_near(rig_strength(rig, 146.83, 52, 60), 0.5, 0.01);

  /* Half of the second note is left, which now takes 10 frames. */
  swap(rig, GAME("A2 D3 A2", "20", "\"a\""));
  rig_play(rig, 20);
  assert_near(rig_strength(rig, 146.83, 61, 70), 0.5, 0.01);
  assert_near(rig_strength(rig, 110, 70, 80), 0.5, 0.01);

  swap(rig, GAME("A2 D3 A2", "20", "\"a\", \"b\""));
  rig_play(rig, 10);
  assert_near(rig_strength(rig, 164.81, 81, 90), 0.25, 0.01);
  g_assert_cmpfloat(largest_jump(rig), <, 0.03);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sound/synth/in-tune", test_every_note_is_in_tune);
  g_test_add_func("/sound/synth/nothing-folds-back", test_nothing_folds_back);
  g_test_add_func("/sound/synth/resampling-adds-no-tone", test_resampling_adds_no_tone);
  g_test_add_func("/sound/synth/envelope", test_envelope);
  g_test_add_func("/sound/synth/width", test_width);
  g_test_add_func("/sound/synth/arpeggio", test_arpeggio);
  g_test_add_func("/sound/synth/filters", test_filters);
  g_test_add_func("/sound/synth/echo", test_echo);
  g_test_add_func("/sound/synth/echo-rings-over-the-loop", test_echo_rings_over_the_loop);
  g_test_add_func("/sound/synth/drums", test_drums);
  g_test_add_func("/sound/synth/tempo-keeps-time", test_tempo_keeps_time);
  g_test_add_func("/sound/synth/no-clicks", test_no_clicks);
  g_test_add_func("/sound/synth/wild-settings", test_wild_settings);
  g_test_add_func("/sound/synth/mistakes", test_mistakes);
  g_test_add_func("/sound/synth/edits-reach-the-music", test_edits_reach_the_music);
  return g_test_run();
}
