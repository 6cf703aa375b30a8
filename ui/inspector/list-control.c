#include "ui/inspector/list-control.h"

#include <glib/gi18n.h>

#include "ui/widgets.h"

struct _SheenListControl {
  GtkBox parent;
  SheenParameter *list;
  GtkWidget *item_control;

  GtkWidget *previous, *next, *add, *remove;
  GtkInscription *place;
};

G_DEFINE_FINAL_TYPE(SheenListControl, sheen_list_control, GTK_TYPE_BOX)

static void
update(SheenListControl *self)
{
  const SheenParameter *list = self->list;
  GtkWidget *widget = GTK_WIDGET(self);
  guint count = list->shown->len;
  /* Translators: which item of a list is shown, and how many there are. */
  g_autofree char *place = g_strdup_printf(_("%u of %u"), list->chosen + 1, count);

  gtk_inscription_set_text(self->place, count ? place : _("Empty"));
  gtk_widget_set_sensitive(self->item_control, count > 0);
  gtk_widget_action_set_enabled(widget, "list.previous", count > 1);
  gtk_widget_action_set_enabled(widget, "list.next", count > 1);
  gtk_widget_action_set_enabled(widget, "list.add", count < list->most_items);
  gtk_widget_action_set_enabled(widget, "list.remove", count > list->fewest_items);
  gtk_widget_set_visible(self->add, list->fewest_items < list->most_items);
  gtk_widget_set_visible(self->remove, list->fewest_items < list->most_items);
}

static void
on_previous(GtkWidget *widget, const char *action, GVariant *unused)
{
  SheenParameter *list = SHEEN_LIST_CONTROL(widget)->list;
  sheen_parameter_choose_item(list, (list->chosen + list->shown->len - 1) % list->shown->len);
}

static void
on_next(GtkWidget *widget, const char *action, GVariant *unused)
{
  SheenParameter *list = SHEEN_LIST_CONTROL(widget)->list;
  sheen_parameter_choose_item(list, (list->chosen + 1) % list->shown->len);
}

static void
on_add(GtkWidget *widget, const char *action, GVariant *unused)
{
  sheen_parameter_add_item(SHEEN_LIST_CONTROL(widget)->list);
}

static void
on_remove(GtkWidget *widget, const char *action, GVariant *unused)
{
  sheen_parameter_remove_item(SHEEN_LIST_CONTROL(widget)->list);
}

/* Takes over `name`. */
static void
name_button(GtkWidget *button, char *name)
{
  gtk_widget_set_tooltip_text(button, name);
  sheen_set_name(button, name);
  g_free(name);
}

GtkWidget *
sheen_list_control_new(SheenParameter *list, GtkWidget *item_control)
{
  SheenListControl *self = g_object_new(SHEEN_TYPE_LIST_CONTROL, NULL);

  self->list = g_object_ref(list);
  self->item_control = item_control;
  gtk_box_append(GTK_BOX(self), item_control);
  name_button(self->previous, g_strdup_printf(_("Previous Item of %s"), list->spelling));
  name_button(self->next, g_strdup_printf(_("Next Item of %s"), list->spelling));
  name_button(self->add, g_strdup_printf(_("Add an Item to %s"), list->spelling));
  name_button(self->remove, g_strdup_printf(_("Remove This Item from %s"), list->spelling));
  sheen_follow(list, G_CALLBACK(update), self, "changed", NULL);
  return GTK_WIDGET(self);
}

static void
sheen_list_control_finalize(GObject *object)
{
  g_clear_object(&SHEEN_LIST_CONTROL(object)->list);
  G_OBJECT_CLASS(sheen_list_control_parent_class)->finalize(object);
}

static void
sheen_list_control_class_init(SheenListControlClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_list_control_finalize;
  gtk_widget_class_install_action(widget_class, "list.previous", NULL, on_previous);
  gtk_widget_class_install_action(widget_class, "list.next", NULL, on_next);
  gtk_widget_class_install_action(widget_class, "list.add", NULL, on_add);
  gtk_widget_class_install_action(widget_class, "list.remove", NULL, on_remove);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/inspector/list-control.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenListControl, previous);
  gtk_widget_class_bind_template_child(widget_class, SheenListControl, next);
  gtk_widget_class_bind_template_child(widget_class, SheenListControl, add);
  gtk_widget_class_bind_template_child(widget_class, SheenListControl, remove);
  gtk_widget_class_bind_template_child(widget_class, SheenListControl, place);
}

static void
sheen_list_control_init(SheenListControl *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
