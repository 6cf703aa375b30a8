/* The IDE's process is ended at the worst moments, and then opened again. For a fault inside the
 * graphics driver or a decoder, the process is a copy of this program with one planted there. */
#include <epoxy/egl.h>
#include <signal.h>
#include <sys/resource.h>

#include "tests/window/desk.h"
#include "tests/window/screen.h"
#include "ui/application.h"
#include "ui/shell/guard.h"

enum { RED = 0xFF0000, GREEN = 0x00FF00, KEY_GAP_MS = 30, MOST_LOST_MS = 2000 };

static char *self_path;

/* The process with the faults */

static void
faulty_shader_source(GLuint shader, GLsizei count, const GLchar *const *texts, const GLint *sizes)
{
  for (GLsizei i = 0; i < count; i++)
    if (strstr(texts[i], "tan("))
      raise(SIGSEGV);
  ((PFNGLSHADERSOURCEPROC)eglGetProcAddress("glShaderSource"))(shader, count, texts, sizes);
}

static void
faulty_decoder(SheenRun *run, const char *path)
{
  if (g_str_equal(path, "evil.png"))
    raise(SIGSEGV);
}

static void
plant_decoder(GtkApplication *application, SheenWindow *window)
{
  g_signal_connect_after(sheen_session_get_preview(sheen_window_get_session(window)), "reading",
                         G_CALLBACK(faulty_decoder), NULL);
}

static int
run_with_faults(int argc, char **argv)
{
  g_autoptr(SheenApplication) application = sheen_application_new();

  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  sheen_guard_catch_faults();
  epoxy_glShaderSource = faulty_shader_source;
  g_signal_connect(application, "window-added", G_CALLBACK(plant_decoder), NULL);
  return g_application_run(G_APPLICATION(application), argc, argv);
}

/* Driving another process */

/* Waits for its preview, which is red. */
static GSubprocess *
launch(const char *program, const char *argument)
{
  GSubprocess *process =
      g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, program, desk_path(argument), NULL);

  screen_move(SCREEN_WIDTH / 4, 20); /* with no window manager, keys go where the pointer is */
  DESK_WAIT(screen_pixel(SCREEN_WIDTH - 100, 200) == RED);
  return process;
}

static void
tap(guint keysym)
{
  screen_key(keysym, TRUE);
  screen_key(keysym, FALSE);
  screen_sync();
}

static void
await_end(GSubprocess *process, int signal)
{
  DESK_WAIT(!g_subprocess_get_identifier(process));
  g_subprocess_wait(process, NULL, NULL);
  g_assert_cmpint(g_subprocess_get_term_sig(process), ==, signal);
  DESK_WAIT(screen_pixel(SCREEN_WIDTH - 100, 200) != RED);
}

static void
press_until_it_faults(const char *argument, guint keysym)
{
  g_autoptr(GSubprocess) process = launch(self_path, argument);

  tap(keysym);
  await_end(process, SIGSEGV);
}

/* The tests */

static void
test_driver_fault(void)
{
  desk_write("main.bas", "SHADER \"risky\"\nWHEN DRAWING\n'SET COLOR = RGB(0, 1, TAN(UV.x) - 9)\n"
                         "END WHEN\nEND SHADER\nCLS #FF0000\nSET LAYER 0 !! shader(\"risky\")\n");
  press_until_it_faults("main.bas:3:1", GDK_KEY_Delete);

  desk_open("main.bas");
  g_assert_nonnull(strstr(desk_text(), "\nSET COLOR"));
  DESK_WAIT(desk_shows("the shader “risky”, so it is left out") && desk_game_pixel(10, 200) == RED);
  desk_click("Try Anyway");
  DESK_WAIT(desk_game_pixel(10, 200) == GREEN);
}

static void
test_driver_fault_in_glsl(void)
{
  desk_write("main.bas", "LOADSHADER \"risky.glsl\", \"risky\"\nCLS #FF0000\n"
                         "SET LAYER 0 !! shader(\"risky\")\n");
  desk_write("risky.glsl", "@fs fs\n@include shader_fs_core.glsl\nout vec4 color;\n"
                           "float an(float x) { return 0.0; } void main() {\n"
                           "color = vec4(1.0, 0.0, 0.0, 1.0) + vec4(0.0, 1.0, 0.0, 0.0) *\n"
                           "an(1.0);\n}\n@end\n");
  press_until_it_faults("risky.glsl:6:1", GDK_KEY_t);

  /* This time nothing may reach the driver. */
  g_autoptr(GSubprocess) process = launch(self_path, "main.bas");
  g_subprocess_force_exit(process);
  await_end(process, SIGKILL);
  desk_open("risky.glsl");
  g_assert_nonnull(strstr(desk_text(), "\ntan(1.0)"));
  desk_click("Try Anyway");
  DESK_WAIT(desk_game_pixel(10, 200) == (RED | GREEN));
}

static void
test_decoder_fault(void)
{
  desk_write_image("evil.png", 320, 240, GREEN);
  desk_write("main.bas", "CLS #FF0000\n'LOADIMG \"evil.png\", \"e\" : PUTIMAGE (0, 0), \"e\"\n");
  press_until_it_faults("main.bas:2:1", GDK_KEY_Delete);

  /* However often it is opened, until the user asks. */
  for (int opening = 0; opening < 2; opening++) {
    desk_close_all();
    desk_open(NULL);
    g_assert_nonnull(strstr(desk_text(), "\nLOADIMG"));
    DESK_WAIT(desk_shows("while it read “evil.png”"));
    g_assert_null(sheen_run_get_engine(sheen_session_get_preview(desk_session())));
  }
  desk_click("Try Anyway");
  DESK_WAIT(desk_game_pixel(10, 200) == GREEN);
}

/* Types and saves until the process is killed. Gives how long before that each key was pressed. */
static GArray *
type_until_killed(GSubprocess *process, GString *text)
{
  GArray *ages = g_array_new(FALSE, FALSE, sizeof(gint64));
  gint64 end = g_get_monotonic_time() + g_test_rand_int_range(100, 4000) * 1000;
  int keys_per_save = g_test_rand_bit() ? 8 : 200;

  for (gint64 now; (now = g_get_monotonic_time()) < end;) {
    char digit = (char)g_test_rand_int_range('0', '9' + 1);
    gint64 age = (end - now) / 1000;
    tap(digit);
    g_string_append_c(text, digit);
    g_array_append_val(ages, age);
    if (g_test_rand_int_range(0, keys_per_save) == 0) {
      screen_key(GDK_KEY_Control_L, TRUE);
      tap(GDK_KEY_s);
      screen_key(GDK_KEY_Control_L, FALSE);
      screen_sync();
    }
    g_usleep(g_test_rand_int_range(0, 2 * KEY_GAP_MS * 1000));
  }
  g_subprocess_force_exit(process);
  await_end(process, SIGKILL);
  return ages;
}

static void
test_kills(void)
{
  const char *start = "CLS #FF0000\n'";
  g_autofree char *ide = g_test_build_filename(G_TEST_BUILT, "..", "ui", "sheen-ide", NULL);
  gint64 most_lost = 0;

  for (int round = 0; round < (g_test_thorough() ? 50 : 2); round++) {
    g_autofree char *path = g_strdup_printf("%d/main.bas", round),
                    *place = g_strconcat(path, ":2:2", NULL);
    g_autoptr(GString) typed = g_string_new(start);
    desk_write(path, start);
    g_autoptr(GSubprocess) process = launch(ide, place);
    g_autoptr(GArray) ages = type_until_killed(process, typed);

    g_assert_true(g_str_has_prefix(desk_read(path), start));
    g_assert_true(g_str_has_prefix(typed->str, desk_read(path)));
    desk_open(path);
    g_assert_true(g_str_has_prefix(typed->str, desk_text()));
    g_assert_true(g_str_has_prefix(desk_text(), desk_read(path)));
    g_assert_false(sheen_document_get_changed_outside(sheen_session_get_document(desk_session())));
    size_t kept = strlen(desk_text()) - strlen(start);
    if (kept < ages->len)
      most_lost = MAX(most_lost, g_array_index(ages, gint64, kept));
    desk_close_all();
    DESK_WAIT(screen_pixel(SCREEN_WIDTH - 100, 200) != RED);
  }
  g_test_message("at most %d ms of typing were lost", (int)most_lost);
  /* A busy machine could miss any deadline, so only the thorough run, on a quiet one, has this. */
  if (g_test_thorough())
    g_assert_cmpint(most_lost, <=, MOST_LOST_MS);
}

int
main(int argc, char **argv)
{
  if (g_getenv("SHEEN_TEST_FAULTS"))
    return run_with_faults(argc, argv);
  self_path = g_canonicalize_filename(argv[0], NULL);
  g_setenv("SHEEN_TEST_FAULTS", "1", TRUE);
  desk_init(&argc, &argv);
  desk_add("/crashes/driver-fault", test_driver_fault);
  desk_add("/crashes/driver-fault-in-glsl", test_driver_fault_in_glsl);
  desk_add("/crashes/decoder-fault", test_decoder_fault);
  desk_add("/crashes/kills", test_kills);
  return desk_run();
}
