#include "ui/inspector/row.h"

#include <glib/gi18n.h>

#include "ui/inspector/control.h"
#include "ui/inspector/image-chooser.h"
#include "ui/inspector/list-control.h"
#include "ui/widgets.h"

struct _SheenParameterRow {
  GtkBox parent;
  SheenParameter *parameter;
  SheenControl *control; /* or else */
  SheenImageChooser *chooser;

  GtkLabel *heading, *label, *note;
  AdwBin *holder, *aside;
  GtkWidget *reset;
};

G_DEFINE_FINAL_TYPE(SheenParameterRow, sheen_parameter_row, GTK_TYPE_BOX)

static void
show_image(SheenParameterRow *self)
{
  const Shader *shader = NULL;
  const Parameter *found = sheen_parameter_find(self->parameter, &shader);

  if (found)
    sheen_image_chooser_show(self->chooser, sheen_session_get_program(self->parameter->session),
                             found->value.string->text);
}

static void
show_parameter(SheenParameterRow *self)
{
  SheenParameter *parameter = self->parameter;
  gboolean is_overridden = parameter->is_overridden;
  g_autofree char *reset = g_strdup_printf(
      is_overridden ? _("Hand %s Back to the Program") : _("Reset %s"), parameter->spelling);

  sheen_set_label(self->heading, parameter->heading ? parameter->heading : "");
  gtk_widget_set_visible(GTK_WIDGET(self->heading), parameter->heading != NULL);
  sheen_set_label(self->note, is_overridden ? _("overridden") : _("set by program"));
  gtk_widget_set_visible(GTK_WIDGET(self->note), parameter->is_driven || is_overridden);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "parameter.reset",
                                sheen_parameter_can_reset(parameter));
  if (g_strcmp0(gtk_widget_get_tooltip_text(self->reset), reset) != 0) {
    gtk_widget_set_tooltip_text(self->reset, reset);
    sheen_set_name(self->reset, reset);
  }
  if (self->control)
    sheen_control_show(self->control, sheen_parameter_get(parameter), parameter->range);
  else
    show_image(self);
}

static void
on_frame(SheenParameterRow *self, SheenRun *run)
{
  if (self->parameter)
    sheen_parameter_follow_run(self->parameter, run);
}

static void
on_reset(GtkWidget *widget, const char *action, GVariant *unused)
{
  sheen_parameter_reset(SHEEN_PARAMETER_ROW(widget)->parameter);
}

static SheenControl *
control_new(const SheenParameter *parameter, GtkWidget **pad)
{
  const char *name = parameter->spelling;

  switch (parameter->look) {
  case LOOK_COLOR: return sheen_color_control_new(name);
  case LOOK_SWITCHES: return sheen_switch_control_new(name, parameter->width);
  case LOOK_CHOICE:
    return sheen_choice_control_new(name, (const char *const *)parameter->labels,
                                    parameter->choices);
  default:
    return parameter->width > 1 ? sheen_vector_control_new(name, parameter->width, pad)
                                : sheen_number_control_new(name);
  }
}

static void
make_control(SheenParameterRow *self)
{
  SheenParameter *parameter = self->parameter;
  GtkWidget *pad = NULL;

  if (parameter->look == LOOK_IMAGE) {
    self->chooser = sheen_image_chooser_new(parameter->spelling);
    sheen_follow(self->chooser, G_CALLBACK(sheen_parameter_set_image), parameter, "chosen", NULL);
    adw_bin_set_child(self->holder, GTK_WIDGET(self->chooser));
    return;
  }
  self->control = control_new(parameter, &pad);
  sheen_follow(self->control, G_CALLBACK(sheen_parameter_set), parameter, "changed", NULL);
  sheen_follow(self->control, G_CALLBACK(sheen_parameter_hold), parameter, "held", NULL);
  GtkWidget *control = GTK_WIDGET(self->control);
  adw_bin_set_child(self->holder, parameter->use == USE_LIST
                                      ? sheen_list_control_new(parameter, control)
                                      : control);
  adw_bin_set_child(self->aside, pad);
}

/* A control that goes away in mid-drag never tells that it was let go. */
static void
drop_parameter(SheenParameterRow *self)
{
  if (!self->parameter)
    return;
  g_signal_handlers_disconnect_by_data(self->control ? (gpointer)self->control : self->chooser,
                                       self->parameter);
  g_signal_handlers_disconnect_by_data(self->parameter, self);
  sheen_parameter_hold(self->parameter, FALSE);
  g_clear_object(&self->parameter);
  self->control = NULL;
  self->chooser = NULL;
  adw_bin_set_child(self->aside, NULL);
  adw_bin_set_child(self->holder, NULL);
}

void
sheen_parameter_row_show(SheenParameterRow *self, GtkListItem *item)
{
  SheenParameter *parameter = gtk_list_item_get_item(item);

  gtk_list_item_set_activatable(item, FALSE);
  gtk_list_item_set_selectable(item, FALSE);
#if GTK_CHECK_VERSION(4, 12, 0)
  g_object_set(item, "focusable", FALSE, NULL); /* the keyboard goes straight to its control */
#endif
  if (self->parameter == parameter)
    return;
  if (!self->parameter)
    sheen_follow_runs(parameter->session, G_CALLBACK(on_frame), self, "frame");
  drop_parameter(self);
  self->parameter = g_object_ref(parameter);
  gtk_label_set_text(self->label, parameter->spelling);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->label), parameter->spelling);
  make_control(self);
  gtk_widget_set_visible(self->reset, self->control != NULL);
  sheen_follow(parameter, G_CALLBACK(show_parameter), self, "changed", NULL);
  sheen_parameter_update(parameter);
}

static void
sheen_parameter_row_dispose(GObject *object)
{
  drop_parameter(SHEEN_PARAMETER_ROW(object));
  G_OBJECT_CLASS(sheen_parameter_row_parent_class)->dispose(object);
}

static void
sheen_parameter_row_class_init(SheenParameterRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_parameter_row_dispose;
  gtk_widget_class_install_action(widget_class, "parameter.reset", NULL, on_reset);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/inspector/row.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, heading);
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, label);
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, note);
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, holder);
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, aside);
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, reset);
}

static void
sheen_parameter_row_init(SheenParameterRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
