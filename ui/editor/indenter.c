/* Indents a new line, closes the block that it starts, and moves ELSE, NEXT and their like back to
 * where their block began. */
#include "lang/assist/blocks.h"
#include "lang/assist/format.h"
#include "ui/editor/editor-private.h"

static GtkTextIter
start_of_line(SheenDocument *document, int line)
{
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(document), &iter, line);
  return iter;
}

static char *
text_of_line(SheenDocument *document, int line)
{
  GtkTextIter iter = start_of_line(document, line);
  return editor_line_text(&iter);
}

static char *
text_before(SheenDocument *document, const GtkTextIter *place)
{
  return g_strndup(sheen_document_get_text(document), sheen_document_get_offset(document, place));
}

static int
line_at(SheenDocument *document, uint32_t offset)
{
  GtkTextIter iter;
  sheen_document_get_iter(document, &iter, offset);
  return gtk_text_iter_get_line(&iter);
}

/* The indent of a line, or that and one level more, in tabs where the line has them. */
static char *
indent_of(SheenDocument *document, int line, gboolean deeper)
{
  g_autofree char *text = text_of_line(document, line);
  int size = (int)strspn(text, " \t");
  if (deeper && text[0] == '\t')
    return g_strdup_printf("%.*s\t", size, text);
  return g_strdup_printf("%.*s%*s", size, text, deeper ? INDENT_WIDTH : 0, "");
}

static void
set_indent(SheenDocument *document, int line, const char *indent)
{
  g_autofree char *old = indent_of(document, line, FALSE);
  GtkTextIter start = start_of_line(document, line);
  GtkTextIter end = editor_iter_in_line(&start, (uint32_t)strlen(old));
  sheen_document_replace(document, &start, &end, indent);
}

/* `opener` is an offset, or -1. */
static void
align_with(SheenDocument *document, int line, long opener, gboolean deeper)
{
  if (opener < 0)
    return;
  g_autofree char *indent = indent_of(document, line_at(document, (uint32_t)opener), deeper);
  set_indent(document, line, indent);
}

/* Someone who types closing words from habit types over those that were put there for them. */
static void
drop_spare_closer(SheenDocument *document, int cursor_line, BlockKind block)
{
  g_autofree char *next = text_of_line(document, cursor_line + 1);
  if (strcmp(g_strchug(next), block_words[block].closer) != 0 ||
      blocks_left_open(sheen_document_get_text(document), block) >= 0)
    return;

  GtkTextIter start = start_of_line(document, cursor_line + 1), end = start;
  gtk_text_iter_backward_cursor_position(&start);
  gtk_text_iter_forward_to_line_end(&end);
  gtk_text_buffer_delete(GTK_TEXT_BUFFER(document), &start, &end);
}

static gboolean
is_closing_bracket(gunichar character)
{
  return character == ')' || character == ']' || character == '}';
}

static void
settle_line(SheenDocument *document, int line, int cursor_line)
{
  g_autofree char *text = g_strchug(text_of_line(document, line));
  Edge edge = line_shape(text).first;

  if (edge.kind != EDGE_CLOSES && edge.kind != EDGE_DIVIDES && !is_closing_bracket(text[0]))
    return;
  GtkTextIter start = start_of_line(document, line);
  g_autofree char *before = text_before(document, &start);
  align_with(document, line,
             edge.kind ? block_open_at_end(before, edge.block) : bracket_open_at_end(before),
             edge.kind == EDGE_DIVIDES && edge.block == BLOCK_SELECT);
  if (edge.kind == EDGE_CLOSES)
    drop_spare_closer(document, cursor_line, edge.block);
}

/* Gives the place for the cursor, in bytes from the start of the new line. The line above counts
 * from where it began, if brackets carry it over several. */
static size_t
start_line(SheenDocument *document, int line)
{
  settle_line(document, line - 1, line);

  GtkTextIter end = start_of_line(document, line);
  gtk_text_iter_backward_char(&end);
  g_autofree char *before = text_before(document, &end), *text = text_of_line(document, line);
  uint32_t start = joined_line_start(before);
  LineShape shape = line_shape(before + start);
  g_autofree char *indent = indent_of(document, line_at(document, start), shape.indents);
  g_autofree char *outer = indent_of(document, line_at(document, start), FALSE);

  set_indent(document, line, indent);
  if (strlen(outer) == strlen(before + start))
    set_indent(document, line - 1, "");
  if (*g_strchug(text)) {
    settle_line(document, line, line);
    g_autofree char *settled = indent_of(document, line, FALSE);
    return strlen(settled);
  }

  if (shape.left_open && blocks_left_open(sheen_document_get_text(document), shape.left_open) > 0) {
    g_autofree char *closer = g_strconcat("\n", outer, block_words[shape.left_open].closer, NULL);
    end = start_of_line(document, line);
    end = editor_iter_in_line(&end, (uint32_t)strlen(indent));
    gtk_text_buffer_insert(GTK_TEXT_BUFFER(document), &end, closer, -1);
  }
  return strlen(indent);
}

void
editor_settle_line(SheenEditor *self)
{
  GtkTextIter cursor = editor_get_cursor(self);
  settle_line(self->document, gtk_text_iter_get_line(&cursor), gtk_text_iter_get_line(&cursor));
}

/* Whether the key has made the line's start certain: NEXT alone may yet become next_level. */
static gboolean
completes_edge(const GtkTextIter *cursor, gunichar typed)
{
  if (!gtk_text_iter_ends_line(cursor))
    return FALSE;
  g_autofree char *words = g_strchug(editor_line_text(cursor));
  const char *space = strchr(words, ' ');

  if (is_closing_bracket(typed))
    return words[1] == '\0';
  if (!space || (typed != ' ' && !g_unichar_isalpha(typed)))
    return FALSE;
  Edge edge = line_shape(words).first;
  return (edge.kind == EDGE_CLOSES || edge.kind == EDGE_DIVIDES) &&
         (space[1] == '\0' || g_ascii_strcasecmp(words, block_words[edge.block].closer) == 0);
}

void
editor_indent_for(SheenEditor *self, gunichar typed)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->document);
  GtkTextIter cursor = editor_get_cursor(self);
  int line = gtk_text_iter_get_line(&cursor);

  if (typed == '\n') {
    int index = (int)start_line(self->document, line);
    gtk_text_buffer_get_iter_at_line_index(buffer, &cursor, line, index);
    gtk_text_buffer_place_cursor(buffer, &cursor);
  } else if (completes_edge(&cursor, typed)) {
    editor_settle_line(self);
  }
}
