/* The rows of the tree of variables, as plain text. Values do not outlast a run of the program, so
 * the tree is listed afresh each time, and a row is known by the code that reaches its value. */
#pragma once

#include "ui/debugger/debugger.h"

typedef enum {
  LINE_FIXED,    /* a constant, or a remark */
  LINE_EDITABLE, /* `path = …` sets it */
  LINE_LINK,     /* to the statement that last set the sprite */
} LineKind;

typedef struct {
  char *path, *name, *value;
  int depth;
  LineKind kind;
  gboolean has_parts, is_open;
  gboolean is_lost; /* its path does not lead to it */
} Line;

void line_clear(Line *line);

/* Of Line. `open` is the set of the paths whose parts are listed. */
GArray *debugger_list_variables(SheenDebugger *debugger, GHashTable *open);
