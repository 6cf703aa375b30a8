#include "ui/progress-dialog.h"

/* The dialog takes the rest of the half second to appear. */
enum { QUIET_US = 400000, SLICE_US = 50000, PAUSE_MS = 2 };

#define SHEEN_TYPE_PROGRESS_DIALOG (sheen_progress_dialog_get_type())
G_DECLARE_FINAL_TYPE(SheenProgressDialog, sheen_progress_dialog, SHEEN, PROGRESS_DIALOG,
                     AdwMessageDialog)

struct _SheenProgressDialog {
  AdwMessageDialog parent;
  SheenWindow *window;
  SheenChange *change;
  SheenChangeDone *done;
  guint worker;

  GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE(SheenProgressDialog, sheen_progress_dialog, ADW_TYPE_MESSAGE_DIALOG)

/* Frees the change once it has ended. */
static gboolean
work(SheenWindow *window, SheenChange **change, gint64 microseconds, SheenChangeDone *done)
{
  g_autoptr(GError) error = NULL;

  if (!sheen_change_advance(*change, g_get_monotonic_time() + microseconds, &error))
    return FALSE;
  guint count = sheen_change_count_edits(*change);
  g_clear_pointer(change, sheen_change_free);
  if (error)
    sheen_window_toast(window, "%s", error->message);
  else if (done)
    done(window, count);
  return TRUE;
}

/* The pause between slices lets whatever is less urgent have its turn too. */
static void
work_on(gpointer data)
{
  SheenProgressDialog *self = data;

  self->worker = 0;
  if (work(self->window, &self->change, SLICE_US, self->done)) {
    gtk_window_destroy(GTK_WINDOW(self));
    return;
  }
  gtk_progress_bar_set_fraction(self->bar, sheen_change_get_progress(self->change));
  self->worker = g_timeout_add_once(PAUSE_MS, work_on, self);
}

static void
cancel(SheenProgressDialog *self)
{
  g_clear_handle_id(&self->worker, g_source_remove);
  g_clear_pointer(&self->change, sheen_change_free);
}

void
sheen_window_make_change(SheenWindow *window, SheenChange *change, const char *heading,
                         SheenChangeDone *done)
{
  if (work(window, &change, QUIET_US, done))
    return;
  SheenProgressDialog *self =
      g_object_new(SHEEN_TYPE_PROGRESS_DIALOG, "transient-for", window, "heading", heading, NULL);
  self->window = window;
  self->change = change;
  self->done = done;
  self->worker = g_timeout_add_once(PAUSE_MS, work_on, self);
  gtk_progress_bar_set_fraction(self->bar, sheen_change_get_progress(change));
  g_signal_connect_object(window, "unrealize", G_CALLBACK(cancel), self, G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(self));
}

static void
sheen_progress_dialog_dispose(GObject *object)
{
  cancel(SHEEN_PROGRESS_DIALOG(object));
  G_OBJECT_CLASS(sheen_progress_dialog_parent_class)->dispose(object);
}

static void
sheen_progress_dialog_class_init(SheenProgressDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_progress_dialog_dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/progress-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenProgressDialog, bar);
  gtk_widget_class_bind_template_callback(widget_class, cancel);
}

static void
sheen_progress_dialog_init(SheenProgressDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
