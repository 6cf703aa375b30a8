#include "ui/widgets.h"

#include "project/places.h"

void
sheen_set_name(gpointer widget, const char *name)
{
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

GtkWidget *
sheen_icon_button_new(const char *icon_name, const char *name, const char *action)
{
  GtkWidget *button = gtk_button_new_from_icon_name(icon_name);

  gtk_widget_add_css_class(button, "flat");
  gtk_widget_set_tooltip_text(button, name);
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  sheen_set_name(button, name);
  if (action)
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
  return button;
}

void
sheen_enable_action(gpointer map, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(map, name)), enabled);
}

void
sheen_follow(gpointer source, GCallback handler, gpointer object, ...)
{
  va_list signals;

  va_start(signals, object);
  for (const char *name; (name = va_arg(signals, const char *));)
    g_signal_connect_object(source, name, handler, object, G_CONNECT_SWAPPED);
  va_end(signals);
}

typedef struct {
  GtkWidget *widget;
  void (*refresh)(gpointer widget);
  guint source;
} Refresh;

static void
free_refresh(gpointer data)
{
  Refresh *pending = data;
  g_clear_handle_id(&pending->source, g_source_remove);
  g_free(pending);
}

static gboolean
run_refresh(gpointer data)
{
  Refresh *pending = data;

  pending->source = 0;
  if (gtk_widget_get_root(pending->widget))
    pending->refresh(pending->widget);
  return G_SOURCE_REMOVE;
}

void
sheen_refresh_soon(gpointer widget, GCallback refresh)
{
  Refresh *pending = g_object_get_data(widget, "sheen-refresh");

  if (!pending) {
    pending = g_new(Refresh, 1);
    *pending = (Refresh){widget, (void (*)(gpointer))refresh};
    g_object_set_data_full(widget, "sheen-refresh", pending, free_refresh);
  }
  if (!pending->source)
    pending->source = g_idle_add(run_refresh, pending);
}

void
sheen_set_label(GtkLabel *label, const char *text)
{
  if (!g_str_equal(gtk_label_get_text(label), text))
    gtk_label_set_text(label, text);
}

static void
on_chooser_response(GtkWidget *widget, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
  SheenChosen *const *chosen = g_object_get_data(G_OBJECT(chooser), "sheen-chosen");

  /* The signal keeps the chooser alive until this returns. */
  g_object_set_data(G_OBJECT(widget), "sheen-chooser", NULL);
  if (response == GTK_RESPONSE_ACCEPT && file && g_file_peek_path(file))
    (*chosen)(widget, file);
}

static void
show_chooser(GtkNativeDialog *chooser)
{
  gtk_native_dialog_show(chooser);
  g_object_unref(chooser);
}

GtkFileChooser *
sheen_choose_file(gpointer widget, GtkFileChooserAction action, const char *title,
                  SheenChosen *chosen)
{
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new(title, window, action, NULL, NULL);

  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  g_object_set_data_full(G_OBJECT(chooser), "sheen-chosen", g_memdup2(&chosen, sizeof chosen),
                         g_free);
  g_object_set_data_full(widget, "sheen-chooser", chooser, g_object_unref);
  sheen_follow(chooser, G_CALLBACK(on_chooser_response), widget, "response", NULL);
  g_idle_add_once((GSourceOnceFunc)show_chooser, g_object_ref(chooser));
  return GTK_FILE_CHOOSER(chooser);
}

void
sheen_filter_files(GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();

  gtk_file_filter_set_name(filter, name);
  for (const char *const *suffix = suffixes; *suffix; suffix++)
    gtk_file_filter_add_suffix(filter, *suffix);
  gtk_file_chooser_add_filter(chooser, filter);
}

/* The portal's chooser runs outside the sandbox. Newer portals map their own paths back, and older
 * ones pass on no folder for opening. They would pass it on for saving, which then fails. */
void
sheen_start_chooser_in(GtkFileChooser *chooser, GFile *folder)
{
  g_autofree char *path = place_host_path(g_file_peek_path(folder));

  if (!path && gtk_file_chooser_get_action(chooser) != GTK_FILE_CHOOSER_ACTION_SAVE)
    path = place_portal_path(g_file_peek_path(folder));
  g_autoptr(GFile) start = path ? g_file_new_for_path(path) : NULL;
  if (start)
    gtk_file_chooser_set_current_folder(chooser, start, NULL);
}

char *
sheen_capitalize(const char *message)
{
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  GString *text = g_string_new(*valid ? g_utf8_next_char(valid) : "");
  if (*valid)
    g_string_prepend_unichar(text, g_unichar_totitle(g_utf8_get_char(valid)));
  return g_string_free(text, FALSE);
}

GtkSymbolicPaintable *
sheen_get_icon(GtkWidget *widget, const char *name, int size)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display(gtk_widget_get_display(widget));
  GHashTable *icons = g_object_get_data(G_OBJECT(theme), "sheen-icons");
  int scale = gtk_widget_get_scale_factor(widget);
  g_autofree char *key = g_strdup_printf("%s %d %d", name, size, scale);

  if (!icons) {
    icons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    g_object_set_data_full(G_OBJECT(theme), "sheen-icons", icons,
                           (GDestroyNotify)g_hash_table_unref);
    g_signal_connect_swapped(theme, "changed", G_CALLBACK(g_hash_table_remove_all), icons);
  }
  if (!g_hash_table_contains(icons, key))
    g_hash_table_insert(
        icons, g_strdup(key),
        gtk_icon_theme_lookup_icon(theme, name, NULL, size, scale, GTK_TEXT_DIR_LTR, 0));
  return g_hash_table_lookup(icons, key);
}

void
sheen_set_problem_icon(GtkImage *icon, gboolean is_error)
{
  gtk_image_set_from_icon_name(icon,
                               is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  gtk_widget_set_css_classes(GTK_WIDGET(icon),
                             (const char *[]){is_error ? "error" : "warning", NULL});
}

void
sheen_fill_checkers(cairo_t *cr)
{
  static const guint32 greys[] = {0xFF969696, 0xFF828282, 0xFF828282, 0xFF969696};
  cairo_surface_t *tile =
      cairo_image_surface_create_for_data((guchar *)greys, CAIRO_FORMAT_RGB24, 2, 2, 8);
  cairo_matrix_t matrix;

  cairo_set_source_surface(cr, tile, 0, 0);
  cairo_matrix_init_scale(&matrix, 1.0 / 8, 1.0 / 8);
  cairo_pattern_set_matrix(cairo_get_source(cr), &matrix);
  cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
  cairo_fill(cr);
  cairo_surface_destroy(tile);
}

void
sheen_ignore_wheel(GtkWidget *slider)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
      gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
  }
}
