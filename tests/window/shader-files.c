/* Other people's shaders are dropped or pasted into the window. */
#include "tests/window/desk.h"

#define GAME "SCREEN 320, 240\nCLS #0000FF\nPAUSE\n"
#define TOY \
  "uniform float level = 0.2;\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(level, 0, 0, 1); }\n"

static const char *
main_text(void)
{
  return sheen_session_get_program(desk_session())->sources.items[0]->text;
}

static void
paste(const char *text)
{
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(desk_window())), text);
  desk_press("<Control>v");
}

static void
test_drop_shows_it_with_sliders(void)
{
  desk_write("mine/main.bas", GAME);
  desk_write("Red Toy.txt", TOY);
  desk_open("mine");
  desk_drop("Red Toy.txt");
  DESK_WAIT(desk_game_pixel(160, 120) == 0x330000);
  g_assert_cmpstr(desk_read("mine/Red Toy.txt"), ==, TOY);

  GtkWidget *slider = desk_find("level");
  double width = gtk_widget_get_width(slider), middle = gtk_widget_get_height(slider) / 2.0;
  desk_drag(slider, width * 0.2, middle, width * 1.05, middle);
  DESK_WAIT(strstr(desk_text(), "level = 1.0;") && desk_game_pixel(160, 120) == 0xFF0000);
  g_assert_cmpstr(main_text(), ==,
                  "SCREEN 320, 240\nLOADSHADER \"Red Toy.txt\", \"red toy\"\nCLS #0000FF\nPAUSE\n");
}

static void
test_drop_brings_what_it_needs(void)
{
  desk_write("mine/main.bas", GAME);
  desk_write("set/Ink.fs",
             "/*{\"IMPORTED\": {\"ink\": {\"PATH\": \"ink.png\"}}}*/\nvarying float gain;\n"
             "void main() { gl_FragColor = vec4(IMG_THIS_PIXEL(ink).rgb * gain, 1.0); }\n");
  desk_write("set/Ink.vs",
             "varying float gain;\nvoid main() { isf_vertShaderInit(); gain = 0.4; }");
  desk_write_image("set/ink.png", 2, 2, 0x00FF00);
  desk_write_image("set/other.png", 2, 2, 0xFF0000);
  desk_open("mine");
  desk_drop("set/Ink.fs");
  DESK_WAIT(desk_game_pixel(160, 120) == 0x006600);
  g_assert_null(desk_read("mine/Ink/other.png"));

  desk_click("Use on Screen");
  g_assert_nonnull(strstr(desk_text(), "\"Ink/Ink.fs\", \"ink\"\nSET SCREEN !! shader(\"ink\")\n"));
  DESK_WAIT(desk_game_pixel(5, 5) == 0x006600);
}

static void
test_another_kind_says_why(void)
{
  desk_write("mine/main.bas", GAME);
  desk_write("water.glsl", "shader_type canvas_item;\nvoid fragment() {}\n");
  desk_open("mine");
  desk_drop("water.glsl");
  DESK_WAIT(desk_shows("a shader for Godot"));
  sheen_window_show_file(desk_window(), "main.bas", (Position){0});
  g_assert_cmpstr(desk_text(), ==, GAME);
}

static void
test_paste(void)
{
  desk_open_text(GAME);
  desk_put_cursor_after("PAUSE\n");
  paste("' void mainImage() {\n");
  DESK_WAIT(g_str_equal(desk_text(), GAME "' void mainImage() {\n"));

  paste(TOY);
  DESK_WAIT(desk_game_pixel(160, 120) == 0x330000);
  desk_find("level");
  g_assert_cmpstr(desk_read("shadertoy.glsl"), ==, TOY);
  g_assert_nonnull(strstr(main_text(), "LOADSHADER \"shadertoy.glsl\", \"shadertoy\"\n"));

  /* In a file of GLSL it is only text. */
  desk_press("<Control>a");
  paste("void mainImage(out vec4 c, vec2 p) { c = vec4(0, 1, 0, 1); }");
  DESK_WAIT(desk_game_pixel(160, 120) == 0x00FF00);
  g_assert_null(desk_read("shadertoy-2.glsl"));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/shader-files/drop-shows-it-with-sliders", test_drop_shows_it_with_sliders);
  desk_add("/shader-files/drop-brings-what-it-needs", test_drop_brings_what_it_needs);
  desk_add("/shader-files/another-kind-says-why", test_another_kind_says_why);
  desk_add("/shader-files/paste", test_paste);
  return desk_run();
}
