/* Small helpers for widgets that are made in code. */
#pragma once

#include <gtk/gtk.h>

/* Gives a control its accessible name. */
void sheen_set_name(gpointer widget, const char *name);

/* A flat button with `name` as its tooltip and accessible name. `action` may be NULL. */
GtkWidget *sheen_icon_button_new(const char *icon_name, const char *name, const char *action);

/* Enables or disables a GSimpleAction of a GActionMap. */
void sheen_enable_action(gpointer map, const char *name, gboolean enabled);

/* Connects several signals of `source`, listed up to a NULL, to `void handler(GObject *object)`,
 * for as long as that object lives. */
G_GNUC_NULL_TERMINATED void sheen_follow(gpointer source, GCallback handler, gpointer object, ...);
