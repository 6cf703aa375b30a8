/* What the parts of the session share. */
#pragma once

#include "lang/assist/rename.h"
#include "project/folder-monitor.h"
#include "ui/session.h"

/* A change of several files, or a rename, in their histories. */
typedef struct SharedStep SharedStep;

struct _SheenSession {
  GObject parent;

  Folder *folder;
  FolderMonitor *monitor; /* NULL once it is closed */
  char *title;
  gboolean is_untitled, has_added_files;
  GListStore *documents;
  GHashTable *documents_by_path; /* made again whenever it has fewer */
  SheenDocument *document;
  SheenDocument *sketched;   /* the folder has newer contents for it than its own */
  GHashTable *edited_assets; /* paths that the run is yet to load again */

  char *main_path;
  Program *program, *good_program;
  GPtrArray *retired; /* programs that callers may still be looking at */
  gboolean is_stale;  /* the text has changed since `program` was loaded */
  gboolean must_choose_main, must_announce_program, must_announce_cursor;
  guint announcer;

  guint edit_depth;
  GHashTable *edited;   /* the documents whose undo step is open */
  gboolean is_changing; /* the text is halfway through a SheenChange, and must not be read */
  GHashTable *slider_ranges;

  /* The document of each step since `document` was shown, the latest first. */
  GQueue done, undone;
  GPtrArray *shared_steps; /* oldest first */
  SharedStep *refused_step;
  guint save_group_count;
  /* During an Undo or Redo: how its document was, and whether others are being taken along. */
  GBytes *text_left;
  gboolean was_modified, is_crossing;

  SheenRun *preview, *game;
  GHashTable *overrides; /* a parameter's key → its part of SETTING_OVERRIDES */
  GVariant *moment;      /* a TYPE_MOMENT of the program at `moment_path`, or NULL */
  char *moment_path;
  char *crash;
  gboolean is_playing;
  gboolean must_restart; /* the preview, once the drag of a tunable is over */
};

/* The text or the files have changed. */
void sheen_session_invalidate(SheenSession *self);
void sheen_session_queue_cursor(SheenSession *self);
void sheen_session_forget_programs(SheenSession *self);

void sheen_session_make_runs(SheenSession *self);

/* Has them read the present folder. */
void sheen_session_attach_runs(SheenSession *self);

/* Hands the last good program to the preview or the game. */
void sheen_session_update_runs(SheenSession *self);
void sheen_session_stop_runs(SheenSession *self);

/* The run must read that file anew when it next wants it; NULL stands for all. */
void sheen_session_forget_file(SheenSession *self, const char *path);
void sheen_session_reload_asset(SheenSession *self, const char *path);

SharedStep *shared_step_new(void);
void shared_step_free(SharedStep *self);
void shared_step_set_rename(SharedStep *self, const Rename *rename);
void shared_step_add(SharedStep *self, SheenDocument *document, GBytes *before,
                     gboolean was_modified);

/* Takes over a step that has just been made. */
void sheen_session_add_shared_step(SheenSession *self, SharedStep *step);
void sheen_session_follow_history(SheenSession *self, SheenDocument *document);

/* Keep `done` and `undone`. NULL forgets the steps of all documents. */
void sheen_session_follow_steps(SheenSession *self, SheenDocument *document);
void sheen_session_forget_steps(SheenSession *self, SheenDocument *document);
