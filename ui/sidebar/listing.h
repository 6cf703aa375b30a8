/* The rows of the file tree, as plain data. */
#pragma once

#include <gio/gio.h>

enum { LIMIT_LISTED_FILES = 400 };

/* Paths from `root`, in the order shown: main.bas, other code, folders, then the rest. A folder's
 * ends in a slash, and is followed by its contents if it is a key of `opened`. */
GStrv listing_make(GFile *root, GHashTable *opened);
