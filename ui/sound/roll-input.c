/* Placing, moving and playing the roll's notes, by mouse and by keyboard. */
#include <glib/gi18n.h>
#include <math.h>

#include "ui/sound/roll-private.h"

enum { END_REACH = 5, SCROLL_STEP = 3 * ROW_HEIGHT, LEAST_STEP_WIDTH = 4, MOST_STEP_WIDTH = 40 };

/* GDK's codes for the keys that lie as a piano's do, whatever the layout: A, W, S, E, D and so on.
 */
static const guint piano_keys[] = {38, 25, 39, 26, 40, 41, 28, 42, 29, 43, 30, 44, 45, 32, 46};

static gboolean
can_edit(const SheenRoll *self)
{
  return self->score && !*score_current(self->score)->why_fixed.message;
}

static double
length_for(const SheenRoll *self, int row)
{
  return row >= PITCH_ROWS ? 1 : self->length;
}

static void
commit(SheenRoll *self, Notes *notes)
{
  g_signal_emit_by_name(self, "edited", notes);
  ARRAY_FREE(notes);
}

static void
move_cursor(SheenRoll *self, int step, int row)
{
  GtkWidget *widget = GTK_WIDGET(self);

  self->cursor = CLAMP(step, 0, roll_count_steps(self) - 1);
  self->cursor_row = CLAMP(row, 0, ROLL_ROWS - 1);
  int pitch = roll_pitch_of(self->cursor_row);
  graphene_point_t at = sheen_roll_locate(self, self->cursor, pitch);
  roll_scroll(self,
              at.x - CLAMP(at.x, KEYS_WIDTH + self->step_width / 2,
                           gtk_widget_get_width(widget) - self->step_width / 2),
              at.y - CLAMP(at.y, RULER_HEIGHT + ROW_HEIGHT / 2.0,
                           gtk_widget_get_height(widget) - ROW_HEIGHT / 2.0));

  g_autofree char *name = roll_name_pitch(pitch);
  g_autofree char *place =
      g_strdup_printf(_("%s, bar %d, step %d"), name, self->cursor / STEPS_PER_BAR + 1,
                      self->cursor % STEPS_PER_BAR + 1);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, place,
                                 -1);
}

/* The mouse */

static double
time_at(const SheenRoll *self, double x)
{
  return (x - KEYS_WIDTH + self->left) / self->step_width;
}

static int
row_at(const SheenRoll *self, double y)
{
  return (int)CLAMP((y - RULER_HEIGHT + self->top) / ROW_HEIGHT, 0, ROLL_ROWS - 1);
}

/* Only the eraser leaves a trail: other drags start again at each step from the notes as they were,
 * so that passing over one is no loss. */
static void
follow_drag(SheenRoll *self)
{
  Notes *notes = &self->dragged;
  int pitch = roll_pitch_of(self->start_row);

  if (self->grip == GRIP_ERASER) {
    tune_remove(notes, self->cursor + 0.5, roll_pitch_of(self->cursor_row));
    return;
  }
  ARRAY_FREE(notes);
  *notes = tune_copy(&self->before);
  if (self->grip == GRIP_NOTE) {
    tune_remove(notes, self->held.start, pitch);
    tune_add(notes, MAX(self->held.start + self->cursor - self->start, 0), self->held.steps,
             roll_pitch_of(self->cursor_row));
    return;
  }
  double start = self->grip == GRIP_NEW ? self->start : self->held.start;
  if (self->has_moved)
    self->length = MAX(self->cursor + 1 - start, 1);
  if (self->grip == GRIP_NEW)
    tune_add(notes, start, self->has_moved ? self->length : length_for(self, self->start_row),
             pitch);
  if (self->has_moved)
    tune_resize(notes, start, self->length);
}

static void
on_drag_begin(SheenRoll *self, double x, double y, GtkGestureSingle *drag)
{
  gtk_widget_grab_focus(GTK_WIDGET(self));
  if (!self->score)
    return;
  move_cursor(self, x < KEYS_WIDTH ? self->cursor : (int)time_at(self, x),
              y < RULER_HEIGHT ? self->cursor_row : row_at(self, y));
  int pitch = roll_pitch_of(self->cursor_row);
  if (x < KEYS_WIDTH && y >= RULER_HEIGHT)
    g_signal_emit_by_name(self, "sounded", pitch);
  if (x < KEYS_WIDTH || y < RULER_HEIGHT || !can_edit(self))
    return;

  ARRAY_FREE(&self->before);
  ARRAY_FREE(&self->dragged);
  self->before = score_notes_for(self->score, self->cursor);
  self->dragged = tune_copy(&self->before);
  self->start = self->cursor;
  self->start_row = self->cursor_row;
  self->has_moved = FALSE;
  self->grip = gtk_gesture_single_get_current_button(drag) == GDK_BUTTON_SECONDARY  ? GRIP_ERASER
               : !tune_find(&self->before, time_at(self, x), pitch, &self->held)    ? GRIP_NEW
               : time_at(self, x + END_REACH) > self->held.start + self->held.steps ? GRIP_END
                                                                                    : GRIP_NOTE;
  if (self->grip == GRIP_NEW)
    g_signal_emit_by_name(self, "sounded", pitch);
  if (self->grip == GRIP_NEW || self->grip == GRIP_ERASER)
    follow_drag(self);
}

static void
on_drag_update(SheenRoll *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x = 0, y = 0;
  int step = self->cursor, row = self->cursor_row;

  if (self->grip == GRIP_NOTHING)
    return;
  gtk_gesture_drag_get_start_point(drag, &x, &y);
  move_cursor(self, (int)time_at(self, x + dx),
              self->grip == GRIP_NOTE || self->grip == GRIP_ERASER ? row_at(self, y + dy) : row);
  if (step == self->cursor && row == self->cursor_row)
    return;
  self->has_moved = TRUE;
  if (self->grip == GRIP_NOTE && row != self->cursor_row)
    g_signal_emit_by_name(self, "sounded", roll_pitch_of(self->cursor_row));
  follow_drag(self);
}

/* A click on a note takes it away. */
static void
on_drag_end(SheenRoll *self)
{
  RollGrip grip = self->grip;

  self->grip = GRIP_NOTHING;
  if ((grip == GRIP_NOTE || grip == GRIP_END) && !self->has_moved)
    tune_remove(&self->dragged, self->held.start, roll_pitch_of(self->start_row));
  if (grip != GRIP_NOTHING)
    commit(self, &self->dragged);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean
on_scroll(SheenRoll *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType keys = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
  double step =
      gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL ? SCROLL_STEP : 1;

  if (keys & GDK_CONTROL_MASK) {
    self->step_width =
        CLAMP(self->step_width - dy * step / ROW_HEIGHT, LEAST_STEP_WIDTH, MOST_STEP_WIDTH);
    dy = 0;
  }
  roll_scroll(self, (keys & GDK_SHIFT_MASK ? dy : dx) * step,
              keys & GDK_SHIFT_MASK ? 0 : dy * step);
  return TRUE;
}

/* The keyboard */

static void
edit_at_cursor(SheenRoll *self, guint key)
{
  Notes notes = score_notes_for(self->score, self->cursor);
  int pitch = roll_pitch_of(self->cursor_row);
  Played found;
  gboolean is_there = tune_find(&notes, self->cursor + 1e-6, pitch, &found);

  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus) {
    self->length =
        MAX((is_there ? found.steps : self->length) + (key == GDK_KEY_minus ? -1 : 1), 1);
    if (is_there)
      tune_resize(&notes, found.start, self->length);
  } else if (is_there) {
    tune_remove(&notes, found.start, pitch);
  } else if (key != GDK_KEY_Delete) {
    tune_add(&notes, self->cursor, length_for(self, self->cursor_row), pitch);
    g_signal_emit_by_name(self, "sounded", pitch);
  }
  commit(self, &notes);
}

/* In the cursor's octave. With Shift the cursor stays, for the rest of a chord. */
static void
play_key(SheenRoll *self, int index, gboolean stays)
{
  int at = roll_pitch_of(self->cursor_row), step = self->cursor, row = self->cursor_row;
  int pitch = pitch_is_drum(at) ? PITCH_FIRST_DRUM + index % DRUM_COUNT
                                : MIN(at / 12 * 12 + index, PITCH_HIGHEST);
  Notes notes = score_notes_for(self->score, step);

  tune_add(&notes, step, length_for(self, row), pitch);
  commit(self, &notes);
  g_signal_emit_by_name(self, "sounded", pitch);
  move_cursor(self, step + (stays ? 0 : (int)length_for(self, row)),
              index < 12 ? roll_row_of(pitch) : row);
}

static gboolean
on_key(SheenRoll *self, guint key, guint code, GdkModifierType keys)
{
  gboolean is_far = keys & GDK_SHIFT_MASK;

  if (!self->score || keys & (GDK_CONTROL_MASK | GDK_ALT_MASK) || self->grip != GRIP_NOTHING)
    return FALSE;
  if (key >= GDK_KEY_Left && key <= GDK_KEY_Down) {
    move_cursor(self,
                self->cursor +
                    ((key == GDK_KEY_Right) - (key == GDK_KEY_Left)) * (is_far ? STEPS_PER_BAR : 1),
                self->cursor_row +
                    ((key == GDK_KEY_Down) - (key == GDK_KEY_Up)) * (is_far ? 12 : 1));
    return TRUE;
  }
  if (key == GDK_KEY_Home) {
    move_cursor(self, 0, self->cursor_row);
    return TRUE;
  }
  for (size_t i = 0; can_edit(self) && i < G_N_ELEMENTS(piano_keys); i++)
    if (code == piano_keys[i]) {
      play_key(self, (int)i, is_far);
      return TRUE;
    }
  gboolean edits = key == GDK_KEY_Return || key == GDK_KEY_Delete || key == GDK_KEY_plus ||
                   key == GDK_KEY_equal || key == GDK_KEY_minus;
  if (edits && can_edit(self))
    edit_at_cursor(self, key);
  return edits;
}

void
roll_add_controllers(SheenRoll *self)
{
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *keys = gtk_event_controller_key_new();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(GTK_WIDGET(self), scroll);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
