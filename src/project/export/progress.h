/* How an export tells what it is doing, and learns that it should stop. */
#pragma once

#include <gio/gio.h>

/* A zeroed one tells nobody. */
typedef struct {
  /* On the export's own thread. `fraction` is of that step, or negative if that is not known. */
  void (*report)(void *context, const char *step, double fraction);
  void *context;
  GCancellable *cancellable;
} ExportProgress;

enum { EXPORT_CHUNK_BYTES = 1 << 20 }; /* packed between two reports */

/* Gives FALSE if the export has been cancelled. */
static inline gboolean
export_progress_report(const ExportProgress *progress, const char *step, double fraction,
                       GError **error)
{
  if (progress->report)
    progress->report(progress->context, step, fraction);
  return !g_cancellable_set_error_if_cancelled(progress->cancellable, error);
}
