/* Writing a file so that a crash leaves either the old one or the new one. */
#pragma once

#include <gio/gio.h>

/* Keeps the file's permissions, and writes through a link rather than over it. Refuses a file that
 * is read-only. */
gboolean file_replace(const char *path, const char *contents, gsize size, GError **error);
