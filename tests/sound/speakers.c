/* The way from the mixer to SDL, whose disk driver writes down exactly what a device would get. */
#include "player/speakers.h"

#include "tests/sound/rig.h"
#include "tests/support/scratch.h"

static void
test_no_device(void)
{
  g_setenv("SDL_AUDIODRIVER", "none that exists", TRUE);
  g_assert_null(speakers_open());

  g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
  g_setenv("SDL_DISKAUDIOFILE", "no/such/folder", TRUE);
  Speakers *speakers = speakers_open();
  g_assert_null(speakers);
  g_assert_null(speakers_mixer(speakers));
  speakers_drain(speakers);
  speakers_close(speakers);
}

static void
test_no_card_is_no_news(void)
{
  if (g_test_subprocess()) {
    g_setenv("SDL_AUDIODRIVER", "alsa", TRUE);
    g_setenv("AUDIODEV", "no such card", TRUE);
    g_assert_null(speakers_open());
    return;
  }
  g_test_trap_subprocess(NULL, 0, 0);
  g_test_trap_assert_passed();
  g_test_trap_assert_stderr_unmatched("*ALSA*");
}

static void
test_last_sound_is_heard_whole(void)
{
  const char *path = "heard.raw";
  g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
  g_setenv("SDL_DISKAUDIOFILE", path, TRUE);
  Speakers *speakers = speakers_open();
  g_assert_nonnull(speakers);

  g_autoptr(Rig) rig = rig_new("LOADSOUND \"a.wav\", \"a\" : PLAYSOUND \"a\" !! pan(1)");
  rig_put_steady(rig, "a.wav", 0.5F, 6);
  mixer_free(rig->mixer);
  rig->mixer = speakers_mixer(speakers);
  rig_play(rig, 0);
  g_assert_cmpint(engine_run_frame(rig->engine), ==, ENGINE_ENDED);
  speakers_drain(speakers);
  rig_stop(rig);
  rig->mixer = NULL;
  speakers_close(speakers);

  g_autofree Sample *heard = NULL;
  gsize size, sounding = 0;
  g_assert_true(g_file_get_contents(path, (char **)&heard, &size, NULL));
  for (size_t i = 0; i < size / sizeof *heard; i++) {
    g_assert_cmpfloat(heard[i].left, ==, 0);
    sounding += heard[i].right == 0.5F;
  }
  g_assert_cmpuint(sounding, ==, (gsize)6 * FRAME_SAMPLES);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  scratch_add("/sound/speakers/no-device", test_no_device);
  scratch_add("/sound/speakers/last-sound-is-heard-whole", test_last_sound_is_heard_whole);
  g_test_add_func("/sound/speakers/no-card-is-no-news", test_no_card_is_no_news);
  return g_test_run();
}
