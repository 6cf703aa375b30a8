/* Popovers that always open. */
#pragma once

#include <gtk/gtk.h>

/* GTK opens no popover that fits neither above nor below what it points at. This opens such a one
 * to the side, where it can slide up and down. Use it in the place of gtk_popover_popup(). */
void sheen_popover_open(gpointer popover);
