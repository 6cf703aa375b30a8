/* sheen.ini, the key file in a game's folder:
 *
 *     [Game]
 *     version=1
 *     id=6f1c…
 *
 *     [Export main.bas]
 *     title=Starfall
 *
 * It is the user's file too, so comments and keys that Sheen does not know are written back. */
#pragma once

#include <gio/gio.h>

#define MANIFEST_FILE "sheen.ini"

enum { MANIFEST_VERSION = 1, LIMIT_MANIFEST_BYTES = 1 << 20 };

/* Empty if the folder has none. NULL if it is damaged or from a newer Sheen. */
GKeyFile *manifest_read(const char *directory, GError **error);
gboolean manifest_write(const char *directory, GKeyFile *manifest, GError **error);

/* NULL if it has none. Any text will do as an id, so never use one as a path. */
char *manifest_get_id(GKeyFile *manifest);
void manifest_set_id(GKeyFile *manifest, const char *id);

/* One export setting of the program that starts from `main_path`. NULL is none. */
char *manifest_get_export(GKeyFile *manifest, const char *main_path, const char *key);
void manifest_set_export(GKeyFile *manifest, const char *main_path, const char *key,
                         const char *value);
