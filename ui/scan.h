/* Reads a project's text files on another thread. */
#pragma once

#include "ui/session.h"

/* Both run on that thread. The visitor takes over the source. */
typedef bool SheenScanFilter(const char *path);
typedef void SheenScanVisitor(GObject *collector, Source *source, GCancellable *cancellable);

/* Visits, in the order of their paths, the files that `wants` picks and the open documents, with
 * their unsaved edits. Hidden files, links to folders and what is not UTF-8 are left out.
 * `done` gets `collector` as its source object. */
void sheen_scan_project(SheenSession *session, SheenScanFilter *wants, SheenScanVisitor *visit,
                        gpointer collector, GCancellable *cancellable, GAsyncReadyCallback done,
                        gpointer data);

/* FALSE if it was cancelled. */
gboolean sheen_scan_finish(GAsyncResult *result);
