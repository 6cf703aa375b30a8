#include "ui/export/order.h"

#include <glib/gstdio.h>

#include "base/i18n.h"

ExportOrder *
export_order_new(ExportPlan *plan)
{
  ExportOrder *order = g_atomic_rc_box_new0(ExportOrder);
  order->plan = export_plan_ref(plan);
  g_mutex_init(&order->lock);
  return order;
}

ExportOrder *
export_order_ref(ExportOrder *order)
{
  return g_atomic_rc_box_acquire(order);
}

static void
clear(gpointer data)
{
  ExportOrder *order = data;
  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT; target++) {
    g_free(order->outputs[target].path);
    g_clear_error(&order->outputs[target].error);
  }
  export_plan_unref(order->plan);
  export_choices_clear(&order->choices);
  g_free(order->title);
  g_free(order->version);
  g_bytes_unref(order->icon);
  g_free(order->note);
  g_mutex_clear(&order->lock);
}

void
export_order_unref(ExportOrder *order)
{
  g_atomic_rc_box_release_full(order, clear);
}

ExportOutput
export_order_get_output(ExportOrder *order, ExportTarget target)
{
  g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&order->lock);
  return order->outputs[target];
}

typedef struct {
  ExportOrder *order;
  ExportOutput *output;
} Writing;

static void
note_progress(void *context, const char *step, double fraction)
{
  Writing *writing = context;
  g_mutex_lock(&writing->order->lock);
  writing->output->step = step;
  writing->output->fraction = fraction;
  g_mutex_unlock(&writing->order->lock);
}

static gboolean
write_output(ExportOrder *order, ExportTarget target, GCancellable *cancellable)
{
  ExportOutput *output = &order->outputs[target];
  Writing writing = {order, output};
  ExportOptions options = {
      target, order->title, order->icon, order->version, {note_progress, &writing, cancellable}};
  g_autofree char *note = NULL;
  GError *error = NULL;
  GStatBuf status;

  note_progress(&writing, _("Starting"), 0);
  gboolean is_written = export_write(order->plan->contents, order->plan->folder, &options,
                                     output->path, &note, &error);
  goffset size = is_written && g_stat(output->path, &status) == 0 ? status.st_size : 0;
  if (!order->note)
    order->note = g_steal_pointer(&note);
  g_mutex_lock(&order->lock);
  output->is_finished = TRUE;
  output->error = error;
  output->size = size;
  g_mutex_unlock(&order->lock);
  return is_written;
}

void
export_order_write(ExportOrder *order, GCancellable *cancellable)
{
  g_autoptr(GError) error = NULL;
  gboolean has_written = FALSE;

  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT; target++)
    if (order->outputs[target].path && !g_cancellable_is_cancelled(cancellable))
      has_written |= write_output(order, target, cancellable);
  if (has_written &&
      !export_choices_write(folder_directory(order->plan->folder), order->plan->main_path,
                            &order->choices, &error) &&
      !order->note)
    order->note = g_strdup(error->message);
}
