/* What to look for, how, and what to put in its place: the top of both searches. */
#pragma once

#include <gtksourceview/gtksource.h>

typedef struct {
  GtkSourceSearchSettings *settings; /* follows the controls, and belongs to `grid` */
  GtkWidget *grid, *entry, *replacement, *replace_toggle;
  GtkBox *find_row, *replace_row; /* after the two entries, for buttons */
} SearchForm;

/* The two names are the entries'. */
SearchForm search_form_new(const char *find_name, const char *replace_name);

void search_form_show_replacement(const SearchForm *form, gboolean shown);

/* Gives it the keyboard, and what is selected in `view` to look for. `view` may be NULL. */
void search_form_focus(const SearchForm *form, GtkSourceView *view);

/* Adds a button that calls `void clicked(gpointer data)`. */
GtkWidget *search_form_add_button(GtkBox *row, GtkWidget *button, GCallback clicked, gpointer data);
