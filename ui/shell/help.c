/* The windows at the end of the main menu: preferences, keyboard shortcuts and About. */
#include <glib/gi18n.h>

#include "ui/shell/preferences.h"
#include "ui/shell/window-private.h"

static void
on_preferences(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present(g_object_new(SHEEN_TYPE_PREFERENCES, "transient-for", self, NULL));
}

static GtkWidget *
make_shortcut_row(const Shortcut *shortcut)
{
  GtkWidget *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", shortcut->title, NULL);

  adw_action_row_add_suffix(ADW_ACTION_ROW(row),
                            g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                         shortcut->accelerator, "valign", GTK_ALIGN_CENTER, NULL));
  return row;
}

/* A GtkShortcutsWindow does not scroll, and with these keys it is taller than a small screen. */
static void
on_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const SheenWindow *self = data;
  const char *titles[] = {_("Files"), _("Code"),    _("Shaders"),
                          _("Game"),  _("Sharing"), _("General")};
  GtkWidget *page = adw_preferences_page_new();
  GtkWidget *window = g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Keyboard Shortcuts"),
                                   "transient-for", self, "destroy-with-parent", TRUE,
                                   "default-width", 560, "default-height", 680, NULL);

  for (SheenSection section = 0; section < G_N_ELEMENTS(titles); section++) {
    AdwPreferencesGroup *group =
        g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", titles[section], NULL);
    for (guint i = 0; i < self->shortcuts->len; i++)
      if (g_array_index(self->shortcuts, Shortcut, i).section == section)
        adw_preferences_group_add(group,
                                  make_shortcut_row(&g_array_index(self->shortcuts, Shortcut, i)));
    adw_preferences_page_add(ADW_PREFERENCES_PAGE(page), group);
  }
  gtk_widget_add_css_class(window, "keys");
  adw_preferences_window_add(ADW_PREFERENCES_WINDOW(window), ADW_PREFERENCES_PAGE(page));
  gtk_window_present(GTK_WINDOW(window));
}

static void
on_about(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window(self, "application-name", _("Sheen"), "application-icon", SHEEN_APP_ID,
                        "developer-name", _("Games and shaders in BASIC"), "version", SHEEN_VERSION,
                        "license-type", GTK_LICENSE_MIT_X11, "translator-credits",
                        _("translator-credits"), "destroy-with-parent", TRUE, NULL);
}

void
help_attach(SheenWindow *self)
{
  static const GActionEntry actions[] = {
      {"preferences", on_preferences}, {"shortcuts", on_shortcuts}, {"about", on_about}};
  SheenSection help = SHEEN_SECTION_HELP;

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add_shortcut(self, help, _("Preferences"), "win.preferences", "<Control>comma");
  sheen_window_add_shortcut(self, help, _("Keyboard Shortcuts"), "win.shortcuts",
                            "<Control>question");
  sheen_window_add_shortcut(self, help, _("Quit"), "app.quit", "<Control>q");
}
