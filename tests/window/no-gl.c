/* A machine with no OpenGL. */
#include "tests/window/desk.h"

static void
test_edit_and_save(void)
{
  desk_open_text("CLS #FF0000\n");
  DESK_WAIT(desk_shows("You can still edit and save"));
  desk_press("F5");
  DESK_WAIT(desk_shows("cannot run without OpenGL"));
  desk_type("'");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("main.bas"), ==, "'CLS #FF0000\n");

  desk_press("End");
  desk_type("\nPRINT 6 * 7");
  desk_press("F5");
  DESK_WAIT(desk_shows("42"));
  desk_press("<Control>n");
  desk_find("Blank Game");
}

int
main(int argc, char **argv)
{
  if (GTK_CHECK_VERSION(4, 16, 0))
    g_setenv("GDK_DISABLE", "gl,vulkan", TRUE);
  else
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);
  g_setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null", TRUE);
  desk_init(&argc, &argv);
  desk_add("/no-gl/edit-and-save", test_edit_and_save);
  return desk_run();
}
