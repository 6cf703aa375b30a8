/* The tree of variables: a flat list that is listed again a few times a second. Rows that are still
 * there keep their widgets, so that scrolling, the focus and an edit are not disturbed. */
#include <glib/gi18n.h>

#include "ui/debugger/variable-row.h"
#include "ui/widgets.h"

struct _SheenVariables {
  AdwBin parent;
  SheenDebugger *debugger;
  GListStore *store;
  GHashTable *open;
  gboolean reveals; /* a row is to come at the top, and to be seen */
  GtkListView *view;
};

G_DEFINE_FINAL_TYPE(SheenVariables, sheen_variables, ADW_TYPE_BIN)

/* The store keeps it. NULL past the last. */
static SheenVariable *
variable_at(SheenVariables *self, guint index)
{
  g_autoptr(SheenVariable) variable = g_list_model_get_item(G_LIST_MODEL(self->store), index);
  return variable;
}

static GHashTable *
paths_of(GArray *lines)
{
  GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < lines->len; i++)
    g_hash_table_add(paths, g_strdup(g_array_index(lines, Line, i).path));
  return paths;
}

static void
scroll_to_top(SheenVariables *self)
{
  gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", 0);
}

void
sheen_variables_show(SheenVariables *self, GVariant *listed)
{
  g_autoptr(GArray) lines = lines_read(listed);
  g_autoptr(GHashTable) coming = paths_of(lines);
  const SheenVariable *first = variable_at(self, 0);
  gboolean has_new_top =
      lines->len > 0 &&
      !(first && g_str_equal(first->line.path, g_array_index(lines, Line, 0).path));
  gboolean was_at_top =
      gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view))) == 0;

  for (guint at = 0; at < lines->len || variable_at(self, at);) {
    guint gone = 0;
    while (variable_at(self, at + gone) &&
           !g_hash_table_contains(coming, variable_at(self, at + gone)->line.path))
      gone++;
    SheenVariable *kept = variable_at(self, at + gone);
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_object_unref);
    guint next = at;
    for (; next < lines->len; next++) {
      Line *line = &g_array_index(lines, Line, next);
      g_hash_table_remove(coming, line->path);
      if (kept && g_str_equal(line->path, kept->line.path))
        break;
      g_ptr_array_add(added, g_object_new(SHEEN_TYPE_VARIABLE, NULL));
      sheen_variable_take(added->pdata[added->len - 1], line);
    }
    if (gone + added->len > 0)
      g_list_store_splice(self->store, at, gone, added->pdata, added->len);
    if (next < lines->len)
      sheen_variable_take(kept, &g_array_index(lines, Line, next++));
    at = next;
  }
  /* The view holds on to the row that it showed, which would hide a routine's variables. */
  if (has_new_top && (was_at_top || self->reveals))
    scroll_to_top(self);
  self->reveals &= !has_new_top;
}

GVariant *
sheen_variables_list_open(SheenVariables *self)
{
  g_autofree gpointer *paths = g_hash_table_get_keys_as_array(self->open, NULL);
  return g_variant_new_strv((const char *const *)paths, -1);
}

static void
set_open(SheenVariables *self, const char *path, gboolean is_open)
{
  if (is_open)
    g_hash_table_add(self->open, g_strdup(path));
  else
    g_hash_table_remove(self->open, path);
  debugger_refresh(self->debugger);
}

void
sheen_variables_reveal(SheenVariables *self, const char *path)
{
  self->reveals = TRUE;
  set_open(self, path, TRUE);
  scroll_to_top(self);
}

static void
on_activated(SheenVariables *self, guint index)
{
  SheenVariable *variable = variable_at(self, index);

  if (variable->line.has_parts)
    set_open(self, variable->line.path, !variable->line.is_open);
  else if (variable->line.kind == LINE_LINK)
    picker_show_line(self->debugger);
  else if (variable->line.kind == LINE_EDITABLE && variable->row)
    sheen_variable_row_edit(variable->row);
}

static gboolean
on_arrow_key(GtkWidget *view, GVariant *opens, gpointer data)
{
  SheenVariables *self = data;
  GtkWidget *item = gtk_widget_get_focus_child(view);

  for (guint i = 0; item && variable_at(self, i); i++) {
    const SheenVariable *variable = variable_at(self, i);
    if (variable->row && gtk_widget_get_parent(GTK_WIDGET(variable->row)) == item) {
      set_open(self, variable->line.path, g_variant_get_boolean(opens));
      return TRUE;
    }
  }
  return FALSE;
}

void
sheen_variables_set_debugger(SheenVariables *self, SheenDebugger *debugger)
{
  g_autoptr(GtkListItemFactory) factory = sheen_variable_row_factory_new(debugger);

  self->debugger = debugger;
  gtk_list_view_set_factory(self->view, factory);
}

static void
sheen_variables_finalize(GObject *object)
{
  g_hash_table_unref(SHEEN_VARIABLES(object)->open);
  G_OBJECT_CLASS(sheen_variables_parent_class)->finalize(object);
}

static void
sheen_variables_class_init(SheenVariablesClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_variables_finalize;
}

static void
sheen_variables_init(SheenVariables *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new();

  self->store = g_list_store_new(SHEEN_TYPE_VARIABLE);
  self->open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->view = GTK_LIST_VIEW(gtk_list_view_new(
      GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->store))), NULL));
  gtk_list_view_set_single_click_activate(self->view, TRUE);
  sheen_set_name(self->view, _("Variables"));
  sheen_follow(self->view, G_CALLBACK(on_activated), self, "activate", NULL);
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));

  /* Added last, these come before the view's own use of the two keys. */
  for (int opens = FALSE; opens <= TRUE; opens++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new_with_arguments(
            gtk_keyval_trigger_new(opens ? GDK_KEY_Right : GDK_KEY_Left, 0),
            gtk_callback_action_new(on_arrow_key, self, NULL), "b", opens));
  gtk_widget_add_controller(GTK_WIDGET(self->view), keys);
}
