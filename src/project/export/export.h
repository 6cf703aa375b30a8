/* Joins a prebuilt player to a game's files. The same input gives the same bytes. */
#pragma once

#include "project/export/contents.h"
#include "project/export/players.h"

enum { LIMIT_TITLE_CHARACTERS = 100, LIMIT_VERSION_CHARACTERS = 40 };

#define EXPORT_FIRST_VERSION "1.0"

typedef struct {
  ExportTarget target;
  const char *title;
  GBytes *icon;        /* from export_icon_load, or NULL */
  const char *version; /* any text, such as "1.2 beta"; NULL for the first */
  ExportProgress progress;
} ExportOptions;

/* The first title that the program gives its window in so many words. Failing that, the name of its
 * file, or `folder_name` for main.bas. */
char *export_usual_title(const Program *program, const char *folder_name);

/* Any image file, as a small square PNG. */
GBytes *export_icon_load(const char *path, GError **error);

/* The path of the image `name` in the game's folder, or NULL. A NULL name is icon.png. */
char *export_icon_find(Folder *folder, const char *name);

/* The title as the name of a file that every system accepts. */
char *export_file_name(const char *title);

/* Writes `path` wholly or not at all, as an archive if it ends in .zip or .tar.gz. It replaces only
 * an earlier export for the same target. `contents` has no errors. The game in `folder` is
 * given an id if it has none, and `note` is then what to tell the user. Any thread may call it. */
gboolean export_write(const ExportContents *contents, const Folder *folder,
                      const ExportOptions *options, const char *path, char **note, GError **error);
