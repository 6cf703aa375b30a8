/* The list of the calls that a paused or failed program is in. */
#include <glib/gi18n.h>

#include "protocol/values.h"
#include "ui/debugger/debugger.h"
#include "ui/widgets.h"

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

static Span
span_of_call(SheenDebugger *self, const Program *program, gsize index, const char **name)
{
  g_autoptr(GVariant) span = NULL;

  g_variant_get_child(self->listed_calls, index, "(&s@" TYPE_SPAN ")", name, &span);
  return variant_to_span(span, program);
}

static void
fill_row(SheenDebugger *self, const Program *program, gsize index)
{
  GtkListBoxRow *row = row_at(self, index);
  GtkWidget *box = gtk_list_box_row_get_child(row);
  const char *name = NULL;
  g_autofree char *place = debugger_place_text(program, span_of_call(self, program, index, &name));
  g_autofree char *both = g_strdup_printf("%s, %s", name, place);

  sheen_set_label(GTK_LABEL(gtk_widget_get_first_child(box)), name);
  sheen_set_label(GTK_LABEL(gtk_widget_get_last_child(box)), place);
  sheen_set_name(row, both);
}

void
calls_show(SheenDebugger *self, GVariant *calls)
{
  const RunReport *report = sheen_run_get_report(debugger_run(self));
  gboolean is_still = report && (report->error || sheen_run_get_paused(debugger_run(self)));
  size_t listed = is_still ? MIN(g_variant_n_children(calls), LIMIT_LISTED_CALLS) : 0;

  g_clear_pointer(&self->listed_calls, g_variant_unref);
  self->listed_calls = g_variant_ref(calls);
  gtk_widget_set_visible(self->calls_pane, is_still);
  for (size_t i = 0; i < listed; i++)
    fill_row(self, report->program, i);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->calls, (int)listed));)
    gtk_list_box_remove(self->calls, GTK_WIDGET(row));
  if (listed > 0)
    gtk_list_box_select_row(self->calls, row_at(self, MIN(self->calls_up, listed - 1)));
}

static void
on_activated(SheenDebugger *self, GtkListBoxRow *row)
{
  const RunReport *report = sheen_run_get_report(debugger_run(self));

  self->calls_up = (guint32)gtk_list_box_row_get_index(row);
  if (report)
    sheen_window_show_span(self->window, report->program,
                           span_of_call(self, report->program, self->calls_up, NULL), 0);
  debugger_refresh(self);
}

void
calls_attach(SheenDebugger *self)
{
  sheen_follow(self->calls, G_CALLBACK(on_activated), self, "row-activated", NULL);
}
