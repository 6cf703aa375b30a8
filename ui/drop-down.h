/* A list to choose from, for words that come from the user's files and may be of any length. */
#pragma once

#include <gtk/gtk.h>

/* Lets its button cut the chosen words short, where it would widen its pane. It holds strings. */
void sheen_drop_down_ellipsize(GtkDropDown *drop_down);

/* Leaves it as it is if it has those already, since its list may be open. */
void sheen_drop_down_set_strings(GtkDropDown *drop_down, const char *const *strings);
