#include "ui/sidebar/sidebar.h"

#include "ui/widgets.h"

enum { INDENT = 14 };

GtkWidget *
sheen_sidebar_row_new(GtkWidget *mark, const char *name, guint depth)
{
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, "margin-start", depth * INDENT, NULL);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  gtk_box_append(GTK_BOX(box), mark);
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", name, "ellipsize",
                                            PANGO_ELLIPSIZE_MIDDLE, NULL));
  sheen_set_name(row, name);
  return row;
}

void
sheen_sidebar_attach(SheenWindow *window)
{
  sheen_window_add(window, SHEEN_SLOT_SIDEBAR, sheen_file_tree_new(window));
  sheen_window_add(window, SHEEN_SLOT_SIDEBAR, sheen_outline_new(window));
}
