/* Hands a file that was just written to the desktop. GTK shows any failure. */
#pragma once

#include <gtk/gtk.h>

void sheen_open_file(GtkWindow *window, const char *path);
void sheen_show_in_folder(GtkWindow *window, const char *path);
