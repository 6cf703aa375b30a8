/* Rewinding the example games. With -m perf, also what that costs. */
#include "engine/rewind/history.h"
#include "project/folder.h"
#include "tests/engine/rig.h"
#include "tests/engine/seeks.h"

typedef struct {
  const char *name;
  int frames; /* of its play-through */
} Example;

typedef struct {
  Folder *folder;
  Recording replay;
  Engine *engine;
} Started;

static void
start(Started *game, const Example *example)
{
  g_autofree char *input_name = g_strconcat(example->name, ".input", NULL);
  g_autofree char *input = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "examples", input_name, NULL),
                                    &input, NULL, NULL));
  *game = (Started){
      folder_new(g_test_get_filename(G_TEST_DIST, "..", "examples", "games", example->name, NULL))};
  g_assert_true(recording_parse(&game->replay, input, strlen(input), &(unsigned){0}, NULL));

  g_autoptr(Program) program =
      program_load(folder_files(game->folder), "main.bas", &engine_library);
  g_assert_false(program_has_errors(program));
  game->engine = engine_new(program, &(EngineOptions){.files = folder_files(game->folder),
                                                      .graphics = rig_graphics(),
                                                      .seed = game->replay.seed,
                                                      .live = true,
                                                      .replay = &game->replay});
}

static void
finish(Started *game)
{
  engine_free(game->engine);
  recording_free(&game->replay);
  folder_free(game->folder);
}

static void
test_seeks(const void *example)
{
  Started game;
  start(&game, example);
  assert_seeks_agree(game.engine, ((const Example *)example)->frames, 100);
  finish(&game);
}

/* Gives the milliseconds that a frame's steps take, with every picture drawn between them. */
static double
time_frames(Engine *engine, int frames)
{
  double seconds = 0;
  for (int i = 0; i < frames; i++) {
    g_test_timer_start();
    engine_run_frame(engine);
    seconds += g_test_timer_elapsed();
    picture_unref(engine_screenshot(engine, 1, NULL));
  }
  return seconds * 1000 / frames;
}

static void
measure(const void *data)
{
  const Example *example = data;
  Started game;
  start(&game, example);
  double plain = time_frames(game.engine, example->frames);
  finish(&game);

  start(&game, example);
  GameHistory *history = game_history_new(game.engine, LIMIT_HISTORY_BYTES);
  double kept = time_frames(game.engine, example->frames), slowest = 0;
  for (int i = 0; i < 100; i++) {
    g_test_timer_start();
    g_assert_true(game_history_seek(history, (uint64_t)g_test_rand_int_range(0, example->frames),
                                    true, NULL));
    picture_unref(engine_screenshot(game.engine, 1, NULL));
    slowest = MAX(slowest, g_test_timer_elapsed() * 1000);
  }
  g_test_message(
      "%s: a frame's script %.3f ms, with history %.3f ms; %zu KiB for %d frames; slowest seek and "
      "picture %.1f ms",
      example->name, plain, kept, game_history_size(history) >> 10, example->frames, slowest);
  game_history_free(history);
  finish(&game);
}

int
main(int argc, char **argv)
{
  static const Example examples[] = {{"starfall", 3700}, {"firefly", 1500}, {"prism", 1700}};
  rig_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
    g_autofree char *path = g_strconcat("/games/", examples[i].name, NULL);
    g_test_add_data_func(path, &examples[i], g_test_perf() ? measure : test_seeks);
  }
  return rig_run_tests();
}
