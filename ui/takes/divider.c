#include "ui/takes/divider.h"

#include <glib/gi18n.h>
#include <math.h>

#include "lang/shader/shader.h"
#include "protocol/values.h"
#include "ui/widgets.h"

enum { KNOB_RADIUS = 13, GRIP_REACH = 16, TAG_MARGIN = 8 };

struct _SheenDivider {
  GtkWidget parent;
  SheenWindow *window;
  GdkTexture *other;
  GtkWidget *tags[2];
  double share, first_share; /* of the picture's width that shows the other version */
};

G_DEFINE_FINAL_TYPE(SheenDivider, sheen_divider, GTK_TYPE_WIDGET)

static gboolean
get_bounds(SheenDivider *self, graphene_rect_t *bounds)
{
  return sheen_picture_get_bounds(sheen_window_get_picture(self->window), bounds);
}

static float
line_x(SheenDivider *self, const graphene_rect_t *bounds)
{
  return roundf(bounds->origin.x + bounds->size.width * (float)self->share);
}

static void
set_share(SheenDivider *self, double share)
{
  self->share = CLAMP(share, 0, 1);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
                                 self->share, GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                 GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, 1.0, -1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
draw_knob(SheenDivider *self, cairo_t *cr, double x, double y)
{
  cairo_arc(cr, x, y, KNOB_RADIUS, 0, 2 * G_PI);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_fill_preserve(cr);
  gboolean has_focus = gtk_widget_has_visible_focus(GTK_WIDGET(self));
  cairo_set_source_rgba(cr, has_focus * 0.21, has_focus * 0.52, has_focus * 0.89,
                        has_focus ? 1 : 0.35);
  cairo_set_line_width(cr, has_focus ? 3 : 1);
  cairo_stroke(cr);
  for (int side = -1; side <= 1; side += 2) {
    cairo_move_to(cr, x + side * 3.5, y - 4);
    cairo_line_to(cr, x + side * 7.5, y);
    cairo_line_to(cr, x + side * 3.5, y + 4);
  }
  cairo_set_source_rgb(cr, 0.2, 0.2, 0.24);
  cairo_set_line_width(cr, 1.8);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke(cr);
}

static void
sheen_divider_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenDivider *self = SHEEN_DIVIDER(widget);
  graphene_rect_t bounds;
  if (!self->other || !get_bounds(self, &bounds))
    return;
  float x = line_x(self, &bounds), top = bounds.origin.y, height = bounds.size.height;
  gtk_snapshot_push_clip(snapshot,
                         &GRAPHENE_RECT_INIT(bounds.origin.x, top, x - bounds.origin.x, height));
  gtk_snapshot_append_texture(snapshot, self->other, &bounds);
  gtk_widget_snapshot_child(widget, self->tags[0], snapshot);
  gtk_snapshot_pop(snapshot);
  gtk_snapshot_push_clip(
      snapshot, &GRAPHENE_RECT_INIT(x, top, bounds.origin.x + bounds.size.width - x, height));
  gtk_widget_snapshot_child(widget, self->tags[1], snapshot);
  gtk_snapshot_pop(snapshot);

  gtk_snapshot_append_color(snapshot, &(GdkRGBA){0, 0, 0, 0.35F},
                            &GRAPHENE_RECT_INIT(x - 2, top, 4, height));
  gtk_snapshot_append_color(snapshot, &(GdkRGBA){1, 1, 1, 1},
                            &GRAPHENE_RECT_INIT(x - 1, top, 2, height));
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(x - GRIP_REACH, top + height / 2 - GRIP_REACH, 2 * GRIP_REACH,
                                    2 * GRIP_REACH));
  draw_knob(self, cr, x, top + height / 2);
  cairo_destroy(cr);
}

/* Only the line takes the pointer, so the rest of the picture works as ever. */
static gboolean
sheen_divider_contains(GtkWidget *widget, double x, double y)
{
  SheenDivider *self = SHEEN_DIVIDER(widget);
  graphene_rect_t bounds;
  return get_bounds(self, &bounds) && fabs(x - line_x(self, &bounds)) <= GRIP_REACH &&
         y >= bounds.origin.y && y <= bounds.origin.y + bounds.size.height;
}

static void
sheen_divider_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  SheenDivider *self = SHEEN_DIVIDER(widget);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, (float)width, (float)height);
  get_bounds(self, &bounds);
  for (int side = 0; side < 2; side++) {
    GtkRequisition size;
    gtk_widget_get_preferred_size(self->tags[side], NULL, &size);
    int x = (int)bounds.origin.x +
            (side ? (int)bounds.size.width - size.width - TAG_MARGIN : TAG_MARGIN);
    int y = (int)(bounds.origin.y + bounds.size.height) - size.height - TAG_MARGIN;
    gtk_widget_size_allocate(self->tags[side], &(GtkAllocation){x, y, size.width, size.height}, -1);
  }
}

static void
on_drag_begin(SheenDivider *self, double x, double y, GtkGesture *gesture)
{
  self->first_share = self->share;
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_drag_update(SheenDivider *self, double dx)
{
  graphene_rect_t bounds;
  if (get_bounds(self, &bounds))
    set_share(self, self->first_share + dx / bounds.size.width);
}

static gboolean
slide(GtkWidget *widget, GVariant *step, gpointer data)
{
  set_share(SHEEN_DIVIDER(widget), SHEEN_DIVIDER(widget)->share + g_variant_get_double(step));
  return TRUE;
}

void
sheen_divider_compare(SheenDivider *self, const Program *program, const Shader *shader,
                      const char *title)
{
  if (!shader)
    g_clear_object(&self->other);
  gtk_label_set_text(GTK_LABEL(self->tags[0]), shader ? title : "");
  gtk_widget_set_visible(GTK_WIDGET(self), shader != NULL);
  sheen_session_set_for_runs(sheen_window_get_session(self->window), SETTING_COMPARED,
                             g_variant_new("m(@" TYPE_PROGRAM "s)", shader != NULL,
                                           shader ? variant_of_program(program, 0) : NULL,
                                           shader ? shader->name->text : NULL));
}

static void
sheen_divider_dispose(GObject *object)
{
  SheenDivider *self = SHEEN_DIVIDER(object);
  g_clear_pointer(&self->tags[0], gtk_widget_unparent);
  g_clear_pointer(&self->tags[1], gtk_widget_unparent);
  g_clear_object(&self->other);
  G_OBJECT_CLASS(sheen_divider_parent_class)->dispose(object);
}

static void
sheen_divider_class_init(SheenDividerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = sheen_divider_dispose;
  widget_class->snapshot = sheen_divider_snapshot;
  widget_class->contains = sheen_divider_contains;
  widget_class->size_allocate = sheen_divider_size_allocate;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Left, 0, slide, "d", -0.05);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Right, 0, slide, "d", 0.05);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Home, 0, slide, "d", -1.0);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_End, 0, slide, "d", 1.0);
}

static void
sheen_divider_init(SheenDivider *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
  for (int side = 0; side < 2; side++) {
    self->tags[side] = g_object_new(GTK_TYPE_LABEL, "label", _("Now"), "can-target", FALSE, NULL);
    gtk_widget_add_css_class(self->tags[side], "take-tag");
    gtk_widget_set_parent(self->tags[side], widget);
  }
  gtk_widget_set_cursor_from_name(widget, "ew-resize");
  gtk_widget_set_focusable(widget, TRUE);
  gtk_widget_hide(widget);
  sheen_set_name(self, _("Divider"));
  set_share(self, 0.5);
}

static void
on_compared(SheenDivider *self, const Message *event)
{
  g_clear_object(&self->other);
  self->other = sheen_texture_of_variant(event->body);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

GtkWidget *
sheen_divider_new(SheenWindow *window)
{
  SheenDivider *self = g_object_new(SHEEN_TYPE_DIVIDER, NULL);
  self->window = window;
  sheen_follow_runs(sheen_window_get_session(window), G_CALLBACK(on_compared), self,
                    "event::compared");
  return GTK_WIDGET(self);
}
