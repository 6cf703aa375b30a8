/* A game's own folder, as a host offers it: on disk, in an exported bundle, or in memory. The rules
 * for paths live here, so that they are the same everywhere. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"

enum { LIMIT_PATH_BYTES = 1024 };

typedef struct Files Files;
typedef void FileVisitor(void *context, const char *name);

/* A host's struct starts with this one. It is only ever given clean, exact paths. */
struct Files {
  /* Whether a file or folder has exactly this path. */
  bool (*exists)(Files *files, const char *path);
  /* Visits the name of everything directly inside `folder`, which is "" for the top. */
  void (*list)(Files *files, const char *folder, FileVisitor *visit, void *context);
  /* Adds the file's bytes to `contents`, or refuses one of more than `most` bytes. */
  bool (*read)(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem);
};

typedef struct {
  char text[LIMIT_PATH_BYTES + 1];
} Path;

/* Turns \ into /, and works out "." and "..". Refuses a path that leaves the folder. */
bool path_clean(const char *written, Path *clean, Problem *problem);

/* Gives the exact path of the file that `written` means, which may differ in letter case. */
bool files_find(Files *files, const char *written, Path *exact, Problem *problem);

/* Finds the file and adds its bytes to `contents`. */
bool files_read(Files *files, const char *written, size_t most, Buffer *contents, Problem *problem);

/* The refusal for a host's `read` to give. Gives false. */
bool files_refuse_size(const char *path, size_t most, Problem *problem);
