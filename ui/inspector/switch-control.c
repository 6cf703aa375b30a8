/* A switch for each part of a value that is either 0 or 1. */
#include "ui/inspector/control.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_SWITCH_CONTROL (sheen_switch_control_get_type())
G_DECLARE_FINAL_TYPE(SheenSwitchControl, sheen_switch_control, SHEEN, SWITCH_CONTROL, SheenControl)

struct _SheenSwitchControl {
  SheenControl parent;
  Constant value;
  GtkSwitch *switches[4];
};

G_DEFINE_FINAL_TYPE(SheenSwitchControl, sheen_switch_control, SHEEN_TYPE_CONTROL)

static void
sheen_switch_control_show(SheenControl *control, const Constant *value, SliderRange range)
{
  SheenSwitchControl *self = SHEEN_SWITCH_CONTROL(control);

  self->value = *value;
  for (size_t i = 0; i < constant_width(value); i++)
    gtk_switch_set_active(self->switches[i], value->parts[i] != 0);
}

static void
on_switched(SheenSwitchControl *self)
{
  Constant value = self->value;

  for (size_t i = 0; i < constant_width(&value); i++)
    value.parts[i] = gtk_switch_get_active(self->switches[i]);
  sheen_control_change(self, &value);
}

SheenControl *
sheen_switch_control_new(const char *name, guint width)
{
  SheenSwitchControl *self =
      g_object_new(SHEEN_TYPE_SWITCH_CONTROL, "spacing", 2, "margin-start", 12, NULL);

  for (guint i = 0; i < width; i++) {
    g_autofree char *part_name = g_strdup_printf("%s.%c", name, "xyzw"[i]);
    self->switches[i] = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
    sheen_set_name(self->switches[i], width > 1 ? part_name : name);
    sheen_follow(self->switches[i], G_CALLBACK(on_switched), self, "notify::active", NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->switches[i]));
  }
  return SHEEN_CONTROL(self);
}

static void
sheen_switch_control_class_init(SheenSwitchControlClass *class)
{
  SHEEN_CONTROL_CLASS(class)->show = sheen_switch_control_show;
}

static void
sheen_switch_control_init(SheenSwitchControl *self)
{
}
