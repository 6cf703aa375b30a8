/* A slider, and a field that takes any number, inside the slider's range or not. */
#include <glib/gi18n.h>
#include <math.h>

#include "base/number.h"
#include "ui/inspector/control.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_NUMBER_CONTROL (sheen_number_control_get_type())
G_DECLARE_FINAL_TYPE(SheenNumberControl, sheen_number_control, SHEEN, NUMBER_CONTROL, SheenControl)

enum { SHOWN_DIGITS = 6 };

struct _SheenNumberControl {
  SheenControl parent;
  SliderRange range;
  double number;
  NumberText shown;

  GtkRange *scale;
  GtkEditable *field;
};

G_DEFINE_FINAL_TYPE(SheenNumberControl, sheen_number_control, SHEEN_TYPE_CONTROL)

static void
show_number(SheenNumberControl *self, double number)
{
  gboolean is_typing = !g_str_equal(gtk_editable_get_text(self->field), self->shown.text);

  self->number = number;
  gtk_range_set_value(self->scale, number);
  if (is_typing)
    return;
  self->shown = number_format_digits(number, SHOWN_DIGITS);
  gtk_editable_set_text(self->field, self->shown.text);
}

static void
change(SheenNumberControl *self, double number)
{
  if (number == self->number)
    return;
  show_number(self, number);
  sheen_control_change(self, &(Constant){KINDS_NUMBER, {number}});
}

static gboolean
on_slide(SheenNumberControl *self, GtkScrollType how, double number)
{
  change(self, slider_snap(self->range, number));
  return GDK_EVENT_STOP;
}

/* A comma is taken for the decimal point, as many keypads type it. */
static void
take_field(SheenNumberControl *self)
{
  g_autofree char *text =
      g_strstrip(g_strdelimit(g_strdup(gtk_editable_get_text(self->field)), ",", '.'));
  char *end = NULL;
  double number = g_ascii_strtod(text, &end);

  if (g_str_equal(text, self->shown.text))
    return;
  gtk_editable_set_text(self->field, self->shown.text);
  if (*text && !*end && isfinite(number))
    change(self, number);
  else
    gtk_widget_error_bell(GTK_WIDGET(self));
}

static void
sheen_number_control_show(SheenControl *control, const Constant *value, SliderRange range)
{
  SheenNumberControl *self = SHEEN_NUMBER_CONTROL(control);

  if (range.from != self->range.from || range.to != self->range.to ||
      range.step != self->range.step) {
    gtk_range_set_range(self->scale, range.from, range.to);
    gtk_range_set_increments(self->scale, range.step,
                             MAX(range.step, (range.to - range.from) / 10));
  }
  self->range = range;
  if (value->parts[0] != self->number || !*self->shown.text ||
      gtk_range_get_value(self->scale) != CLAMP(self->number, range.from, range.to))
    show_number(self, value->parts[0]);
}

SheenControl *
sheen_number_control_new(const char *name)
{
  SheenNumberControl *self = g_object_new(SHEEN_TYPE_NUMBER_CONTROL, NULL);
  g_autofree char *field_name = g_strdup_printf(_("Value of %s"), name);

  sheen_set_name(self->scale, name);
  sheen_set_name(self->field, field_name);
  return SHEEN_CONTROL(self);
}

static void
sheen_number_control_class_init(SheenNumberControlClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  SHEEN_CONTROL_CLASS(class)->show = sheen_number_control_show;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/inspector/number-control.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenNumberControl, scale);
  gtk_widget_class_bind_template_child(widget_class, SheenNumberControl, field);
  gtk_widget_class_bind_template_callback(widget_class, on_slide);
  gtk_widget_class_bind_template_callback(widget_class, take_field);
}

static void
sheen_number_control_init(SheenNumberControl *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  sheen_ignore_wheel(GTK_WIDGET(self->scale));
  sheen_control_hold_with(self, self->scale);
}
