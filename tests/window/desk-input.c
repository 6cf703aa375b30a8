/* The keyboard, the pointer and the pixels, in terms of widgets. */
#include <gdk/x11/gdkx.h>

#include "tests/window/desk.h"
#include "tests/window/screen.h"

enum { DRAG_STEPS = 4 };

/* The keyboard */

static void
send_key(const char *key, gboolean down)
{
  static const struct {
    GdkModifierType mask;
    guint keyval;
  } modifiers[] = {{GDK_CONTROL_MASK, GDK_KEY_Control_L},
                   {GDK_SHIFT_MASK, GDK_KEY_Shift_L},
                   {GDK_ALT_MASK, GDK_KEY_Alt_L}};
  GdkModifierType mask = 0;
  guint keyval = 0;

  if (!gtk_accelerator_parse(key, &keyval, &mask))
    g_error("there is no key “%s”", key);
  if (!down)
    screen_key(keyval, FALSE);
  for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++)
    if (mask & modifiers[i].mask)
      screen_key(modifiers[i].keyval, down);
  if (down)
    screen_key(keyval, TRUE);
}

void
desk_hold(const char *key, gboolean down)
{
  send_key(key, down);
  desk_settle();
}

void
desk_press(const char *key)
{
  send_key(key, TRUE);
  desk_hold(key, FALSE);
}

void
desk_type(const char *text)
{
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    guint keyval = character == '\n'   ? GDK_KEY_Return
                   : character == '\t' ? GDK_KEY_Tab
                                       : gdk_unicode_to_keyval(character);
    screen_key(keyval, TRUE);
    screen_key(keyval, FALSE);
    if (character > 127) /* before its key is lent to another */
      desk_settle();
  }
  desk_settle();
}

/* The pointer */

static void
to_screen(GtkWidget *widget, double x, double y, int *screen_x, int *screen_y)
{
  GtkNative *native = gtk_widget_get_native(widget);
  int scale = gtk_widget_get_scale_factor(widget);
  double left = 0, top = 0;

  g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y));
  gtk_native_get_surface_transform(native, &left, &top);
  screen_locate(gdk_x11_surface_get_xid(gtk_native_get_surface(native)), screen_x, screen_y);
  *screen_x += (int)((x + left) * scale);
  *screen_y += (int)((y + top) * scale);
}

void
desk_move(GtkWidget *widget, double x, double y)
{
  int screen_x = 0, screen_y = 0;

  to_screen(widget, x, y, &screen_x, &screen_y);
  screen_move(screen_x, screen_y);
  desk_settle();
}

void
desk_button(guint button, gboolean down)
{
  screen_button(button, down);
  desk_settle();
}

static void
click(int times)
{
  for (int i = 0; i < times; i++) {
    screen_button(1, TRUE);
    screen_button(1, FALSE);
  }
  desk_settle();
}

void
desk_click_at(GtkWidget *widget, double x, double y)
{
  desk_move(widget, x, y);
  click(1);
}

void
desk_double_click_at(GtkWidget *widget, double x, double y)
{
  desk_move(widget, x, y);
  g_object_set(gtk_settings_get_default(), "gtk-double-click-time", 5000, NULL);
  click(2);
  g_object_set(gtk_settings_get_default(), "gtk-double-click-time", 0, NULL);
}

/* As a person would with the wheel. */
static void
scroll_into_view(GtkWidget *widget)
{
  GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;

  if (!scroller || !gtk_widget_compute_bounds(widget, scroller, &bounds))
    return;
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
  double middle = bounds.origin.y + bounds.size.height / 2,
         height = gtk_widget_get_height(scroller);
  if (middle < 0 || middle >= height) {
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + middle - height / 2);
    desk_settle();
  }
}

void
desk_click(const char *name)
{
  desk_find(name);
  desk_settle();
  scroll_into_view(desk_find(name));
  GtkWidget *widget = desk_find(name);
  desk_click_at(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0);
}

void
desk_drag(GtkWidget *widget, double x, double y, double to_x, double to_y)
{
  int from[2], to[2];

  /* The widget may move or go while it is dragged. */
  to_screen(widget, x, y, &from[0], &from[1]);
  to_screen(widget, to_x, to_y, &to[0], &to[1]);
  desk_move(widget, x, y);
  desk_button(1, TRUE);
  for (int step = 1; step <= DRAG_STEPS; step++) {
    screen_move(from[0] + (to[0] - from[0]) * step / DRAG_STEPS,
                from[1] + (to[1] - from[1]) * step / DRAG_STEPS);
    desk_settle();
  }
  desk_button(1, FALSE);
}

/* Pixels */

guint32
desk_pixel(GtkWidget *widget, double x, double y)
{
  int screen_x = 0, screen_y = 0;

  gdk_display_sync(gdk_display_get_default());
  to_screen(widget, x, y, &screen_x, &screen_y);
  return screen_pixel(screen_x, screen_y);
}

guint32
desk_game_pixel(int x, int y)
{
  double at_x = x + 0.5, at_y = y + 0.5;

  if (!sheen_picture_get_bounds(SHEEN_PICTURE(desk_picture()), &(graphene_rect_t){0}))
    return DESK_NO_PICTURE;
  sheen_picture_from_screen(SHEEN_PICTURE(desk_picture()), &at_x, &at_y);
  return desk_pixel(desk_picture(), at_x, at_y);
}

void
desk_screenshot(const char *path)
{
  int width = 0, height = 0;
  g_autoptr(GBytes) bytes = screen_capture(&width, &height);
  cairo_surface_t *image = cairo_image_surface_create_for_data(
      (guchar *)g_bytes_get_data(bytes, NULL), CAIRO_FORMAT_RGB24, width, height, width * 4);

  cairo_surface_write_to_png(image, path);
  cairo_surface_destroy(image);
}

/* The path goes in whole: the chooser's completion would race with its letters. */
void
desk_choose(const char *path)
{
  GtkWidget *chooser = desk_find_type(GTK_TYPE_FILE_CHOOSER_DIALOG);
  if (gtk_file_chooser_get_action(GTK_FILE_CHOOSER(chooser)) != GTK_FILE_CHOOSER_ACTION_SAVE)
    desk_press("slash");
  DESK_WAIT(GTK_IS_TEXT(gtk_root_get_focus(GTK_ROOT(chooser))));
  gtk_editable_set_text(GTK_EDITABLE(gtk_root_get_focus(GTK_ROOT(chooser))), desk_path(path));
  desk_settle();
  DESK_WAIT(gtk_widget_is_sensitive(
      gtk_dialog_get_widget_for_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT)));
  desk_press("Return");
}

/* The toolkit's half of a drop needs another program, so this begins where that ends. */
void
desk_drop(const char *path)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(desk_window()));
  g_autoptr(GFile) file = g_file_new_for_path(desk_path(path));
  g_auto(GValue) value = G_VALUE_INIT;
  gboolean is_taken = FALSE;

  g_value_set_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST), &(GSList){file});
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_DROP_TARGET(controller))
      g_signal_emit_by_name(controller, "drop", &value, 0.0, 0.0, &is_taken);
  }
  g_assert_true(is_taken);
  desk_settle();
}
