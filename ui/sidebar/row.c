#include "ui/list.h"
#include "ui/sidebar/sidebar.h"
#include "ui/widgets.h"

enum { INDENT = 14 };

struct _SheenSidebarRow {
  GtkBox parent;
  GtkListItem *item; /* which owns the row */

  GtkImage *icon;
  GtkLabel *name;
  GtkWidget *dot;
};

G_DEFINE_FINAL_TYPE(SheenSidebarRow, sheen_sidebar_row, GTK_TYPE_BOX)

void
sheen_sidebar_row_show(SheenSidebarRow *self, GtkListItem *item, const SidebarLook *look)
{
  self->item = item;
  gtk_image_set_from_icon_name(self->icon, look->icon_name);
  gtk_widget_set_css_classes(GTK_WIDGET(self->icon), (const char *[]){look->style, NULL});
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->icon), look->kind);
  sheen_set_name(self->icon, look->kind ? look->kind : "");
  gtk_widget_set_margin_start(GTK_WIDGET(self->icon), (int)look->depth * INDENT);
  gtk_label_set_text(self->name, look->name);
  gtk_widget_set_visible(self->dot, look->is_unsaved);
}

guint
sheen_sidebar_row_get_position(SheenSidebarRow *self)
{
  return gtk_list_item_get_position(self->item);
}

void
sheen_sidebar_select(GtkListView *list, guint position)
{
  GtkSingleSelection *selection = GTK_SINGLE_SELECTION(gtk_list_view_get_model(list));

  if (gtk_single_selection_get_selected(selection) == position)
    return;
  gtk_single_selection_set_selected(selection, position);
  if (position != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action(GTK_WIDGET(list), "list.scroll-to-item", "u", position);
}

/* The list's own "single-click-activate" would also select whatever the pointer passes over. The
 * second click of a double one is the list's to act on. */
static void
on_released(SheenSidebarRow *self, int presses)
{
  if (presses == 1)
    gtk_widget_activate_action(GTK_WIDGET(self), "list.activate-item", "u",
                               sheen_sidebar_row_get_position(self));
}

static void
sheen_sidebar_row_class_init(SheenSidebarRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_css_name(widget_class, "siderow");
  gtk_widget_class_set_template_from_resource(widget_class, "/org/sheenbasic/Sheen/sidebar/row.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenSidebarRow, icon);
  gtk_widget_class_bind_template_child(widget_class, SheenSidebarRow, name);
  gtk_widget_class_bind_template_child(widget_class, SheenSidebarRow, dot);
  gtk_widget_class_bind_template_callback(widget_class, on_released);
}

static void
sheen_sidebar_row_init(SheenSidebarRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
