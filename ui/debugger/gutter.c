/* The column before the line numbers: breakpoints, and an arrow where the game stands. */
#include <glib/gi18n.h>

#include "ui/debugger/debugger.h"
#include "ui/gutter-lines.h"
#include "ui/widgets.h"

enum { GUTTER_WIDTH = 18, GUTTER_POSITION = -40, NO_LINE = -1 };

#define SHEEN_TYPE_BREAKPOINT_GUTTER (sheen_breakpoint_gutter_get_type())
G_DECLARE_FINAL_TYPE(SheenBreakpointGutter, sheen_breakpoint_gutter, SHEEN, BREAKPOINT_GUTTER,
                     GtkSourceGutterRenderer)

struct _SheenBreakpointGutter {
  GtkSourceGutterRenderer parent;
  SheenDebugger *debugger;
  int hovered;
};

G_DEFINE_FINAL_TYPE(SheenBreakpointGutter, sheen_breakpoint_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

/* These read well on light and dark alike. */
static const GdkRGBA red = {0.88F, 0.11F, 0.14F, 1}, amber = {0.96F, 0.76F, 0.07F, 1};

static GtkSourceView *
view_of(SheenBreakpointGutter *self)
{
  return gtk_source_gutter_renderer_get_view(GTK_SOURCE_GUTTER_RENDERER(self));
}

static SheenDocument *
document_in(GtkSourceView *view)
{
  return SHEEN_DOCUMENT(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)));
}

static const char *
condition_on(SheenBreakpointGutter *self, int line)
{
  return sheen_breakpoints_get(self->debugger->breakpoints, document_in(view_of(self)), line);
}

void
gutter_toggle_breakpoint(SheenDebugger *self, GtkSourceView *view, int line)
{
  SheenDocument *document = document_in(view);

  if (sheen_breakpoints_get(self->breakpoints, document, line))
    sheen_breakpoints_set(self->breakpoints, document, line, NULL);
  else if (condition_find_line(self, document, line, &(Span){0}))
    sheen_breakpoints_set(self->breakpoints, document, line, "");
}

/* One with a condition is a ring. */
static void
draw_dot(cairo_t *cr, const char *condition)
{
  gboolean is_ring = condition && *condition;

  cairo_set_source_rgba(cr, red.red, red.green, red.blue, condition ? 1 : 0.3);
  cairo_arc(cr, 0, 0, is_ring ? 4.25 : 5.5, 0, 2 * G_PI);
  cairo_set_line_width(cr, 2.5);
  if (is_ring)
    cairo_stroke(cr);
  else
    cairo_fill(cr);
}

static void
draw_arrow(cairo_t *cr)
{
  static const double corners[][2] = {{-4, -2}, {1, -2}, {1, -5.5}, {7, 0},
                                      {1, 5.5}, {1, 2},  {-4, 2}};

  for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
    cairo_line_to(cr, corners[i][0], corners[i][1]);
  cairo_close_path(cr);
  gdk_cairo_set_source_rgba(cr, &amber);
  cairo_fill_preserve(cr);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.6);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

static void
sheen_breakpoint_gutter_snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                                      GtkSourceGutterLines *lines, guint line)
{
  SheenBreakpointGutter *self = SHEEN_BREAKPOINT_GUTTER(renderer);
  const char *condition = condition_on(self, (int)line);
  g_autoptr(GSList) arrows = gtk_source_buffer_get_source_marks_at_line(
      gtk_source_gutter_renderer_get_buffer(renderer), (int)line, SHEEN_STOPPED_MARK);
  int y, height;

  if (!condition && !arrows && self->hovered != (int)line)
    return;
  sheen_gutter_line_extent(lines, line, &y, &height);
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(0, (float)y, GUTTER_WIDTH, (float)height));
  cairo_translate(cr, GUTTER_WIDTH / 2.0 + 1, y + height / 2.0);
  if (condition || self->hovered == (int)line)
    draw_dot(cr, condition);
  if (arrows)
    draw_arrow(cr);
  cairo_destroy(cr);
}

static void
hover(SheenBreakpointGutter *self, int line)
{
  if (self->hovered != line)
    gtk_widget_queue_draw(GTK_WIDGET(self));
  self->hovered = line;
}

static void
on_motion(SheenBreakpointGutter *self, double x, double y)
{
  hover(self, sheen_gutter_line_at(self, y));
}

static void
on_leave(SheenBreakpointGutter *self)
{
  hover(self, NO_LINE);
}

static void
on_pressed(SheenBreakpointGutter *self, int presses, double x, double y, GtkGesture *click)
{
  int line = sheen_gutter_line_at(self, y);

  gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
  if (line == NO_LINE)
    return;
  if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click)) == GDK_BUTTON_SECONDARY)
    condition_edit(self->debugger, view_of(self), line);
  else
    gutter_toggle_breakpoint(self->debugger, view_of(self), line);
}

static gboolean
sheen_breakpoint_gutter_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                      GtkTooltip *tooltip)
{
  int line = sheen_gutter_line_at(SHEEN_BREAKPOINT_GUTTER(widget), y);
  const char *condition = condition_on(SHEEN_BREAKPOINT_GUTTER(widget), line);
  g_autofree char *when =
      condition && *condition ? g_strdup_printf(_("Stops when %s"), condition) : NULL;

  gtk_tooltip_set_text(
      tooltip, when ? when
               : condition
                   ? _("Click to remove the breakpoint, or right-click to give it a condition")
                   : _("Click to stop the game at this line"));
  return line != NO_LINE;
}

void
gutter_attach(SheenDebugger *debugger, GtkSourceView *view)
{
  if (sheen_document_get_kind(document_in(view)) != SHEEN_DOCUMENT_BASIC)
    return;
  SheenBreakpointGutter *self = g_object_new(SHEEN_TYPE_BREAKPOINT_GUTTER, "width-request",
                                             GUTTER_WIDTH, "has-tooltip", TRUE, NULL);
  g_autoptr(GtkSourceMarkAttributes) look = gtk_source_mark_attributes_new();

  self->debugger = debugger;
  gtk_source_mark_attributes_set_background(look,
                                            &(GdkRGBA){amber.red, amber.green, amber.blue, 0.25F});
  gtk_source_view_set_mark_attributes(view, SHEEN_STOPPED_MARK, look, 0);
  gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT),
                           GTK_SOURCE_GUTTER_RENDERER(self), GUTTER_POSITION);
  sheen_follow(debugger->breakpoints, G_CALLBACK(gtk_widget_queue_draw), self, "changed", NULL);
  sheen_follow(document_in(view), G_CALLBACK(gtk_widget_queue_draw), self, "source-mark-updated",
               NULL);
}

static void
sheen_breakpoint_gutter_class_init(SheenBreakpointGutterClass *class)
{
  GTK_WIDGET_CLASS(class)->query_tooltip = sheen_breakpoint_gutter_query_tooltip;
  GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->snapshot_line = sheen_breakpoint_gutter_snapshot_line;
}

static void
sheen_breakpoint_gutter_init(SheenBreakpointGutter *self)
{
  GtkGesture *click = gtk_gesture_click_new();
  GtkEventController *motion = gtk_event_controller_motion_new();

  self->hovered = NO_LINE;
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "pointer");
}
