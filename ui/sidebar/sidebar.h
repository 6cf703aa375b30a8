/* The project's files, and the outline of the one being edited. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_FILE_TREE (sheen_file_tree_get_type())
G_DECLARE_FINAL_TYPE(SheenFileTree, sheen_file_tree, SHEEN, FILE_TREE, GtkBox)

#define SHEEN_TYPE_OUTLINE (sheen_outline_get_type())
G_DECLARE_FINAL_TYPE(SheenOutline, sheen_outline, SHEEN, OUTLINE, GtkBox)

GtkWidget *sheen_file_tree_new(SheenWindow *window);
GtkWidget *sheen_outline_new(SheenWindow *window);

/* A row of either list. One click activates it. */
#define SHEEN_TYPE_SIDEBAR_ROW (sheen_sidebar_row_get_type())
G_DECLARE_FINAL_TYPE(SheenSidebarRow, sheen_sidebar_row, SHEEN, SIDEBAR_ROW, GtkBox)

typedef struct {
  const char *icon_name, *style, *kind; /* the icon's style class and its name may be NULL */
  const char *name;
  guint depth;
  gboolean is_unsaved;
} SidebarLook;

void sheen_sidebar_row_show(SheenSidebarRow *self, GtkListItem *item, const SidebarLook *look);
guint sheen_sidebar_row_get_position(SheenSidebarRow *self);

/* Selects a row, or none, and scrolls there. The focus stays where it is. */
void sheen_sidebar_select(GtkListView *list, guint position);

void sheen_sidebar_attach(SheenWindow *window);
