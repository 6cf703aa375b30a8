/* A color chooser's editor, without the page of swatches before it. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *sheen_color_editor_new(const double parts[4], gboolean has_alpha);

/* Its color, to three decimals. */
void sheen_color_editor_get(gpointer editor, double parts[4]);
