/* The debugger in the real window. With SHEEN_PICTURES naming a folder, it leaves screenshots
 * there. */
#include "lang/vm/debug.h"
#include "tests/window/desk.h"
#include "ui/sidebar/moving.h"

static const char game[] =
    "LOADIMG \"ball.png\", \"ball\"\n"
    "ball = {at: (40, 100), speed: (0, 0), name: \"Bo\"}\n"
    "_sum = 0 : sky = #1C3050\n"
    "ENABLE SPRITE 1 : SHOW SPRITE 1\n"
    "\n"
    "SUB move(thing, pull)\n"
    "    thing.speed.y += pull\n"
    "    thing.at += thing.speed\n"
    "END SUB\n"
    "\n"
    "DO\n"
    "    CLS sky\n"
    "    move(ball, 0)\n"
    "    SET SPRITE 1 !! image(\"ball\") position(ball.at)\n"
    "    FOR i = 1 TO 2000 : _sum += SIN(i) : NEXT\n"
    "LOOP\n"
    "SHADER \"plain\"\n    WHEN DRAWING\n        SET COLOR = IMAGE\n    END WHEN\nEND SHADER\n";

static void
open_game(void)
{
  desk_write_image("ball.png", 24, 24, 0xF6D32D);
  desk_open_text(game);
}

static void
take_picture(const char *name)
{
  const char *folder = g_getenv("SHEEN_PICTURES");
  g_autofree char *path = folder ? g_strdup_printf("%s/%s.png", folder, name) : NULL;

  if (path)
    desk_screenshot(path);
}

static void
move_to_line(int line, int column, double *x, double *y)
{
  GtkTextView *view = GTK_TEXT_VIEW(sheen_window_get_view(desk_window()));
  GtkTextIter iter;
  GdkRectangle box;

  gtk_text_buffer_get_iter_at_line_offset(gtk_text_view_get_buffer(view), &iter, line - 1, column);
  gtk_text_view_get_iter_location(view, &iter, &box);
  gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, box.x, box.y, &box.x, &box.y);
  *x = box.x + 3;
  *y = box.y + box.height / 2.0;
  desk_move(GTK_WIDGET(view), *x, *y);
}

static void
click_gutter(int line)
{
  double x, y;

  move_to_line(line, 0, &x, &y);
  desk_click_at(GTK_WIDGET(sheen_window_get_view(desk_window())), 9, y);
}

static int
cursor_line(void)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(sheen_session_get_document(desk_session()));
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark(buffer, &iter, gtk_text_buffer_get_insert(buffer));
  return gtk_text_iter_get_line(&iter) + 1;
}

static void
enter_line(const char *line)
{
  desk_press("<Control><Shift>d");
  desk_type(line);
  desk_press("Return");
}

static void
test_breakpoint_and_steps(void)
{
  double x, y;

  open_game();
  click_gutter(13);
  desk_press("F5");
  DESK_WAIT(desk_shows("Stopped before main.bas:13"));
  desk_press("F11");
  DESK_WAIT(desk_shows("Stopped before main.bas:7"));
  desk_click("Step Over");
  DESK_WAIT(desk_shows("Stopped before main.bas:8"));
  DESK_WAIT(cursor_line() == 8);
  desk_click("thing");
  desk_find("thing.at = (40, 100)");
  take_picture("stopped");
  desk_assert_all_named();

  move_to_line(8, 6, &x, &y);
  DESK_WAIT(desk_shows("= {at: (40, 100)"));
  take_picture("hover");
  desk_click("Top level, main.bas:13");
  DESK_WAIT(cursor_line() == 13);
  DESK_WAIT(!desk_peek("pull = 0"));
  desk_press("<Shift>F11");
  DESK_WAIT(desk_shows("Stopped before main.bas:14"));

  /* The breakpoint goes down with its line, and the stopped game takes the edit. */
  desk_put_cursor_after("CLS sky");
  desk_type("\nWAIT 0");
  DESK_WAIT(desk_shows("Stopped before main.bas:15"));
  desk_click("Continue");
  DESK_WAIT(desk_shows("Stopped before main.bas:14"));
  g_assert_cmpuint(desk_status()->frames, ==, 1);
  desk_click("Remove All Breakpoints");
  desk_press("F7");
  DESK_WAIT(desk_status()->frames > 5);
}

static void
test_condition(void)
{
  open_game();
  desk_put_cursor_after("SET COLOR");
  desk_press("F9");
  DESK_WAIT(desk_shows("cannot be stopped"));
  desk_put_cursor_after("thing.speed.y");
  desk_press("<Shift>F9");
  desk_find("Condition");
  desk_type("pul = 0\n");
  DESK_WAIT(desk_shows("“pull”"));
  take_picture("condition");
  desk_press("<Control>a");
  desk_type("FRAME = 4 + pull\n");
  DESK_WAIT(!desk_peek("Condition"));
  desk_press("F5");
  DESK_WAIT(desk_shows("Stopped before main.bas:7"));
  g_assert_cmpuint(desk_status()->frames, ==, 4);
}

static void
test_changing_a_running_game(void)
{
  open_game();
  desk_press("F8");
  DESK_WAIT(desk_shows("Stopped before main.bas:1"));
  desk_click("Continue");
  DESK_WAIT(desk_game_pixel(5, 5) == 0x1C3050);
  desk_click("sky = #1C3050");
  desk_find("New value of sky");
  desk_type("#00FF0\n");
  DESK_WAIT(desk_shows("color"));
  take_picture("editing");
  desk_type("0\n");
  DESK_WAIT(desk_game_pixel(5, 5) == 0x00FF00);

  desk_press("Up");
  desk_press("Up");
  desk_press("Right");
  desk_find("ball.name = \"Bo\"");
  enter_line("ball.at.x + 2");
  desk_find("ball.at.x + 2 = 42");
  enter_line("ball.at = (200, 50)");
  desk_find("ball.at.x + 2 = 202");
  DESK_WAIT(desk_game_pixel(210, 60) == 0xF6D32D);
  desk_press("Up");
  desk_type(" / 0\n");
  DESK_WAIT(desk_shows("divided by zero"));
  g_assert_cmpuint(desk_status()->state, !=, RUN_FAILED);
}

static void
test_sprite(void)
{
  double x = 50, y = 110;

  open_game();
  desk_press("F5");
  DESK_WAIT(desk_game_pixel(50, 110) == 0xF6D32D);
  desk_press("<Control><Shift>d");
  desk_click("Click a Sprite to Inspect It");
  sheen_picture_from_screen(sheen_window_get_picture(desk_window()), &x, &y);
  desk_click_at(desk_picture(), x, y);
  desk_find("SPRITE(1).image = ball");
  DESK_WAIT(cursor_line() == 14);
  take_picture("sprite");

  desk_put_cursor_after("LOADIMG");
  desk_click("last set at");
  DESK_WAIT(cursor_line() == 14);
  desk_put_cursor_after("LOADIMG");
  desk_press("<Alt>n");
  DESK_WAIT(cursor_line() == 14);
}

static void
test_another_file_and_an_error(void)
{
  desk_write("parts.bas",
             "FUNCTION pick(list, n)\n    chosen = list[n]\n    RETURN chosen\nEND FUNCTION\n");
  desk_open_text(
      "INCLUDE \"parts.bas\"\nDIM cells(299)\nDO\n    PRINT pick(cells, FRAME * 300)\nLOOP\n");
  sheen_window_show_file(desk_window(), "parts.bas", (Position){3, 1});
  desk_press("F9");
  desk_press("<Control>w");
  desk_press("F5");
  DESK_WAIT(desk_shows("Stopped before parts.bas:3"));
  DESK_WAIT(cursor_line() == 3);
  desk_press("F9");
  desk_click("Continue");
  DESK_WAIT(desk_status()->state == RUN_FAILED);
  desk_press("<Control><Shift>d");
  DESK_WAIT(desk_shows("Failed at parts.bas:2"));
  desk_find("n = 300");
  enter_line("list");
  desk_click("list[1] = 0");
  desk_type("n / 2\n");
  desk_find("list[1] = 150");
  desk_press("<Shift>F5");
  DESK_WAIT(desk_shows("breakpoints stop the game"));
}

static gboolean
is_hot(int line)
{
  double x, y;

  move_to_line(line, 0, &x, &y);
  for (int across = 0; across < x; across += 12) {
    guint32 pixel = desk_pixel(GTK_WIDGET(sheen_window_get_view(desk_window())), across, y - 7);
    if ((int)(pixel >> 16) - (int)(pixel & 0xFF) > 100)
      return TRUE;
  }
  return FALSE;
}

static void
test_time_shares(void)
{
  open_game();
  desk_press("<Control>m");
  DESK_WAIT(is_hot(15));
  g_assert_false(is_hot(10));
  take_picture("shares");
}

static void
test_renamed_files(void)
{
  desk_write("lib.bas", "SUB greet()\n    PRINT 1\nEND SUB\n");
  desk_open_text("INCLUDE \"lib.bas\"\ngreet\n");
  sheen_window_show_file(desk_window(), "lib.bas", (Position){2, 1});
  desk_press("F9");
  desk_press("<Control>w");
  sheen_move_file(desk_window(), "lib.bas", "parts.bas");
  DESK_WAIT(strstr(desk_read("main.bas"), "parts"));
  desk_press("F5");
  DESK_WAIT(desk_shows("Stopped before parts.bas:2"));

  sheen_move_file(desk_window(), "main.bas", "game.bas");
  DESK_WAIT(desk_read("game.bas"));
  g_assert_false(program_has_errors(sheen_session_get_program(desk_session())));
  desk_click("game.bas");
  desk_press("F5");
  desk_find("Top level, game.bas:2");
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/debugger/breakpoint-and-steps", test_breakpoint_and_steps);
  desk_add("/debugger/condition", test_condition);
  desk_add("/debugger/changing-a-running-game", test_changing_a_running_game);
  desk_add("/debugger/sprite", test_sprite);
  desk_add("/debugger/another-file-and-an-error", test_another_file_and_an_error);
  desk_add("/debugger/time-shares", test_time_shares);
  desk_add("/debugger/renamed-files", test_renamed_files);
  return desk_run();
}
