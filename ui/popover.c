#include "ui/popover.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/widgets.h"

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

GtkWidget *
sheen_color_editor_new(const double parts[4], gboolean has_alpha)
{
  GdkRGBA color = {(float)CLAMP(parts[0], 0, 1), (float)CLAMP(parts[1], 0, 1),
                   (float)CLAMP(parts[2], 0, 1), has_alpha ? (float)CLAMP(parts[3], 0, 1) : 1};
  GtkWidget *editor = g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "use-alpha", has_alpha, NULL);

  g_object_set(editor, "rgba", &color, "show-editor", TRUE, NULL);
  sheen_set_name(editor, _("Pick a Color"));
  return editor;
}

void
sheen_color_editor_get(gpointer editor, double parts[4])
{
  GdkRGBA color;

  gtk_color_chooser_get_rgba(editor, &color);
  const float picked[] = {color.red, color.green, color.blue, color.alpha};
  for (size_t i = 0; i < G_N_ELEMENTS(picked); i++)
    parts[i] = round(picked[i] * 1000.0) / 1000;
}
