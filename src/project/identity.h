/* Which game a folder is, and so where its saves and takes are filed: under the id in its manifest,
 * or under its path until it has one. Whatever is found under the path of a game that has an id is
 * moved to the id, since that id may have come from a teammate. */
#pragma once

#include <gio/gio.h>

#include "host/disk-saves.h"

/* NULL if the folder has none, or its manifest cannot be read. */
char *identity_get(const char *directory);

/* The folder's id, which is made if need be. `was_made` may be NULL. A manifest that cannot be
 * understood is left as it is, with G_IO_ERROR_INVALID_DATA. */
char *identity_make(const char *directory, gboolean *was_made, GError **error);

/* The saves of the program that starts from `main_path`. Release with free(). */
SaveStore *identity_open_saves(const char *directory, const char *main_path, SaveAccess access);

/* The files that hold the takes and the graphs' layouts, or will. */
char *identity_find_takes(const char *directory);
char *identity_find_graphs(const char *directory);

/* The folder that was at `from` is now at `to`. */
void identity_follow_folder(const char *from, const char *to);

/* A program's main file has been renamed. */
void identity_follow_program(const char *directory, const char *from, const char *to);

/* The folder with that id: `directory`, one beside it that it was renamed to, or NULL. */
char *identity_find_folder(const char *directory, const char *id);
