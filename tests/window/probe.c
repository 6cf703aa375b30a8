/* The pixel inspector. */
#include "tests/window/desk.h"
#include "ui/probe/probe-private.h"

static const char layer_program[] = "SCREEN 40, 30\n"
                                    "SHADER \"s\"\n"
                                    "    USE NUMBER part DEFAULT 2\n"
                                    "    WHEN DRAWING\n"
                                    "        cell = FLOOR(UV * OWN_SIZE)\n"
                                    "        right = cell.x >= 20\n"
                                    "        IF right\n"
                                    "            SET COLOR = (IMAGE.rgb / part, 1)\n"
                                    "        END IF\n"
                                    "    END WHEN\n"
                                    "END SHADER\n"
                                    "CLS #CC6600\n"
                                    "SET LAYER 0 !! shader(\"s\")\n"
                                    "PAUSE\n";

static SheenProbe *
probe(void)
{
  return SHEEN_PROBE(desk_find_type(SHEEN_TYPE_PROBE));
}

static gboolean
line_says(uint32_t number, const char *wanted)
{
  const TracedLine *line = trace_find_line(&probe()->trace, 0, number);
  g_autofree char *text = line ? notes_describe(line) : NULL;
  return g_strcmp0(text, wanted) == 0;
}

static void
click_pixel(double x, double y)
{
  x += 0.5;
  y += 0.5;
  sheen_picture_from_screen(SHEEN_PICTURE(desk_picture()), &x, &y);
  desk_click_at(desk_picture(), x, y);
}

static void
open_layer_program(void)
{
  desk_open_text(layer_program);
  DESK_WAIT(desk_game_pixel(30, 10) == 0x663300);
}

static void
test_magnifier(void)
{
  double x = 20, y = 3;

  /* The pointer is on the edge, and the magnifier lies to its right, over the dark half. */
  open_layer_program();
  sheen_picture_from_screen(SHEEN_PICTURE(desk_picture()), &x, &y);
  desk_move(desk_picture(), x, y);
  DESK_WAIT(desk_pixel(desk_picture(), x + 30, y + 40) == 0xCC6600);
  g_assert_cmphex(desk_pixel(desk_picture(), x + 110, y + 40), ==, 0x663300);
  desk_move(GTK_WIDGET(desk_window()), 300, 300);
  DESK_WAIT(desk_pixel(desk_picture(), x + 30, y + 40) == 0x663300);
}

static void
test_values_follow_pin_and_text(void)
{
  open_layer_program();
  click_pixel(5, 7);
  DESK_WAIT(line_says(5, "cell = (5, 7)"));
  g_assert_true(line_says(7, "false"));
  g_assert_true(line_says(8, "not reached"));
  desk_assert_all_named();

  click_pixel(25, 7);
  DESK_WAIT(line_says(8, "(0.4, 0.2, 0, 1)"));
  desk_put_cursor_after("DEFAULT 2");
  desk_press("BackSpace");
  desk_type("0");
  DESK_WAIT(line_says(8, "(0, 0, 0, 1)  ⚠ division by zero, which gives 0"));
}

static void
test_keyboard(void)
{
  open_layer_program();
  desk_press("<Control>p");
  DESK_WAIT(line_says(5, "cell = (20, 15)"));
  desk_press("Left");
  desk_press("<Shift>Up");
  DESK_WAIT(line_says(5, "cell = (19, 5)"));
  GtkWidget *bar = GTK_WIDGET(probe());
  desk_press("Escape");
  g_assert_false(gtk_widget_get_visible(bar));
}

static void
click_note(int line)
{
  GtkTextView *view = GTK_TEXT_VIEW(sheen_window_get_view(desk_window()));
  GtkTextIter iter;
  GdkRectangle end;
  int x, y;

  gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &iter, line - 1);
  gtk_text_iter_forward_to_line_end(&iter);
  gtk_text_view_get_iter_location(view, &iter, &end);
  gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, end.x + 22, end.y + 6, &x,
                                        &y);
  desk_click_at(GTK_WIDGET(view), x, y);
}

static void
test_variable_across_the_picture(void)
{
  open_layer_program();
  click_pixel(2, 2);
  DESK_WAIT(line_says(6, "right = 0"));
  click_note(6);
  DESK_WAIT(desk_game_pixel(30, 25) == 0xFFFFFF && desk_game_pixel(10, 25) == 0x000000);

  desk_put_cursor_after(">= 20");
  desk_press("BackSpace");
  DESK_WAIT(desk_game_pixel(10, 25) == 0xFFFFFF);
  desk_click("Show a Variable in the Picture");
  desk_press("Home");
  desk_press("Return");
  DESK_WAIT(desk_game_pixel(10, 25) == 0x663300);
}

static void
test_sprite(void)
{
  desk_write_image("tile.png", 8, 4, 0x336699);
  desk_open_text(
      "SHADER \"s\"\nUSE NUMBER own\nWHEN DRAWING\n"
      "cell = FLOOR(UV * OWN_SIZE)\nseen = IMAGE\nSET COLOR = (own, 1, 0)\nEND WHEN\nEND SHADER\n"
      "SCREEN 80, 60\nLOADIMG \"tile.png\", \"tile\" !! frames((4, 4))\n"
      "FOR n = 0 TO 1\nENABLE SPRITE n\nSHOW SPRITE n\n"
      "SET SPRITE n !! image(\"tile\") frame(1) x(10 + n * 40) y(10) scale(5) flip_x(n) padding(1)\n"
      "SET SPRITE n !! shader(\"s\") shader_params({own: n})\nNEXT\nPAUSE\n");
  DESK_WAIT(desk_game_pixel(12, 12) == 0x00FF00);
  click_pixel(52, 17);
  DESK_WAIT(line_says(4, "cell = (3, 1)"));
  g_assert_true(line_says(2, "own = 1"));
  g_assert_true(line_says(5, "seen = (0.2, 0.4, 0.6, 1)"));

  click_pixel(7, 12);
  DESK_WAIT(line_says(4, "cell = (-1, 0)"));
  g_assert_true(line_says(2, "own = 0"));
  g_assert_true(line_says(5, "seen = (0, 0, 0, 0)"));
  click_pixel(40, 50);
  DESK_WAIT(!probe()->subject);
}

static void
test_running_game(void)
{
  open_layer_program();
  desk_press("F5");
  DESK_WAIT(sheen_session_get_playing(desk_session()));
  desk_click("Inspect a Pixel");
  DESK_WAIT(line_says(5, "cell = (20, 15)"));

  /* The game would end at a click that reached it. */
  click_pixel(9, 4);
  DESK_WAIT(line_says(5, "cell = (9, 4)"));
  g_assert_cmpuint(desk_status()->state, !=, RUN_ENDED);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/probe/magnifier", test_magnifier);
  desk_add("/probe/values-follow-pin-and-text", test_values_follow_pin_and_text);
  desk_add("/probe/keyboard", test_keyboard);
  desk_add("/probe/variable-across-the-picture", test_variable_across_the_picture);
  desk_add("/probe/sprite", test_sprite);
  desk_add("/probe/running-game", test_running_game);
  return desk_run();
}
