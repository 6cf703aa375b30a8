/* Whole folders: an example becomes the user's copy, and an untitled game moves to its place. */
#pragma once

#include <gio/gio.h>

/* Copies a folder, which may be a resource, to one that does not exist yet or is empty. */
gboolean tree_copy(GFile *from, GFile *to, GError **error);

/* Deletes a folder with all that is in it. Links are not followed. */
void tree_delete(GFile *top);

/* A file in `folder` that does not exist yet: `name`, or else "hero-2.png" and so on. */
GFile *tree_unused_child(GFile *folder, const char *name);
