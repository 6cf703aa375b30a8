/* What the parts of the window share. */
#pragma once

#include "ui/notice.h"
#include "ui/shell/autosave.h"
#include "ui/widgets.h"
#include "ui/window.h"

/* A document that is opened past this many tabs, as by Replace All, gets one when it is shown. */
enum { MOST_UNASKED_TABS = 20 };

typedef struct {
  SheenSection section;
  char *title, *accelerator;
} Shortcut;

/* What happens once the user has settled what becomes of unsaved work. */
typedef void WindowAction(SheenWindow *self);

typedef enum { FOLDER_NOT_MADE_YET, FOLDER_THERE, FOLDER_GONE } FolderState;

struct _SheenWindow {
  AdwApplicationWindow parent;

  SheenSession *session;
  SheenAutosave *autosave; /* NULL once the window is destroyed, which late callbacks look for */
  GArray *shortcuts;

  WindowAction *pending_action;
  GFile *next_file; /* that is about to be opened */
  Position next_position;
  char *next_draft; /* the name of the one to restore there, or NULL for the likeliest */
  gboolean is_changing_project;

  SheenNotice *outside_notice, *missing_notice, *save_notice, *folder_notice, *portal_notice;
  GQueue save_queue;
  gboolean is_saving;
  guint save_retry;
  SheenDocument *unwritten; /* that `save_notice` was last about, or NULL */
  SheenDocument *saved_as;  /* that Save As was last chosen for, until it is closed */
  FolderState folder_state;
  int folder_descriptor;
  int suited_picture_width;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  AdwTabView *tabs;
  SheenPicture *picture;
  GtkOverlay *over_picture;
  GtkStack *pages;
  GtkMenuButton *recent_button;
  GtkPaned *picture_split, *sidebar_split, *panel_split, *wide_split, *beside_split;
  GtkWidget *header, *tab_bar, *above_code, *beside_code, *wide_pane, *panel, *sidebar;
  GtkWidget *picture_bar, *picture_tools, *under_picture, *inspector;
  GMenu *recent_menu;
};

/* panes.c */
void panes_attach(SheenWindow *self);
void panes_add(SheenWindow *self, GtkWidget *holder, GtkWidget *pane);
void panes_suggest_sidebar(SheenWindow *self, gboolean shown);
void panes_show_code(SheenWindow *self);
void panes_remember(SheenWindow *self);

/* tabs.c */
void tabs_attach(SheenWindow *self);
void tabs_close_others(SheenWindow *self); /* than those of documents */
gboolean tabs_include(SheenWindow *self, SheenDocument *document);

/* opening.c */
void opening_attach(SheenWindow *self);
void opening_leave_project(SheenWindow *self);

/* Deletes an untitled project, unless a draft still has it. */
void opening_delete_untitled(GFile *root);

/* outside.c */
void outside_attach(SheenWindow *self);
void outside_note_document(SheenWindow *self);

/* saving.c */
void saving_attach(SheenWindow *self);

/* Each asks first what is to become of unsaved work. */
void saving_close_document(SheenWindow *self, SheenDocument *document);
void saving_settle(SheenWindow *self, WindowAction *action);

/* save-queue.c */
typedef void AfterSaving(SheenWindow *self, gpointer subject);
void save_queue_attach(SheenWindow *self);
void save_queue_detach(SheenWindow *self);

/* Saves `documents` after those that are waiting. If all are saved, `then` is called with the
 * object `subject`. Any of the three may be NULL. */
void save_queue_add(SheenWindow *self, GPtrArray *documents, AfterSaving *then, gpointer subject);

/* A `then` that starts writing something else holds the queue until that is done. */
void save_queue_hold(SheenWindow *self, gboolean held);

/* relocation.c */
void relocation_attach(SheenWindow *self);
void relocation_detach(SheenWindow *self);
void relocation_check(SheenWindow *self);
void relocation_note_restored_work(SheenWindow *self); /* then a missing folder was there once */

/* help.c */
void help_attach(SheenWindow *self);
