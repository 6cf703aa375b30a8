#include "ui/widgets.h"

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
