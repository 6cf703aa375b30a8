/* The list of the calls that a paused or failed program is in. */
#include <glib/gi18n.h>

#include "ui/debugger/debugger.h"
#include "ui/widgets.h"

enum { LIMIT_LISTED_CALLS = 50 };

static GtkWidget *
label_new(const char *style)
{
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

static GtkListBoxRow *
row_at(SheenDebugger *self, size_t index)
{
  if (!gtk_list_box_get_row_at_index(self->calls, (int)index)) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    gtk_box_append(box, label_new("routine"));
    gtk_box_append(box, label_new("dim-label"));
    gtk_widget_set_hexpand(gtk_widget_get_first_child(GTK_WIDGET(box)), TRUE);
    gtk_list_box_append(self->calls, GTK_WIDGET(box));
  }
  return gtk_list_box_get_row_at_index(self->calls, (int)index);
}

static void
fill_row(GtkListBoxRow *row, const Vm *vm, size_t depth)
{
  GtkWidget *box = gtk_list_box_row_get_child(row);
  VmCall call = vm_call(vm, depth);
  const char *name = call.routine ? call.routine->node->symbol->spelling : _("Top level");
  g_autofree char *place = debugger_place_text(vm_program(vm), call.span);
  g_autofree char *both = g_strdup_printf("%s, %s", name, place);

  sheen_set_label(GTK_LABEL(gtk_widget_get_first_child(box)), name);
  sheen_set_label(GTK_LABEL(gtk_widget_get_last_child(box)), place);
  sheen_set_name(row, both);
}

void
calls_refresh(SheenDebugger *self)
{
  const Vm *vm = debugger_vm(self);
  gboolean is_still =
      vm && (vm_error(vm) || sheen_run_get_paused(sheen_session_get_shown_run(self->session)));
  size_t count = is_still ? vm_call_count(vm) : 0, listed = MIN(count, LIMIT_LISTED_CALLS);

  gtk_widget_set_visible(self->calls_pane, is_still);
  for (size_t i = 0; i < listed; i++)
    fill_row(row_at(self, i), vm, count - 1 - i);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->calls, (int)listed));)
    gtk_list_box_remove(self->calls, GTK_WIDGET(row));
  if (listed > 0)
    gtk_list_box_select_row(self->calls, row_at(self, MIN(self->calls_up, listed - 1)));
}

static void
on_activated(SheenDebugger *self, GtkListBoxRow *row)
{
  const Vm *vm = debugger_vm(self);

  self->calls_up = (size_t)gtk_list_box_row_get_index(row);
  if (vm)
    sheen_window_show_span(self->window, vm_program(vm), vm_call(vm, debugger_depth(self)).span, 0);
  debugger_refresh(self);
}

void
calls_attach(SheenDebugger *self)
{
  sheen_follow(self->calls, G_CALLBACK(on_activated), self, "row-activated", NULL);
}
