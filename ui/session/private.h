/* What the parts of the session share. */
#pragma once

#include "project/drafts/watcher.h"
#include "ui/session.h"

struct _SheenSession {
  GObject parent;

  Folder *folder;
  Watcher *watcher;
  char *title;
  gboolean is_untitled, has_added_files;
  GListStore *documents;
  SheenDocument *document, *last_edited;

  char *main_path;
  Program *program, *good_program;
  GPtrArray *retired; /* programs that callers may still be looking at */
  gboolean is_stale;  /* the text has changed since `program` was loaded */
  gboolean must_choose_main, must_announce_program, must_announce_cursor;
  guint announcer;

  guint edit_depth;
  GPtrArray *edited; /* the documents whose undo step is open */

  Graphics *graphics;
  SheenRun *preview, *game;
  SheenHold holds;
  gboolean is_playing;
  gboolean must_restart; /* the preview, once the drag of a tunable is over */
};

/* The text or the files have changed. */
void sheen_session_invalidate(SheenSession *self);
void sheen_session_queue_cursor(SheenSession *self);
void sheen_session_forget_programs(SheenSession *self);

/* Hands the last good program to the preview or the game. */
void sheen_session_update_runs(SheenSession *self);
void sheen_session_stop_runs(SheenSession *self);
void sheen_session_reload_asset(SheenSession *self, const char *path);
