#include "ui/debugger/variable-row.h"

#include <glib/gi18n.h>

#include "ui/widgets.h"

enum { INDENT = 16, NAME_WIDTH = 150, MOST_INDENTED = 24, EDITED_BYTES = 4000 };

struct _SheenVariableRow {
  GtkBox parent;
  SheenDebugger *debugger;
  SheenVariable *variable;

  GtkImage *arrow;
  GtkLabel *name, *value;
  GtkEditable *entry;
};

G_DEFINE_FINAL_TYPE(SheenVariableRow, sheen_variable_row, GTK_TYPE_BOX)
G_DEFINE_FINAL_TYPE(SheenVariable, sheen_variable, G_TYPE_OBJECT)

static void
show(SheenVariableRow *self)
{
  const Line *line = &self->variable->line;
  int indent = MIN(line->depth, MOST_INDENTED) * INDENT;
  const char *icon = !line->has_parts ? NULL
                     : line->is_open  ? "pan-down-symbolic"
                                      : "pan-end-symbolic";
  GtkWidget *item = gtk_widget_get_parent(GTK_WIDGET(self));
  g_autofree char *both = g_strdup_printf("%s = %s", line->path, line->value);

  if (g_strcmp0(gtk_image_get_icon_name(self->arrow), icon) != 0)
    gtk_image_set_from_icon_name(self->arrow, icon);
  gtk_widget_set_margin_start(GTK_WIDGET(self->arrow), indent);
  gtk_widget_set_size_request(GTK_WIDGET(self->name), MAX(NAME_WIDTH - indent, 0), -1);
  sheen_set_label(self->name, line->name);
  sheen_set_label(self->value, line->value);
  if (line->kind == LINE_LINK)
    gtk_widget_add_css_class(GTK_WIDGET(self), "goes-to-line");
  else
    gtk_widget_remove_css_class(GTK_WIDGET(self), "goes-to-line");

  if (!item)
    return;
  sheen_set_name(item, g_strchug(both));
  if (line->has_parts)
    gtk_accessible_update_state(GTK_ACCESSIBLE(item), GTK_ACCESSIBLE_STATE_EXPANDED, line->is_open,
                                -1);
  else
    gtk_accessible_reset_state(GTK_ACCESSIBLE(item), GTK_ACCESSIBLE_STATE_EXPANDED);
}

void
sheen_variable_take(SheenVariable *self, Line *line)
{
  Line old = self->line;

  self->line = *line;
  *line = old;
  if (self->row)
    show(self->row);
}

/* Editing */

static gboolean
stop_editing(SheenVariableRow *self)
{
  GtkWidget *entry = GTK_WIDGET(self->entry);

  if (!gtk_widget_get_visible(entry))
    return FALSE;
  gtk_widget_set_visible(GTK_WIDGET(self->value), TRUE);
  if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
    gtk_root_set_focus(gtk_widget_get_root(entry), gtk_widget_get_parent(GTK_WIDGET(self)));
  gtk_widget_set_visible(entry, FALSE);
  return TRUE;
}

static void
start_editing(gpointer data, GVariant *answer)
{
  SheenVariableRow *self = data;
  const char *text = NULL;

  if (!self->variable)
    return;
  g_autofree char *name = g_strdup_printf(_("New value of %s"), self->variable->line.path);
  g_variant_get(answer, "m&s", &text);
  gtk_editable_set_text(self->entry, text ? text : "");
  sheen_set_name(self->entry, name);
  gtk_widget_set_visible(GTK_WIDGET(self->value), FALSE);
  gtk_widget_set_visible(GTK_WIDGET(self->entry), TRUE);
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

void
sheen_variable_row_edit(SheenVariableRow *self)
{
  sheen_run_ask(debugger_run(self->debugger), QUESTION_VALUE,
                g_variant_new("(umssu)", self->debugger->calls_up, NULL, self->variable->line.path,
                              EDITED_BYTES),
                self, start_editing);
}

/* A value that does not work stays in the entry, to be mended. */
static void
on_set(gpointer data, GVariant *answer)
{
  SheenVariableRow *self = data;
  LineResult result = debugger_read_result(answer);
  const char *problem = !result.has_run   ? result.text
                        : result.is_value ? _("this can be read, but not set")
                                          : NULL;

  sheen_prompt_answer(self->debugger->prompt, problem, TRUE);
  if (!problem) {
    stop_editing(self);
    debugger_refresh(self->debugger);
  }
}

static void
on_entered(SheenVariableRow *self)
{
  g_autofree char *line =
      g_strdup_printf("%s = %s", self->variable->line.path, gtk_editable_get_text(self->entry));
  debugger_run_line(self->debugger, line, self, on_set);
}

static gboolean
on_escape(GtkWidget *self, GVariant *arguments, gpointer unused)
{
  return stop_editing(SHEEN_VARIABLE_ROW(self));
}

static void
hide_entry(SheenVariableRow *self)
{
  if (!gtk_widget_get_focus_child(GTK_WIDGET(self)))
    stop_editing(self);
}

/* GTK is in the middle of moving the focus, and the entry has to stay until it has finished. */
static void
on_focus_left(SheenVariableRow *self)
{
  sheen_refresh_soon(self, G_CALLBACK(hide_entry));
}

/* The factory */

static void
on_setup(SheenDebugger *debugger, GtkListItem *item)
{
  SheenVariableRow *self = g_object_new(SHEEN_TYPE_VARIABLE_ROW, NULL);

  self->debugger = debugger;
  gtk_list_item_set_child(item, GTK_WIDGET(self));
}

static void
on_bind(GtkListItemFactory *factory, GtkListItem *item)
{
  SheenVariableRow *self = SHEEN_VARIABLE_ROW(gtk_list_item_get_child(item));

  self->variable = gtk_list_item_get_item(item);
  self->variable->row = self;
  show(self);
}

static void
on_unbind(GtkListItemFactory *factory, GtkListItem *item)
{
  SheenVariableRow *self = SHEEN_VARIABLE_ROW(gtk_list_item_get_child(item));

  stop_editing(self);
  if (self->variable->row == self)
    self->variable->row = NULL;
  self->variable = NULL;
}

GtkListItemFactory *
sheen_variable_row_factory_new(SheenDebugger *debugger)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

  sheen_follow(factory, G_CALLBACK(on_setup), debugger, "setup", NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
  g_signal_connect(factory, "unbind", G_CALLBACK(on_unbind), NULL);
  return factory;
}

static void
sheen_variable_row_class_init(SheenVariableRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/debugger/variable-row.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenVariableRow, arrow);
  gtk_widget_class_bind_template_child(widget_class, SheenVariableRow, name);
  gtk_widget_class_bind_template_child(widget_class, SheenVariableRow, value);
  gtk_widget_class_bind_template_child(widget_class, SheenVariableRow, entry);
  gtk_widget_class_bind_template_callback(widget_class, on_entered);
  gtk_widget_class_bind_template_callback(widget_class, on_focus_left);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
sheen_variable_row_init(SheenVariableRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void
sheen_variable_finalize(GObject *object)
{
  line_clear(&SHEEN_VARIABLE(object)->line);
  G_OBJECT_CLASS(sheen_variable_parent_class)->finalize(object);
}

static void
sheen_variable_class_init(SheenVariableClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_variable_finalize;
}

static void
sheen_variable_init(SheenVariable *self)
{
}
