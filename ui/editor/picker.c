/* A color chooser that rewrites a color in the code as it is moved. */
#include <glib/gi18n.h>

#include "ui/color-editor.h"
#include "ui/editor/editor-private.h"

typedef struct {
  SheenEditor *editor;
  ColorLiteral literal;
  int line;
  char *written; /* what stands there now */
  gboolean has_begun;
} Picking;

static void
on_color_changed(Picking *picking, GParamSpec *spec, GtkWidget *chooser)
{
  SheenEditor *editor = picking->editor;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(editor->document);
  GtkTextIter start, end;
  Buffer text = {0};
  double parts[4];

  /* The file may have been reloaded meanwhile. */
  gtk_text_buffer_get_iter_at_line(buffer, &start, picking->line);
  g_autofree char *line = editor_line_text(&start);
  if (strlen(line) < picking->literal.start ||
      !g_str_has_prefix(line + picking->literal.start, picking->written))
    return;

  if (!picking->has_begun) {
    sheen_session_begin_edits(editor->session);
    gtk_text_buffer_begin_user_action(buffer);
    picking->has_begun = TRUE;
  }
  sheen_color_editor_get(chooser, parts);
  color_literal_write(&picking->literal, parts, &text);
  start = editor_iter_in_line(&start, picking->literal.start);
  end = editor_iter_in_line(&start, picking->literal.start + (uint32_t)strlen(picking->written));
  sheen_document_replace(editor->document, &start, &end, buffer_text(&text));
  g_free(picking->written);
  picking->written = g_strdup(buffer_text(&text));
  buffer_free(&text);
}

/* All that was picked is one undo step. */
static void
on_unmap(Picking *picking, GtkWidget *chooser)
{
  if (picking->has_begun) {
    gtk_text_buffer_end_user_action(GTK_TEXT_BUFFER(picking->editor->document));
    sheen_session_end_edits(picking->editor->session);
  }
  g_signal_handlers_disconnect_by_data(chooser, picking);
  g_free(picking->written);
  g_free(picking);
}

static void
pick(SheenEditor *self, const GtkTextIter *line, const ColorLiteral *literal)
{
  GtkTextIter start = editor_iter_in_line(line, literal->start);
  GtkTextIter end = editor_iter_in_line(line, literal->end);
  GtkWidget *chooser = sheen_color_editor_new(literal->parts, TRUE);
  Picking *picking = g_new(Picking, 1);

  *picking = (Picking){self, *literal, gtk_text_iter_get_line(line),
                       gtk_text_iter_get_slice(&start, &end)};
  g_signal_connect_swapped(chooser, "notify::rgba", G_CALLBACK(on_color_changed), picking);
  g_signal_connect_swapped(chooser, "unmap", G_CALLBACK(on_unmap), picking);
  gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->document), &end);
  editor_prompt(self, chooser, &start, &end);
}

static ColorLiterals
colors_of_line(const GtkTextIter *line)
{
  g_autofree char *text = editor_line_text(line);
  ColorLiterals colors = {0};
  color_literals_find(text, &colors);
  return colors;
}

void
editor_pick_color(SheenEditor *self, const GtkTextIter *line, size_t index)
{
  ColorLiterals colors = colors_of_line(line);
  if (index < colors.count)
    pick(self, line, &colors.items[index]);
  else
    sheen_window_toast(editor_get_window(self),
                       _("There is no color, such as #FF8000, on this line"));
  ARRAY_FREE(&colors);
}

void
editor_pick_color_at_cursor(SheenEditor *self)
{
  GtkTextIter cursor = editor_get_cursor(self);
  ColorLiterals colors = colors_of_line(&cursor);
  size_t index = 0;

  while (index + 1 < colors.count &&
         colors.items[index].end < (uint32_t)gtk_text_iter_get_line_index(&cursor))
    index++;
  ARRAY_FREE(&colors);
  editor_pick_color(self, &cursor, index);
}
