#include "ui/shell/preferences.h"

#include "ui/window.h"

struct _SheenPreferences {
  AdwPreferencesWindow parent;
  GtkWidget *system_font, *font;
};

G_DEFINE_FINAL_TYPE(SheenPreferences, sheen_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void
sheen_preferences_class_init(SheenPreferencesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/shell/preferences.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenPreferences, system_font);
  gtk_widget_class_bind_template_child(widget_class, SheenPreferences, font);
}

static void
sheen_preferences_init(SheenPreferences *self)
{
  GSettings *settings = sheen_settings();
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_autoptr(GAction) scheme = g_settings_create_action(settings, "color-scheme");

  gtk_widget_init_template(GTK_WIDGET(self));
  g_action_map_add_action(G_ACTION_MAP(actions), scheme);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "settings", G_ACTION_GROUP(actions));
  g_settings_bind(settings, "use-system-font", self->system_font, "active",
                  G_SETTINGS_BIND_DEFAULT);
  g_settings_bind(settings, "font", self->font, "font", G_SETTINGS_BIND_DEFAULT);
}
