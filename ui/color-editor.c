#include "ui/color-editor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/widgets.h"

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
