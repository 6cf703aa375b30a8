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

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)
