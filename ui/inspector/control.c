#include "ui/inspector/control.h"

#include "ui/widgets.h"

typedef struct {
  gboolean is_showing;
} SheenControlPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(SheenControl, sheen_control, GTK_TYPE_BOX)

void
sheen_control_show(SheenControl *self, const Constant *value, SliderRange range)
{
  SheenControlPrivate *private = sheen_control_get_instance_private(self);

  private->is_showing = TRUE;
  SHEEN_CONTROL_GET_CLASS(self)->show(self, value, range);
  private->is_showing = FALSE;
}

void
sheen_control_change(gpointer self, const Constant *value)
{
  const SheenControlPrivate *private = sheen_control_get_instance_private(self);
  if (!private->is_showing)
    g_signal_emit_by_name(self, "changed", value);
}

/* A slider's own gestures would take the drag away from a gesture of ours. */
static gboolean
on_event(SheenControl *self, GdkEvent *event)
{
  switch (gdk_event_get_event_type(event)) {
  case GDK_BUTTON_PRESS:
  case GDK_TOUCH_BEGIN: g_signal_emit_by_name(self, "held", TRUE); break;
  case GDK_BUTTON_RELEASE:
  case GDK_TOUCH_END:
  case GDK_TOUCH_CANCEL:
  case GDK_GRAB_BROKEN: g_signal_emit_by_name(self, "held", FALSE); break;
  default: break;
  }
  return GDK_EVENT_PROPAGATE;
}

void
sheen_control_hold_with(gpointer self, gpointer part)
{
  GtkEventController *events = gtk_event_controller_legacy_new();

  gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
  sheen_follow(events, G_CALLBACK(on_event), self, "event", NULL);
  gtk_widget_add_controller(part, events);
}

static void
sheen_control_class_init(SheenControlClass *class)
{
  g_signal_new("changed", SHEEN_TYPE_CONTROL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_POINTER);
  g_signal_new("held", SHEEN_TYPE_CONTROL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_BOOLEAN);
}

static void
sheen_control_init(SheenControl *self)
{
  gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
}
