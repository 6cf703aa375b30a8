/* A display with two pixels to each unit, whose GTK draws with OpenGL ES as newer ones do. */
#include "tests/window/desk.h"

static void
test_picture_and_mouse(void)
{
  desk_open_text(
      "CLS #FF0000\nDO\nIF KEY(\"mouse left\") THEN PSET (MOUSE.x, MOUSE.y), #00FF00\nLOOP\n");
  GtkWidget *picture = desk_picture();
  double width = gtk_widget_get_width(picture), height = gtk_widget_get_height(picture);

  g_assert_cmpint(gtk_widget_get_scale_factor(picture), ==, 2);
  DESK_WAIT(desk_pixel(picture, 0, 0) == 0xFF0000);
  g_assert_cmphex(desk_pixel(picture, width - 0.5, height - 0.5), ==, 0xFF0000);
  g_assert_true(gdk_gl_context_get_use_es(gtk_gl_area_get_context(GTK_GL_AREA(picture))));
  g_assert_true(desk_status()->is_es);

  desk_press("F5");
  desk_move(picture, width * 300.5 / 320, height * 200.5 / 240);
  desk_button(1, TRUE);
  DESK_WAIT(desk_game_pixel(300, 200) == 0x00FF00);
  desk_button(1, FALSE);
  g_assert_cmphex(desk_game_pixel(301, 200), ==, 0xFF0000);
  g_assert_cmphex(desk_game_pixel(300, 199), ==, 0xFF0000);
}

int
main(int argc, char **argv)
{
  g_setenv("GDK_SCALE", "2", TRUE);
  if (GTK_CHECK_VERSION(4, 16, 0))
    g_setenv("GDK_DISABLE", "gl-api", TRUE);
  else
    g_setenv("GDK_DEBUG", "gl-gles", TRUE);
  g_setenv("GSK_RENDERER", "gl", TRUE);
  g_setenv("SHEEN_GL", "es", TRUE);
  desk_init(&argc, &argv);
  desk_add("/dense/picture-and-mouse", test_picture_and_mouse);
  return desk_run();
}
