/* What programs ask for, against the samples that come out. */
#include <math.h>

#include "engine/rewind/history.h"
#include "engine/sound/synth.h"
#include "tests/sound/rig.h"

#define assert_level(value, wanted) g_assert_cmpfloat_with_epsilon(value, wanted, 0.002)

/* "half" stays at 0.5 for 20 frames, and "faint" at 0.01. */
static Rig *
play(const char *text, int frames)
{
  g_autofree char *whole =
      g_strconcat("LOADSOUND \"half.wav\", \"half\" : LOADSOUND \"faint.wav\", \"faint\"\n", text,
                  "\nWAIT 1000", NULL);
  Rig *rig = rig_new(whole);
  rig_put_steady(rig, "half.wav", 0.5F, 20);
  rig_put_steady(rig, "faint.wav", 0.01F, 20);
  rig_play(rig, frames);
  return rig;
}

static void
test_starts_and_ends_on_the_sample(void)
{
  g_autoptr(Rig) rig = play("WAIT 2 : PLAYSOUND \"half\"", 24);
  for (size_t i = 0; i < rig->heard.count; i++) {
    size_t frame = i / FRAME_SAMPLES;
    g_assert_cmpfloat(rig->heard.items[i].left, ==, frame >= 2 && frame < 22 ? 0.5 : 0);
  }
}

static void
test_volume_and_pan(void)
{
  g_autoptr(Rig) rig = play("PLAYSOUND \"half\" !! volume(0.5) pan(-1) : WAIT 2\n"
                            "SET SOUND \"half\" !! pan(0.5) : WAIT 3\n"
                            "SET VOLUME !! sounds(0.5)",
                            8);
  assert_level(rig_sample(rig, 0).left, 0.25);
  assert_level(rig_sample(rig, 0).right, 0);
  assert_level(rig_sample(rig, 4).left, 0.125);
  assert_level(rig_sample(rig, 4).right, 0.25);
  assert_level(rig_sample(rig, 7).right, 0.125);
}

static void
test_pitch(void)
{
  g_autoptr(Rig) rig = play("MAKESOUND \"a\", \"A4\" !! wave(\"sine\") duration(60)\n"
                            "PLAYSOUND \"a\" !! pitch(2)",
                            40);
  g_assert_cmpfloat_with_epsilon(rig_frequency(rig, 0, 30), 880, 3);
  g_assert_cmpfloat(rig_peak(rig, 31, 40), ==, 0);
}

static void
test_fades(void)
{
  g_autoptr(Rig) rig = play("PLAYMUSIC \"half\" !! fade(10) : WAIT 30\n"
                            "STOPMUSIC !! fade(10)",
                            44);
  assert_level(rig_sample(rig, 5).left, 0.275);
  assert_level(rig_sample(rig, 12).left, 0.5);
  assert_level(rig_sample(rig, 35).left, 0.225);
  g_assert_cmpfloat(rig_peak(rig, 41, 44), ==, 0);
}

static void
test_music_loops_without_a_gap(void)
{
  g_autoptr(Rig) rig = play("FOR i = 1 TO 70 : PLAYMUSIC \"half\" : STOPSOUND : WAIT : NEXT", 70);
  EACH_ITEM (Sample, sample, &rig->heard)
    g_assert_cmpfloat(sample->left, ==, 0.5);
}

static void
test_music_melts_into_the_next(void)
{
  g_autoptr(Rig) rig = play("PLAYMUSIC \"half\" : WAIT 5 : PLAYMUSIC \"faint\" !! fade(10)", 20);
  assert_level(rig_sample(rig, 10).left, 0.5 * 0.45 + 0.01 * 0.55);
  assert_level(rig_sample(rig, 19).left, 0.01);
}

static void
test_pausing(void)
{
  g_autoptr(Rig) rig = play("PLAYSOUND \"half\" : WAIT 10\n"
                            "SET SOUND \"half\" !! paused(TRUE) : WAIT 10\n"
                            "SET SOUND \"half\" !! paused(FALSE)",
                            32);
  g_assert_cmpfloat(rig_peak(rig, 11, 20), ==, 0);
  assert_level(rig_sample(rig, 29).left, 0.5);
  g_assert_cmpfloat(rig_peak(rig, 30, 32), ==, 0);
}

static void
test_stopping_does_not_click(void)
{
  g_autoptr(Rig) rig = play("PLAYSOUND \"half\" : WAIT 2 : STOPSOUND \"half\"", 4);
  for (size_t i = 1; i < rig->heard.count; i++)
    g_assert_cmpfloat(fabsf(rig->heard.items[i].left - rig->heard.items[i - 1].left), <, 0.01);
  g_assert_cmpfloat(rig_peak(rig, 3, 4), ==, 0);
}

static void
test_voices_up_to_the_limit(void)
{
  g_autoptr(Rig) full = play("FOR i = 1 TO 64 : PLAYSOUND \"faint\" : NEXT", 1);
  assert_level(rig_sample(full, 0).left, 0.01 * LIMIT_VOICES);

  g_autoptr(Rig) over = play("PLAYMUSIC \"half\" !! volume(0.2)\n"
                             "FOR i = 1 TO 500 : PLAYSOUND \"faint\" : NEXT",
                             1);
  assert_level(rig_sample(over, 0).left, 0.1 + 0.01 * (LIMIT_VOICES - 1));
}

static void
test_never_beyond_full_scale(void)
{
  g_autoptr(Rig) rig = play("FOR i = 1 TO 60 : PLAYSOUND \"explosion\" !! volume(1e9) : NEXT", 5);
  g_assert_cmpfloat(rig_peak(rig, 0, 5), >, 0.9);
  g_assert_cmpfloat(rig_peak(rig, 0, 5), <=, 1);
}

static void
test_wild_numbers(void)
{
  const char *const values[] = {"1e308 * 10", "-1e308 * 10", "1e308 * 10 - 1e308 * 10", "0",
                                "1e-300"};
  for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
    g_autofree char *text = g_strdup_printf(
        "x = %s\n"
        "PLAYSOUND \"half\" !! volume(x) pitch(x) pan(x) fade(x) loop(TRUE)\n"
        "BEEP x !! slide(x) attack(x) decay(x) vibrato(x) wave(\"saw\")\n"
        "SET VOLUME !! music(x) : WAIT : STOPSOUND !! fade(x) : BEEP !! duration(x)",
        values[i]);
    g_autoptr(Rig) rig = play(text, 3);
    EACH_ITEM (Sample, sample, &rig->heard)
      g_assert_true(fabsf(sample->left) <= 1 && fabsf(sample->right) <= 1);
  }
}

static void
test_waves_and_notes(void)
{
  for (const char *const *wave = wave_names; !g_str_equal(*wave, "noise"); wave++) {
    g_autofree char *text =
        g_strdup_printf("BEEP \"A3 R Bb4:2\" !! wave(\"%s\") duration(15) decay(0)", *wave);
    g_autoptr(Rig) rig = play(text, 62);
    g_assert_cmpfloat_with_epsilon(rig_frequency(rig, 0, 15), 220, 5);
    g_assert_cmpfloat(rig_peak(rig, 15, 30), ==, 0);
    g_assert_cmpfloat_with_epsilon(rig_frequency(rig, 30, 60), 466.16, 3);
    g_assert_cmpfloat(rig_peak(rig, 60, 62), ==, 0);
  }
}

static void
test_slide(void)
{
  g_autoptr(Rig) rig = play("BEEP 1000 !! slide(12) duration(60) wave(\"sine\")", 60);
  g_assert_cmpfloat_with_epsilon(rig_frequency(rig, 25, 35), 1414, 10);
}

static void
test_stock_sounds(void)
{
  for (const char *const *name = stock_sound_names; *name; name++) {
    g_autofree char *text = g_strdup_printf("PLAYSOUND \"%s\"", *name);
    g_autoptr(Rig) rig = play(text, 100);
    g_assert_cmpfloat_with_epsilon(rig_peak(rig, 0, 99), 0.4, 0.25);
    g_assert_cmpfloat(rig_peak(rig, 99, 100), ==, 0);
  }
}

static void
test_same_answers_with_no_device(void)
{
  for (int has_device = 0; has_device < 2; has_device++) {
    g_autoptr(Rig) rig = rig_new("PLAYSOUND \"explosion\" !! pitch(2)\n"
                                 "WAIT 6 : PRINT SOUNDTIME(\"explosion\")\n"
                                 "WHILE PLAYING(\"explosion\") : WEND : PRINT FRAME");
    if (!has_device)
      g_clear_pointer(&rig->mixer, mixer_free);
    rig_play(rig, 30);
    g_assert_cmpstr(rig->console->str, ==, "0.2\n20\n");
  }
}

static void
test_chords(void)
{
  g_autoptr(Rig) rig = play(
      "MAKESOUND \"c\", \"A3+A4+A5+A6:2\" !! wave(\"sine\") duration(30) decay(0) volume(0.5)\n"
      "PLAYSOUND \"c\" : PRINT SOUNDLENGTH(\"c\")",
      31);
  for (int frequency = 220; frequency <= 1760; frequency *= 2)
    assert_level(rig_strength(rig, frequency, 0, 30), 0.125);
  assert_level(rig_strength(rig, 330, 0, 30), 0);
  g_assert_cmpstr(rig->console->str, ==, "1\n");
}

static void
test_songs(void)
{
  g_autoptr(Rig) rig =
      play("MAKESOUND \"t\", \"R A4\" !! wave(\"sine\") duration(50) decay(0) volume(0.5)\n"
           "LOADSOUND \"slow.wav\", \"slow\" : MAKESONG \"in\", [\"slow\"]\n"
           "MAKESONG \"s\", [\"half\", \"t\", \"in\"] : PLAYSOUND \"s\"",
           0);
  float samples[8000 * 100 / FRAMES_PER_SECOND];
  for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
    samples[i] = 0.125F;
  g_autoptr(GBytes) slow = wav_new((WavFormat){3, 1, 8000, 32}, samples, sizeof samples);
  memory_files_put(rig->files, "slow.wav", g_bytes_get_data(slow, NULL),
                   (gssize)g_bytes_get_size(slow));
  GameHistory *history = game_history_new(rig->engine, LIMIT_HISTORY_BYTES);
  rig_play(rig, 90);
  g_assert_true(game_history_seek(history, 40, false, NULL));
  rig_play(rig, 70);
  assert_level(rig_peak(rig, 1, 50), 0.625);
  assert_level(rig_peak(rig, 51, 90), 0.875);
  assert_level(rig_peak(rig, 93, 100), 0.625);
  assert_level(rig_peak(rig, 101, 149), 0.875);
  assert_level(rig_peak(rig, 151, 160), 0);
  game_history_free(history);
}

static void
test_rewinding_takes_the_music_back(void)
{
  g_autoptr(Rig) rig = play("MAKESOUND \"t\", \"A4 A5\" !! wave(\"sine\") duration(90) decay(0)\n"
                            "PLAYMUSIC \"t\" : WAIT 100 : PLAYSOUND \"half\" !! loop(TRUE)",
                            0);
  GameHistory *history = game_history_new(rig->engine, LIMIT_HISTORY_BYTES);
  rig_play(rig, 150);
  g_assert_true(game_history_seek(history, 70, false, NULL));
  rig_play(rig, 40);
  g_assert_cmpfloat_with_epsilon(rig_frequency(rig, 152, 170), 440, 4);
  g_assert_cmpfloat_with_epsilon(rig_frequency(rig, 170, 180), 880, 7);
  assert_level(rig_peak(rig, 152, 180), 0.5);
  g_assert_cmpfloat(rig_peak(rig, 181, 190), >, 0.99);
  game_history_free(history);
}

static void
test_file_changes_while_the_game_runs(void)
{
  g_autoptr(Rig) rig = play("DO : PLAYSOUND \"half\" : WAIT 20 : LOOP", 1);
  rig_put_steady(rig, "half.wav", 0.25F, 20);
  g_assert_true(engine_reload_file(rig->engine, "half.wav"));
  rig_play(rig, 20);
  memory_files_put(rig->files, "half.wav", "RIFF....WAVE", -1);
  engine_reload_file(rig->engine, "half.wav");
  rig_play(rig, 30);
  assert_level(rig_sample(rig, 10).left, 0.5);
  assert_level(rig_sample(rig, 30).left, 0.25);
  assert_level(rig_sample(rig, 50).left, 0.25);
  assert_holds(rig->console->str, "“half.wav” is damaged");
}

static void
test_mistakes(void)
{
  const char *const cases[][2] = {
      {"PLAYSOUND \"cion\"",
       "main.bas:2:11: error: there is no sound “cion”. Did you mean “coin”?"},
      {"BEEP \"C H G\"", "“H” is not a note"},
      {"BEEP \"C:2+E\"", "“C:2+E” is not a chord"},
      {"MAKESONG \"s\", []", "a song lists the names"},
      {"MAKESONG \"s\", [\"half\", 3]", "a song lists the names"},
      {"FOR i = 1 TO 99 : MAKESONG \"half\", [\"half\"] : NEXT", "at most 32 sounds"},
      {"BEEP \" | \"", "this tune has no notes"},
      {"BEEP 440 !! duration(216001)", "limit of 3600 seconds"},
      {"FOR i = 1 TO 1023 : MAKESOUND \"s\" + i : NEXT", "limit of 1024 sounds"},
      {"FOR i = 1 TO 4097 : t$ += \"C \" : NEXT : BEEP t$", "limit of 4096 notes"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = play(cases[i][0], 1);
    assert_holds(rig->console->str, cases[i][1]);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sound/mixing/starts-and-ends-on-the-sample",
                  test_starts_and_ends_on_the_sample);
  g_test_add_func("/sound/mixing/volume-and-pan", test_volume_and_pan);
  g_test_add_func("/sound/mixing/pitch", test_pitch);
  g_test_add_func("/sound/mixing/fades", test_fades);
  g_test_add_func("/sound/mixing/music-loops-without-a-gap", test_music_loops_without_a_gap);
  g_test_add_func("/sound/mixing/music-melts-into-the-next", test_music_melts_into_the_next);
  g_test_add_func("/sound/mixing/pausing", test_pausing);
  g_test_add_func("/sound/mixing/stopping-does-not-click", test_stopping_does_not_click);
  g_test_add_func("/sound/mixing/voices-up-to-the-limit", test_voices_up_to_the_limit);
  g_test_add_func("/sound/mixing/never-beyond-full-scale", test_never_beyond_full_scale);
  g_test_add_func("/sound/mixing/wild-numbers", test_wild_numbers);
  g_test_add_func("/sound/mixing/waves-and-notes", test_waves_and_notes);
  g_test_add_func("/sound/mixing/chords", test_chords);
  g_test_add_func("/sound/mixing/songs", test_songs);
  g_test_add_func("/sound/mixing/slide", test_slide);
  g_test_add_func("/sound/mixing/stock-sounds", test_stock_sounds);
  g_test_add_func("/sound/mixing/same-answers-with-no-device", test_same_answers_with_no_device);
  g_test_add_func("/sound/mixing/rewinding", test_rewinding_takes_the_music_back);
  g_test_add_func("/sound/mixing/file-changes", test_file_changes_while_the_game_runs);
  g_test_add_func("/sound/mixing/mistakes", test_mistakes);
  return g_test_run();
}
