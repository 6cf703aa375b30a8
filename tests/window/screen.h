/* An X server of the test's own, and its keyboard, pointer and pixels. It knows nothing of GTK. */
#pragma once

#include <glib.h>

enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 800 };

/* Sets DISPLAY. The server ends with this process. Its sides are multiplied by `scale`. */
void screen_start(int scale);

/* `keysym` is X's, which is also GDK's. Shift is added where the key needs it. */
void screen_key(guint keysym, gboolean down);
void screen_move(int x, int y);
void screen_button(guint button, gboolean down);

/* There is no window manager, so these do its work. */
void screen_focus(gulong window);
void screen_locate(gulong window, int *x, int *y);

/* Returns once the server has dealt with all of the above. */
void screen_sync(void);

/* As 0xRRGGBB. */
guint32 screen_pixel(int x, int y);

/* Four bytes to a pixel: blue, green, red, and one that means nothing. */
GBytes *screen_capture(int *width, int *height);
