/* What the parts of the window share. */
#pragma once

#include "ui/notice.h"
#include "ui/shell/keeper.h"
#include "ui/widgets.h"
#include "ui/window.h"

typedef struct {
  SheenSection section;
  char *title, *accelerator;
} Shortcut;

/* What happens once the user has settled what becomes of unsaved work. */
typedef void Sequel(SheenWindow *self);

struct _SheenWindow {
  AdwApplicationWindow parent;

  SheenSession *session;
  SheenKeeper *keeper;
  SheenGuard *guard;
  GArray *shortcuts;

  Sequel *sequel;
  GFile *next_file; /* that is about to be opened */
  Position next_position;

  SheenNotice *outside_notice, *save_notice, *portal_notice;
  guint save_retry;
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
  GMenu *file_menu, *code_menu, *shader_menu, *game_menu, *share_menu, *help_menu, *recent_menu;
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

/* opening.c */
void opening_attach(SheenWindow *self);
void opening_leave_project(SheenWindow *self);

/* saving.c */
void saving_attach(SheenWindow *self);
gboolean saving_save(SheenWindow *self, SheenDocument *document);
AdwMessageDialog *saving_ask(SheenWindow *self, const char *name);
void saving_settle(SheenWindow *self, Sequel *sequel);

/* help.c */
void help_attach(SheenWindow *self);
