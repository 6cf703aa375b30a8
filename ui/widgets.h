/* Small helpers for widgets that are made in code. */
#pragma once

#include <gtk/gtk.h>

/* Gives a control its accessible name. */
void sheen_set_name(gpointer widget, const char *name);

/* A flat button with `name` as its tooltip and accessible name. `action` may be NULL. */
GtkWidget *sheen_icon_button_new(const char *icon_name, const char *name, const char *action);

/* A wheel that is turned over a list means to scroll it, and never to move a slider in it. */
void sheen_ignore_wheel(GtkWidget *slider);

/* Enables or disables a GSimpleAction of a GActionMap. */
void sheen_enable_action(gpointer map, const char *name, gboolean enabled);

/* Connects several signals of `source`, listed up to a NULL, to `void handler(GObject *object)`,
 * for as long as that object lives. */
G_GNUC_NULL_TERMINATED void sheen_follow(gpointer source, GCallback handler, gpointer object, ...);

/* Has `refresh` called once the next frame is drawn, however often it is asked for until then, and
 * not at all if the widget has left its window. A widget can have one such function. */
void sheen_refresh_soon(gpointer widget, GCallback refresh);

/* Does nothing if the label has that text already, which spares the window a new layout. */
void sheen_set_label(GtkLabel *label, const char *text);

/* Asks for a file or folder, and calls `chosen` only if one is picked. The chooser that is given
 * back may be set up further at once. */
typedef void SheenChosen(gpointer widget, GFile *file);
GtkFileChooser *sheen_choose_file(gpointer widget, GtkFileChooserAction action, const char *title,
                                  SheenChosen *chosen);

/* Use this for a chooser's first folder: it also works from a sandbox. */
void sheen_start_chooser_in(GtkFileChooser *chooser, GFile *folder);

/* `suffixes` go up to a NULL. */
void sheen_filter_files(GtkFileChooser *chooser, const char *name, const char *const *suffixes);

/* A message that was written to follow "error:", made fit to stand alone. */
char *sheen_capitalize(const char *message);

/* An icon that is kept from then on. GTK keeps only those of its last 100 look-ups, and librsvg
 * loses memory each time that it reads one again. */
GtkSymbolicPaintable *sheen_get_icon(GtkWidget *widget, const char *name, int size);

/* Makes it the icon of an error, or else of a warning. */
void sheen_set_problem_icon(GtkImage *icon, gboolean is_error);

/* Fills the path with the grey squares that stand for transparency. */
void sheen_fill_checkers(cairo_t *cr);
