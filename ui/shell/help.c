/* The windows at the end of the main menu: preferences, keyboard shortcuts and About. */
#include <glib/gi18n.h>

#include "ui/shell/preferences.h"
#include "ui/shell/window-private.h"

static void
on_preferences(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present(g_object_new(SHEEN_TYPE_PREFERENCES, "transient-for", self, NULL));
}

static void
add_markup(GString *markup, const char *format, const char *first, const char *second)
{
  g_autofree char *part = g_markup_printf_escaped(format, first, second);
  g_string_append(markup, part);
}

/* A GtkShortcutsWindow can be filled only by a GtkBuilder. */
static void
on_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const SheenWindow *self = data;
  const char *titles[] = {_("Files"), _("Code"),    _("Shaders"),
                          _("Game"),  _("Sharing"), _("General")};
  g_autoptr(GString) markup = g_string_new(
      "<interface><object class='GtkShortcutsWindow' id='window'><child>"
      "<object class='GtkShortcutsSection'><property name='section-name'>all</property>"
      "<property name='max-height'>14</property>");

  for (SheenSection section = 0; section < G_N_ELEMENTS(titles); section++) {
    g_autoptr(GString) group = g_string_new(NULL);
    for (guint i = 0; i < self->shortcuts->len; i++) {
      const Shortcut *shortcut = &g_array_index(self->shortcuts, Shortcut, i);
      if (shortcut->section == section)
        add_markup(
            group,
            "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
            "<property name='accelerator'>%s</property></object></child>",
            shortcut->title, shortcut->accelerator);
    }
    if (group->len == 0)
      continue;
    add_markup(markup,
               "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>",
               titles[section], NULL);
    g_string_append_printf(markup, "%s</object></child>", group->str);
  }
  g_string_append(markup, "</object></child></object></interface>");

  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(markup->str, -1);
  GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
  g_object_set(window, "transient-for", self, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  gtk_window_present(window);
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
  g_menu_prepend(self->help_menu, _("_Keyboard Shortcuts"), "win.shortcuts");
  g_menu_prepend(self->help_menu, _("_Preferences"), "win.preferences");
  sheen_window_add_menu_item(self, help, _("A_bout Sheen"), "win.about");
  sheen_window_add_shortcut(self, help, _("Preferences"), "win.preferences", "<Control>comma");
  sheen_window_add_shortcut(self, help, _("Keyboard Shortcuts"), "win.shortcuts",
                            "<Control>question");
  sheen_window_add_shortcut(self, help, _("Quit"), "app.quit", "<Control>q");
}
