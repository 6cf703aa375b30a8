/* The window and its runners: whatever a program does, and whatever becomes of its process. */
#include <signal.h>

#include "tests/window/desk.h"

enum { RED = 0xFF0000, GREEN = 0x00FF00 };

/* Each frame takes minutes in the driver, where nothing can interrupt it. */
#define HEAVY                                                                                 \
  "SHADER \"heavy\"\nWHEN DRAWING\nsum = 0\nFOR i = 1 TO 1000\nsum += NOISE(UV * i + TIME)\n" \
  "NEXT\nSET COLOR = RGB(sum, 0, 0)\nEND WHEN\nEND SHADER\nSCREEN 4096, 4096\nCLS #00FF00\n"  \
  "SET LAYER 0 !! shader([\"heavy\", \"heavy\", \"heavy\", \"heavy\"])\n"

static void
signal_runners(int number)
{
  g_autoptr(GArray) runners = desk_list_runners(getpid());

  for (guint i = 0; i < runners->len; i++)
    kill(g_array_index(runners, pid_t, i), number);
}

static void
test_heavy_preview_is_replaced(void)
{
  desk_open_text(HEAVY "PAUSE\n");
  DESK_WAIT(desk_shows("s a frame"));
  desk_put_cursor_after("CLS #00FF00\n");
  desk_type("'");
  g_assert_nonnull(strstr(desk_text(), "\n'SET LAYER"));
  DESK_WAIT(desk_game_pixel(2000, 2000) == GREEN);
}

static void
test_only_stop_ends_a_game(void)
{
  desk_open_text("DO\nCLS RGB(1, 0, 0)\nLOOP\n");
  desk_press("F5");
  DESK_WAIT(desk_status()->frames > 5);
  guint64 frames = desk_status()->frames;
  signal_runners(SIGSTOP);
  desk_put_cursor_after("RGB(1, ");
  desk_type("1");
  DESK_WAIT(desk_shows("s a frame"));
  signal_runners(SIGCONT);
  DESK_WAIT(desk_game_pixel(10, 10) == (RED | GREEN));
  g_assert_cmpuint(desk_status()->frames, >=, frames);

  signal_runners(SIGSTOP);
  desk_press("<Shift>F5");
  g_assert_false(sheen_session_get_playing(desk_session()));
  signal_runners(SIGCONT);
  DESK_WAIT(desk_status()->frames > 5);
}

static void
test_killed_runner(void)
{
  desk_open_text("CLS #FF0000\nPAUSE\n");
  for (int is_game = FALSE; is_game <= TRUE; is_game++) {
    if (is_game)
      desk_press("F5");
    DESK_WAIT(desk_game_pixel(10, 10) == RED);
    signal_runners(SIGKILL);
    DESK_WAIT(desk_shows("has ended (Killed)"));
    g_assert_false(sheen_session_get_playing(desk_session()));
    desk_put_cursor_after("PAUSE");
    desk_type(" ");
    DESK_WAIT(desk_game_pixel(10, 10) == RED && !desk_shows("has ended"));
  }
  g_assert_cmpstr(desk_text(), ==, "CLS #FF0000\nPAUSE  \n");
}

static gboolean
is_running(pid_t process)
{
  g_autofree char *path = g_strdup_printf("/proc/%d/stat", process), *stat = NULL;
  return g_file_get_contents(path, &stat, NULL, NULL) && !strstr(stat, ") Z ");
}

static guint
count_runners(pid_t parent)
{
  g_autoptr(GArray) runners = desk_list_runners(parent);
  return runners->len;
}

static void
test_none_outlives_the_window(void)
{
  g_autofree char *ide = g_test_build_filename(G_TEST_BUILT, "..", "ui", "sheen-ide", NULL);

  desk_write("main.bas", HEAVY "PAUSE\n");
  g_autoptr(GSubprocess) process =
      g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, ide, desk_path("main.bas"), NULL);
  pid_t window = (pid_t)g_ascii_strtoll(g_subprocess_get_identifier(process), NULL, 10);
  DESK_WAIT(count_runners(window) == 2);
  g_autoptr(GArray) runners = desk_list_runners(window);
  g_subprocess_force_exit(process);
  for (guint i = 0; i < runners->len; i++)
    DESK_WAIT(!is_running(g_array_index(runners, pid_t, i)));
}

static void
test_stop_keeps_the_last_store(void)
{
  desk_open_text("PRINT \"had \"; STORED(\"n\", 0)\nCLS\nSTORE \"n\", 1\nWAIT\nSTORE \"n\", 2\n"
                 "CLS #FF0000\nPAUSE\n");
  desk_click("Console");
  desk_press("F5");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  desk_press("F5");
  DESK_WAIT(desk_shows("had 2"));
}

static void
test_half_typed_line(void)
{
  desk_open_text("hero = {x: 0, speed: 1}\nDO\n    CLS RGB(0, hero.x > 0, 0)\n    \nLOOP\n");
  desk_press("F5");
  desk_put_cursor_after("0, 0)\n    ");
  desk_type("hero.x += hero");
  DESK_WAIT(desk_shows("Stopped at Line 4"));
  desk_type(".speed * 2");
  g_assert_nonnull(strstr(desk_text(), "\n    hero.x += hero.speed * 2\n"));
  DESK_WAIT(desk_game_pixel(10, 10) == GREEN && desk_status()->wants_ticks);
  g_assert_true(gtk_widget_is_focus(GTK_WIDGET(sheen_window_get_view(desk_window()))));
}

static void
test_preview_from_here(void)
{
  desk_open_text("CLS #0000FF\nPAUSE\nblue = INT(0)\nDO\nCLS RGB(1, 0, blue)\nLOOP\n");
  desk_press("F5");
  desk_press("space");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  guint64 later = desk_status()->frames + 20;
  DESK_WAIT(desk_status()->frames > later);
  for (int i = 0; i < 5; i++)
    desk_press("<Alt>comma");
  desk_click("Preview from Here");
  DESK_WAIT(desk_shows("Pinned: ") && desk_game_pixel(10, 10) == RED);
  g_assert_false(sheen_session_get_playing(desk_session()));
  desk_assert_all_named();

  /* In the loop, and then in set-up code, which has to be played again. */
  desk_put_cursor_after("RGB(1, ");
  desk_type("1");
  DESK_WAIT(desk_game_pixel(10, 10) == (RED | GREEN));
  desk_put_cursor_after("INT(");
  desk_type("1");
  DESK_WAIT(desk_game_pixel(10, 10) == 0xFFFFFF && desk_shows("Pinned: "));
  signal_runners(SIGKILL);
  DESK_WAIT(desk_shows("Crashed") && desk_shows("Pinned: "));
  desk_click("Preview from the Start");
  DESK_WAIT(desk_game_pixel(10, 10) == 0x0000FF);
}

static void
test_printing_shows_the_console(void)
{
  desk_open_text("PRINT 6 * 7\n");
  DESK_WAIT(desk_shows("42"));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/runners/heavy-preview-is-replaced", test_heavy_preview_is_replaced);
  desk_add("/runners/only-stop-ends-a-game", test_only_stop_ends_a_game);
  desk_add("/runners/killed", test_killed_runner);
  desk_add("/runners/none-outlives-the-window", test_none_outlives_the_window);
  desk_add("/runners/stop-keeps-the-last-store", test_stop_keeps_the_last_store);
  desk_add("/runners/half-typed-line", test_half_typed_line);
  desk_add("/runners/preview-from-here", test_preview_from_here);
  desk_add("/runners/printing-shows-the-console", test_printing_shows_the_console);
  return desk_run();
}
