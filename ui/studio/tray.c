#include "ui/studio/tray.h"

#include <glib/gi18n.h>

#include "ui/studio/grid.h"

enum { GAP = 2, MARGIN = 2 };

struct _SheenTray {
  GtkWidget parent;
  int count, columns, side;
  int anchor, chosen;
  gboolean takes_blocks;
};

G_DEFINE_FINAL_TYPE(SheenTray, sheen_tray, GTK_TYPE_WIDGET)

static int
count_columns(SheenTray *self, int width)
{
  return self->columns ? self->columns : MAX((width - 2 * MARGIN + GAP) / (self->side + GAP), 1);
}

static int
get_columns(SheenTray *self)
{
  return count_columns(self, gtk_widget_get_width(GTK_WIDGET(self)));
}

void
sheen_tray_set_items(SheenTray *self, int count, int columns, int side)
{
  if (count != self->count || columns != self->columns || side != self->side)
    gtk_widget_queue_resize(GTK_WIDGET(self));
  self->count = count;
  self->columns = columns;
  self->side = side;
  self->anchor = MIN(self->anchor, count - 1);
  self->chosen = MIN(self->chosen, count - 1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
sheen_tray_choose_block(SheenTray *self, int first, int last)
{
  self->anchor = last < self->count ? first : -1;
  self->chosen = last < self->count ? last : -1;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
sheen_tray_choose(SheenTray *self, int item)
{
  sheen_tray_choose_block(self, item, item);
}

int
sheen_tray_get_chosen(SheenTray *self)
{
  return self->chosen;
}

GdkRectangle
sheen_tray_get_block(SheenTray *self)
{
  int columns = get_columns(self);
  return grid_span(self->anchor % columns, self->anchor / columns, self->chosen % columns,
                   self->chosen / columns);
}

graphene_point_t
sheen_tray_locate(SheenTray *self, int item)
{
  int column = item % get_columns(self), row = item / get_columns(self);
  float half = (float)self->side / 2;
  return GRAPHENE_POINT_INIT((float)(MARGIN + column * (self->side + GAP)) + half,
                             (float)(MARGIN + row * (self->side + GAP)) + half);
}

static GtkScrollable *
get_viewport(SheenTray *self)
{
  GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(self));
  return GTK_IS_VIEWPORT(parent) ? GTK_SCROLLABLE(parent) : NULL;
}

static void
choose_as_user(SheenTray *self, int column, int row, gboolean extends)
{
  int columns = get_columns(self), item = MAX(row, 0) * columns + CLAMP(column, 0, columns - 1);
  if (item >= self->count)
    return;

  self->anchor = extends && self->takes_blocks && self->anchor >= 0 ? self->anchor : item;
  self->chosen = item;
  g_autofree char *place = g_strdup_printf(_("%d of %d"), item + 1, self->count);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, place,
                                 -1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  g_signal_emit_by_name(self, "chosen");
}

static void
choose_at(SheenTray *self, double x, double y, gboolean extends)
{
  choose_as_user(self, (int)(x - MARGIN) / (self->side + GAP),
                 (int)(y - MARGIN) / (self->side + GAP), extends);
}

static void
on_drag_begin(SheenTray *self, double x, double y)
{
  gtk_widget_grab_focus(GTK_WIDGET(self));
  choose_at(self, x, y, FALSE);
}

static void
on_drag_update(SheenTray *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x = 0, y = 0;

  gtk_gesture_drag_get_start_point(drag, &x, &y);
  choose_at(self, x + dx, y + dy, TRUE);
}

static gboolean
on_key(SheenTray *self, guint key, guint code, GdkModifierType keys)
{
  if (key < GDK_KEY_Left || key > GDK_KEY_Down || keys & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  int columns = get_columns(self), from = MAX(self->chosen, 0);
  choose_as_user(self, from % columns + (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                 from / columns + (key == GDK_KEY_Down) - (key == GDK_KEY_Up),
                 keys & GDK_SHIFT_MASK);

  graphene_point_t at = sheen_tray_locate(self, MAX(self->chosen, 0));
  if (get_viewport(self)) {
    gtk_adjustment_clamp_page(gtk_scrollable_get_hadjustment(get_viewport(self)),
                              at.x - (float)self->side, at.x + (float)self->side);
    gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(get_viewport(self)),
                              at.y - (float)self->side, at.y + (float)self->side);
  }
  return TRUE;
}

static void
sheen_tray_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenTray *self = SHEEN_TRAY(widget);
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                    (float)gtk_widget_get_height(widget)));
  int step = self->side + GAP;

  for (int item = 0; item < self->count; item++) {
    graphene_point_t middle = sheen_tray_locate(self, item);
    cairo_save(cr);
    cairo_translate(cr, middle.x - self->side / 2.0, middle.y - self->side / 2.0);
    cairo_scale(cr, self->side, self->side);
    cairo_rectangle(cr, 0, 0, 1, 1);
    cairo_clip(cr);
    g_signal_emit_by_name(self, "draw", cr, item);
    cairo_restore(cr);
  }
  if (self->chosen >= 0) {
    GdkRectangle block = sheen_tray_get_block(self);
    GdkRGBA accent;
    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), "accent_color", &accent);
    cairo_rectangle(cr, MARGIN + block.x * step - 0.5, MARGIN + block.y * step - 0.5,
                    block.width * step - GAP + 1, block.height * step - GAP + 1);
    cairo_set_line_width(cr, 5);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_stroke_preserve(cr);
    cairo_set_line_width(cr, 3);
    gdk_cairo_set_source_rgba(cr, &accent);
    cairo_stroke(cr);
  }
  cairo_destroy(cr);
}

/* It would scroll to the far end at the first click, and so make a drag of that. */
static void
sheen_tray_root(GtkWidget *widget)
{
  GTK_WIDGET_CLASS(sheen_tray_parent_class)->root(widget);
  if (get_viewport(SHEEN_TRAY(widget)))
    gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(get_viewport(SHEEN_TRAY(widget))), FALSE);
}

static GtkSizeRequestMode
sheen_tray_get_request_mode(GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
sheen_tray_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                   int *natural, int *minimum_baseline, int *natural_baseline)
{
  SheenTray *self = SHEEN_TRAY(widget);
  int columns = count_columns(self, for_size < 0 ? G_MAXINT / 2 : for_size);
  int items = orientation == GTK_ORIENTATION_HORIZONTAL ? self->columns
                                                        : (self->count + columns - 1) / columns;

  *minimum = *natural = MAX(items, 1) * (self->side + GAP) - GAP + 2 * MARGIN;
}

static void
sheen_tray_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  SHEEN_TRAY(object)->takes_blocks = g_value_get_boolean(value);
}

static void
sheen_tray_class_init(SheenTrayClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->set_property = sheen_tray_set_property;
  widget_class->root = sheen_tray_root;
  widget_class->snapshot = sheen_tray_snapshot;
  widget_class->measure = sheen_tray_measure;
  widget_class->get_request_mode = sheen_tray_get_request_mode;
  gtk_widget_class_set_css_name(widget_class, "tray");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  g_object_class_install_property(G_OBJECT_CLASS(class), 1,
                                  g_param_spec_boolean("takes-blocks", NULL, NULL, FALSE,
                                                       G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  g_signal_new("draw", SHEEN_TYPE_TRAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_POINTER, G_TYPE_INT);
  g_signal_new("chosen", SHEEN_TYPE_TRAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
sheen_tray_init(SheenTray *self)
{
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *keys = gtk_event_controller_key_new();

  self->side = 1;
  self->anchor = self->chosen = -1;
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
