#include "tests/window/screen.h"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <gio/gio.h>
#include <signal.h>
#include <sys/prctl.h>

static Display *display;

static void
end_with_parent(gpointer data)
{
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* A window may be gone by the time that it is asked about. */
static int
ignore_error(Display *from, XErrorEvent *error)
{
  return 0;
}

void
screen_start(int scale)
{
  g_autofree char *size = g_strdup_printf("%dx%dx24", SCREEN_WIDTH * scale, SCREEN_HEIGHT * scale);
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autoptr(GError) error = NULL;

  g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
  g_autoptr(GSubprocess) server =
      g_subprocess_launcher_spawn(launcher, &error, "Xvfb", "-displayfd", "1", "-screen", "0", size,
                                  "-nolisten", "tcp", "-noreset", NULL);
  g_assert_no_error(error);
  g_autoptr(GDataInputStream) lines = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
  g_autofree char *number = g_data_input_stream_read_line(lines, NULL, NULL, &error);
  g_assert_nonnull(number);
  g_autofree char *name = g_strconcat(":", number, NULL);
  g_setenv("DISPLAY", name, TRUE);
  display = XOpenDisplay(name);
  g_assert_nonnull(display);
  /* A key that a slow machine holds for long must not type twice. */
  XAutoRepeatOff(display);
  screen_move(0, SCREEN_HEIGHT * scale - 1);
  screen_sync();
}

/* For a character that the keyboard lacks. */
static KeyCode
lend_spare_key(KeySym keysym)
{
  KeySym both[] = {keysym, keysym};
  int first = 0, last = 0;

  XDisplayKeycodes(display, &first, &last);
  XChangeKeyboardMapping(display, last, G_N_ELEMENTS(both), both, 1);
  return (KeyCode)last;
}

void
screen_key(guint keysym, gboolean down)
{
  KeyCode code = XKeysymToKeycode(display, keysym);
  KeyCode shift = XKeysymToKeycode(display, XK_Shift_L);
  gboolean is_plain = code && XkbKeycodeToKeysym(display, code, 0, 0) == keysym;
  gboolean is_shifted = code && !is_plain && XkbKeycodeToKeysym(display, code, 0, 1) == keysym;

  if (!is_plain && !is_shifted)
    code = lend_spare_key(keysym);
  if (is_shifted && down)
    XTestFakeKeyEvent(display, shift, True, CurrentTime);
  XTestFakeKeyEvent(display, code, down, CurrentTime);
  if (is_shifted && !down)
    XTestFakeKeyEvent(display, shift, False, CurrentTime);
}

void
screen_move(int x, int y)
{
  XTestFakeMotionEvent(display, 0, x, y, CurrentTime);
}

void
screen_button(guint button, gboolean down)
{
  XTestFakeButtonEvent(display, button, down, CurrentTime);
}

void
screen_sync(void)
{
  XErrorHandler usual = XSetErrorHandler(ignore_error);
  XSync(display, False);
  XSetErrorHandler(usual);
}

void
screen_focus(gulong window)
{
  XSetInputFocus(display, window, RevertToPointerRoot, CurrentTime);
  screen_sync();
}

void
screen_locate(gulong window, int *x, int *y)
{
  Window child = None;
  XTranslateCoordinates(display, window, DefaultRootWindow(display), 0, 0, x, y, &child);
}

static GBytes *
capture(int x, int y, int width, int height)
{
  XImage *image =
      XGetImage(display, DefaultRootWindow(display), x, y, width, height, AllPlanes, ZPixmap);
  GBytes *bytes = g_bytes_new(image->data, (gsize)image->bytes_per_line * height);

  XDestroyImage(image);
  return bytes;
}

guint32
screen_pixel(int x, int y)
{
  g_autoptr(GBytes) bytes = capture(x, y, 1, 1);
  return *(const guint32 *)g_bytes_get_data(bytes, NULL) & 0xFFFFFF;
}

GBytes *
screen_capture(int *width, int *height)
{
  *width = DisplayWidth(display, 0);
  *height = DisplayHeight(display, 0);
  return capture(0, 0, *width, *height);
}
