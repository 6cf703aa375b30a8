/* Changes a number in the code by dragging it sideways, or by keys. */
#include "ui/editor/editor-private.h"

enum {
  DRAG_THRESHOLD = 4,
  EDGE_PIXELS = 2, /* at each end of a number, where a drag selects text as usual */
  PIXELS_PER_WHOLE_NOTCH = 4,
  PIXELS_PER_FINE_NOTCH = 2,
};

/* A number, and where it is written. */
typedef struct {
  NumberLiteral literal; /* as it was found */
  int line;
  uint32_t end; /* where it ends now */
} Number;

struct Scrubber {
  SheenEditor *editor;
  GtkGesture *drag;
  gboolean is_over_number, is_held, is_dragging;
  int presses;
  Number number;
  char *original;
};

static gboolean
find_number(SheenEditor *editor, const GtkTextIter *place, Number *number)
{
  g_autofree char *line = editor_line_text(place);
  gboolean found =
      sheen_document_get_kind(editor->document) != SHEEN_DOCUMENT_TEXT &&
      number_literal_at(line, (uint32_t)gtk_text_iter_get_line_index(place), &number->literal);

  number->line = gtk_text_iter_get_line(place);
  number->end = found ? number->literal.end : 0;
  return found;
}

static void
get_bounds(SheenEditor *editor, const Number *number, GtkTextIter *start, GtkTextIter *end)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(editor->document);
  gtk_text_buffer_get_iter_at_line_index(buffer, start, number->line, (int)number->literal.start);
  gtk_text_buffer_get_iter_at_line_index(buffer, end, number->line, (int)number->end);
}

static void
write_text(SheenEditor *editor, Number *number, const char *text)
{
  GtkTextIter start, end;

  get_bounds(editor, number, &start, &end);
  g_autofree char *old = gtk_text_iter_get_slice(&start, &end);
  if (strcmp(old, text) == 0)
    return;
  sheen_document_replace(editor->document, &start, &end, text);
  number->end = number->literal.start + (uint32_t)strlen(text);
  get_bounds(editor, number, &start, &end);
  gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(editor->document), &end);
  editor->typed = 0;
}

static void
write_notches(SheenEditor *editor, Number *number, double notches)
{
  const NumberLiteral *literal = &number->literal;
  Buffer text = {0};

  number_literal_write(literal, literal->value + notches * number_literal_step(literal), &text);
  write_text(editor, number, buffer_text(&text));
  buffer_free(&text);
}

void
editor_nudge_number(SheenEditor *self, int notches)
{
  GtkTextIter cursor = editor_get_cursor(self);
  Number number;

  if (find_number(self, &cursor, &number))
    write_notches(self, &number, notches);
  else
    gtk_widget_error_bell(GTK_WIDGET(self));
}

/* The pointer */

/* Not one in the selection, which is dragged as text. */
static gboolean
find_number_at_point(SheenEditor *editor, double x, double y, Number *number)
{
  GtkTextIter place, start, end;

  if (!editor_iter_at_point(editor, x, y, &place) || editor_is_selected(editor, &place) ||
      !find_number(editor, &place, number))
    return FALSE;
  get_bounds(editor, number, &start, &end);
  GdkRectangle box = editor_widget_box(editor, &start, &end);
  return x >= box.x + EDGE_PIXELS && x < box.x + box.width - EDGE_PIXELS;
}

static void
on_motion(Scrubber *self, double x, double y, GtkEventController *motion)
{
  Number number;

  if (!editor_owns_event(self->editor, motion) ||
      gtk_event_controller_get_current_event_state(motion) & GDK_BUTTON1_MASK)
    return;
  gboolean is_over = find_number_at_point(self->editor, x, y, &number);
  if (is_over != self->is_over_number)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->editor), is_over ? "ew-resize" : "text");
  self->is_over_number = is_over;
}

static void
on_pressed(Scrubber *self, int presses)
{
  self->presses = presses;
}

static void
on_drag_begin(Scrubber *self, double x, double y)
{
  GtkEventController *controller = GTK_EVENT_CONTROLLER(self->drag);

  self->is_held = editor_owns_event(self->editor, controller) &&
                  !(gtk_event_controller_get_current_event_state(controller) & GDK_SHIFT_MASK) &&
                  find_number_at_point(self->editor, x, y, &self->number);
  gtk_gesture_set_state(self->drag,
                        self->is_held ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (self->is_held) {
    editor_dismiss_help(self->editor);
    gtk_widget_grab_focus(GTK_WIDGET(self->editor));
  }
}

static void
start_dragging(Scrubber *self)
{
  GtkTextIter start, end;

  get_bounds(self->editor, &self->number, &start, &end);
  self->original = gtk_text_iter_get_slice(&start, &end);
  self->is_dragging = TRUE;
  sheen_session_begin_edits(self->editor->session);
  gtk_text_buffer_begin_user_action(GTK_TEXT_BUFFER(self->editor->document));
}

static void
stop_dragging(Scrubber *self)
{
  if (self->is_dragging) {
    gtk_text_buffer_end_user_action(GTK_TEXT_BUFFER(self->editor->document));
    sheen_session_end_edits(self->editor->session);
  }
  g_clear_pointer(&self->original, g_free);
  self->is_held = self->is_dragging = FALSE;
}

static void
on_drag_update(Scrubber *self, double across, double down)
{
  if (!self->is_held || (!self->is_dragging && fabs(across) < DRAG_THRESHOLD))
    return;
  if (!self->is_dragging)
    start_dragging(self);

  GdkModifierType state =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(self->drag));
  int pixels = self->number.literal.decimals > 0 ? PIXELS_PER_FINE_NOTCH : PIXELS_PER_WHOLE_NOTCH;
  double notches = trunc(across / pixels) * (state & GDK_CONTROL_MASK ? 10 : 1);
  if (notches == 0)
    write_text(self->editor, &self->number, self->original);
  else
    write_notches(self->editor, &self->number, notches);
}

/* The press was kept from the text view, so a click that was no drag is made good here. */
static void
click(Scrubber *self)
{
  GtkTextView *view = GTK_TEXT_VIEW(self->editor);
  GtkTextIter start, end;
  double x, y;
  int text_x, text_y, trailing;

  gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(self->drag), &x, &y);
  gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y, &text_x,
                                        &text_y);
  gtk_text_view_get_iter_at_position(view, &start, &trailing, text_x, text_y);
  gtk_text_iter_forward_chars(&start, trailing);
  end = start;
  if (self->presses > 1)
    get_bounds(self->editor, &self->number, &start, &end);
  gtk_text_buffer_select_range(GTK_TEXT_BUFFER(self->editor->document), &end, &start);
}

static void
on_drag_end(Scrubber *self)
{
  if (self->is_held && !self->is_dragging)
    click(self);
  stop_dragging(self);
}

/* Any other key could change the text under the drag, so that ends it. */
gboolean
scrubber_handle_key(Scrubber *self, guint key, gboolean is_modifier)
{
  gboolean cancels = self->is_dragging && key == GDK_KEY_Escape;

  if (cancels)
    write_text(self->editor, &self->number, self->original);
  if (!is_modifier)
    stop_dragging(self);
  return cancels;
}

Scrubber *
scrubber_new(SheenEditor *editor)
{
  Scrubber *self = g_new0(Scrubber, 1);

  self->editor = editor;
  self->drag =
      editor_listen(editor, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(self->drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(self->drag, "drag-end", G_CALLBACK(on_drag_end), self);
  gtk_gesture_group(
      editor_listen(editor, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed), self),
      self->drag);
  editor_listen(editor, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion), self);
  return self;
}

void
scrubber_free(Scrubber *self)
{
  g_signal_handlers_disconnect_by_data(self->drag, self);
  stop_dragging(self);
  g_free(self);
}
