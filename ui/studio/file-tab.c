#include "ui/studio/file-tab.h"

#include "ui/widgets.h"

#define SHEEN_TYPE_FILE_TAB (sheen_file_tab_get_type())
G_DECLARE_FINAL_TYPE(SheenFileTab, sheen_file_tab, SHEEN, FILE_TAB, GtkBox)

struct _SheenFileTab {
  GtkBox parent;
  SheenAssetEditor *editor;
  GtkLabel *problem;
  gboolean has_shown;
};

G_DEFINE_FINAL_TYPE(SheenFileTab, sheen_file_tab, GTK_TYPE_BOX)

static void
show(SheenFileTab *self)
{
  Problem problem = {0};

  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  gboolean is_shown = SHEEN_ASSET_EDITOR_GET_CLASS(self->editor)
                          ->show_document(self->editor, !self->has_shown, &problem);
  g_autofree char *text = g_utf8_make_valid(problem.message, -1);
  self->has_shown |= is_shown;
  sheen_set_label(self->problem, text);
  gtk_widget_set_visible(GTK_WIDGET(self->problem), !is_shown);
  gtk_widget_set_visible(GTK_WIDGET(self->editor), is_shown);
}

GtkWidget *
sheen_file_tab_new(SheenWindow *window, SheenDocument *document, GType type)
{
  SheenFileTab *self = g_object_new(SHEEN_TYPE_FILE_TAB, NULL);

  self->editor = g_object_new(type, "window", window, "document", document, "hexpand", TRUE, NULL);
  self->problem = g_object_new(
      GTK_TYPE_LABEL, "wrap", TRUE, "hexpand", TRUE, "justify", GTK_JUSTIFY_CENTER, "css-classes",
      (const char *[]){"dim-label", "studio-problem", NULL}, "visible", FALSE, NULL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->editor));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->problem));
  /* Every change of a document is followed by a new Program. */
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(show), self, "program-changed", NULL);
  g_signal_connect_after(self, "map", G_CALLBACK(show), NULL);
  return GTK_WIDGET(self);
}

static gboolean
sheen_file_tab_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(SHEEN_FILE_TAB(widget)->editor));
}

static void
sheen_file_tab_class_init(SheenFileTabClass *class)
{
  GTK_WIDGET_CLASS(class)->grab_focus = sheen_file_tab_grab_focus;
}

static void
sheen_file_tab_init(SheenFileTab *self)
{
}
