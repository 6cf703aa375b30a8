/* What has been imported from one folder, kept for as long as the files that went into it read the
 * same. */
#pragma once

#include "project/folder.h"

typedef struct Imports Imports;

Imports *imports_new(Folder *folder);
void imports_free(Imports *imports);

/* These three are what folder.h describes. */
bool imports_get(Imports *imports, ImportKind kind, const char *path, Imported *imported,
                 Problem *problem);
void imports_use_background(Imports *imports, FolderImported *done, gpointer data);
bool imports_are_under_way(const Imports *imports);
