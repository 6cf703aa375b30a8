/* What document.c and document-file.c share. */
#pragma once

#include "ui/document.h"

struct _SheenDocument {
  GtkSourceBuffer parent;
  GFile *file;
  char *path;
  char *base;
  char *bases_of_save; /* while there is one: see sheen_document_get_base() */
  GBytes *saved_text;  /* as it was last read or written; NULL if the file is known to differ */
  gboolean has_mark, has_crlf, changed_outside, is_missing;
  GBytes *png_chunks;
  const char *loss;

  /* Made when first needed after each change. */
  GBytes *bytes, *stored_pixels;
  GArray *line_starts;
  GBytes *next_bytes; /* while an edit is being made */
};
