/* Gives the Windows player what Explorer shows of a program: its icon, title and version. */
#pragma once

#include <glib.h>

#include "project/export/bundle.h"

typedef struct {
  const char *title;   /* UTF-8, as the version is */
  const char *version; /* its first four numbers are what Windows compares */
  Bytes icon;          /* a square PNG file, or empty */
} WindowsResources;

/* Adds `player`, which has no resources, to `out` with those. FALSE if it is no such program. */
gboolean windows_write_program(Bytes player, const WindowsResources *resources, Buffer *out);
