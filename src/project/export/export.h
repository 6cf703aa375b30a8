/* Joins a prebuilt player to a game's files. The same input gives the same bytes. */
#pragma once

#include "project/export/contents.h"

enum { LIMIT_TITLE_CHARACTERS = 100 };

typedef enum { EXPORT_LINUX, EXPORT_WEB, EXPORT_TARGET_COUNT } ExportTarget;

typedef struct {
  ExportTarget target;
  const char *title;
  GBytes *icon; /* from export_icon_load, or NULL */
} ExportOptions;

/* "linux" or "web". */
const char *export_target_name(ExportTarget target);

/* The player's path, or NULL with a message that says how to get it. */
char *export_find_player(ExportTarget target, GError **error);

/* The first title that the program gives its window in so many words. Failing that, the name of its
 * file, or `folder_name` for main.bas. */
char *export_usual_title(const Program *program, const char *folder_name);

/* Any image file, as a small square PNG. */
GBytes *export_icon_load(const char *path, GError **error);

/* The path of icon.png in the game's folder, or NULL if there is none. */
char *export_icon_find(Folder *folder);

/* Writes `path` wholly or not at all. It replaces only an earlier export for the same target.
 * `contents` has no diagnostics. The game in `folder` is given an id if it has none, and `note` is
 * then what to tell the user. Any thread may call it. */
gboolean export_write(const ExportContents *contents, const Folder *folder,
                      const ExportOptions *options, const char *path, char **note, GError **error);
