/* The application under test, its files, and waiting for it. */
#include "tests/window/desk.h"

#include <dlfcn.h>
#include <gdk/x11/gdkx.h>
#include <glib/gstdio.h>
#include <locale.h>

#include "project/trees.h"
#include "tests/window/screen.h"
#include "ui/application.h"
#include "ui/gtk-faults.h"
#include "ui/run/pool.h"
#include "ui/shell/window-private.h"

enum { PATIENCE_SECONDS = 40 };

static SheenApplication *application;
static char *home;
static GPtrArray *strings; /* that last until the test ends */
static GPtrArray *living;  /* windows, and their sessions, pictures and documents */

static const char *
keep(char *string)
{
  g_ptr_array_add(strings, string);
  return string;
}

void
desk_forget_strings(void)
{
  g_ptr_array_set_size(strings, 0);
}

/* Waiting */

static gboolean
set_flag(gpointer flag)
{
  *(gboolean *)flag = TRUE;
  return G_SOURCE_REMOVE;
}

static void
run_until_flag(const gboolean *flag)
{
  while (!*flag)
    g_main_context_iteration(NULL, TRUE);
}

static GdkSurface *
surface_of(gpointer window)
{
  return gtk_native_get_surface(window);
}

/* Does a window manager's work: the newest window has the keyboard. */
static GtkWindow *
focus_newest(void)
{
  static gulong focused;
  GListModel *windows = gtk_window_get_toplevels();

  for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
    if (!gtk_widget_get_mapped(GTK_WIDGET(window)))
      continue;
    gulong id = gdk_x11_surface_get_xid(surface_of(window));
    if (id != focused || !gtk_window_is_active(window))
      screen_focus(id);
    focused = id;
    return window;
  }
  return NULL;
}

static void
take_events(void)
{
  gboolean is_idle = FALSE;

  screen_sync();
  gdk_display_sync(gdk_display_get_default());
  g_idle_add(set_flag, &is_idle);
  run_until_flag(&is_idle);
}

static void
draw_frame(void)
{
  GtkWindow *window = focus_newest();
  g_autoptr(GdkFrameClock) clock =
      window ? g_object_ref(gtk_widget_get_frame_clock(GTK_WIDGET(window))) : NULL;
  gboolean is_done = FALSE;

  if (!clock)
    return;
  /* The window may close instead. */
  gulong painted = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_flag), &is_done);
  gulong unmapped =
      g_signal_connect_swapped(g_object_ref(window), "unmap", G_CALLBACK(set_flag), &is_done);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  run_until_flag(&is_done);
  g_clear_signal_handler(&painted, clock);
  if (g_signal_handler_is_connected(window, unmapped))
    g_clear_signal_handler(&unmapped, window);
  g_object_unref(window);
}

/* Twice, since what follows from an event may wait for the frame after it. */
void
desk_settle(void)
{
  for (int round = 0; round < 2; round++) {
    take_events();
    while (desk_window() && sheen_window_is_saving(desk_window()))
      g_main_context_iteration(NULL, TRUE);
    DESK_WAIT(desk_runs_have_caught_up());
    draw_frame();
  }
  gdk_display_sync(gdk_display_get_default());
}

void
desk_wait(gint64 since, const char *condition, const char *place)
{
  gboolean is_over = FALSE;
  const char *patience = g_getenv("SHEEN_TEST_PATIENCE");
  gint64 seconds = patience ? g_ascii_strtoll(patience, NULL, 10) : PATIENCE_SECONDS;

  if (g_get_monotonic_time() - since > seconds * G_USEC_PER_SEC) {
    const char *path = keep(g_test_build_filename(G_TEST_BUILT, "failed.png", NULL));
    desk_screenshot(path);
    g_error("%s: waited in vain for %s; see %s", place, condition, path);
  }
  g_timeout_add(10, set_flag, &is_over);
  run_until_flag(&is_over);
  focus_newest();
}

/* Files */

const char *
desk_path(const char *path)
{
  return keep(g_build_filename(home, "game", path, NULL));
}

static void
write_bytes(const char *path, const char *bytes, gsize size)
{
  g_mkdir_with_parents(keep(g_path_get_dirname(desk_path(path))), 0700);
  g_assert_true(g_file_set_contents(desk_path(path), bytes, (gssize)size, NULL));
}

void
desk_write(const char *path, const char *text)
{
  write_bytes(path, text, strlen(text));
}

void
desk_write_image(const char *path, int width, int height, guint32 rgb)
{
  Picture *picture = picture_new(width, height);
  guint32 rgba = GUINT32_TO_BE(rgb << 8 | 0xFF);
  Buffer png = {0};

  for (int i = 0; i < width * height; i++)
    memcpy(picture_at(picture, i, 0), &rgba, sizeof rgba);
  picture_encode_png(picture, &png);
  write_bytes(path, png.data, png.size);
  buffer_free(&png);
  picture_unref(picture);
}

const char *
desk_read(const char *path)
{
  char *text = NULL;
  return g_file_get_contents(desk_path(path), &text, NULL, NULL) ? keep(text) : NULL;
}

/* Windows */

SheenWindow *
desk_window(void)
{
  GListModel *windows = gtk_window_get_toplevels();

  for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
    g_autoptr(GObject) window = g_list_model_get_item(windows, i);
    if (SHEEN_IS_WINDOW(window))
      return SHEEN_WINDOW(window);
  }
  return NULL;
}

SheenSession *
desk_session(void)
{
  return sheen_window_get_session(desk_window());
}

GtkWidget *
desk_picture(void)
{
  return GTK_WIDGET(sheen_window_get_picture(desk_window()));
}

SheenWindow *
desk_open(const char *argument)
{
  sheen_application_open(application, argument ? desk_path(argument) : NULL);
  DESK_WAIT(gtk_window_is_active(GTK_WINDOW(desk_window())));
  desk_settle();
  return desk_window();
}

SheenWindow *
desk_open_text(const char *text)
{
  desk_write("main.bas", text);
  return desk_open("main.bas");
}

const char *
desk_text(void)
{
  return keep(g_strdup(sheen_document_get_text(sheen_session_get_document(desk_session()))));
}

void
desk_put_cursor_after(const char *text)
{
  SheenDocument *document = sheen_session_get_document(desk_session());
  const char *whole = desk_text(), *found = strstr(whole, text);
  GtkTextIter cursor;

  if (!found)
    g_error("“%s” is not in the text:\n%s", text, whole);
  sheen_document_get_iter(document, &cursor, (uint32_t)(found + strlen(text) - whole));
  gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(document), &cursor);
  sheen_window_show_file(desk_window(), sheen_document_get_path(document), (Position){0});
  desk_settle();
}

/* The tests */

/* Keeps the graphics driver loaded, since what it holds would look lost once it was gone. */
int
dlclose(void *handle)
{
  return 0;
}

/* GLib, GTK and GtkSourceView each lose a little. They are built without frame
 * pointers, so what they allocate cannot be told from ours; watch() covers the objects instead. */
const char *__lsan_default_suppressions(void);
const char *
__lsan_default_suppressions(void)
{
  return "leak:libglib-2.0.so\nleak:libgtk-4.so\nleak:libcairo.so\nleak:libpixman-1.so\n"
         "leak:libharfbuzz.so\nleak:libX11.so\n";
}

static void
on_gone(gpointer object)
{
  g_ptr_array_remove(living, object);
}

/* A weak reference would count a window as gone once it is disposed of, though it may have leaked.
 */
static void
watch(gpointer object)
{
  g_ptr_array_add(living, object);
  g_object_set_data_full(object, "desk-watch", object, on_gone);
}

static void
on_view_added(SheenWindow *window, GtkTextView *view)
{
  watch(gtk_text_view_get_buffer(view));
  /* GTK 4.8 leaks a reference to the buffer each time that text in it is selected. */
  g_signal_connect(gtk_text_view_get_buffer(view), "notify::has-selection", G_CALLBACK(on_gone),
                   NULL);
}

static void
on_window_added(GtkApplication *self, GObject *window)
{
  if (!SHEEN_IS_WINDOW(window))
    return;
  watch(window);
  g_signal_connect(window, "view-added", G_CALLBACK(on_view_added), NULL);
  watch(sheen_window_get_session(SHEEN_WINDOW(window)));
  watch(sheen_window_get_picture(SHEEN_WINDOW(window)));
}

/* As a click on the window's close button would first. A popover that is destroyed while it has the
 * pointer leaves that grab behind, and the next window would lose its first click. */
static void
close_popovers(GtkWidget *widget)
{
  for (GtkWidget *child = gtk_widget_get_first_child(widget), *next; child; child = next) {
    next = gtk_widget_get_next_sibling(child);
    close_popovers(child);
  }
  if (GTK_IS_POPOVER(widget) && gtk_popover_get_autohide(GTK_POPOVER(widget)))
    gtk_popover_popdown(GTK_POPOVER(widget));
}

static void
note_flushed(GObject *autosave, GAsyncResult *result, gpointer is_flushed)
{
  *(gboolean *)is_flushed = TRUE;
}

void
desk_flush_draft(void)
{
  gboolean is_flushed = FALSE;

  sheen_autosave_flush(desk_window()->autosave, note_flushed, &is_flushed);
  DESK_WAIT(is_flushed);
}

void
desk_close_all(void)
{
  GListModel *windows = gtk_window_get_toplevels();

  for (guint count; (count = g_list_model_get_n_items(windows)) > 0;) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, count - 1);
    close_popovers(GTK_WIDGET(window));
    gtk_window_destroy(window);
  }
  for (gint64 since = g_get_monotonic_time(); living->len > 0;)
    desk_wait(since,
              keep(g_strdup_printf("a %s to be freed", G_OBJECT_TYPE_NAME(living->pdata[0]))),
              G_STRFUNC);
}

static void
delete_tree(const char *path)
{
  g_autoptr(GFile) top = g_file_new_for_path(path);
  tree_delete(top);
}

static void
run_test(gconstpointer data)
{
  void (*const *test)(void) = data;
  g_autoptr(GSettingsSchema) schema = NULL;

  g_mkdir_with_parents(desk_path(""), 0700);
  (*test)();
  desk_close_all();
  pool_wait_and_close();

  g_object_get(sheen_settings(), "settings-schema", &schema, NULL);
  g_auto(GStrv) keys = g_settings_schema_list_keys(schema);
  for (char **key = keys; *key; key++)
    g_settings_reset(sheen_settings(), *key);
  delete_tree(desk_path(""));
  delete_tree(g_get_user_data_dir());
  desk_forget_strings();
}

void
desk_add(const char *path, void (*test)(void))
{
  g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), run_test, g_free);
}

static void
isolate(void)
{
  const char *folders[] = {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME",
                           "XDG_RUNTIME_DIR"};

  home = g_dir_make_tmp("sheen-desk-XXXXXX", NULL);
  g_setenv("HOME", home, TRUE);
  for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_autofree char *folder = g_build_filename(home, folders[i], NULL);
    g_mkdir(folder, 0700);
    g_setenv(folders[i], folder, TRUE);
  }
  g_unsetenv("WAYLAND_DISPLAY");
  g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv("GDK_BACKEND", "x11", TRUE);
  g_setenv("GTK_A11Y", "test", TRUE);
  g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv("GIO_USE_VFS", "local", TRUE);
  g_setenv("ADW_DISABLE_PORTAL", "1", TRUE);
  g_setenv("SDL_AUDIODRIVER", "dummy", FALSE);
}

void
desk_init(int *argc, char ***argv)
{
  g_autoptr(GError) error = NULL;
  const char *scale = g_getenv("GDK_SCALE");

  isolate();
  g_test_init(argc, argv, NULL);
  g_log_set_writer_func(sheen_write_log, NULL, NULL);
  living = g_ptr_array_new();
  strings = g_ptr_array_new_with_free_func(g_free);
  screen_start(scale ? g_ascii_digit_value(*scale) : 1);
  gtk_init();
  /* Two clicks of a test are never a double click by chance. */
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
               FALSE, "gtk-double-click-time", 0, "gtk-long-press-time", 60000, NULL);
  application = sheen_application_new();
  g_signal_connect(application, "window-added", G_CALLBACK(on_window_added), NULL);
  g_application_register(G_APPLICATION(application), NULL, &error);
  g_assert_no_error(error);
}

int
desk_run(void)
{
  int status = g_test_run();

  delete_tree(home);
  return status;
}
