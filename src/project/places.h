/* Where files are, seen from a sandbox.
 *
 * There, all but a few folders are in memory and gone at exit, the home folder among them. What the
 * user chooses comes through the document portal, under a path such as
 * /run/flatpak/doc/1f2e3d/NAME. If NAME is a file it is "lone": the folder around it is made up,
 * and any other file that is put there is thrown away. Each choice gets a new path, so one file may
 * have several. */
#pragma once

#include <gio/gio.h>

/* Whether a file that is written at `path` is still there after Sheen quits. */
gboolean place_lasts(const char *path, GError **error);

gboolean place_is_in_portal(const char *path);

/* Whether it is the made-up folder around a lone file. */
gboolean place_is_made_up(const char *folder);

/* What to call the project in a folder. */
char *place_title(const char *folder);

/* The path that the user's other programs know it by. NULL if the portal does not tell, as none
 * before 1.19 does. */
char *place_host_path(const char *path);

/* A path in the portal, spelled as the portal gave it out. Resolving links changes that. */
char *place_portal_path(const char *path);

/* A path for people to read, with ~ for their home. */
char *place_describe(const char *path);

/* Whether both are paths of one folder. */
gboolean place_is_same(const char *folder, const char *other);

/* The same file or folder by its path in `folder`, or NULL if it is not in there. */
GFile *place_find_within(GFile *folder, GFile *file);
