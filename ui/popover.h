/* Popovers that always open, and the color editor that several of them hold. */
#pragma once

#include <gtk/gtk.h>

/* GTK opens no popover that fits neither above nor below what it points at. This opens such a one
 * to the side, where it can slide up and down. Use it in the place of gtk_popover_popup(). */
void sheen_popover_open(gpointer popover);

/* A color chooser's editor, without the page of swatches before it. */
GtkWidget *sheen_color_editor_new(const double parts[4], gboolean has_alpha);

/* Its color, to three decimals. */
void sheen_color_editor_get(gpointer editor, double parts[4]);
