/* What to look for, how, and what to put in its place: the top of both searches. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "ui/window.h"

/* Properties, for templates: "find-name" and "replace-name", those of the two entries;
 * "find-tools" and "replace-tools", the widgets after them.
 *
 * Signals "find" and "replace": Return in one entry or the other. */
#define SHEEN_TYPE_SEARCH_FORM (sheen_search_form_get_type())
G_DECLARE_FINAL_TYPE(SheenSearchForm, sheen_search_form, SHEEN, SEARCH_FORM, GtkGrid)

/* They follow the controls. */
GtkSourceSearchSettings *sheen_search_form_get_settings(SheenSearchForm *self);
const char *sheen_search_form_get_replacement(SheenSearchForm *self);

/* NULL, with or without an error, if there is nothing to look for. */
GRegex *sheen_search_form_make_pattern(SheenSearchForm *self, GError **error);

void sheen_search_form_show_replacement(SheenSearchForm *self, gboolean shown);

/* Marks the entry, with `reason` as its tooltip if there is one. */
void sheen_search_form_show_failure(SheenSearchForm *self, gboolean has_failed, const char *reason);

/* Gives it the keyboard, and what is selected in `view` to look for. `view` may be NULL. */
void sheen_search_form_focus(SheenSearchForm *self, GtkSourceView *view);

/* Replaces every match in those files, as one step. Takes over `paths`. */
void sheen_search_form_replace_all(SheenSearchForm *self, SheenWindow *window, GPtrArray *paths);
