/* How the user has arranged each graph of a project. That is no part of the program, so it is filed
 * in the user's data folder and not in the code. Losing it costs only a fresh layout. */
#pragma once

#include <glib.h>

#include "lang/graph/layout.h"

typedef struct {
  GraphView view;
  GHashTable *places;  /* a node's key to its GraphPoint; also of nodes that may come back */
  gboolean is_by_hand; /* so that only Tidy Up lays it out afresh */
  gboolean is_unsaved;
} SheenArrangement;

typedef struct SheenArrangements SheenArrangements;

SheenArrangements *sheen_arrangements_new(void);
void sheen_arrangements_free(SheenArrangements *arrangements);

/* That of one part of a shader. It lasts until sheen_arrangements_forget. */
SheenArrangement *sheen_arrangements_get(SheenArrangements *arrangements, const char *directory,
                                         const char *shader, uint64_t part);

/* A shader or its part has another name. */
void sheen_arrangements_rename(SheenArrangements *arrangements, SheenArrangement *arrangement,
                               const char *shader, uint64_t part);

void sheen_arrangements_save(SheenArrangements *arrangements, const char *directory);

/* For when the project has moved: the next save writes all of them. */
void sheen_arrangements_mark_unsaved(SheenArrangements *arrangements);
void sheen_arrangements_forget(SheenArrangements *arrangements);

/* Its x is NAN if there is none. */
GraphPoint sheen_arrangement_get_place(const SheenArrangement *arrangement, uint64_t key);
void sheen_arrangement_keep_places(SheenArrangement *arrangement, const Graph *graph,
                                   const GraphLayout *layout);
