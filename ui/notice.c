#include "ui/notice.h"

#include "ui/widgets.h"

struct _SheenNotice {
  GtkBox parent;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(SheenNotice, sheen_notice, GTK_TYPE_BOX)

SheenNotice *
sheen_notice_new(void)
{
  return g_object_new(SHEEN_TYPE_NOTICE, NULL);
}

void
sheen_notice_set_text(SheenNotice *self, const char *text)
{
  if (text)
    sheen_set_label(self->label, text);
  gtk_widget_set_visible(GTK_WIDGET(self), text != NULL);
}

GtkWidget *
sheen_notice_add_button(SheenNotice *self, const char *label, const char *action)
{
  GtkWidget *button = gtk_button_new_with_mnemonic(label);

  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  gtk_widget_set_focus_on_click(button, FALSE);
  gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
  gtk_box_append(GTK_BOX(self), button);
  return button;
}

static void
sheen_notice_class_init(SheenNoticeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, "/org/sheenbasic/Sheen/notice.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenNotice, label);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
}

static void
sheen_notice_init(SheenNotice *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
