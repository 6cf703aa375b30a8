/* A game's own folder, as a host offers it: on disk, in an exported bundle, or in memory. The rules
 * for paths live here, so that they are the same everywhere. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"

enum { LIMIT_PATH_BYTES = 1024 };

typedef struct Files Files;
typedef void FileVisitor(void *context, const char *name);

/* Files that only the desktop can read. Importing turns each into a stored form, which is all that
 * `lang` and the engine know, and which an export holds under the file's own name. */
typedef enum {
  IMPORT_MAP,
  IMPORT_GLSL,
  IMPORT_DATA,
  IMPORT_IMAGE,
  IMPORT_FONT,
  IMPORT_SOUND,
  IMPORT_PACKED_SOUND, /* for an export: smaller, and slower to make */
  IMPORT_KIND_COUNT,
} ImportKind;

typedef struct {
  Buffer stored;  /* made by a confined process, so check it as any file is checked */
  Buffer sources; /* the exact path of each file that went into it, with its zero byte */
} Imported;

typedef bool Importer(Files *files, ImportKind kind, const char *path, Imported *imported,
                      Problem *problem);

/* A host's struct starts with this one. It is only ever given clean, exact paths. */
struct Files {
  /* Whether a file or folder has exactly this path. */
  bool (*exists)(Files *files, const char *path);
  /* Visits the name of everything directly inside `folder`, which is "" for the top. */
  void (*list)(Files *files, const char *folder, FileVisitor *visit, void *context);
  /* Adds the file's bytes to `contents`, or refuses one of more than `most` bytes. */
  bool (*read)(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem);
  /* NULL where the files have been imported already, as in an export. */
  Importer *import;
  /* A hash of the file's bytes, by which what was decoded from it is found without reading it. 0
   * if it cannot be read; NULL in a host that would have to read it each time. */
  uint64_t (*fingerprint)(Files *files, const char *path);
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

/* Finds the file and gives its stored form, of at most `most` bytes. Free it in either case. */
bool files_import(Files *files, ImportKind kind, const char *written, size_t most,
                  Imported *imported, Problem *problem);

/* NOLINTBEGIN(bugprone-macro-parentheses): `path` is the name being declared. */
#define EACH_SOURCE(path, imported)                                         \
  for (const char *path = buffer_text(&(imported)->sources);                \
       path < buffer_text(&(imported)->sources) + (imported)->sources.size; \
       path += strlen(path) + 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Whether the file at that exact path went into it. */
bool imported_comes_from(const Imported *imported, const char *path);
void imported_free(Imported *imported);

/* The refusal for a host's `read` to give. Gives false. */
bool files_refuse_size(const char *path, size_t most, Problem *problem);
