/* The rows of the file tree, as plain data, read on another thread. */
#pragma once

#include <gio/gio.h>

/* Lists paths from `root`, in the order shown: the main file, other code, folders, then the rest. A
 * folder's ends in a slash, and is followed by its contents if it is a key of `opened`. */
void listing_read(GFile *root, GHashTable *opened, GCancellable *cancellable,
                  GAsyncReadyCallback done, gpointer data);

/* NULL if it was cancelled. */
GStrv listing_finish(GAsyncResult *result);
