/* Finds changes by looking at every file, where the system does not announce them. */
#pragma once

#include <gio/gio.h>

enum { MOST_SCANNED_FILES = 10000 };

/* The files' sizes and times at one moment. */
typedef GHashTable FolderScan;

/* These two wait for the disk, so they belong in a thread. The `included` paths, which end with
 * NULL, are looked at whatever the limits. */
FolderScan *folder_scan(const char *directory, const char *const *included);

/* Gives the paths that differ between the two. A file that is still being written is held back, by
 * making `after` say of it what `before` does. */
GPtrArray *folder_scan_compare(const char *directory, FolderScan *before, FolderScan *after);
