/* The project's files, and the outline of the one being edited. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_FILE_TREE (sheen_file_tree_get_type())
G_DECLARE_FINAL_TYPE(SheenFileTree, sheen_file_tree, SHEEN, FILE_TREE, GtkBox)

#define SHEEN_TYPE_OUTLINE (sheen_outline_get_type())
G_DECLARE_FINAL_TYPE(SheenOutline, sheen_outline, SHEEN, OUTLINE, GtkBox)

GtkWidget *sheen_file_tree_new(SheenWindow *window);
GtkWidget *sheen_outline_new(SheenWindow *window);

/* What both lists' rows look like: a mark, and a name. `depth` indents it. */
GtkWidget *sheen_sidebar_row_new(GtkWidget *mark, const char *name, guint depth);

void sheen_sidebar_attach(SheenWindow *window);
