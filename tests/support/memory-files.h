/* A game's folder that a test fills by hand. */
#pragma once

#include <glib.h>

#include "base/files.h"

typedef struct {
  Files files;
  GHashTable *contents; /* path → GBytes */
} MemoryFiles;

/* With `main_text` as main.bas, unless that is NULL. */
MemoryFiles *memory_files_new(const char *main_text);
void memory_files_free(MemoryFiles *memory);

/* A `size` of -1 means text up to its zero byte. */
void memory_files_put(MemoryFiles *memory, const char *path, const void *bytes, gssize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MemoryFiles, memory_files_free)
