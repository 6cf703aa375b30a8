/* The example games and templates, played as a person would. With -m thorough, each is also played
 * at random for an hour of game time. */
#include <malloc.h>

#include "engine/live.h"
#include "engine/saves/store.h"
#include "host/headless.h"
#include "project/folder.h"
#include "render/render.h"
#include "tests/support/memory-files.h"

typedef struct {
  const char *name;
  unsigned frames; /* by which NAME.input has reached the ending */
  const char *heading, *best;
} PlayThrough;

static const PlayThrough play_throughs[] = {
    {"starfall", 3700, "VICTORY", "15900\n"},
    {"firefly", 1500, "HOME", "5310\n"},
    {"prism", 1700, "RADIANT", "26\n"},
    {"ember", 7770, "DAWN", "120\n"},
};

static Graphics *graphics;

typedef struct {
  SaveStore saves; /* first, so that its functions can find `saved` */
  Buffer saved;
  Folder *folder;
  Recording input;
  Engine *engine;
} Run;

static bool
read_saves(SaveStore *store, Buffer *contents, Problem *problem)
{
  const Run *run = (Run *)store;
  buffer_add(contents, buffer_text(&run->saved), run->saved.size);
  return true;
}

static bool
write_saves(SaveStore *store, const Buffer *contents, Problem *problem)
{
  Run *run = (Run *)store;
  buffer_truncate(&run->saved, 0);
  buffer_add(&run->saved, contents->data, contents->size);
  return true;
}

/* Examples are the first code that people read, so a warning fails too. */
static Engine *
start_engine(EngineOptions options)
{
  Program *program = program_load(options.files, "main.bas", &engine_library);
  Buffer report = {0};
  program_print_diagnostics(program, "", true, &report);
  g_assert_cmpstr(buffer_text(&report), ==, "");

  options.graphics = graphics;
  options.folder = "";
  Engine *engine = engine_new(program, &options);
  program_unref(program);
  return engine;
}

static void
run_start(Run *run, const char *example)
{
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "examples", example, NULL);
  run->folder = folder_new(path);
  run->saves = (SaveStore){.place = example, .read = read_saves, .write = write_saves};
  run->engine = start_engine((EngineOptions){
      .files = folder_files(run->folder), .saves = &run->saves, .replay = &run->input});
}

static void
run_clear(Run *run)
{
  engine_free(run->engine);
  recording_free(&run->input);
  buffer_free(&run->saved);
  folder_free(run->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static char *
picture_checksum(Engine *engine)
{
  Picture *picture = engine_screenshot(engine, 1, NULL);
  g_assert_nonnull(picture);
  char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA1, picture->pixels,
                                               (size_t)picture->width * picture->height * 4);
  picture_unref(picture);
  return checksum;
}

static void
run_frame(Engine *engine)
{
  if (engine_run_frame(engine) == ENGINE_FAILED)
    g_error("%s", engine_error(engine)->report);
  if (engine_wants_drawing(engine) || engine_frames(engine) % 200 == 0)
    g_free(picture_checksum(engine));
}

static void
note_property(void *state, const char *name, const char *value)
{
  g_string_append_printf(state, "%s %s\n", name, value);
}

static void
note_printed(void *printed, const char *text, size_t size)
{
  g_string_append_len(printed, text, (gssize)size);
}

static void
assert_best(SaveStore *saves, const char *expected)
{
  g_autoptr(MemoryFiles) memory = memory_files_new("PRINT STORED(\"best\", -1)");
  g_autoptr(GString) printed = g_string_new(NULL);
  Engine *engine = start_engine((EngineOptions){
      .files = &memory->files, .saves = saves, .print = note_printed, .context = printed});
  engine_run_frame(engine);
  engine_free(engine);
  g_assert_cmpstr(printed->str, ==, expected);
}

/* Gives the last picture's checksum. */
static char *
play_through(const PlayThrough *game)
{
  g_auto(Run) run = {0};
  g_autofree char *name = g_strconcat(game->name, ".input", NULL);
  g_autofree char *text = NULL;
  size_t size;
  unsigned line;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "examples", name, NULL), &text,
                                    &size, NULL));
  g_assert_true(recording_parse(&run.input, text, size, &line, NULL));

  g_autofree char *example = g_build_filename("games", game->name, NULL);
  run_start(&run, example);
  while (engine_frames(run.engine) < game->frames)
    run_frame(run.engine);

  double heading;
  g_autoptr(GString) properties = g_string_new(NULL);
  g_assert_true(engine_sprite_at(run.engine, 160, 66, &heading));
  g_assert_true(engine_describe_sprite(run.engine, heading, note_property, properties));
  g_assert_nonnull(strstr(properties->str, game->heading));
  assert_best(&run.saves, game->best);
  return picture_checksum(run.engine);
}

static void
test_play_through(const void *game)
{
  g_autofree char *first = play_through(game);
  g_autofree char *second = play_through(game);
  g_assert_cmpstr(first, ==, second);
}

static void
play_at_random(Engine *engine, GRand *chance, unsigned frames)
{
  static const char *const controls[] = {"left", "right", "right", "up",
                                         "down", "space", "x",     "mouse left"};
  for (unsigned i = 0; i < frames; i++) {
    InputEvent event = {
        .kind = g_rand_int_range(chance, INPUT_DOWN, INPUT_MOUSE + 1),
        .control = control_named(controls[g_rand_int_range(chance, 0, G_N_ELEMENTS(controls))]),
        .x = g_rand_int_range(chance, -10, 330),
        .y = g_rand_int_range(chance, -10, 250)};
    engine_input(engine, event);
    run_frame(engine);
  }
}

static void
report_usage(Engine *engine)
{
  GpuCounts gl = gpu_counts(graphics_gpu(graphics, NULL));
  struct mallinfo2 heap = mallinfo2();
  g_test_message("frame %" G_GUINT64_FORMAT ": %zu KiB of heap, %zu sprites, %d GL objects",
                 engine_frames(engine), (heap.uordblks + heap.hblkhd) >> 10,
                 engine_counts(engine).sprites, gl.programs + gl.textures);
}

static void
test_random_play(const void *example)
{
  enum { PARTS = 6, MOST_SPRITES = 200, MOST_DATA = 8 << 20 };
  unsigned seconds = g_test_thorough() ? 3600 : 12;
  g_autoptr(GRand) chance = g_rand_new_with_seed(1);
  g_auto(Run) run = {0};
  run_start(&run, example);
  for (int part = 0; part < PARTS; part++) {
    play_at_random(run.engine, chance, seconds * FRAMES_PER_SECOND / PARTS);
    g_assert_cmpint(engine_state(run.engine), ==, ENGINE_BETWEEN_FRAMES);
    g_assert_cmpuint(engine_counts(run.engine).sprites, <, MOST_SPRITES);
    g_assert_cmpuint(engine_counts(run.engine).memory, <, MOST_DATA);
    if (g_test_thorough())
      report_usage(run.engine);
  }
}

static void
add_random_play(const char *kind)
{
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "examples", kind, NULL);
  g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(directory));) {
    char *example = g_build_filename(kind, name, NULL);
    g_autofree char *path = g_strconcat("/random-play/", example, NULL);
    g_test_add_data_func_full(path, example, test_random_play, g_free);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);

  for (size_t i = 0; i < G_N_ELEMENTS(play_throughs); i++) {
    g_autofree char *path = g_strconcat("/play-through/", play_throughs[i].name, NULL);
    g_test_add_data_func(path, &play_throughs[i], test_play_through);
  }
  add_random_play("games");
  add_random_play("templates");

  Headless *gl = headless_new(NULL);
  g_assert_nonnull(gl);
  graphics = graphics_new();
  int status = g_test_run();
  graphics_release_gl(graphics);
  graphics_free(graphics);
  headless_free(gl);
  return status;
}
