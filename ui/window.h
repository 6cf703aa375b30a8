/* The IDE's window, and the places in it that features fill.
 *
 * A feature is a folder whose meson.build adds its name to `ui_features`. Its
 * sheen_NAME_attach() is called once for each window, before any document is open. */
#pragma once

#include <adwaita.h>

#include "ui/picture.h"
#include "ui/session.h"

G_BEGIN_DECLS

/* Signals:
 *   "view-added"  (GtkSourceView *): a tab was opened; the view's buffer is its SheenDocument
 *   "document-page"  GtkWidget * (SheenDocument *): a handler may give a tab's widget, in the place
 *                 of a view of the text
 *   "open-asset"  gboolean (const char *path): a handler that shows the file, which is then not
 *                 opened as text, gives TRUE
 *
 * Features add their actions to it as a GActionMap, under "win.". It has "win.undo" and
 * "win.redo", whose keys work wherever the focus is. */
#define SHEEN_TYPE_WINDOW (sheen_window_get_type())
G_DECLARE_FINAL_TYPE(SheenWindow, sheen_window, SHEEN, WINDOW, AdwApplicationWindow)

/* A widget takes no room in its slot while it is not visible. */
typedef enum {
  SHEEN_SLOT_HEADER,       /* buttons before the main menu */
  SHEEN_SLOT_PICTURE_BAR,  /* the preview's clock, before the picture's tools */
  SHEEN_SLOT_TAB_BAR,      /* small buttons after the tabs */
  SHEEN_SLOT_ABOVE_CODE,   /* bars between the tabs and the code */
  SHEEN_SLOT_BESIDE_CODE,  /* a pane that shares the code's room; showing one hides the others */
  SHEEN_SLOT_WIDE_PANE,    /* likewise, but over the code and as wide as that */
  SHEEN_SLOT_OVER_PICTURE, /* overlays of the picture's size; clear "can-target" to let clicks by */
  SHEEN_SLOT_PICTURE_TOOLS, /* flat icon buttons in the bar under the picture */
  SHEEN_SLOT_UNDER_PICTURE, /* strips between that bar and the inspector, 340 pixels wide or more */
  SHEEN_SLOT_SIDEBAR,       /* the files and the outline, one above the other */
  SHEEN_SLOT_INSPECTOR,     /* the rest of the picture's column */
} SheenSlot;

/* The groups of the shortcuts window. */
typedef enum {
  SHEEN_SECTION_FILE,
  SHEEN_SECTION_CODE,
  SHEEN_SECTION_SHADER,
  SHEEN_SECTION_GAME,
  SHEEN_SECTION_SHARE,
  SHEEN_SECTION_HELP,
} SheenSection;

/* Empty until something is opened in it. */
SheenWindow *sheen_window_new(GtkApplication *application);

SheenSession *sheen_window_get_session(SheenWindow *self);
SheenPicture *sheen_window_get_picture(SheenWindow *self);

/* The view in the present tab, or NULL. */
GtkSourceView *sheen_window_get_view(SheenWindow *self);

void sheen_window_add(SheenWindow *self, SheenSlot slot, GtkWidget *widget);

/* Pages of the panel under the code, after Problems and Console. Showing one opens the panel. */
void sheen_window_add_page(SheenWindow *self, const char *name, const char *title, GtkWidget *page);
void sheen_window_show_page(SheenWindow *self, const char *name);

/* The panel makes way for as long as a pane wants its room. The pane keeps `has_hidden` for this.
 */
void sheen_window_borrow_panel(SheenWindow *self, gboolean wanted, gboolean *has_hidden);

/* Brings the tab that holds `widget` to the front, adding one if there is none. */
AdwTabPage *sheen_window_show_tab(SheenWindow *self, GtkWidget *widget, const char *title,
                                  const char *icon_name);

/* The widget in a tab that has this GtkWidget:name, or NULL. */
GtkWidget *sheen_window_find_tab(SheenWindow *self, const char *name);

/* Binds a key, such as "<Control>g", and lists it in the shortcuts window. With no `action` it is
 * only listed: that is for keys that a widget handles itself. */
void sheen_window_add_shortcut(SheenWindow *self, SheenSection section, const char *title,
                               const char *action, const char *accelerator);

/* Shows plain text. Gives the toast, to which a button may be added at once. */
G_GNUC_PRINTF(2, 3) AdwToast *sheen_window_toast(SheenWindow *self, const char *format, ...);

/* Brings the span's file to the front and scrolls there, with the cursor at the span's start or the
 * whole span selected. */
typedef enum { SHEEN_SHOW_FOCUS = 1 << 0, SHEEN_SHOW_SELECT = 1 << 1 } SheenShowFlags;
void sheen_window_show_span(SheenWindow *self, const Program *program, Span span,
                            SheenShowFlags flags);

/* Opens a file of the project, and gives it the keyboard. Line 0 leaves the cursor where it is. */
void sheen_window_show_file(SheenWindow *self, const char *path, Position position);

/* Opens `text` as an untitled program in a window of its own: for trying an example. It gets
 * those files of the resource folder `assets` that it names. */
void sheen_window_open_text(SheenWindow *self, const char *text, const char *assets);

/* Opens a file or a project's folder, first asking about unsaved work if that is another project.
 * An example among the resources opens as the user's own untitled copy. */
void sheen_window_open(SheenWindow *self, GFile *file, Position position);

/* Shows a new window with that opened in it. */
SheenWindow *sheen_window_new_for_file(GtkApplication *application, GFile *file, Position position);

/* The application's settings. The editor follows "use-system-font" and "font". */
GSettings *sheen_settings(void);

/* Whether files are being written, in another thread. */
gboolean sheen_window_is_saving(SheenWindow *self);

G_END_DECLS
