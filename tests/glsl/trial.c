#include "tests/glsl/trial.h"

#include "host/headless.h"
#include "import/import.h"

static struct {
  Headless *context;
  Graphics *graphics;
} devices[2];

static void
put_quarters(MemoryFiles *files)
{
  static const uint8_t pixels[] = {0,   0, 0, 255, 255, 255, 255, 255,
                                   255, 0, 0, 255, 0,   255, 0,   255};
  Picture *picture = picture_new(2, 2);
  Buffer png = {0};
  memcpy(picture->pixels, pixels, sizeof pixels);
  picture_encode_png(picture, &png);
  memory_files_put(files, "quarters.png", png.data, (gssize)png.size);
  buffer_free(&png);
  picture_unref(picture);
}

MemoryFiles *
trial_files(const Trial *trial)
{
  g_autofree char *text = g_strconcat(
      "LOADSHADER \"a.glsl\", \"a\"\nSCREEN 8, 8\nCLS #FF0000\nRECT (0, 4), (8, 4) !! color(#0000FF)\n"
      "MAKEIMAGE \"green\", [\"#\"], {\"#\": #00FF00}\nLOADIMG \"quarters.png\", \"quarters\"\n",
      trial->lines ? trial->lines : ON_LAYER(""), "DO\nWAIT\nLOOP\n", NULL);
  MemoryFiles *files = memory_files_new(text);
  files->files.import = import_file;
  memory_files_put(files, "a.glsl", trial->glsl, -1);
  if (trial->other_path)
    memory_files_put(files, trial->other_path, trial->other_text, -1);
  put_quarters(files);
  return files;
}

Program *
trial_load(const Trial *trial)
{
  g_autoptr(MemoryFiles) files = trial_files(trial);
  return program_load(&files->files, "main.bas", &engine_library);
}

const Shader *
trial_shader(const Program *program)
{
  Buffer errors = {0};
  program_print_diagnostics(program, "", false, &errors);
  g_assert_cmpstr(buffer_text(&errors), ==, "");
  return program_find_shader(program, "a");
}

static void
assert_pixels(const Picture *picture, const char *pixels)
{
  g_auto(GStrv) fields = g_strsplit_set(pixels, " ,=", 0);
  for (char **field = fields; *field; field += 3) {
    const uint8_t *part = picture_at(picture, (int)g_ascii_strtoll(field[0], NULL, 10),
                                     (int)g_ascii_strtoll(field[1], NULL, 10));
    guint64 wanted = g_ascii_strtoull(field[2], NULL, 16);
    for (int i = 0; i < 3; i++)
      if (abs(part[i] - (uint8_t)(wanted >> (16 - 8 * i))) > 1)
        g_error("%s,%s is %02X%02X%02X, not %s", field[0], field[1], part[0], part[1], part[2],
                field[2]);
  }
}

static Graphics *
open_device(bool is_es)
{
  Problem problem;
  if (!devices[is_es].context) {
    devices[is_es].context = headless_new_with_api(is_es, &problem);
    devices[is_es].graphics = graphics_new();
  }
  if (!devices[is_es].context)
    g_error("%s", problem.message);
  headless_make_current(devices[is_es].context);
  return devices[is_es].graphics;
}

void
trial_check(const Trial *trial, MemoryFiles *files)
{
  g_autoptr(Program) program = program_load(&files->files, "main.bas", &engine_library);
  trial_shader(program);
  Recording replay = {0};
  if (trial->input)
    g_assert_true(
        recording_parse(&replay, trial->input, strlen(trial->input), &(unsigned){0}, NULL));

  for (int is_es = 0; is_es < 2; is_es++) {
    Engine *engine = engine_new(program, &(EngineOptions){.files = &files->files,
                                                          .graphics = open_device(is_es),
                                                          .replay = &replay});
    Picture *picture = NULL;
    for (int frame = 0; frame < MAX(trial->frames, 1); frame++) {
      if (engine_run_frame(engine) == ENGINE_FAILED)
        g_error("%s", engine_error(engine)->report);
      Problem problem;
      g_clear_pointer(&picture, picture_unref);
      picture = engine_screenshot(engine, MAX(trial->zoom, 1), &problem);
      if (!picture)
        g_error("%s", problem.message);
    }
    assert_pixels(picture, trial->pixels);
    picture_unref(picture);
    engine_free(engine);
  }
  recording_free(&replay);
}

static void
run_trial(gconstpointer trial)
{
  g_autoptr(MemoryFiles) files = trial_files(trial);
  trial_check(trial, files);
}

void
trial_add_all(const char *folder, const Trial *trials, size_t count)
{
  for (size_t i = 0; i < count; i++) {
    g_autofree char *path = g_strconcat(folder, "/", trials[i].name, NULL);
    g_test_add_data_func(path, &trials[i], run_trial);
  }
}

int
trial_run_tests(void)
{
  int status = g_test_run();
  for (size_t i = 0; i < COUNT_OF(devices); i++) {
    if (!devices[i].context)
      continue;
    headless_make_current(devices[i].context);
    graphics_free(devices[i].graphics);
    headless_free(devices[i].context);
  }
  return status;
}
