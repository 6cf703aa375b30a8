/* The editor's commands with their keys, and its place in the window's menus. */
#include <glib/gi18n.h>

#include "ui/editor/editor-private.h"
#include "ui/editor/find-bar.h"
#include "ui/editor/project-search.h"
#include "ui/widgets.h"

static void
complete(SheenEditor *self)
{
  completer_open(self->completer);
  editor_follow_signature(self, TRUE);
}

static void
explain(SheenEditor *self)
{
  GtkTextIter cursor = editor_get_cursor(self);
  hover_show_at(self->hover, &cursor);
}

static void
go_to_definition(SheenEditor *self)
{
  GtkTextIter cursor = editor_get_cursor(self);
  if (!editor_go_to_definition(self, &cursor))
    sheen_window_toast(editor_get_window(self),
                       _("Put the cursor on a name that the program defines"));
}

static void
offer_fixes(SheenEditor *self)
{
  GtkTextIter cursor = editor_get_cursor(self);
  editor_offer_fixes(self, &cursor);
}

static void
raise_number(SheenEditor *self)
{
  editor_nudge_number(self, 1);
}

static void
lower_number(SheenEditor *self)
{
  editor_nudge_number(self, -1);
}

static void
raise_number_far(SheenEditor *self)
{
  editor_nudge_number(self, 10);
}

static void
lower_number_far(SheenEditor *self)
{
  editor_nudge_number(self, -10);
}

static const struct {
  const char *action;
  void (*run)(SheenEditor *self);
  const char *title;
  const char *keys; /* with bars between them */
  gboolean is_in_menu;
} commands[] = {
    {"code.definition", go_to_definition, N_("Go to Definition"), "F12", TRUE},
    {"code.rename", editor_rename, N_("Rename…"), "F2", TRUE},
    {"code.fix", offer_fixes, N_("Fix Problem…"), "<Alt>Return|<Control>period", TRUE},
    {"code.pick-color", editor_pick_color_at_cursor, N_("Pick a Color…"), "<Control>k", TRUE},
    {"code.comment", editor_toggle_comment, N_("Comment or Uncomment"), "<Control>slash", TRUE},
    {"code.format", editor_format, N_("Format Code"), "<Shift><Alt>f", TRUE},
    {"code.back", editor_go_back, N_("Go Back from Definition"), "<Alt>Left"},
    {"code.duplicate", editor_duplicate_lines, N_("Duplicate Lines"), "<Control>d"},
    {"code.complete", complete, N_("Complete"), "<Control>space"},
    {"code.explain", explain, N_("Explain Name"), "<Control>i"},
    {"code.go-to-line", editor_go_to_line, N_("Go to Line"), "<Control>l"},
    {"code.raise", raise_number, N_("Raise Number"), "<Control>Up"},
    {"code.lower", lower_number, N_("Lower Number"), "<Control>Down"},
    {"code.raise-far", raise_number_far, N_("Raise Number by Ten Steps"), "<Control><Shift>Up"},
    {"code.lower-far", lower_number_far, N_("Lower Number by Ten Steps"), "<Control><Shift>Down"},
};

static void
run_command(GtkWidget *widget, const char *action, GVariant *parameter)
{
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(action, commands[i].action))
      commands[i].run(SHEEN_EDITOR(widget));
}

void
editor_install_actions(GtkWidgetClass *class)
{
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    gtk_widget_class_install_action(class, commands[i].action, NULL, run_command);
}

static gboolean
on_shortcut(GtkWidget *editor, GVariant *arguments, gpointer action)
{
  return gtk_widget_is_focus(editor) && gtk_widget_activate_action(editor, action, NULL);
}

/* Not as the class's bindings, which would come after the text view's own use of these keys. */
void
editor_add_shortcuts(SheenEditor *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new();

  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(commands[i].keys),
                         gtk_callback_action_new(on_shortcut, (gpointer)commands[i].action, NULL)));
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

static char *
first_key(const char *keys)
{
  return g_strndup(keys, strcspn(keys, "|"));
}

GMenuModel *
editor_menu_new(void)
{
  g_autoptr(GMenu) section = g_menu_new();
  GMenu *menu = g_menu_new();

  for (size_t i = 0; i < G_N_ELEMENTS(commands) && commands[i].is_in_menu; i++) {
    g_autoptr(GMenuItem) item = g_menu_item_new(_(commands[i].title), commands[i].action);
    g_autofree char *key = first_key(commands[i].keys);
    g_menu_item_set_attribute(item, "accel", "s", key);
    g_menu_append_item(section, item);
  }
  g_menu_append(section, _("Look Up in Manual"), "win.manual");
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  return G_MENU_MODEL(menu);
}

static void
on_undo_refused(SheenWindow *window, const char *reason)
{
  AdwToast *toast = sheen_window_toast(window, "%s", reason);

  adw_toast_set_button_label(toast, _("_Undo File by File"));
  adw_toast_set_action_name(toast, "win.split-step");
}

static void
on_redo_refused(SheenWindow *window, const char *reason)
{
  sheen_window_toast(window, "%s", reason);
}

static void
on_split_step(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sheen_session_split_refused_step(sheen_window_get_session(window));
  g_action_group_activate_action(window, "undo", NULL);
}

void
sheen_editor_attach(SheenWindow *window)
{
  g_action_map_add_action_entries(G_ACTION_MAP(window),
                                  &(GActionEntry){"split-step", on_split_step}, 1, window);
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(on_undo_refused), window,
               "undo-refused", NULL);
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(on_redo_refused), window,
               "redo-refused", NULL);
  sheen_find_bar_attach(window);
  sheen_project_search_attach(window);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *key = first_key(commands[i].keys);
    sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _(commands[i].title), NULL, key);
  }
}
