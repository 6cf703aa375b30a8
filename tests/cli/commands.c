/* sheen, sheen run and sheen check, with no display. */
#include <glib/gstdio.h>
#include <signal.h>

#include "render/picture.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/text.h"

#define assert_run(arguments, status, output)               \
  G_STMT_START                                              \
  {                                                         \
    g_assert_cmpint(command_status(arguments), ==, status); \
    g_assert_cmpstr(command_output, ==, output);            \
  }                                                         \
  G_STMT_END

static void
test_console_program(void)
{
  command_write("main.bas", "PRINT \"é\"; FRAME : WAIT 2 : PRINT FRAME");
  assert_run("run main.bas", 0, "é0\n2\n");
  assert_run("run --frames=2 -- .", 0, "é0\n");
  g_assert_cmpstr(command_errors, ==, "");
}

static void
test_name_with_a_dash(void)
{
  command_write("-a.bas", "PRINT 1\n");
  assert_run("run -- -a.bas", 0, "1\n");
  assert_run("check -- -a.bas", 0, "");
  assert_run("fmt --check -- -a.bas", 0, "");
}

static void
test_window_without_display(void)
{
  command_write("main.bas", "CLS : PRINT 1 : PAUSE : PRINT 2");
  assert_run("run .", 1, "");
  assert_holds(command_errors, "--headless");

  /* Nobody can end this PAUSE. */
  assert_run("run . --headless", 0, "1\n");
}

static void
test_seed(void)
{
  command_write("main.bas", "PRINT RND()");
  command_status("run . --headless");
  g_autofree char *zero = g_strdup(command_output);
  assert_run("run . --seed 0", 0, zero);
  command_status("run . --record a.input");
  g_autofree char *fresh = g_strdup(command_output);
  g_assert_cmpstr(fresh, !=, zero);
  assert_run("run . --input a.input", 0, fresh);
  assert_run("run . --input a.input --seed 0", 0, zero);
}

static void
test_screenshot(void)
{
  command_write("main.bas",
                "SCREEN 4, 2\nUSE COLOR ink DEFAULT #FF0000\nDO : PSET (FRAME, 0), ink : LOOP\n");
  assert_run("run . --headless --frames 2 --scale 3 --screenshot a.png --set ink=#00FF00", 0, "");
  g_autofree char *bytes = NULL;
  gsize size;
  g_assert_true(g_file_get_contents("a.png", &bytes, &size, NULL));
  Picture *picture = picture_decode(bytes, size, "", NULL);
  g_assert_cmpint(picture->width, ==, 12);
  g_assert_cmpmem(picture_at(picture, 5, 2), 8, "\0\xFF\0\xFF\0\0\0\xFF", 8);
  picture_unref(picture);

  assert_run("run . --headless --frames 1 --screenshot nowhere/a.png", 1, "");
  assert_holds(command_errors, "“nowhere/a.png” cannot be written");
}

static void
test_loading_confines(void)
{
  command_write("main.bas", "SCREEN 2, 2\nCLS #FF0000");
  assert_run("run . --headless --screenshot red.png", 0, "");
  command_write("main.bas", "LOADIMG \"red.png\", \"red\"\nPRINT STORED(\"n\", 0)\nSTORE \"n\", 5\n"
                            "PUTIMAGE (0, 0), \"red\"\nDO : LOOP");
  g_autoptr(GSubprocess) process =
      command_start("run . --headless --screenshot a.png --record a.input");
  g_autofree char *path =
      g_build_filename("/proc", g_subprocess_get_identifier(process), "status", NULL);
  for (gboolean is_confined = FALSE; !is_confined; g_usleep(10000)) {
    g_autofree char *status = NULL;
    g_assert_true(g_file_get_contents(path, &status, NULL, NULL));
    is_confined = strstr(status, "NoNewPrivs:\t1\nSeccomp:\t2\n") &&
                  g_file_test("a.input", G_FILE_TEST_EXISTS);
  }
  g_subprocess_send_signal(process, SIGINT);
  g_assert_cmpint(command_finish(process), ==, -SIGINT);

  /* Its outputs and its saves were within its reach. */
  g_assert_cmpint(command_status("run . --headless --frames 2 --input a.input"), ==, 0);
  assert_run("run . --headless --frames 2", 0, "5\n");
  command_write("main.bas", "LOADIMG \"a.png\", \"a\"\nPRINT IMAGEPIXEL(\"a\", (9, 9))[5]");
  assert_run("run . --headless --screenshot b.png", 1, "");
  assert_holds(command_errors, "main.bas:2:");
  g_assert_false(g_file_test("b.png", G_FILE_TEST_EXISTS));
}

static void
test_input(void)
{
  command_write("main.bas", "DO : LOOP UNTIL KEY(\"left\") : PRINT FRAME; MOUSE");
  command_write("a.input", "30 down left\n20 mouse 160 120\n");
  assert_run("run . --headless --input a.input --record b.input", 0, "30(160, 120)\n");
  assert_run("run . --headless --input b.input", 0, "30(160, 120)\n");

  command_write("a.input", "30 down left\n45 up lfet\n");
  assert_run("run . --headless --input a.input", 1, "");
  assert_holds(command_errors, "a.input:2:1: error: no key is named “lfet”");
  assert_run("run . --headless --input c.input", 1, "");
  assert_holds(command_errors, "“c.input” cannot be read");
}

static void
test_saves_last(void)
{
  command_write("main.bas", "STORE \"runs\", STORED(\"runs\", 0) + 1 : PRINT STORED(\"runs\")");
  assert_run("run . --headless", 0, "1\n");
  assert_run("run main.bas --headless", 0, "2\n");
}

static void
test_errors(void)
{
  command_write("main.bas", "unread = 1");
  assert_run("check .", 0, "");
  assert_holds(command_errors, "main.bas:1:1: warning: ");
  assert_run("run .", 0, "");
  g_assert_cmpstr(command_errors, ==, "");

  g_mkdir("game", 0700);
  command_write("game/main.bas", "SUB f\n  PRINT 1 / FRAME\nEND SUB\nPRINT 7\nf\n");
  assert_run("check game", 0, "");
  assert_run("run game", 1, "7\n");
  assert_holds(command_errors, "game/main.bas:2:");
  assert_holds(command_errors, "game/main.bas:5:");

  command_write("bad.bas", "PRINT (");
  assert_run("check bad.bas game", 1, "");
  assert_holds(command_errors, "bad.bas:1:");
  assert_run("run nothing.bas", 1, "");
  assert_holds(command_errors, "nothing.bas");
}

static void
test_misuse(void)
{
  static const char *const misuses[][2] = {
      {"run", "sheen run FILE"},
      {"check", "sheen check FILE"},
      {"rnu .", "“run”"},
      {"--headless", "before a command"},
      {"frobnicate", "no command, file or folder"},
      {"run . --headles", "“--headless”"},
      {"run . --zzz", "no option “--zzz”"},
      {"run . --frames", "needs a value"},
      {"run . --frames 0", "whole number"},
      {"run . --scale 65", "from 1 to 64"},
      {"run . --seed x", "takes a number"},
      {"run . --headless=1", "takes no value"},
      {"run . .", "one too many"},
      {"run . --set a=1", "no USE line"},
      {"check . --zzz", "--zzz"},
  };
  command_write("main.bas", "PRINT 1");
  for (size_t i = 0; i < G_N_ELEMENTS(misuses); i++) {
    assert_run(misuses[i][0], 2, "");
    assert_holds(command_errors, misuses[i][1]);
  }
  assert_run("run . --scale 64 --seed -1.5", 0, "1\n");
}

static void
test_help(void)
{
  g_assert_cmpint(command_status("--help"), ==, 0);
  g_assert_nonnull(strstr(command_output, "sheen check FILE"));
  g_assert_cmpint(command_status("run -h"), ==, 0);
  g_assert_nonnull(strstr(command_output, "--screenshot"));
  assert_run("--version", 0, "Sheen " SHEEN_VERSION "\n");
}

static void
test_interruption_keeps_the_recording(void)
{
  command_write("main.bas", "PRINT 1 : DO : LOOP");
  g_autoptr(GSubprocess) process = command_start("run . --seed 5 --record a.input");
  g_autofree char *recording = NULL;
  char first;
  g_assert_cmpint(g_input_stream_read(g_subprocess_get_stdout_pipe(process), &first, 1, NULL, NULL),
                  ==, 1);
  g_subprocess_send_signal(process, SIGTERM);
  g_assert_cmpint(command_finish(process), ==, -SIGTERM);
  g_assert_true(g_file_get_contents("a.input", &recording, NULL, NULL));
  g_assert_cmpstr(recording, ==, "sheen input 1\nseed 5\n");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_unsetenv("DISPLAY");
  g_unsetenv("WAYLAND_DISPLAY");
  scratch_add("/cli/console-program", test_console_program);
  scratch_add("/cli/no-display", test_window_without_display);
  scratch_add("/cli/seed", test_seed);
  scratch_add("/cli/screenshot", test_screenshot);
  scratch_add("/cli/loading-confines", test_loading_confines);
  scratch_add("/cli/input", test_input);
  scratch_add("/cli/saves", test_saves_last);
  scratch_add("/cli/errors", test_errors);
  scratch_add("/cli/name-with-a-dash", test_name_with_a_dash);
  scratch_add("/cli/misuse", test_misuse);
  scratch_add("/cli/help", test_help);
  scratch_add("/cli/interruption", test_interruption_keeps_the_recording);
  return g_test_run();
}
