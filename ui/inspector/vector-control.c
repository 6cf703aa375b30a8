/* A pad for a vector's first two parts, with y growing down as in the picture, and a slider for
 * each part. The sliders are the way to it by keyboard. */
#include "ui/inspector/control.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_VECTOR_CONTROL (sheen_vector_control_get_type())
G_DECLARE_FINAL_TYPE(SheenVectorControl, sheen_vector_control, SHEEN, VECTOR_CONTROL, SheenControl)

enum { KNOB_RADIUS = 5 };

struct _SheenVectorControl {
  SheenControl parent;
  Constant value;
  SliderRange range;
  SheenControl *sliders[4];

  GtkWidget *pad;
};

G_DEFINE_FINAL_TYPE(SheenVectorControl, sheen_vector_control, SHEEN_TYPE_CONTROL)

static void
sheen_vector_control_show(SheenControl *control, const Constant *value, SliderRange range)
{
  SheenVectorControl *self = SHEEN_VECTOR_CONTROL(control);

  self->value = *value;
  self->range = range;
  for (guint i = 0; i < constant_width(value); i++)
    sheen_control_show(self->sliders[i], &(Constant){KINDS_NUMBER, {value->parts[i]}}, range);
  gtk_widget_queue_draw(self->pad);
}

static void
change(SheenVectorControl *self, Constant value)
{
  if (constant_equal(&value, &self->value))
    return;
  sheen_control_show(SHEEN_CONTROL(self), &value, self->range);
  sheen_control_change(self, &value);
}

static void
on_part_changed(SheenVectorControl *self, const Constant *part, SheenControl *slider)
{
  Constant value = self->value;

  for (size_t i = 0; i < G_N_ELEMENTS(self->sliders); i++)
    if (self->sliders[i] == slider)
      value.parts[i] = part->parts[0];
  change(self, value);
}

static void
on_part_held(SheenVectorControl *self, gboolean held)
{
  g_signal_emit_by_name(self, "held", held);
}

static void
on_drag(SheenVectorControl *self, double unused_x, double unused_y, GtkGesture *gesture)
{
  SliderRange range = self->range;
  Constant value = self->value;
  double at[2], size[2] = {gtk_widget_get_width(self->pad), gtk_widget_get_height(self->pad)};

  if (!gtk_gesture_get_point(gesture, gtk_gesture_get_last_updated_sequence(gesture), &at[0],
                             &at[1]))
    return;
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  for (int i = 0; i < 2; i++)
    value.parts[i] =
        slider_snap(range, range.from + (at[i] - KNOB_RADIUS) / (size[i] - 2 * KNOB_RADIUS) *
                                            (range.to - range.from));
  change(self, value);
}

static double
share_of(const SheenVectorControl *self, int part)
{
  double share = (self->value.parts[part] - self->range.from) / (self->range.to - self->range.from);
  return CLAMP(share, 0, 1);
}

static void
draw_pad(GtkDrawingArea *pad, cairo_t *cr, int width, int height, gpointer data)
{
  double x = KNOB_RADIUS + share_of(data, 0) * (width - 2 * KNOB_RADIUS);
  double y = KNOB_RADIUS + share_of(data, 1) * (height - 2 * KNOB_RADIUS);
  GdkRGBA ink;

  gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(pad)), &ink);
  cairo_set_source_rgba(cr, ink.red, ink.green, ink.blue, 0.35);
  cairo_rectangle(cr, (int)x, 0, 1, height);
  cairo_rectangle(cr, 0, (int)y, width, 1);
  cairo_fill(cr);
  gdk_cairo_set_source_rgba(cr, &ink);
  cairo_arc(cr, x, y, KNOB_RADIUS, 0, 2 * G_PI);
  cairo_fill(cr);
}

SheenControl *
sheen_vector_control_new(const char *name, guint width, GtkWidget **pad)
{
  SheenVectorControl *self = g_object_new(SHEEN_TYPE_VECTOR_CONTROL, NULL);

  sheen_set_name(self->pad, name);
  *pad = self->pad;
  for (guint i = 0; i < width; i++) {
    g_autofree char *part_name = g_strdup_printf("%s.%c", name, "xyzw"[i]);
    self->sliders[i] = sheen_number_control_new(part_name);
    sheen_follow(self->sliders[i], G_CALLBACK(on_part_changed), self, "changed", NULL);
    sheen_follow(self->sliders[i], G_CALLBACK(on_part_held), self, "held", NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->sliders[i]));
  }
  return SHEEN_CONTROL(self);
}

static void
sheen_vector_control_class_init(SheenVectorControlClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  SHEEN_CONTROL_CLASS(class)->show = sheen_vector_control_show;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/inspector/vector-control.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenVectorControl, pad);
  gtk_widget_class_bind_template_callback(widget_class, on_drag);
}

static void
sheen_vector_control_init(SheenVectorControl *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->pad), draw_pad, self, NULL);
  sheen_control_hold_with(self, self->pad);
}
