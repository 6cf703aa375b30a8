/* Where a gutter's renderer draws. */
#pragma once

#include <gtksourceview/gtksource.h>

/* GtkSourceView 5.16 deprecates the older call whatever version is asked for. */
static inline void
sheen_gutter_line_extent(GtkSourceGutterLines *lines, guint line, int *y, int *height)
{
  GtkSourceGutterRendererAlignmentMode mode = GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL;
#if GTK_SOURCE_CHECK_VERSION(5, 16, 0)
  double exact_y = 0, exact_height = 0;

  gtk_source_gutter_lines_get_line_extent(lines, line, mode, &exact_y, &exact_height);
  *y = (int)exact_y;
  *height = (int)exact_height;
#else
  gtk_source_gutter_lines_get_line_yrange(lines, line, mode, y, height);
#endif
}

/* The line at that height of a renderer, or -1 below the last. */
static inline int
sheen_gutter_line_at(gpointer renderer, double y)
{
  GtkTextView *view = GTK_TEXT_VIEW(gtk_source_gutter_renderer_get_view(renderer));
  GtkTextIter line;
  int text_y, top, height;

  gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_LEFT, 0, (int)y, NULL, &text_y);
  gtk_text_view_get_line_at_y(view, &line, text_y, NULL);
  gtk_text_view_get_line_yrange(view, &line, &top, &height);
  return text_y < top + height ? gtk_text_iter_get_line(&line) : -1;
}
