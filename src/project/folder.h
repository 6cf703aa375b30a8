/* A game's folder on disk, as Files. No link may lead out of it. */
#pragma once

#include <gio/gio.h>

#include "base/files.h"

typedef struct Folder Folder;

Folder *folder_new(const char *directory);
void folder_free(Folder *folder);

/* Valid for as long as the folder is. */
Files *folder_files(Folder *folder);

/* The absolute path, with links resolved. */
const char *folder_directory(const Folder *folder);

/* Makes `path` read as `contents`, whatever is on disk: this is how unsaved text is previewed.
 * NULL goes back to the disk. */
void folder_overlay(Folder *folder, const char *path, GBytes *contents);

/* A copy for another thread. It has the overlays as they are now, and a file that it has read once
 * reads the same from then on. */
Folder *folder_snapshot(const Folder *folder);

/* From now on, `tell` hears of each file that is read. A snapshot tells nobody. */
typedef void FolderRead(gpointer data, const char *path);
void folder_tell_of_reads(Folder *folder, FolderRead *tell, gpointer data);

/* An import waits for a runner. After this call it never does: it gives what an older text of the
 * file gave, or fails at first, and `done` is called when asking again would give more. */
typedef void FolderImported(gpointer data);
void folder_import_in_background(Folder *folder, FolderImported *done, gpointer data);
gboolean folder_is_importing(const Folder *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)
