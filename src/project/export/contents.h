/* What goes into an export: the program, what it includes, and the files that it can load. */
#pragma once

#include "lang/program.h"
#include "project/folder.h"

enum { LIMIT_SEARCHED_FILES = 100000 /* looked at for one name that is made at run time */ };

typedef struct {
  char *main_path;
  GTree *files;        /* exact path → GBytes of its stored form, in the order of the paths */
  size_t size;         /* of them all */
  GHashTable *sources; /* the exact paths of the files that those were made from */
  gboolean has_vector_font;
  Diagnostics diagnostics; /* in the program's text. With an error, it cannot be exported */
} ExportContents;

/* `program` was loaded from `folder`, and has no errors. */
ExportContents *export_contents_new(Folder *folder, const Program *program);
void export_contents_free(ExportContents *contents);

/* Whether the file at `path` on disk is one of the sources, under any name. */
bool export_contents_come_from(const ExportContents *contents, const Folder *folder,
                               const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExportContents, export_contents_free)
