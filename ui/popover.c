#include "ui/popover.h"

#define USUAL_SIDE "sheen-usual-side"

/* What a popover adds to its child's height at most: padding, arrow and shadow. */
enum { FRAME_HEIGHT = 72 };

/* Where the window is on the screen cannot be known, so only the room inside it is counted on. */
static gboolean
fits_above_or_below(GtkPopover *popover)
{
  GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(popover));
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(parent));
  GtkWidget *child = gtk_popover_get_child(popover);
  GdkRectangle target;
  GtkRequisition least;
  graphene_point_t top;

  if (!gtk_popover_get_pointing_to(popover, &target))
    target = (GdkRectangle){.height = gtk_widget_get_height(parent)};
  if (!child ||
      !gtk_widget_compute_point(parent, window, &GRAPHENE_POINT_INIT(0, (float)target.y), &top))
    return TRUE;
  gtk_widget_get_preferred_size(child, &least, NULL);
  int above = (int)top.y, below = gtk_widget_get_height(window) - above - target.height;
  return least.height + FRAME_HEIGHT <= MAX(above, below);
}

void
sheen_popover_open(gpointer popover)
{
  gpointer usual = g_object_get_data(popover, USUAL_SIDE);
  GtkPositionType side = usual ? GPOINTER_TO_UINT(usual) : gtk_popover_get_position(popover);

  if (side == GTK_POS_TOP || side == GTK_POS_BOTTOM) {
    g_object_set_data(popover, USUAL_SIDE, GUINT_TO_POINTER(side));
    gtk_popover_set_position(popover, fits_above_or_below(popover) ? side : GTK_POS_RIGHT);
  }
  gtk_popover_popup(popover);
}
