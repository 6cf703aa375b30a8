/* The system's file choosers. In a Flatpak they are also what grants access to the file. */
#pragma once

#include <gtk/gtk.h>

/* `path` is NULL if nothing was chosen. It is not called once the window has gone. */
typedef void SheenChosen(GtkWindow *window, const char *path);

/* Offers `name` + `ending`, made fit to be a file's name. */
void sheen_choose_new_file(GtkWindow *window, const char *heading, const char *name,
                           const char *ending, SheenChosen *chosen);

void sheen_choose_image(GtkWindow *window, const char *heading, const char *folder,
                        SheenChosen *chosen);
