/* Times whole frames of a 320 × 240 game at a zoom of 3, each drawn to the end.
 *
 *   benchmark-effects EXAMPLES             Starfall as it is played: plain, then with each bloom
 *   benchmark-effects EXAMPLES FILE.bas…   those programs of EXAMPLES/effects */
#include <epoxy/gl.h>

#include "engine/engine.h"
#include "host/headless.h"
#include "project/folder.h"
#include "render/target.h"

enum { ZOOM = 3, WARM_UP_FRAMES = 120, TIMED_FRAMES = 400 };

static Graphics *graphics;

static int
compare_times(const void *a, const void *b)
{
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* The space bar goes down early and stays so, which starts a game and fires. */
static void
time_program(const char *label, Folder *folder, const char *path)
{
  Program *program = program_load(folder_files(folder), path, &engine_library);
  if (program_has_errors(program))
    g_error("%s", program->diagnostics.list.items[0].message);
  Engine *engine =
      engine_new(program, &(EngineOptions){.files = folder_files(folder), .graphics = graphics});
  Gpu *gpu = graphics_gpu(graphics, NULL);
  Target window = {0};
  target_fit(&window, gpu, 320 * ZOOM, 240 * ZOOM);

  gint64 times[TIMED_FRAMES], total = 0;
  for (int frame = -WARM_UP_FRAMES; frame < TIMED_FRAMES; frame++) {
    if (frame == -WARM_UP_FRAMES / 2 && g_str_equal(path, "main.bas"))
      engine_input(engine, (InputEvent){.kind = INPUT_DOWN, .control = control_named("space")});
    gint64 start = g_get_monotonic_time();
    engine_run_frame(engine);
    engine_draw(engine, window.framebuffer, window.width, window.height, NULL);
    glFinish();
    if (engine_error(engine))
      g_error("%s", engine_error(engine)->report);
    if (frame >= 0)
      total += times[frame] = g_get_monotonic_time() - start;
  }
  qsort(times, TIMED_FRAMES, sizeof *times, compare_times);
  gint64 median = times[TIMED_FRAMES / 2], slow = times[TIMED_FRAMES * 95 / 100];
  g_print("%-18s mean %6.2f ms, median %6.2f ms, 95%% within %6.2f ms\n", label,
          (double)total / TIMED_FRAMES / 1000, (double)median / 1000, (double)slow / 1000);

  target_release(&window, gpu);
  engine_free(engine);
  program_unref(program);
}

static char *
read_text(const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autoptr(GError) error = NULL;
  char *text;
  if (!g_file_get_contents(path, &text, NULL, &error))
    g_error("%s", error->message);
  return text;
}

/* Wherever the game would have no shader on the screen, it has the library's bloom. */
static void
time_bloom(const char *examples, Folder *game, int radius)
{
  g_autofree char *effect = read_text(examples, "effects/bloom.bas");
  g_autofree char *original = read_text(examples, "games/starfall/main.bas");
  g_autofree char *label = g_strdup_printf("bloom, radius %d", radius);
  g_autofree char *use =
      g_strdup_printf("SET SCREEN !! shader(\"bloom\") shader_params({radius: %d})", radius);
  GString *text = g_string_new_len(effect, strstr(effect, "END SHADER") - effect);
  g_string_append_printf(text, "END SHADER\n%s\n%s", use, original);
  g_string_replace(text, "SET SCREEN !! shader(\"\")", use, 0);
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  folder_overlay(game, "main.bas", bytes);
  time_program(label, game, "main.bas");
}

int
main(int argc, char **argv)
{
  Problem problem = {"usage: benchmark-effects EXAMPLES [FILE.bas…]"};
  Headless *context = argc > 1 ? headless_new(&problem) : NULL;
  if (!context) {
    g_printerr("%s\n", problem.message);
    return 2;
  }
  graphics = graphics_new();
  g_autofree char *path = g_build_filename(argv[1], argc > 2 ? "effects" : "games/starfall", NULL);
  g_autoptr(Folder) folder = folder_new(path);
  for (int i = 2; i < argc; i++)
    time_program(argv[i], folder, argv[i]);
  if (argc == 2)
    time_program("no bloom", folder, "main.bas");
  for (int radius = 8; argc == 2 && radius <= 128; radius *= 4)
    time_bloom(argv[1], folder, radius);
  graphics_free(graphics);
  headless_free(context);
  return 0;
}
