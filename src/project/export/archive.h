/* Archives that hold one file: an export, as a site or a friend wants it. */
#pragma once

#include "base/buffer.h"
#include "project/export/progress.h"

typedef enum {
  PACKING_NONE,
  PACKING_ZIP,
  PACKING_TAR_GZ,
  PACKING_UNKNOWN, /* the name is that of another kind of archive */
} Packing;

/* By the name's ending. */
Packing packing_of(const char *path);

/* The same file always gives the same bytes. `name` is UTF-8. */
gboolean packing_write(Packing packing, const char *name, gboolean is_program, const Buffer *file,
                       const ExportProgress *progress, Buffer *out, GError **error);

/* NULL unless it is an archive of those kinds, with just one file, of at most `most` bytes. */
GBytes *packing_read_only_file(GBytes *bytes, size_t most);

/* As gzip, with no archive around it. */
gboolean packing_compress(const Buffer *bytes, const ExportProgress *progress, Buffer *out,
                          GError **error);
