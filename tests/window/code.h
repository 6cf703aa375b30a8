/* Places in the editor, for the tests that point at code. */
#pragma once

#include "tests/window/desk.h"

static inline GtkWidget *
code_view(void)
{
  return GTK_WIDGET(sheen_window_get_view(desk_window()));
}

static inline GtkTextBuffer *
code_buffer(void)
{
  return gtk_text_view_get_buffer(GTK_TEXT_VIEW(code_view()));
}

/* The first character of the first `text`. */
static inline GtkTextIter
code_find(const char *text)
{
  GtkTextIter start, found;
  gtk_text_buffer_get_start_iter(code_buffer(), &start);
  g_assert_true(gtk_text_iter_forward_search(&start, text, 0, &found, NULL, NULL));
  return found;
}

/* That character's box, in the view's coordinates. */
static inline GdkRectangle
code_box(const char *text)
{
  GtkTextView *view = GTK_TEXT_VIEW(code_view());
  GtkTextIter iter = code_find(text);
  GdkRectangle box;

  gtk_text_view_get_iter_location(view, &iter, &box);
  gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, box.x, box.y, &box.x, &box.y);
  return box;
}

static inline graphene_point_t
code_middle(const char *text)
{
  GdkRectangle box = code_box(text);
  return GRAPHENE_POINT_INIT((float)box.x + (float)box.width / 2,
                             (float)box.y + (float)box.height / 2);
}

/* The middle of the sign in the gutter, for the line that starts with `text`. */
static inline graphene_point_t
code_sign(const char *text)
{
  GtkWidget *signs = desk_find_type(g_type_from_name("SheenSigns"));
  graphene_rect_t bounds;
  g_assert_true(gtk_widget_compute_bounds(signs, code_view(), &bounds));
  return GRAPHENE_POINT_INIT(bounds.origin.x + bounds.size.width / 2, code_middle(text).y);
}

static inline void
code_point_at(const char *text)
{
  graphene_point_t point = code_middle(text);
  desk_move(code_view(), point.x, point.y);
}

/* Counts from 1. */
static inline int
code_cursor_line(void)
{
  GtkTextIter cursor;
  gtk_text_buffer_get_iter_at_mark(code_buffer(), &cursor,
                                   gtk_text_buffer_get_insert(code_buffer()));
  return gtk_text_iter_get_line(&cursor) + 1;
}
