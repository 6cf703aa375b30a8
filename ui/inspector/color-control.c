/* A swatch that opens a picker. A GtkColorButton would tell nothing until it is closed. */
#include "lang/assist/literals.h"
#include "ui/color-editor.h"
#include "ui/inspector/control.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_COLOR_CONTROL (sheen_color_control_get_type())
G_DECLARE_FINAL_TYPE(SheenColorControl, sheen_color_control, SHEEN, COLOR_CONTROL, SheenControl)

struct _SheenColorControl {
  SheenControl parent;
  Constant value;

  GtkWidget *button, *swatch;
  GtkPopover *popover;
  GtkInscription *code;
};

G_DEFINE_FINAL_TYPE(SheenColorControl, sheen_color_control, SHEEN_TYPE_CONTROL)

static void
sheen_color_control_show(SheenControl *control, const Constant *value, SliderRange range)
{
  SheenColorControl *self = SHEEN_COLOR_CONTROL(control);
  Buffer code = {0};

  if (constant_equal(value, &self->value))
    return;
  self->value = *value;
  if (value->kind != KINDS_QUAD)
    self->value.parts[3] = 1;
  color_literal_write(&(ColorLiteral){0}, self->value.parts, &code);
  gtk_inscription_set_text(self->code, buffer_text(&code));
  gtk_widget_queue_draw(self->swatch);
  buffer_free(&code);
}

static void
on_picked(SheenColorControl *self, GParamSpec *spec, GtkWidget *picker)
{
  Constant value = {self->value.kind};

  sheen_color_editor_get(picker, value.parts);
  sheen_control_show(SHEEN_CONTROL(self), &value, (SliderRange){0});
  sheen_control_change(self, &value);
}

/* A picker takes long to make, so there is one only while it is wanted. */
static void
on_opening(GtkMenuButton *button, gpointer data)
{
  SheenColorControl *self = data;
  GtkWidget *picker = sheen_color_editor_new(self->value.parts, self->value.kind == KINDS_QUAD);

  sheen_follow(picker, G_CALLBACK(on_picked), self, "notify::rgba", NULL);
  gtk_popover_set_child(self->popover, picker);
}

static void
on_toggled(SheenColorControl *self)
{
  g_signal_emit_by_name(self, "held", gtk_widget_get_visible(GTK_WIDGET(self->popover)));
}

static void
draw_swatch(GtkDrawingArea *swatch, cairo_t *cr, int width, int height, gpointer data)
{
  const double *parts = SHEEN_COLOR_CONTROL(data)->value.parts;

  cairo_rectangle(cr, 0, 0, width, height);
  sheen_fill_checkers(cr);
  cairo_set_source_rgba(cr, parts[0], parts[1], parts[2], parts[3]);
  cairo_paint(cr);
}

SheenControl *
sheen_color_control_new(const char *name)
{
  SheenColorControl *self = g_object_new(SHEEN_TYPE_COLOR_CONTROL, NULL);

  sheen_set_name(self->button, name);
  return SHEEN_CONTROL(self);
}

static void
sheen_color_control_class_init(SheenColorControlClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  SHEEN_CONTROL_CLASS(class)->show = sheen_color_control_show;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/inspector/color-control.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenColorControl, button);
  gtk_widget_class_bind_template_child(widget_class, SheenColorControl, swatch);
  gtk_widget_class_bind_template_child(widget_class, SheenColorControl, popover);
  gtk_widget_class_bind_template_child(widget_class, SheenColorControl, code);
  gtk_widget_class_bind_template_callback(widget_class, on_toggled);
}

static void
sheen_color_control_init(SheenColorControl *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->button), on_opening, self, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->swatch), draw_swatch, self, NULL);
}
