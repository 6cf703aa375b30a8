#include "ui/timeline/track.h"

#include <math.h>

#include "engine/library.h"

enum { MARGIN = 9, KNOB = 14, TROUGH = 4, BAND = 22, HANDLE = 4, HANDLE_REACH = 7 };

typedef enum { GRIP_NONE, GRIP_HEAD, GRIP_FIRST, GRIP_LAST } Grip;

struct _SheenTrack {
  GtkWidget parent;
  Stretch reach, loop;
  Stretch view; /* all that is in reach, or with a loop what lies round it */
  guint64 moment;
  gboolean has_loop;
  Grip grip;
};

G_DEFINE_FINAL_TYPE(SheenTrack, sheen_track, GTK_TYPE_WIDGET)

enum { MOVED, LOOP_MOVED, N_SIGNALS };
static guint signals[N_SIGNALS];

static guint64
within(Stretch stretch, double moment)
{
  return (guint64)CLAMP(round(moment), (double)stretch.first, (double)stretch.last);
}

static double
pixels_a_frame(SheenTrack *self)
{
  return MAX(gtk_widget_get_width(GTK_WIDGET(self)) - 2 * MARGIN, 1) /
         (double)MAX(self->view.last - self->view.first, 1);
}

double
sheen_track_place_of(SheenTrack *self, guint64 moment)
{
  return MARGIN + ((double)moment - (double)self->view.first) * pixels_a_frame(self);
}

static void
choose_view(SheenTrack *self)
{
  double room = (double)(self->loop.last - self->loop.first) / 2 + FRAMES_PER_SECOND / 2.0;
  self->view = self->has_loop ? (Stretch){within(self->reach, (double)self->loop.first - room),
                                          within(self->reach, (double)self->loop.last + room)}
                              : self->reach;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
sheen_track_show(SheenTrack *self, Stretch reach, guint64 moment, const Stretch *loop)
{
  /* While the game plays the playhead stays at the end, and nothing need be drawn again. */
  gboolean looks_same = !loop && !self->has_loop && moment == reach.last &&
                        self->moment == self->reach.last && self->view.last > self->view.first;
  self->reach = reach;
  self->moment = moment;
  self->has_loop = loop != NULL;
  if (loop)
    self->loop = *loop;

  if (looks_same)
    self->view = reach;
  else if (self->grip)
    gtk_widget_queue_draw(GTK_WIDGET(self));
  else
    choose_view(self);
  if (!looks_same || moment % FRAMES_PER_SECOND == 0)
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN,
                                   (double)reach.first, GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
                                   (double)reach.last, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
                                   (double)moment, -1);
}

/* A bar along the middle, with round corners. */
static void
add_bar(SheenTrack *self, GtkSnapshot *snapshot, double from, double to, float height,
        GdkRGBA color)
{
  float top = floorf(((float)gtk_widget_get_height(GTK_WIDGET(self)) - height) / 2);
  GskRoundedRect shape;
  gsk_rounded_rect_init_from_rect(
      &shape, &GRAPHENE_RECT_INIT((float)round(from), top, (float)round(to - from), height),
      height == BAND ? 2 : height / 2);
  gtk_snapshot_push_rounded_clip(snapshot, &shape);
  gtk_snapshot_append_color(snapshot, &color, &shape.bounds);
  gtk_snapshot_pop(snapshot);
}

static GdkRGBA
color_of(GtkWidget *widget, float alpha)
{
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  color.alpha *= alpha;
  return color;
}

static void
sheen_track_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenTrack *self = SHEEN_TRACK(widget);
  double head = sheen_track_place_of(self, self->moment), start = MARGIN;

  add_bar(self, snapshot, MARGIN, gtk_widget_get_width(widget) - MARGIN, TROUGH,
          color_of(gtk_widget_get_parent(widget), 0.18F));
  if (self->has_loop) {
    double end = sheen_track_place_of(self, self->loop.last);
    start = sheen_track_place_of(self, self->loop.first);
    add_bar(self, snapshot, start, end, BAND, color_of(widget, 0.2F));
    add_bar(self, snapshot, start - HANDLE, start, BAND, color_of(widget, 1));
    add_bar(self, snapshot, end, end + HANDLE, BAND, color_of(widget, 1));
  }
  add_bar(self, snapshot, start, head, TROUGH, color_of(widget, 1));
  add_bar(self, snapshot, head - KNOB / 2.0, head + KNOB / 2.0, KNOB, color_of(widget, 1));
  add_bar(self, snapshot, head - KNOB / 2.0 + 3, head + KNOB / 2.0 - 3, KNOB - 6,
          (GdkRGBA){1, 1, 1, 1});
}

static void
move(SheenTrack *self, Grip grip, double moment)
{
  Stretch loop = self->loop;
  if (grip == GRIP_HEAD) {
    g_signal_emit(self, signals[MOVED], 0, within(self->has_loop ? loop : self->reach, moment));
    return;
  }
  if (grip == GRIP_FIRST)
    loop.first = within((Stretch){self->reach.first, loop.last - 1}, moment);
  else
    loop.last = within((Stretch){loop.first + 1, self->reach.last}, moment);
  if (loop.first != self->loop.first || loop.last != self->loop.last)
    g_signal_emit(self, signals[LOOP_MOVED], 0, loop.first, loop.last);
}

static Grip
grip_at(SheenTrack *self, double x)
{
  if (self->has_loop && x < sheen_track_place_of(self, self->loop.first) + HANDLE_REACH)
    return GRIP_FIRST;
  if (self->has_loop && x > sheen_track_place_of(self, self->loop.last) - HANDLE_REACH)
    return GRIP_LAST;
  return GRIP_HEAD;
}

static void
on_drag_update(GtkGestureDrag *drag, double offset_x, double offset_y, SheenTrack *self)
{
  double x;
  gtk_gesture_drag_get_start_point(drag, &x, NULL);
  move(self, self->grip, (double)self->view.first + (x + offset_x - MARGIN) / pixels_a_frame(self));
}

static void
on_drag_begin(GtkGestureDrag *drag, double x, double y, SheenTrack *self)
{
  gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
  self->grip = grip_at(self, x);
  on_drag_update(drag, 0, 0, self);
}

static void
on_drag_end(GtkGestureDrag *drag, double offset_x, double offset_y, SheenTrack *self)
{
  self->grip = GRIP_NONE;
  choose_view(self);
}

static void
on_motion(GtkEventControllerMotion *motion, double x, double y, SheenTrack *self)
{
  gtk_widget_set_cursor_from_name(
      GTK_WIDGET(self),
      (self->grip ? self->grip : grip_at(self, x)) == GRIP_HEAD ? NULL : "ew-resize");
}

static gboolean
on_key(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType modifiers,
       SheenTrack *self)
{
  double step;
  switch (key) {
  case GDK_KEY_Left: step = -1; break;
  case GDK_KEY_Right: step = 1; break;
  case GDK_KEY_Page_Up: step = -FRAMES_PER_SECOND; break;
  case GDK_KEY_Page_Down: step = FRAMES_PER_SECOND; break;
  case GDK_KEY_Home: step = -INFINITY; break;
  case GDK_KEY_End: step = INFINITY; break;
  default: return FALSE;
  }
  if (self->has_loop && modifiers & GDK_SHIFT_MASK)
    move(self, GRIP_FIRST, (double)self->loop.first + step);
  else if (self->has_loop && modifiers & GDK_CONTROL_MASK)
    move(self, GRIP_LAST, (double)self->loop.last + step);
  else
    move(self, GRIP_HEAD, (double)self->moment + step);
  return TRUE;
}

static void
sheen_track_class_init(SheenTrackClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  widget_class->snapshot = sheen_track_snapshot;
  gtk_widget_class_set_css_name(widget_class, "track");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
  signals[MOVED] = g_signal_new("moved", SHEEN_TYPE_TRACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT64);
  signals[LOOP_MOVED] = g_signal_new("loop-moved", SHEEN_TYPE_TRACK, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT64, G_TYPE_UINT64);
}

static void
sheen_track_init(SheenTrack *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *keys = gtk_event_controller_key_new(),
                     *motion = gtk_event_controller_motion_new();

  gtk_widget_set_focusable(widget, TRUE);
  g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), self);
  g_signal_connect(motion, "motion", G_CALLBACK(on_motion), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(widget, keys);
  gtk_widget_add_controller(widget, motion);
}
