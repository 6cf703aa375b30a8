/* The effects library, and hand-written GLSL in the window. */
#include "tests/window/desk.h"
#include "ui/effects/insert.h"

static const char program[] = "' A game\nSCREEN 40, 30\nCLS #CC6600\nPSET (0, 0), #FFFFFF\nPAUSE";

static void
test_show_and_insert(void)
{
  desk_open_text(program);
  DESK_WAIT(desk_game_pixel(20, 20) == 0xCC6600);
  desk_click("Add an Effect");
  desk_click("Search effects");
  desk_type("oppos");
  GtkWidget *card = desk_find("Negative");
  DESK_WAIT(desk_pixel(card, 100, 80) == 0x3399FF);
  desk_assert_all_named();

  desk_click("Negative");
  DESK_WAIT(strstr(desk_text(), "PAUSE\n\n' Swaps every color"));
  desk_click("Use on Screen");
  g_assert_nonnull(strstr(desk_text(), "SCREEN 40, 30\nSET SCREEN !! shader(\"negative\")\nCLS"));
  DESK_WAIT(desk_game_pixel(20, 20) == 0x3399FF);
  desk_press("<Control>z");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, program);
}

static void
test_every_effect_fits_in_twice(void)
{
  g_autoptr(GPtrArray) effects = effects_load();

  g_assert_cmpuint(effects->len, >=, 20);
  desk_open_text("");
  for (guint i = 0; i < 2 * effects->len; i++)
    effect_insert(desk_window(), effects->pdata[i / 2]);
  const Program *made = sheen_session_get_program(desk_session());
  g_assert_false(program_has_errors(made));
  g_assert_cmpuint(made->shaders.count, ==, 2 * effects->len);
  g_assert_nonnull(strstr(desk_text(), "SET SPRITE n !! shader(\"outline 2\") padding(1)\n"));
}

static void
test_glsl_is_live(void)
{
  desk_write("a.glsl",
             "@fs fs\n@include shader_fs_core.glsl\nuniform float level = 0.2;\nout vec4 oColor;\n"
             "void main() {\n  oColor = vec4(level, 0.0, 0.0, 1.0);\n}\n@end\n");
  desk_open_text("LOADSHADER \"a.glsl\", \"a\"\nSET LAYER 0 !! shader(\"a\")\nPAUSE\n");
  DESK_WAIT(desk_game_pixel(20, 200) == 0x330000);
  sheen_window_show_file(desk_window(), "a.glsl", (Position){1, 1});
  desk_put_cursor_after("level, 0.");
  desk_type("4");
  DESK_WAIT(desk_game_pixel(20, 200) == 0x336600);

  desk_put_cursor_after("vec4(level");
  desk_type("s");
  DESK_WAIT(desk_shows("“levels” is not declared") && desk_shows("a.glsl:6"));
  g_assert_cmphex(desk_game_pixel(20, 200), ==, 0x336600);
  desk_press("BackSpace");

  GtkWidget *slider = desk_find_type(GTK_TYPE_SCALE);
  desk_click_at(slider, gtk_widget_get_width(slider) * 0.7, gtk_widget_get_height(slider) / 2.0);
  DESK_WAIT(!strstr(desk_text(), "level = 0.2;") && desk_game_pixel(20, 200) > 0x400000);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/effects/show-and-insert", test_show_and_insert);
  desk_add("/effects/every-effect-fits-in-twice", test_every_effect_fits_in_twice);
  desk_add("/effects/glsl-is-live", test_glsl_is_live);
  return desk_run();
}
