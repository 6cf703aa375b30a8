/* Drives the real window as a person would: on an X screen of its own, 1280 by 800, with real key
 * and pointer events. A test runs in the same process as the window, so it can also look inside.
 * Any warning from GTK fails it, and so does a window or session that outlives it.
 *
 *   static void
 *   test_typing(void)
 *   {
 *     desk_open_text("CLS #FF0000\n");
 *     desk_press("<Control>End");
 *     desk_type("CLS #00FF00");
 *     DESK_WAIT(desk_game_pixel(10, 10) == 0x00FF00);
 *   }
 *
 *   int
 *   main(int argc, char **argv)
 *   {
 *     desk_init(&argc, &argv);
 *     desk_add("/window/typing", test_typing);
 *     return desk_run();
 *   }
 *
 * Each input function returns once the window has handled the events and drawn a frame. */
#pragma once

#include "ui/window.h"

void desk_init(int *argc, char ***argv);
int desk_run(void);

/* The test starts with an empty project folder, no drafts and default settings. Its windows are
 * closed for it. */
void desk_add(const char *path, void (*test)(void));

/* Files, by their path in the test's project folder. The strings that are given back last until the
 * test ends. desk_read gives NULL for a file that is not there. */
const char *desk_path(const char *path);
void desk_write(const char *path, const char *text);
void desk_write_image(const char *path, int width, int height, guint32 rgb);
const char *desk_read(const char *path);

/* Frees those strings early, so that a long test does not grow by them. */
void desk_forget_strings(void);

/* Opens a window as the command line does: "main.bas", "main.bas:7:18", "." or NULL. */
SheenWindow *desk_open(const char *argument);

/* Writes main.bas, and opens it. */
SheenWindow *desk_open_text(const char *text);

/* Waits until the newest window has had its turn to write its draft. */
void desk_flush_draft(void);

/* Destroys every window as a crash would, with no question and no last draft. */
void desk_close_all(void);

/* The newest window that is still open, and its parts. */
SheenWindow *desk_window(void);
SheenSession *desk_session(void);
GtkWidget *desk_picture(void);

/* The text in the present tab. */
const char *desk_text(void);

/* Puts the keyboard in the editor, and the cursor just after the first `text` there. */
void desk_put_cursor_after(const char *text);

/* The keyboard. A key is written as an accelerator: "F5", "<Control>s", "Return". Typing goes
 * through the editor's help, so Return indents. */
void desk_type(const char *text);
void desk_press(const char *key);
void desk_hold(const char *key, gboolean down);

/* Finds a widget that is on screen, in any window or popover, by its accessible name, its text or
 * its tooltip. Controls come before labels. desk_find waits for it, and desk_peek may give NULL. */
GtkWidget *desk_find(const char *name);
GtkWidget *desk_peek(const char *name);
GtkWidget *desk_find_type(GType type);

/* Whether a label or text view on screen contains the text. */
gboolean desk_shows(const char *text);

/* The pointer. Places are in the widget's own coordinates; buttons count from 1. */
void desk_click(const char *name);
void desk_click_at(GtkWidget *widget, double x, double y);
void desk_double_click_at(GtkWidget *widget, double x, double y);
void desk_drag(GtkWidget *widget, double x, double y, double to_x, double to_y);
void desk_move(GtkWidget *widget, double x, double y);
void desk_button(guint button, gboolean down);

/* Drops a file of the project folder on the window. */
void desk_drop(const char *path);

/* Answers the file chooser with a path in the project folder. */
void desk_choose(const char *path);

/* What the X screen shows, as 0xRRGGBB: at a place in a widget, or at a pixel of the game. */
enum { DESK_NO_PICTURE = 0x1000000 };
guint32 desk_pixel(GtkWidget *widget, double x, double y);
guint32 desk_game_pixel(int x, int y);

/* Writes the X screen to a PNG file. */
void desk_screenshot(const char *path);

/* Fails if a control on screen has no accessible name. */
void desk_assert_all_named(void);

/* Of the shown run, once it has reported. */
const RunStatus *desk_status(void);

/* Its last frame, at zoom 1. */
Picture *desk_capture(void);

/* Of pid_t: the runners that a process has started. */
GArray *desk_list_runners(pid_t parent);

/* Whether each run has shown all that it was given, or is too slow to be waited for. */
enum { DESK_SLOW_FRAME_SECONDS = 5 };
gboolean desk_runs_have_caught_up(void);

/* Lets the window handle what is pending and its runs catch up, and has it draw a frame. */
void desk_settle(void);

/* Runs the window until the condition holds. After 40 seconds, or SHEEN_TEST_PATIENCE, the test
 * fails and leaves a screenshot in the build folder. */
#define DESK_WAIT(condition)                                      \
  for (gint64 desk_since = g_get_monotonic_time(); !(condition);) \
  desk_wait(desk_since, #condition, G_STRLOC)
void desk_wait(gint64 since, const char *condition, const char *place);
