/* Keeping takes of a shader, comparing with them and going back. */
#include "tests/window/desk.h"

#define PROGRAM(color)                                          \
  "SHADER \"fx\"\n    WHEN DRAWING\n        SET COLOR = " color \
  " ' Flat.\n    END WHEN\nEND SHADER\n"                        \
  "CLS #0000FF\nSET LAYER 0 !! shader(\"fx\")\n"

static void
write_shader(const char *text)
{
  sheen_document_replace_all(sheen_session_get_document(desk_session()), text);
}

static void
expect_halves(guint32 left, guint32 right)
{
  DESK_WAIT(desk_game_pixel(100, 30) == left && desk_game_pixel(220, 30) == right);
}

static void
test_compare_and_go_back(void)
{
  desk_open_text(PROGRAM("#FF0000"));
  expect_halves(0xFF0000, 0xFF0000);
  desk_press("<Control>t");
  DESK_WAIT(desk_pixel(desk_find("Take 1"), 45, 15) == 0xFF0000);
  DESK_WAIT(desk_pixel(desk_find("Unshaded"), 45, 15) == 0x0000FF);

  write_shader(PROGRAM("#00FF00"));
  desk_click("Unshaded");
  expect_halves(0x0000FF, 0x00FF00);
  write_shader(PROGRAM("#00FF00") "CLS #00FFFF\n");
  expect_halves(0x00FFFF, 0x00FF00);
  write_shader(PROGRAM("#00FF00"));
  desk_click("Take 1");
  expect_halves(0xFF0000, 0x00FF00);
  desk_assert_all_named();

  double x = 160, y = 120, to_x = 280, to_y = 120;
  sheen_picture_from_screen(SHEEN_PICTURE(desk_picture()), &x, &y);
  sheen_picture_from_screen(SHEEN_PICTURE(desk_picture()), &to_x, &to_y);
  desk_drag(desk_find("Divider"), x, y, to_x, to_y);
  expect_halves(0xFF0000, 0xFF0000);
  gtk_widget_grab_focus(desk_find("Divider"));
  desk_press("Home");
  expect_halves(0x00FF00, 0x00FF00);

  desk_click("Go Back to This Take");
  g_assert_cmpstr(desk_text(), ==, PROGRAM("#FF0000"));
  g_assert_null(desk_peek("Divider"));
  desk_find("Undo");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, PROGRAM("#00FF00"));
  g_assert_null(desk_peek("Undo"));
}

static void
test_takes_are_kept(void)
{
  desk_open_text(PROGRAM("#FF0000"));
  expect_halves(0xFF0000, 0xFF0000);
  desk_press("<Control>t");
  desk_click("Keep a Take");
  DESK_WAIT(desk_pixel(desk_find("Take 2"), 45, 15) == 0xFF0000);
  desk_click("Take 2");
  desk_click("Delete This Take");
  desk_click("Undo");
  desk_click("Take 1");
  desk_click("Delete This Take");
  gtk_window_destroy(GTK_WINDOW(desk_window()));

  desk_open_text(PROGRAM("#00FF00"));
  desk_click("Takes");
  desk_click("Take 2");
  g_assert_null(desk_peek("Take 1"));
  expect_halves(0xFF0000, 0x00FF00);
}

static void
test_takes_follow_a_new_name(void)
{
  desk_open_text(PROGRAM("#FF0000"));
  desk_press("<Control>t");
  write_shader(PROGRAM("#00FF00"));
  desk_put_cursor_after("SHADER \"f");
  desk_press("F2");
  desk_type("Flat\n");
  DESK_WAIT(strstr(desk_text(), "shader(\"Flat\")"));
  desk_click("Take 1");
  expect_halves(0xFF0000, 0x00FF00);

  desk_press("<Control>t");
  desk_put_cursor_after("SHADER");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, PROGRAM("#00FF00"));
  desk_find("Take 2");
  g_assert_null(desk_peek("Take 3"));
}

static void
test_the_strip_opens_without_a_shader(void)
{
  desk_open_text(PROGRAM("#FF0000"));
  desk_press("<Control>t");
  desk_find("Take 1");
  desk_click("Takes");
  write_shader("CLS #0000FF\n");
  desk_click("Takes");
  g_assert_null(desk_peek("Take 1"));
  desk_find("There is no shader to keep takes of");
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/takes/compare-and-go-back", test_compare_and_go_back);
  desk_add("/takes/are-kept", test_takes_are_kept);
  desk_add("/takes/follow-a-new-name", test_takes_follow_a_new_name);
  desk_add("/takes/without-a-shader", test_the_strip_opens_without_a_shader);
  return desk_run();
}
