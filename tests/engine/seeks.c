#include "tests/engine/seeks.h"

#include "base/hash.h"
#include "engine/rewind/history.h"
#include "engine/rewind/snapshot.h"
#include "tests/engine/rig.h"

enum { FRAMES_PLAYED_ON = 25 };

typedef struct {
  uint64_t vm, world, pixels;
} Print;

typedef struct {
  uint64_t moment;
  Print there, later;
} Visit;

static Print
print_of(Engine *engine)
{
  Snapshot snapshot = {0};
  g_autoptr(Picture) picture = engine_screenshot(engine, 1, NULL);
  g_assert_nonnull(picture);
  g_assert_true(snapshot_take(&snapshot, engine));
  Print print = {hash_bytes(HASH_START, snapshot.vm.data, snapshot.vm.size),
                 hash_bytes(HASH_START, snapshot.world.data, snapshot.world.size),
                 hash_bytes(HASH_START, picture->pixels, picture_bytes(picture))};
  snapshot_free(&snapshot);
  return print;
}

static void
assert_same(Engine *engine, const Print *wanted)
{
  Print print = print_of(engine);
  const char *differing = print.vm != wanted->vm           ? "variables"
                          : print.world != wanted->world   ? "world"
                          : print.pixels != wanted->pixels ? "pixels"
                                                           : NULL;
  if (differing)
    g_error("after %d frames, the %s differ from the unbroken run's", (int)engine_frames(engine),
            differing);
}

static void
play_frame(Engine *engine)
{
  g_assert_cmpint(engine_run_frame(engine), ==, ENGINE_BETWEEN_FRAMES);
  if (engine_wants_drawing(engine))
    picture_unref(engine_screenshot(engine, 1, NULL));
}

void
assert_seeks_agree(Engine *engine, int frames, int seeks)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed((guint32)frames);
  Visit *visits = g_new0(Visit, seeks);
  GameHistory *history = game_history_new(engine, LIMIT_HISTORY_BYTES);
  rig_graphics();
  for (int i = 0; i < seeks; i++)
    visits[i].moment = (uint64_t)g_rand_int_range(chance, 1, frames - FRAMES_PLAYED_ON);

  for (uint64_t moment = 1; moment <= (uint64_t)frames; moment++) {
    play_frame(engine);
    for (Visit *visit = visits; visit < visits + seeks; visit++)
      if (moment == visit->moment || moment == visit->moment + FRAMES_PLAYED_ON)
        *(moment == visit->moment ? &visit->there : &visit->later) = print_of(engine);
  }
  g_test_message("the history of %d frames takes %zu KiB", frames,
                 game_history_size(history) >> 10);

  /* A loop plays on with the recorded input, and leaves the past whole for the next seek. */
  for (const Visit *visit = visits; visit < visits + seeks; visit++) {
    Stretch stretch = {visit->moment, visit->moment + FRAMES_PLAYED_ON};
    g_assert_true(game_history_start_loop(history, stretch, true, NULL));
    g_assert_cmpuint(engine_frames(engine), ==, visit->moment);
    assert_same(engine, &visit->there);
    for (int lap = 0; lap < 2; lap++) {
      for (int i = 0; i < FRAMES_PLAYED_ON; i++)
        play_frame(engine);
      assert_same(engine, &visit->later);
    }
  }
  game_history_free(history);
  g_free(visits);
}
