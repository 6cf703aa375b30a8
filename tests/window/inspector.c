/* The inspector's controls edit the text, and the picture follows. */
#include <locale.h>

#include "tests/window/desk.h"

enum { BLACK = 0x000000, RED = 0xFF0000, GREEN = 0x00FF00 };

static void
open_shader(const char *uses, const char *color, const char *rest)
{
  g_autofree char *text =
      g_strdup_printf("SHADER \"tint\"\n%s\nWHEN DRAWING\nSET COLOR = %s\nEND WHEN\nEND SHADER\n"
                      "CLS #000000\nSET LAYER 0 !! shader(\"tint\")\n%s\n",
                      uses, color, rest);
  desk_open_text(text);
}

static double
slider_value(const char *name)
{
  return gtk_range_get_value(GTK_RANGE(desk_find(name)));
}

/* From near its start to `share` of the way along; past 1 is past its end. */
static void
slide(const char *name, double share)
{
  GtkWidget *slider = desk_find(name);
  double width = gtk_widget_get_width(slider), middle = gtk_widget_get_height(slider) / 2.0;
  desk_drag(slider, width * 0.2, middle, width * share, middle);
}

static void
enter(const char *field, const char *text)
{
  desk_click(field);
  desk_press("<Control>a");
  desk_type(text);
}

#define assert_text_has(part) g_assert_nonnull(strstr(desk_text(), part))

static void
test_drag_is_one_undo_step(void)
{
  open_shader("USE NUMBER red DEFAULT 0 ' stays", "RGB(red, 0, 0)", "PAUSE");
  const char *before = desk_text();

  slide("red", 1.05);
  assert_text_has("USE NUMBER red DEFAULT 1 ' stays\n");
  g_assert_cmphex(desk_game_pixel(10, 10), ==, RED);
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, before);
  g_assert_cmphex(desk_game_pixel(10, 10), ==, BLACK);
  g_assert_cmpfloat(slider_value("red"), ==, 0);

  desk_press("Right");
  assert_text_has("DEFAULT 0.01 '");
  enter("Value of red", "-2,5\n");
  assert_text_has("DEFAULT -2.5 '");
  enter("Value of red", "much\n");
  assert_text_has("DEFAULT -2.5 '");
  desk_click("Reset red");
  g_assert_cmpstr(desk_text(), ==, before);
}

static void
test_rows_follow_the_text(void)
{
  open_shader("USE NUMBER red DEFAULT 0", "RGB(red, 0, 0)", "PAUSE");
  slide("red", 1.05);
  GtkWidget *slider = desk_find("red");

  desk_put_cursor_after("DEFAULT 1");
  desk_type(" + (");
  g_assert_true(desk_find("red") == slider);
  g_assert_cmpfloat(slider_value("red"), ==, 1);
  g_assert_cmphex(desk_game_pixel(10, 10), ==, RED);
  for (int i = 0; i < 4; i++)
    desk_press("BackSpace");
  g_assert_cmpfloat(slider_value("red"), ==, 1);

  desk_type("\nUSE NUMBER unread");
  slide("unread", 1.05);
  assert_text_has("USE NUMBER unread DEFAULT 1\n");
  desk_put_cursor_after("red DEFAULT 1\n");
  desk_type("'");
  DESK_WAIT(!desk_peek("Value of unread"));
}

static void
test_driven(void)
{
  open_shader("USE NUMBER red DEFAULT 0.5", "RGB(red, 0, 0)",
              "DO\nSET LAYER 0 !! shader_params({red: 0})\nLOOP");
  const char *before = desk_text();

  DESK_WAIT(desk_shows("set by program") && slider_value("red") == 0);
  slide("red", 1.05);
  DESK_WAIT(desk_game_pixel(10, 10) == RED && desk_shows("overridden"));
  desk_press("F5");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  desk_click("Hand red Back to the Program");
  DESK_WAIT(desk_game_pixel(10, 10) == BLACK && slider_value("red") == 0);
  g_assert_cmpstr(desk_text(), ==, before);
}

static void
test_color_vector_and_image(void)
{
  desk_write_image("leaf.png", 4, 4, GREEN);
  open_shader("USE COLOR ink DEFAULT #000080\nUSE VECTOR at DEFAULT (0.5, 0.5)\nUSE IMAGE mask",
              "RGB(ink.r, TEXTURE(mask, at).g, 0)", "LOADIMG \"leaf.png\", \"leaf\"\nPAUSE");
  GtkWidget *pad = desk_find("at");
  desk_assert_all_named();

  desk_drag(pad, 10, 10, gtk_widget_get_width(pad) + 20, -20);
  assert_text_has("USE VECTOR at DEFAULT (1, 0)\n");

  desk_click("ink");
  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(desk_find_type(GTK_TYPE_COLOR_CHOOSER_WIDGET)),
                             &(GdkRGBA){1, 0.5F, 0, 1});
  desk_press("Escape");
  assert_text_has("USE COLOR ink DEFAULT #FF8000\n");

  desk_click("mask");
  desk_click("leaf");
  assert_text_has("USE IMAGE mask DEFAULT \"leaf\"\n");
  DESK_WAIT(desk_game_pixel(10, 10) == (RED | GREEN));
}

static void
test_tunable_reaches_the_running_game(void)
{
  desk_open_text("USE NUMBER red DEFAULT 0 FROM 0 TO 1 STEP 0.5\nDO\nCLS RGB(red, 0, 0)\nLOOP\n");
  desk_press("F5");
  DESK_WAIT(desk_status()->frames > 30);

  slide("red", 0.9);
  assert_text_has("DEFAULT 1 FROM");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  g_assert_cmpuint(desk_status()->frames, >, 30);
}

static void
test_glsl(void)
{
  desk_write("tint.glsl",
             "@fs fs\n@include shader_fs_core.glsl\nuniform float red = 0.0;\n"
             "out vec4 color;\nvoid main() {\n  color = vec4(red, 0.0, 0.0, 1.0);\n}\n@end\n");
  desk_open("tint.glsl");
  slide("red", 1.05);
  assert_text_has("uniform float red = 1.0;");
  DESK_WAIT(desk_game_pixel(160, 120) == RED);

  desk_put_cursor_after("vec4(red");
  desk_type("x");
  DESK_WAIT(desk_shows("tint.glsl:6"));
  g_assert_cmphex(desk_game_pixel(160, 120), ==, RED);
  desk_press("BackSpace");
  DESK_WAIT(desk_shows("No problems") && desk_game_pixel(160, 120) == RED);
}

static void
test_german_locale(void)
{
  const char *argv[] = {"localedef", "-f", "ISO-8859-1", "-i", "de_DE", desk_path("de_DE"), NULL};

  g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
  g_setenv("LOCPATH", desk_path(""), TRUE);
  gboolean has_locale = setlocale(LC_NUMERIC, "de_DE") != NULL;
  g_unsetenv("LOCPATH");
  if (!has_locale) {
    g_test_skip("the German locale cannot be made here");
    return;
  }
  g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
  open_shader("USE NUMBER red DEFAULT 0 FROM 0 TO 1 STEP 0.5", "RGB(red * 0.8, 0, 0)", "PAUSE");
  slide("red", 0.5);
  assert_text_has("DEFAULT 0.5 FROM");
  g_assert_cmphex(desk_game_pixel(10, 10), ==, 0x660000);
  setlocale(LC_NUMERIC, "C");
}

static void
test_wheel_scrolls_every_parameter(void)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (int i = 0; i < 500; i++)
    g_string_append_printf(text, "USE NUMBER knob%d DEFAULT 0.5\n", i);
  desk_open_text(text->str);
  GtkWidget *slider = desk_find("knob1");
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(desk_find("Parameters")));

  desk_move(slider, 30, gtk_widget_get_height(slider) / 2.0);
  desk_button(5, TRUE);
  desk_button(5, FALSE);
  DESK_WAIT(gtk_adjustment_get_value(scroll) > 0);
  g_assert_cmpstr(desk_text(), ==, text->str);

  DESK_WAIT((gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll)),
             desk_peek("Value of knob499")));
  desk_settle();
  slide("knob499", 1.05);
  assert_text_has("knob499 DEFAULT 1\n");
}

static void
test_sliders_share_their_range(void)
{
  open_shader("USE NUMBER red DEFAULT 4\nUSE VECTOR at DEFAULT (1, 2)", "RGB(red, at.x, 0)",
              "PAUSE");
  g_assert_cmpint(gtk_widget_get_width(desk_find("at.x")), ==,
                  gtk_widget_get_width(desk_find("red")));
  slide("red", 1.05);
  assert_text_has("red DEFAULT 10\n");

  const Shader *shader = program_find_shader(sheen_session_get_program(desk_session()), "tint");
  SliderRange range =
      sheen_session_get_slider_range(desk_session(), shader, shader->parameters[0].parameter);
  g_assert_cmpfloat(range.to, ==, 10);
  enter("Value of red", "40\n");
  g_assert_cmpfloat(gtk_adjustment_get_upper(gtk_range_get_adjustment(GTK_RANGE(desk_find("red")))),
                    ==, 100);
}

static void
test_keyboard_alone(void)
{
  open_shader("USE NUMBER red DEFAULT 0", "RGB(red, 0, 0)", "PAUSE");
  GtkWidget *code = GTK_WIDGET(sheen_window_get_view(desk_window()));

  desk_press("<Shift>F6");
  desk_press("End");
  assert_text_has("USE NUMBER red DEFAULT 1\n");
  int panes = 1;
  for (; !gtk_widget_is_focus(code) && panes < 9; panes++)
    desk_press("<Shift>F6");
  g_assert_cmpint(panes, ==, 4);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/inspector/drag-is-one-undo-step", test_drag_is_one_undo_step);
  desk_add("/inspector/rows-follow-the-text", test_rows_follow_the_text);
  desk_add("/inspector/driven", test_driven);
  desk_add("/inspector/color-vector-and-image", test_color_vector_and_image);
  desk_add("/inspector/tunable-reaches-the-running-game", test_tunable_reaches_the_running_game);
  desk_add("/inspector/german-locale", test_german_locale);
  desk_add("/inspector/wheel-scrolls-every-parameter", test_wheel_scrolls_every_parameter);
  desk_add("/inspector/sliders-share-their-range", test_sliders_share_their_range);
  desk_add("/inspector/glsl", test_glsl);
  desk_add("/inspector/keyboard-alone", test_keyboard_alone);
  return desk_run();
}
