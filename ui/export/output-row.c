#include "ui/export/output-row.h"

#include "base/i18n.h"
#include "project/export/archive.h"
#include "ui/export/desktop.h"
#include "ui/widgets.h"

enum { POLL_MS = 80 };

struct _SheenOutputRow {
  AdwActionRow parent;
  ExportOrder *order;
  ExportTarget target;
  guint timer;

  GtkProgressBar *progress;
  GtkWidget *play, *failure;
};

G_DEFINE_FINAL_TYPE(SheenOutputRow, sheen_output_row, ADW_TYPE_ACTION_ROW)

static void
set_subtitle(SheenOutputRow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text(text, -1);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self), markup);
}

static void
show_error(SheenOutputRow *self, const GError *error)
{
  g_autofree char *text = sheen_capitalize(error->message);
  set_subtitle(self, text);
  gtk_widget_show(self->failure);
  gtk_widget_hide(self->play);
}

static void
show_outcome(SheenOutputRow *self, const ExportOutput *output)
{
  g_autofree char *size = g_format_size((guint64)output->size);

  gtk_widget_hide(GTK_WIDGET(self->progress));
  set_subtitle(self, size);
  gtk_widget_set_visible(self->play, self->target != EXPORT_WINDOWS &&
                                         packing_of(output->path) == PACKING_NONE);
  if (output->error)
    show_error(self, output->error);
}

static gboolean
poll_output(gpointer data)
{
  SheenOutputRow *self = data;
  ExportOutput output = export_order_get_output(self->order, self->target);

  if (output.is_finished) {
    show_outcome(self, &output);
    self->timer = 0;
    return G_SOURCE_REMOVE;
  }
  set_subtitle(self, output.step ? output.step : _("Waiting"));
  if (output.fraction < 0)
    gtk_progress_bar_pulse(self->progress);
  else
    gtk_progress_bar_set_fraction(self->progress, output.fraction);
  return G_SOURCE_CONTINUE;
}

static void
play(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenOutputRow *self = SHEEN_OUTPUT_ROW(widget);
  const char *path = self->order->outputs[self->target].path;
  g_autoptr(GError) error = NULL;

  if (self->target == EXPORT_WEB) {
    sheen_open_file(GTK_WINDOW(gtk_widget_get_root(widget)), path);
    return;
  }
  g_autoptr(GSubprocess) game = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, &error, path, NULL);
  if (!game)
    show_error(self, error);
}

GtkWidget *
sheen_output_row_new(ExportOrder *order, ExportTarget target)
{
  SheenOutputRow *self = g_object_new(SHEEN_TYPE_OUTPUT_ROW, NULL);
  g_autofree char *name = g_filename_display_basename(order->outputs[target].path);
  g_autofree char *markup = g_markup_escape_text(name, -1);
  g_autofree char *play_name = g_strdup_printf(_("Play “%s”"), name);

  self->order = export_order_ref(order);
  self->target = target;
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self), markup);
  sheen_set_name(self->progress, name);
  gtk_widget_set_tooltip_text(self->play, play_name);
  if (poll_output(self))
    self->timer = g_timeout_add(POLL_MS, poll_output, self);
  return GTK_WIDGET(self);
}

static void
sheen_output_row_dispose(GObject *object)
{
  SheenOutputRow *self = SHEEN_OUTPUT_ROW(object);

  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->order, export_order_unref);
  G_OBJECT_CLASS(sheen_output_row_parent_class)->dispose(object);
}

static void
sheen_output_row_class_init(SheenOutputRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_output_row_dispose;
  gtk_widget_class_install_action(widget_class, "output.play", NULL, play);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/export/output-row.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenOutputRow, progress);
  gtk_widget_class_bind_template_child(widget_class, SheenOutputRow, play);
  gtk_widget_class_bind_template_child(widget_class, SheenOutputRow, failure);
}

static void
sheen_output_row_init(SheenOutputRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
