/* The pixel inspector's pointer and keys, on the picture and in the code. */
#include <glib/gi18n.h>

#include "ui/probe/probe-private.h"
#include "ui/widgets.h"

enum { LONG_STEP = 10 };

/* A game keeps its input until the user asks to inspect it. */
static gboolean
find_place(SheenProbe *self, double x, double y, graphene_point_t *place)
{
  gboolean is_free = self->is_pinned || !sheen_session_get_playing(self->session);
  gboolean is_inside = sheen_picture_to_screen(sheen_window_get_picture(self->window), &x, &y);

  graphene_point_init(place, (float)x, (float)y);
  return is_free && is_inside;
}

static void
on_motion(SheenProbe *self, double x, double y)
{
  graphene_point_t place;
  gboolean is_found = find_place(self, floor(x) + 0.5, floor(y) + 0.5, &place);

  sheen_loupe_magnify(self->loupe, is_found ? &place : NULL);
}

static void
on_leave(SheenProbe *self)
{
  sheen_loupe_magnify(self->loupe, NULL);
}

static void
on_drag(SheenProbe *self, double unused_x, double unused_y, GtkGesture *drag)
{
  graphene_point_t place;
  double x, y;

  if (!gtk_gesture_get_point(drag, NULL, &x, &y) ||
      !find_place(self, floor(x) + 0.5, floor(y) + 0.5, &place))
    return;
  if (sheen_session_get_playing(self->session))
    gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
  self->goes_to_shader = TRUE;
  probe_pin(self, &place);
  gtk_widget_grab_focus(GTK_WIDGET(sheen_window_get_picture(self->window)));
}

/* A step is one pixel of the output, which is less than one of the screen when that is enlarged. */
static gboolean
on_key(SheenProbe *self, guint key, guint code, GdkModifierType modifiers)
{
  SheenRun *run = sheen_session_get_shown_run(self->session);
  gboolean is_live_game = sheen_session_get_playing(self->session) && !sheen_run_get_paused(run);
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
      down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if (!self->is_pinned || is_live_game || !sheen_run_get_report(run))
    return FALSE;
  if (key == GDK_KEY_Escape)
    probe_pin(self, NULL);
  if (!across && !down)
    return key == GDK_KEY_Escape;

  const RunStatus *status = &sheen_run_get_report(run)->status;
  float zoom = (float)sheen_picture_get_zoom(sheen_window_get_picture(self->window));
  float step = modifiers & GDK_SHIFT_MASK ? LONG_STEP * zoom : 1;
  float x = CLAMP(floorf(self->pin.x * zoom) + (float)across * step, 0,
                  (float)status->screen_width * zoom - 1);
  float y = CLAMP(floorf(self->pin.y * zoom) + (float)down * step, 0,
                  (float)status->screen_height * zoom - 1);
  probe_pin(self, &GRAPHENE_POINT_INIT((x + 0.5F) / zoom, (y + 0.5F) / zoom));
  sheen_loupe_magnify(self->loupe, &self->pin);
  return TRUE;
}

static void
on_draw_over_text(SheenProbe *self, GtkSnapshot *snapshot, GtkTextView *view)
{
  Notes notes = probe_get_notes(self);
  notes_draw(&notes, view, snapshot);
}

static void
on_code_pressed(SheenProbe *self, int count, double x, double y, GtkGesture *click)
{
  GtkWidget *view = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click));
  Notes notes = probe_get_notes(self);
  const TracedLine *line = notes_find(&notes, GTK_TEXT_VIEW(view), x, y);

  gtk_gesture_set_state(click, line ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (line)
    probe_show_variable(self, line->symbol == notes.shown ? NULL : line->symbol);
}

static gboolean
on_query_tooltip(SheenProbe *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                 GtkTextView *view)
{
  Notes notes = probe_get_notes(self);
  const TracedLine *line = by_keyboard ? NULL : notes_find(&notes, view, x, y);

  if (!line)
    return FALSE;
  g_autofree char *note = notes_describe(line);
  const char *offer = line->symbol == notes.shown ? _("Click to see the result again")
                                                  : _("Click to see it across the picture");
  g_autofree char *text = g_strjoin("\n", note, line->symbol ? offer : NULL, NULL);
  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

static gpointer
add_controller(gpointer widget, gpointer controller)
{
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(widget, controller);
  return controller;
}

static void
on_view_added(SheenProbe *self, GtkSourceView *view)
{
  gtk_widget_set_has_tooltip(GTK_WIDGET(view), TRUE);
  sheen_follow(view, G_CALLBACK(on_query_tooltip), self, "query-tooltip", NULL);
  sheen_follow(view, G_CALLBACK(on_draw_over_text), self, "draw-over-text", NULL);
  sheen_follow(add_controller(view, gtk_gesture_click_new()), G_CALLBACK(on_code_pressed), self,
               "pressed", NULL);
}

void
probe_follow_pointer(SheenProbe *self)
{
  SheenPicture *picture = sheen_window_get_picture(self->window);
  gpointer motion = add_controller(picture, gtk_event_controller_motion_new());
  gpointer drag = add_controller(picture, gtk_gesture_drag_new());

  sheen_follow(motion, G_CALLBACK(on_motion), self, "motion", NULL);
  sheen_follow(motion, G_CALLBACK(on_leave), self, "leave", NULL);
  sheen_follow(drag, G_CALLBACK(on_drag), self, "drag-begin", "drag-update", NULL);
  sheen_follow(add_controller(picture, gtk_event_controller_key_new()), G_CALLBACK(on_key), self,
               "key-pressed", NULL);
  sheen_follow(self->session, G_CALLBACK(on_leave), self, "notify::playing", NULL);
  sheen_follow_runs(self->session, G_CALLBACK(on_leave), self, "crashed");
  sheen_follow(self->window, G_CALLBACK(on_view_added), self, "view-added", NULL);
}
