/* Playing the game in the window. */
#include "tests/window/desk.h"

enum { BLACK = 0x000000, RED = 0xFF0000, GREEN = 0x00FF00 };

static SheenRun *
game(void)
{
  return sheen_session_get_game(desk_session());
}

static gboolean
editor_has_keyboard(void)
{
  return gtk_widget_is_focus(GTK_WIDGET(sheen_window_get_view(desk_window())));
}

static void
test_run_and_stop(void)
{
  const char *text = "DO\n    CLS RGB(KEY(\"a\"), KEY(\"left\"), 0)\nLOOP\n";

  desk_open_text(text);
  desk_press("F5");
  g_assert_null(sheen_run_get_program(sheen_session_get_preview(desk_session())));
  desk_hold("a", TRUE);
  desk_hold("Left", TRUE);
  DESK_WAIT(desk_game_pixel(10, 10) == (RED | GREEN));
  desk_hold("Left", FALSE);
  DESK_WAIT(desk_game_pixel(10, 10) == RED);

  /* The game never hears that key come up. */
  desk_press("F6");
  g_assert_true(editor_has_keyboard());
  desk_hold("a", FALSE);
  DESK_WAIT(desk_game_pixel(10, 10) == BLACK);
  desk_press("F6");
  g_assert_true(gtk_widget_is_focus(desk_picture()));
  desk_assert_all_named();

  desk_press("<Shift>F5");
  g_assert_true(editor_has_keyboard());
  g_assert_null(sheen_run_get_program(game()));
  g_assert_nonnull(sheen_run_get_program(sheen_session_get_preview(desk_session())));
  g_assert_cmpstr(desk_text(), ==, text);
}

static void
test_mouse_and_typing(void)
{
  double x = 100.5, y = 50.5;

  desk_open_text(
      "CLS #000000\nDO\nIF KEYPRESSED(\"mouse left\") THEN PRINT \"at\"; (MOUSE.x, MOUSE.y)\n"
      "PRINT TYPED;\nLOOP\n");
  desk_click("Console");
  desk_click("Run");
  sheen_picture_from_screen(SHEEN_PICTURE(desk_picture()), &x, &y);
  desk_click_at(desk_picture(), x, y);
  DESK_WAIT(desk_shows("at(100, 50)"));
  desk_type("Hi é");
  DESK_WAIT(desk_shows("Hi é"));
}

static void
test_only_the_game_saves(void)
{
  desk_open_text("n = STORED(\"runs\", 0) + 1\nSTORE \"runs\", n\nPRINT \"run \"; n\n");
  desk_click("Start Over");
  desk_press("F5");
  DESK_WAIT(desk_shows("run 1"));
  desk_press("F5");
  DESK_WAIT(desk_shows("run 2"));
}

/* That save is the one that gives the game its id. */
static void
test_first_save_while_playing(void)
{
  desk_open_text("PRINT \"had \"; STORED(\"n\", 0)\nCLS\nSTORE \"n\", 1\nPAUSE\n"
                 "STORE \"n\", 2\nPRINT \"stored\"\n");
  desk_click("Console");
  desk_press("F5");
  DESK_WAIT(desk_shows("had 0"));
  desk_press("<Control>s");
  desk_press("space");
  DESK_WAIT(desk_shows("stored"));
  desk_press("<Shift>F5");
  desk_press("F5");
  DESK_WAIT(desk_shows("had 2"));
}

static void
test_errors_lead_to_their_line(void)
{
  desk_open_text("a = [1]\nCLS #FF0000\nPAUSE\nPRINT a[3]\nPRINT (\n");
  desk_press("F5");
  g_assert_false(sheen_session_get_playing(desk_session()));
  g_assert_cmpuint(sheen_document_get_cursor(sheen_session_get_document(desk_session())), >=,
                   strlen("a = [1]\nCLS #FF0000\nPAUSE\nPRINT a[3]\n"));
  desk_put_cursor_after("PRINT (");
  desk_press("BackSpace");

  desk_press("F5");
  desk_press("space");
  DESK_WAIT(desk_shows("Stopped at Line 4") && desk_shows("main.bas:4"));
  GtkTextIter cursor;
  SheenDocument *document = sheen_session_get_document(desk_session());
  sheen_document_get_iter(document, &cursor, sheen_document_get_cursor(document));
  g_assert_cmpint(gtk_text_iter_get_line(&cursor), ==, 3);
  g_assert_true(sheen_run_get_paused(game()));
}

static void
test_shader_edit_reaches_the_game(void)
{
  desk_open_text("SHADER \"s\"\nWHEN DRAWING\nSET COLOR = RGB(1, 0, 0)\nEND WHEN\nEND SHADER\n"
                 "CLS #000000\nSET LAYER 0 !! shader(\"s\")\nDO\nLOOP\n");
  desk_press("F5");
  DESK_WAIT(desk_status()->frames > 30);
  desk_put_cursor_after("RGB(1, 0, 0)");
  desk_type(".grba");
  DESK_WAIT(desk_game_pixel(10, 10) == GREEN);
  g_assert_cmpuint(desk_status()->frames, >, 30);
}

/* SDL would take these for itself, and Ctrl+C or a shutdown could no longer end the IDE. */
static void
test_signals_are_left_alone(void)
{
  desk_open_text("PLAYSOUND \"laser\"\nDO\nCLS #00FF00\nLOOP\n");
  signal(SIGINT, SIG_DFL);
  desk_press("F5");
  DESK_WAIT(desk_status()->frames > 1);
  g_assert_true(signal(SIGINT, SIG_DFL) == SIG_DFL);
  g_assert_true(signal(SIGTERM, SIG_DFL) == SIG_DFL);
}

/* Each input call needs the window to answer, so getting to the end is the proof. */
static void
type_while_running(const char *text)
{
  desk_open_text(text);
  desk_press("F5");
  desk_press("F6");
  desk_type("'a\n");
  g_assert_true(g_str_has_prefix(desk_text(), "'a\n"));
  g_assert_true(sheen_session_get_playing(desk_session()));
}

static void
test_endless_loop(void)
{
  type_while_running("WHILE 1\n    n = n + 1\nWEND\n");
  desk_click("Stop");
  g_assert_null(sheen_run_get_program(game()));
}

static void
test_endless_drawing(void)
{
  type_while_running("WHILE 1\n    RECT (0, 0), (320, 240) !! color(#00FF00)\nWEND\n");
  DESK_WAIT(desk_game_pixel(10, 10) == GREEN);
  desk_click("Stop");
  g_assert_null(sheen_run_get_program(game()));
}

static void
test_endless_printing(void)
{
  type_while_running("WHILE 1\n    PRINT \"again\"\nWEND\n");
  DESK_WAIT(desk_shows("again"));
  desk_click("Stop");
  g_assert_null(sheen_run_get_program(game()));
  GtkTextBuffer *console = gtk_text_view_get_buffer(GTK_TEXT_VIEW(desk_find("Console Output")));
  g_assert_cmpint(gtk_text_buffer_get_line_count(console), <=, 2001);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/playing/signals-are-left-alone", test_signals_are_left_alone);
  desk_add("/playing/run-and-stop", test_run_and_stop);
  desk_add("/playing/mouse-and-typing", test_mouse_and_typing);
  desk_add("/playing/only-the-game-saves", test_only_the_game_saves);
  desk_add("/playing/errors-lead-to-their-line", test_errors_lead_to_their_line);
  desk_add("/playing/shader-edit-reaches-the-game", test_shader_edit_reaches_the_game);
  desk_add("/playing/endless-loop", test_endless_loop);
  desk_add("/playing/endless-drawing", test_endless_drawing);
  desk_add("/playing/endless-printing", test_endless_printing);
  desk_add("/playing/first-save-while-playing", test_first_save_while_playing);
  return desk_run();
}
