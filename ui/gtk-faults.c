#include "ui/gtk-faults.h"

#include <gtk/gtk.h>

/* A scroll bar that comes or goes while its contents are laid out asks for a resize. GTK may lose
 * that on the way up, and then paints nothing for the ancestors that it did reach. */

static void
allocate_ancestors(GtkWidget *widget, GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func(clock, allocate_ancestors, widget);
  while ((widget = gtk_widget_get_parent(widget)))
    gtk_widget_queue_allocate(widget);
}

static void
on_range_changed(GtkWidget *scroller)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(scroller);

  if (!clock)
    return;
  g_signal_handlers_disconnect_by_func(clock, allocate_ancestors, scroller);
  g_signal_connect_object(clock, "layout", G_CALLBACK(allocate_ancestors), scroller,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
}

static void
watch_range(GtkAdjustment *range, GtkWidget *scroller, gboolean is_mapped)
{
  if (is_mapped)
    g_signal_connect_object(range, "changed", G_CALLBACK(on_range_changed), scroller,
                            G_CONNECT_SWAPPED);
  else
    g_signal_handlers_disconnect_by_func(range, on_range_changed, scroller);
}

static gboolean
on_any_mapping(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  gpointer widget = g_value_get_object(&values[0]);
  gboolean is_mapped = GPOINTER_TO_INT(data);

  if (GTK_IS_SCROLLED_WINDOW(widget)) {
    watch_range(gtk_scrolled_window_get_hadjustment(widget), widget, is_mapped);
    watch_range(gtk_scrolled_window_get_vadjustment(widget), widget, is_mapped);
  }
  /* A menu item takes the focus shortly after the pointer has moved on it, even if a click has
   * closed its menu by then. Keys would go nowhere. */
  if (GTK_IS_POPOVER_MENU(widget))
    gtk_widget_set_can_focus(widget, is_mapped);
  return TRUE;
}

void
sheen_guard_against_gtk_faults(void)
{
  g_autoptr(GTypeClass) class = g_type_class_ref(GTK_TYPE_WIDGET);

  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_any_mapping,
                             GINT_TO_POINTER(TRUE), NULL);
  g_signal_add_emission_hook(g_signal_lookup("unmap", GTK_TYPE_WIDGET), 0, on_any_mapping,
                             GINT_TO_POINTER(FALSE), NULL);
}

GLogWriterOutput
sheen_write_log(GLogLevelFlags level, const GLogField *fields, gsize count, gpointer data)
{
  /* GTK 4.8 says this of a scroll bar whose text grows while it is being laid out. */
  for (gsize i = 0; i < count; i++)
    if (g_str_equal(fields[i].key, "MESSAGE") && fields[i].length < 0 &&
        g_str_has_prefix(fields[i].value, "Trying to snapshot GtkGizmo"))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default(level, fields, count, data);
}
