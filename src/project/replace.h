/* Writing the user's files. Both functions write through a link rather than over it, and wait for
 * the disk, so a window calls them from another thread. */
#pragma once

#include <gio/gio.h>

/* Keeps the file's permissions, owner and hard links, and refuses one that is read-only. A failure
 * leaves the old file, except where keeping those meant writing it in place. */
gboolean file_replace(const char *path, const char *contents, gsize size, GError **error);

/* Puts a new file in the old one's place, wholly or not at all, even while that is being run. */
gboolean file_recreate(const char *path, const char *contents, gsize size, GError **error);
