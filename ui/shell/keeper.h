/* Keeps a window's draft up to date, and brings it back. */
#pragma once

#include "ui/shell/guard.h"

#define SHEEN_TYPE_KEEPER (sheen_keeper_get_type())
G_DECLARE_FINAL_TYPE(SheenKeeper, sheen_keeper, SHEEN, KEEPER, GObject)

/* The guard must outlive it. */
SheenKeeper *sheen_keeper_new(SheenWindow *window, SheenGuard *guard);

/* For the project that the session has just opened: restores its tabs, cursors and unsaved text. */
void sheen_keeper_begin(SheenKeeper *self);

/* The user is leaving the project, and has saved or discarded what was unsaved. */
void sheen_keeper_end(SheenKeeper *self);

/* The session's project has moved to another folder. */
void sheen_keeper_follow_move(SheenKeeper *self);

/* Writes unsaved text now, without waiting for the disk. */
void sheen_keeper_secure(SheenKeeper *self);

/* Of Draft, newest first: those that can be opened, and that no window has. */
GPtrArray *sheen_keeper_list_free_drafts(void);
