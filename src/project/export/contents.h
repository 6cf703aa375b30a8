/* What goes into an export: the program, what it includes, and the files that it can load. */
#pragma once

#include "lang/program.h"
#include "project/folder.h"

enum { LIMIT_SEARCHED_FILES = 100000 /* looked at for one name that is made at run time */ };

typedef struct {
  char *main_path;
  GTree *files; /* exact path → GBytes, in the order of the paths; maps are converted */
  size_t size;  /* of them all */
  gboolean has_vector_font;
  Diagnostics diagnostics; /* in the program's text. With an error, it cannot be exported */
} ExportContents;

/* `program` was loaded from `folder`, and has no errors. */
ExportContents *export_contents_new(Folder *folder, const Program *program);
void export_contents_free(ExportContents *contents);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExportContents, export_contents_free)
