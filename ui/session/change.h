/* An edit of any number of files, which is one step to undo and to save. It can be made a little at
 * a time, and taken back halfway; until it ends, the session's Program is that of the old text. */
#pragma once

#include "lang/assist/rename.h"
#include "ui/session.h"

typedef struct SheenChange SheenChange;

/* Adds, in order, the edits for one file, whose text is given as its document has it. */
typedef gboolean SheenPlanner(gpointer data, const char *path, const char *text, Edits *edits,
                              GError **error);

/* Takes over `paths`, each of which is opened and planned when its turn comes. */
SheenChange *sheen_change_new(SheenSession *session, GPtrArray *paths, SheenPlanner *plan,
                              gpointer data, GDestroyNotify free_data);

/* The edits are as for sheen_session_edit(), and are copied. */
SheenChange *sheen_change_new_from_edits(SheenSession *session, const TextEdit *edits,
                                         size_t count);

/* Has "renamed" emitted for it. For a file, which is renamed already, Undo and taking back rename
 * it back. */
void sheen_change_set_rename(SheenChange *self, const Rename *rename);

/* Works until the monotonic clock reads `deadline`. TRUE once it has ended, or failed. */
gboolean sheen_change_advance(SheenChange *self, gint64 deadline, GError **error);

/* From 0 to 1. */
double sheen_change_get_progress(const SheenChange *self);
guint sheen_change_count_edits(const SheenChange *self);

/* Takes back what it has done, unless that was all of it. */
void sheen_change_free(SheenChange *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheenChange, sheen_change_free)
