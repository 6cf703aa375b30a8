#include "ui/editor/question.h"

#include "ui/widgets.h"

struct _SheenQuestion {
  GtkBox parent;
  GtkLabel *title, *error;
  GtkEditable *entry;
};

G_DEFINE_FINAL_TYPE(SheenQuestion, sheen_question, GTK_TYPE_BOX)

GtkWidget *
sheen_question_new(const char *title, const char *suggestion)
{
  SheenQuestion *self = g_object_new(SHEEN_TYPE_QUESTION, NULL);

  gtk_label_set_text(self->title, title);
  gtk_editable_set_text(self->entry, suggestion);
  sheen_set_name(self->entry, title);
  return GTK_WIDGET(self);
}

void
sheen_question_show_error(SheenQuestion *self, const char *error)
{
  gtk_label_set_text(self->error, error);
  gtk_widget_set_visible(GTK_WIDGET(self->error), TRUE);
}

static void
on_activate(SheenQuestion *self)
{
  g_autofree char *answer = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
  g_signal_emit_by_name(self, "answered", answer);
}

static void
sheen_question_class_init(SheenQuestionClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_signal_new("answered", SHEEN_TYPE_QUESTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/editor/question.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenQuestion, title);
  gtk_widget_class_bind_template_child(widget_class, SheenQuestion, entry);
  gtk_widget_class_bind_template_child(widget_class, SheenQuestion, error);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void
sheen_question_init(SheenQuestion *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
