#include "ui/studio/board.h"

#include <math.h>

enum { MARGIN = 20, LARGEST_CELL = 128, SCROLL_STEP = 40, LONG_STEP = 8, MOST_REACH = 4096 };

struct _SheenBoard {
  GtkWidget parent;
  int columns, rows;
  double aspect;

  double cell;   /* its width in pixels */
  double x, y;   /* of the first cell's corner */
  double border; /* below 0 once the user has chosen the view */
  double pointer_x, pointer_y;

  Stroke stroke; /* its cell is the cursor */
  gboolean is_stroking, is_panning, is_hovered;
  guint stroke_key;
};

G_DEFINE_FINAL_TYPE(SheenBoard, sheen_board, GTK_TYPE_WIDGET)

/* The view */

static void
fit(SheenBoard *self)
{
  double width = gtk_widget_get_width(GTK_WIDGET(self)),
         height = gtk_widget_get_height(GTK_WIDGET(self));
  if (self->border < 0 || width <= 2 * MARGIN || height <= 2 * MARGIN)
    return;

  double cell = MIN((width - 2 * MARGIN) / self->columns,
                    (height - 2 * MARGIN) / (self->rows * self->aspect)) /
                (1 + 2 * self->border);
  self->cell = cell < 1 ? cell : MIN(floor(cell), LARGEST_CELL / 2.0);
  self->x = round((width - self->cell * self->columns) / 2);
  self->y = round((height - self->cell * self->aspect * self->rows) / 2);
}

void
sheen_board_set_size(SheenBoard *self, int columns, int rows, double aspect)
{
  self->columns = MAX(columns, 1);
  self->rows = MAX(rows, 1);
  self->aspect = aspect;
  fit(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
sheen_board_fit(SheenBoard *self, double border)
{
  self->border = border;
  sheen_board_set_size(self, self->columns, self->rows, self->aspect);
}

/* Some of it always stays in sight. */
static void
pan(SheenBoard *self, double dx, double dy)
{
  GtkWidget *widget = GTK_WIDGET(self);

  self->border = -1;
  self->x = round(CLAMP(self->x + dx, MARGIN - self->cell * self->columns,
                        gtk_widget_get_width(widget) - MARGIN));
  self->y = round(CLAMP(self->y + dy, MARGIN - self->cell * self->aspect * self->rows,
                        gtk_widget_get_height(widget) - MARGIN));
  gtk_widget_queue_draw(widget);
}

static void
zoom_about(SheenBoard *self, double factor, double x, double y)
{
  double old = self->cell, wanted = old * factor;

  self->cell = wanted < 1 ? MAX(wanted, 1.0 / 16)
                          : MIN(factor > 1 ? ceil(wanted) : floor(wanted), LARGEST_CELL);
  pan(self, (x - self->x) * (1 - self->cell / old), (y - self->y) * (1 - self->cell / old));
}

graphene_point_t
sheen_board_locate(SheenBoard *self, double x, double y)
{
  return GRAPHENE_POINT_INIT((float)(self->x + (x + 0.5) * self->cell),
                             (float)(self->y + (y + 0.5) * self->cell * self->aspect));
}

void
sheen_board_zoom(SheenBoard *self, double factor)
{
  GtkWidget *widget = GTK_WIDGET(self);
  graphene_point_t about = {(float)gtk_widget_get_width(widget) / 2,
                            (float)gtk_widget_get_height(widget) / 2};

  if (sheen_board_get_cursor(self, &(int){0}, &(int){0}))
    about = sheen_board_locate(self, self->stroke.x, self->stroke.y);
  zoom_about(self, factor, about.x, about.y);
}

/* Strokes */

gboolean
sheen_board_get_cursor(SheenBoard *self, int *x, int *y)
{
  *x = self->stroke.x;
  *y = self->stroke.y;
  return self->is_hovered || gtk_widget_has_visible_focus(GTK_WIDGET(self));
}

static void
emit_stroke(SheenBoard *self, StrokePhase phase)
{
  self->stroke.phase = phase;
  self->is_stroking = phase != STROKE_END;
  g_signal_emit_by_name(self, "stroke", &self->stroke);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
begin_stroke(SheenBoard *self, gboolean erases)
{
  self->stroke.start_x = self->stroke.x;
  self->stroke.start_y = self->stroke.y;
  self->stroke.erases = erases;
  emit_stroke(self, STROKE_BEGIN);
}

static void
end_stroke(SheenBoard *self)
{
  self->stroke_key = 0;
  self->is_panning = FALSE;
  if (self->is_stroking)
    emit_stroke(self, STROKE_END);
}

static void
move_cursor(SheenBoard *self, double x, double y)
{
  int column = (int)floor(CLAMP(x, -MOST_REACH, self->columns + MOST_REACH));
  int row = (int)floor(CLAMP(y, -MOST_REACH, self->rows + MOST_REACH));

  self->stroke.exact = GRAPHENE_POINT_INIT((float)x, (float)y);
  if (column == self->stroke.x && row == self->stroke.y)
    return;
  self->stroke.x = column;
  self->stroke.y = row;
  if (self->is_stroking)
    emit_stroke(self, STROKE_MOVE);
  g_signal_emit_by_name(self, "moved");
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* The pointer */

static void
follow_pointer(SheenBoard *self, double x, double y)
{
  if (self->is_panning)
    pan(self, x - self->pointer_x, y - self->pointer_y);
  self->pointer_x = x;
  self->pointer_y = y;
  self->is_hovered = TRUE;
  move_cursor(self, (x - self->x) / self->cell, (y - self->y) / (self->cell * self->aspect));
}

/* GTK also reports a pointer that has not moved, after each new layout. That must not take the
 * cursor from the keyboard. */
static void
on_motion(SheenBoard *self, double x, double y, GtkEventController *motion)
{
  GdkEvent *event = gtk_event_controller_get_current_event(motion);
  if (event && gdk_event_get_time(event) != GDK_CURRENT_TIME)
    follow_pointer(self, x, y);
}

static void
on_leave(SheenBoard *self)
{
  self->is_hovered = FALSE;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
on_drag_begin(SheenBoard *self, double x, double y, GtkGesture *drag)
{
  guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));

  gtk_widget_grab_focus(GTK_WIDGET(self));
  gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
  end_stroke(self);
  follow_pointer(self, x, y);
  self->is_panning =
      button == GDK_BUTTON_MIDDLE ||
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)) & GDK_ALT_MASK;
  if (!self->is_panning)
    begin_stroke(self, button == GDK_BUTTON_SECONDARY);
}

/* A finger gives no other motion. */
static void
on_drag_update(SheenBoard *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x = 0, y = 0;

  gtk_gesture_drag_get_start_point(drag, &x, &y);
  follow_pointer(self, x + dx, y + dy);
}

static gboolean
on_scroll(SheenBoard *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType keys = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
  gboolean is_wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
  double step = is_wheel ? SCROLL_STEP : 1;

  if (keys & GDK_SHIFT_MASK)
    pan(self, -dy * step, 0);
  else if (dy != 0 && (is_wheel || keys & GDK_CONTROL_MASK))
    zoom_about(self, pow(1.25, -dy * step / SCROLL_STEP), self->pointer_x, self->pointer_y);
  else
    pan(self, -dx * step, -dy * step);
  return TRUE;
}

/* The keyboard */

static void
step_cursor(SheenBoard *self, int dx, int dy)
{
  GtkWidget *widget = GTK_WIDGET(self);

  move_cursor(self, CLAMP(self->stroke.x + dx, 0, self->columns - 1) + 0.5,
              CLAMP(self->stroke.y + dy, 0, self->rows - 1) + 0.5);
  graphene_point_t at = sheen_board_locate(self, self->stroke.x, self->stroke.y);
  double margin = self->cell / 2;
  double x = CLAMP(at.x, margin, gtk_widget_get_width(widget) - margin),
         y = CLAMP(at.y, margin, gtk_widget_get_height(widget) - margin);
  if (x != at.x || y != at.y)
    pan(self, x - at.x, y - at.y);
}

/* Space draws for as long as it is held. Enter starts a stroke, and Enter again ends it. */
static gboolean
on_key(SheenBoard *self, guint key, guint code, GdkModifierType keys)
{
  int step = keys & GDK_SHIFT_MASK ? LONG_STEP : 1;

  if (keys & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if (key >= GDK_KEY_Left && key <= GDK_KEY_Down) {
    step_cursor(self, ((key == GDK_KEY_Right) - (key == GDK_KEY_Left)) * step,
                ((key == GDK_KEY_Down) - (key == GDK_KEY_Up)) * step);
  } else if (key == GDK_KEY_Return && self->is_stroking) {
    end_stroke(self);
  } else if (key != GDK_KEY_space && key != GDK_KEY_Return) {
    return self->is_stroking && key != GDK_KEY_Tab;
  } else if (!self->is_stroking) {
    self->stroke_key = key;
    begin_stroke(self, keys & GDK_SHIFT_MASK);
  }
  return TRUE;
}

static void
on_key_released(SheenBoard *self, guint key)
{
  if (key == GDK_KEY_space && self->stroke_key == key)
    end_stroke(self);
}

/* Drawing */

double
board_cell_width(cairo_t *cr)
{
  double width = 1, height = 0;
  cairo_user_to_device_distance(cr, &width, &height);
  return width;
}

GdkRectangle
board_visible_cells(cairo_t *cr, const Grid *grid)
{
  double left, top, right, bottom;

  cairo_clip_extents(cr, &left, &top, &right, &bottom);
  int x = (int)CLAMP(left, 0, grid->width), y = (int)CLAMP(top, 0, grid->height);
  return (GdkRectangle){x, y, (int)CLAMP(ceil(right), x, grid->width) - x,
                        (int)CLAMP(ceil(bottom), y, grid->height) - y};
}

void
board_outline(cairo_t *cr, const GdkRGBA *color, gboolean is_dashed)
{
  cairo_save(cr);
  cairo_identity_matrix(cr);
  cairo_set_line_width(cr, 3);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.55);
  cairo_stroke_preserve(cr);
  cairo_set_line_width(cr, 1.5);
  cairo_set_dash(cr, (double[]){4}, is_dashed, 0);
  gdk_cairo_set_source_rgba(cr, color ? color : &(GdkRGBA){1, 1, 1, 1});
  cairo_stroke(cr);
  cairo_restore(cr);
}

static void
sheen_board_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenBoard *self = SHEEN_BOARD(widget);
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                    (float)gtk_widget_get_height(widget)));

  cairo_rectangle(cr, 0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  cairo_clip(cr);
  cairo_translate(cr, self->x, self->y);
  cairo_scale(cr, self->cell, self->cell * self->aspect);
  g_signal_emit_by_name(self, "draw", cr);
  cairo_destroy(cr);
}

/* The type */

static void
sheen_board_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  fit(SHEEN_BOARD(widget));
}

static void
sheen_board_class_init(SheenBoardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  widget_class->snapshot = sheen_board_snapshot;
  widget_class->size_allocate = sheen_board_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "board");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  g_signal_new("draw", SHEEN_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_POINTER);
  g_signal_new("stroke", SHEEN_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_POINTER);
  g_signal_new("moved", SHEEN_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
sheen_board_init(SheenBoard *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *motion = gtk_event_controller_motion_new(),
                     *keys = gtk_event_controller_key_new();
  GtkEventController *focus = gtk_event_controller_focus_new();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  self->columns = self->rows = 1;
  self->cell = self->aspect = 1;
  gtk_widget_set_focusable(widget, TRUE);
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(end_stroke), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(end_stroke), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(widget, motion);
  gtk_widget_add_controller(widget, scroll);
  gtk_widget_add_controller(widget, keys);
  gtk_widget_add_controller(widget, focus);
}
