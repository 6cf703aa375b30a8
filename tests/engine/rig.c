#include "tests/engine/rig.h"

#include "host/headless.h"
#include "tests/support/text.h"

static Graphics *graphics;
static Headless *context;

void
rig_init(int *argc, char ***argv)
{
  g_test_init(argc, argv, NULL);
  graphics = graphics_new();
}

int
rig_run_tests(void)
{
  int status = g_test_run();
  graphics_free(graphics);
  if (context)
    headless_free(context);
  return status;
}

Graphics *
rig_graphics(void)
{
  Problem problem;
  if (!context && !(context = headless_new(&problem)))
    g_error("%s", problem.message);
  return graphics;
}

static void
print(void *rig, const char *text, size_t size)
{
  g_string_append_len(((Rig *)rig)->printed, text, (gssize)size);
}

void
rig_put_image(Rig *rig, const char *path, int width, int height, const guint32 *rgba)
{
  g_autoptr(Picture) picture = picture_new(width, height);
  Buffer png = {0};
  for (int i = 0; i < width * height * 4; i++)
    picture->pixels[i] = (uint8_t)(rgba[i / 4] >> (24 - i % 4 * 8));
  picture_encode_png(picture, &png);
  memory_files_put(rig->files, path, png.data, (gssize)png.size);
  buffer_free(&png);
}

Program *
rig_compile(Rig *rig, const char *text)
{
  memory_files_put(rig->files, "main.bas", text, -1);
  Program *program = program_load(&rig->files->files, "main.bas", &engine_library);
  Buffer errors = {0};
  program_print_diagnostics(program, "", false, &errors);
  g_assert_cmpstr(buffer_text(&errors), ==, "");
  return program;
}

SwapOutcome
rig_swap(Rig *rig, const char *text)
{
  g_autoptr(Program) program = rig_compile(rig, text);
  return engine_swap(rig->engine, program, &(Problem){0});
}

Rig *
rig_new_with(const char *text, const char *input, EngineOptions options)
{
  static const guint32 cells[] = {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF};
  guint32 block[16], sheet[16];
  Rig *rig = g_new0(Rig, 1);
  rig->files = memory_files_new(NULL);
  rig->printed = g_string_new(NULL);
  for (int i = 0; i < 16; i++) {
    block[i] = 0xFFFFFFFF;
    sheet[i] = cells[i / 8 * 2 + i % 4 / 2];
  }
  rig_put_image(rig, "block.png", 4, 4, block);
  rig_put_image(rig, "sheet.png", 4, 4, sheet);

  if (input) {
    g_assert_true(recording_parse(&rig->replay, input, strlen(input), &(unsigned){0}, NULL));
    options.replay = &rig->replay;
  }
  options.files = &rig->files->files;
  options.graphics = graphics;
  options.print = print;
  options.context = rig;
  g_autoptr(Program) program = rig_compile(rig, text);
  rig->engine = engine_new(program, &options);
  return rig;
}

Rig *
rig_new(const char *text, const char *input)
{
  return rig_new_with(text, input, (EngineOptions){.live = true});
}

void
rig_free(Rig *rig)
{
  engine_free(rig->engine);
  recording_free(&rig->replay);
  memory_files_free(rig->files);
  g_string_free(rig->printed, TRUE);
  g_free(rig);
}

void
rig_play(Rig *rig, int frames)
{
  for (int i = 0; i < frames; i++)
    if (engine_run_frame(rig->engine) == ENGINE_FAILED)
      g_error("%s", engine_error(rig->engine)->report);
}

void
rig_tap(Rig *rig, const char *key)
{
  engine_input(rig->engine, (InputEvent){.kind = INPUT_DOWN, .control = control_named(key)});
  engine_input(rig->engine, (InputEvent){.kind = INPUT_UP, .control = control_named(key)});
}

Picture *
rig_picture(Rig *rig)
{
  Problem problem;
  rig_graphics();
  Picture *picture = engine_screenshot(rig->engine, 1, &problem);
  if (!picture)
    g_error("%s", problem.message);
  return picture;
}

guint32
rig_pixel(Rig *rig, int x, int y)
{
  g_autoptr(Picture) picture = rig_picture(rig);
  const uint8_t *pixel = picture_at(picture, x, y);
  return (guint32)pixel[0] << 16 | (guint32)pixel[1] << 8 | pixel[2];
}

char *
rig_take_printed(Rig *rig)
{
  char *text = g_strchomp(g_strdelimit(g_strdup(rig->printed->str), "\n", ' '));
  g_string_truncate(rig->printed, 0);
  return text;
}

static void
try_case(const void *data)
{
  const Case *test = data;
  g_autoptr(Rig) rig = rig_new(test->text, test->input);
  if (!g_str_has_prefix(test->wanted, "error: ")) {
    rig_play(rig, 600);
    assert_printed(rig, test->wanted);
    return;
  }
  while (engine_run_frame(rig->engine) == ENGINE_BETWEEN_FRAMES && engine_frames(rig->engine) < 600)
    continue;
  g_assert_nonnull(engine_error(rig->engine));
  assert_holds(engine_error(rig->engine)->message, test->wanted + strlen("error: "));
}

/* Drivers may round a blend either way. */
static bool
is_near(guint32 a, guint32 b)
{
  for (int shift = 0; shift < 24; shift += 8)
    if (abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)) > 2)
      return false;
  return true;
}

static void
try_picture(const void *data)
{
  const PictureCase *test = data;
  g_autoptr(Rig) rig = rig_new(test->text, NULL);
  for (int i = 0; i < test->frames; i++) {
    rig_play(rig, 1);
    if (engine_wants_drawing(rig->engine))
      picture_unref(rig_picture(rig));
  }
  for (char *next = (char *)test->pixels; *next;) {
    int x = (int)strtol(next, &next, 10), y = (int)strtol(next + 1, &next, 10);
    guint32 wanted = (guint32)strtol(next + 1, &next, 16), got = rig_pixel(rig, x, y);
    if (!is_near(got, wanted))
      g_error("%s: (%d, %d) is %06X, not %06X", test->name, x, y, got, wanted);
  }
}

void
rig_add_cases(const char *folder, const Case *cases, size_t count)
{
  for (const Case *test = cases; test < cases + count; test++) {
    g_autofree char *path = g_strjoin("/", folder, test->name, NULL);
    g_test_add_data_func(path, test, try_case);
  }
}

void
rig_add_pictures(const char *folder, const PictureCase *cases, size_t count)
{
  for (const PictureCase *test = cases; test < cases + count; test++) {
    g_autofree char *path = g_strjoin("/", folder, test->name, NULL);
    g_test_add_data_func(path, test, try_picture);
  }
}
