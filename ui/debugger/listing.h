/* The rows of the tree of variables, as a runner has listed them. A row is known by its path: the
 * code that reaches its value. */
#pragma once

#include "ui/debugger/debugger.h"

typedef struct {
  char *path, *name, *value;
  int depth;
  LineKind kind;
  gboolean has_parts, is_open;
} Line;

void line_clear(Line *line);

/* Of Line, from an array of TYPE_LINE. No two have one path. */
GArray *lines_read(GVariant *listed);
