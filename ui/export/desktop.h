/* Asks the desktop where a file should go, and hands it the file afterwards. */
#pragma once

#include "ui/widgets.h"

/* Offers `name` + `ending`, made fit to be a file's name. */
void sheen_choose_new_file(gpointer widget, const char *heading, const char *name,
                           const char *ending, SheenChosen *chosen);

/* GTK shows any failure. */
void sheen_open_file(GtkWindow *window, const char *path);
void sheen_show_in_folder(GtkWindow *window, const char *path);
