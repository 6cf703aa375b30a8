/* Keeps a window's draft up to date, and brings it back. */
#pragma once

#include "project/drafts/drafts.h"
#include "ui/window.h"

#define SHEEN_TYPE_AUTOSAVE (sheen_autosave_get_type())
G_DECLARE_FINAL_TYPE(SheenAutosave, sheen_autosave, SHEEN, AUTOSAVE, GObject)

SheenAutosave *sheen_autosave_new(SheenWindow *window);

/* For the project that the session has just opened: restores the tabs, cursors and unsaved text of
 * the draft with that name, or with NULL of the likeliest. Gives whether it had unsaved work. */
gboolean sheen_autosave_begin(SheenAutosave *self, const char *name);

/* The user is leaving the project, and has saved or discarded what was unsaved. */
void sheen_autosave_end(SheenAutosave *self);

/* Leaves the draft as it is, for any window to take. */
void sheen_autosave_stop(SheenAutosave *self);

/* Calls back once the disk has the text as it is now, or has refused it. Halfway through
 * a SheenChange the draft stays as it was, since half of a rename is a wrong program. */
void sheen_autosave_flush(SheenAutosave *self, GAsyncReadyCallback callback, gpointer data);

/* Of Draft: see drafts_list_unclaimed(). */
GPtrArray *sheen_autosave_list_free_drafts(void);

/* Whether any draft, free or not, is of that folder or of one inside it. */
gboolean sheen_autosave_has_draft_within(GFile *folder);

/* Shows a new window on the draft's project, whether or not its folder is still there. */
SheenWindow *sheen_window_new_for_draft(GtkApplication *application, const Draft *draft);
