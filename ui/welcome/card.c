#include "ui/welcome/card.h"

#include "ui/widgets.h"

struct _SheenExampleCard {
  GtkButton parent;
  GtkPicture *picture;
  GtkLabel *title, *blurb;
};

G_DEFINE_FINAL_TYPE(SheenExampleCard, sheen_example_card, GTK_TYPE_BUTTON)

GtkWidget *
sheen_example_card_new(const Example *example)
{
  SheenExampleCard *self =
      g_object_new(SHEEN_TYPE_EXAMPLE_CARD, "action-target", g_variant_new_string(example->uri),
                   "action-name", "win.open-uri", "tooltip-text", example->blurb, NULL);

  gtk_label_set_text(self->title, example->title);
  gtk_label_set_text(self->blurb, example->blurb);
  sheen_set_name(self, example->title);
  return GTK_WIDGET(self);
}

void
sheen_example_card_set_picture(SheenExampleCard *self, GdkTexture *picture)
{
  gtk_picture_set_paintable(self->picture, GDK_PAINTABLE(picture));
}

static void
sheen_example_card_class_init(SheenExampleCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/welcome/card.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenExampleCard, picture);
  gtk_widget_class_bind_template_child(widget_class, SheenExampleCard, title);
  gtk_widget_class_bind_template_child(widget_class, SheenExampleCard, blurb);
}

static void
sheen_example_card_init(SheenExampleCard *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
