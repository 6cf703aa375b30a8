/* Between the program, the text and the screen. */
#include "ui/editor/editor-private.h"

const Source *
editor_get_source(SheenEditor *self, const Program **program)
{
  *program = sheen_session_get_program(self->session);
  return program_find_source(*program, sheen_document_get_path(self->document));
}

const Source *
editor_get_basic_source(SheenEditor *self, const Program **program)
{
  const Source *source = editor_get_source(self, program);
  return sheen_document_get_kind(self->document) == SHEEN_DOCUMENT_BASIC ? source : NULL;
}

GtkTextIter
editor_get_cursor(SheenEditor *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->document);
  GtkTextIter cursor;
  gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
  return cursor;
}

GtkTextIter
editor_iter_at(SheenEditor *self, uint32_t offset)
{
  GtkTextIter iter;
  sheen_document_get_iter(self->document, &iter, offset);
  return iter;
}

gboolean
editor_is_selected(SheenEditor *self, const GtkTextIter *iter)
{
  GtkTextIter start, end;
  return gtk_text_buffer_get_selection_bounds(GTK_TEXT_BUFFER(self->document), &start, &end) &&
         gtk_text_iter_in_range(iter, &start, &end);
}

char *
editor_line_text(const GtkTextIter *iter)
{
  GtkTextIter start = *iter, end = *iter;
  gtk_text_iter_set_line_offset(&start, 0);
  if (!gtk_text_iter_ends_line(&end))
    gtk_text_iter_forward_to_line_end(&end);
  return gtk_text_iter_get_slice(&start, &end);
}

GtkTextIter
editor_iter_in_line(const GtkTextIter *line, uint32_t index)
{
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line_index(gtk_text_iter_get_buffer(line), &iter,
                                         gtk_text_iter_get_line(line), (int)index);
  return iter;
}

gboolean
editor_iter_at_point(SheenEditor *self, double x, double y, GtkTextIter *iter)
{
  GtkTextView *view = GTK_TEXT_VIEW(self);
  GdkRectangle visible, box;
  int text_x, text_y, trailing;

  gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y, &text_x,
                                        &text_y);
  gtk_text_view_get_visible_rect(view, &visible);
  gtk_text_view_get_iter_at_position(view, iter, &trailing, text_x, text_y);
  gtk_text_view_get_iter_location(view, iter, &box);
  box.y -= gtk_text_view_get_pixels_above_lines(view);
  box.height +=
      gtk_text_view_get_pixels_above_lines(view) + gtk_text_view_get_pixels_below_lines(view);
  box.width++;
  return text_x >= visible.x && gdk_rectangle_contains_point(&box, text_x, text_y);
}

GdkRectangle
editor_text_box(SheenEditor *self, const GtkTextIter *start, const GtkTextIter *end)
{
  GdkRectangle box, last;
  gtk_text_view_get_iter_location(GTK_TEXT_VIEW(self), start, &box);
  gtk_text_view_get_iter_location(GTK_TEXT_VIEW(self), end, &last);
  box.width = MAX(last.x - box.x, 1);
  return box;
}

GdkRectangle
editor_widget_box(SheenEditor *self, const GtkTextIter *start, const GtkTextIter *end)
{
  GdkRectangle box = editor_text_box(self, start, end);
  gtk_text_view_buffer_to_window_coords(GTK_TEXT_VIEW(self), GTK_TEXT_WINDOW_WIDGET, box.x, box.y,
                                        &box.x, &box.y);
  return box;
}

Span
editor_visible_span(SheenEditor *self, const Source *source)
{
  GtkTextView *view = GTK_TEXT_VIEW(self);
  GdkRectangle visible;
  GtkTextIter top, bottom;

  gtk_text_view_get_visible_rect(view, &visible);
  gtk_text_view_get_line_at_y(view, &top, visible.y, NULL);
  gtk_text_view_get_line_at_y(view, &bottom, visible.y + visible.height, NULL);
  gtk_text_iter_forward_line(&bottom);
  return (Span){source->file, sheen_document_get_offset(self->document, &top),
                sheen_document_get_offset(self->document, &bottom)};
}

SheenWindow *
editor_get_window(SheenEditor *self)
{
  return (SheenWindow *)gtk_widget_get_ancestor(GTK_WIDGET(self), SHEEN_TYPE_WINDOW);
}

gpointer
editor_listen(SheenEditor *self, gpointer controller, const char *signal, GCallback handler,
              gpointer data)
{
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(controller, signal, handler, data);
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  return controller;
}

gboolean
editor_owns_event(SheenEditor *self, gpointer controller)
{
  GdkEvent *event = gtk_event_controller_get_current_event(controller);
  return event && gdk_event_get_surface(event) ==
                      gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(self)));
}
