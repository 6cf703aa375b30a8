/* A list to choose from, for words that come from the user's files and may be of any length. */
#pragma once

#include <gtk/gtk.h>

/* Lets its button cut the chosen words short, where it would widen its pane. It holds strings. */
void sheen_drop_down_ellipsize(GtkDropDown *drop_down);
