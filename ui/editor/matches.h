/* What a search of the project has found, as a list of SheenItem with a Match each. An item is made
 * only when it is asked for, so there may be millions. */
#pragma once

#include "ui/session.h"

typedef struct {
  char *path;
  Position position;
  char *excerpt; /* markup */
} Match;

#define SHEEN_TYPE_MATCHES (sheen_matches_get_type())
G_DECLARE_FINAL_TYPE(SheenMatches, sheen_matches, SHEEN, MATCHES, GObject)

/* Searches all the project's code. `done` gets a new list as its source object, and must ask
 * sheen_scan_finish(). */
void sheen_matches_search(SheenSession *session, GRegex *pattern, GCancellable *cancellable,
                          GAsyncReadyCallback done, gpointer data);

/* Takes what `found` has, or with NULL nothing. Matches that both begin with keep their rows. */
void sheen_matches_take(SheenMatches *self, SheenMatches *found);

/* Of the files that have any. */
GPtrArray *sheen_matches_list_paths(SheenMatches *self);

/* Finds the first match from `*from` on, and moves that past it. NULL if there is none. */
GMatchInfo *sheen_find_match(const GRegex *pattern, const char *text, size_t size, size_t *from,
                             GError **error);
