/* How the user has arranged each graph of a project. That is no part of the program, so it is filed
 * in the user's data folder and not in the code. Losing it costs only a fresh layout. */
#pragma once

#include <glib.h>

#include "lang/graph/layout.h"

typedef struct {
  GraphView view;
  GHashTable *places;   /* a node's key to its GraphPoint; also of nodes that may come back */
  gboolean is_arranged; /* by hand, so that only Tidy Up lays it out afresh */
  gboolean is_unsaved;
} SheenSheet;

typedef struct SheenSheets SheenSheets;

SheenSheets *sheen_sheets_new(void);
void sheen_sheets_free(SheenSheets *sheets);

/* That of one part of a shader. It lasts until sheen_sheets_forget. */
SheenSheet *sheen_sheets_get(SheenSheets *sheets, const char *directory, const char *shader,
                             uint64_t part);

/* A shader or its part has another name. */
void sheen_sheets_rename(SheenSheets *sheets, SheenSheet *sheet, const char *shader, uint64_t part);

void sheen_sheets_save(SheenSheets *sheets, const char *directory);

/* For when the project has moved: the next save writes all of them. */
void sheen_sheets_mark_unsaved(SheenSheets *sheets);
void sheen_sheets_forget(SheenSheets *sheets);

/* Its x is NAN if there is none. */
GraphPoint sheen_sheet_get_place(const SheenSheet *sheet, uint64_t key);
void sheen_sheet_keep_places(SheenSheet *sheet, const Graph *graph, const GraphLayout *layout);
