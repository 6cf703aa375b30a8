/* Indents a new line, closes the block that it starts, and moves ELSE, NEXT and their like back to
 * where their block began. */
#include "lang/assist/blocks.h"
#include "lang/assist/format.h"
#include "ui/editor/editor-private.h"

#define SHEEN_TYPE_INDENTER (sheen_indenter_get_type())
G_DECLARE_FINAL_TYPE(SheenIndenter, sheen_indenter, SHEEN, INDENTER, GObject)

struct _SheenIndenter {
  GObject parent;
};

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

static const char *
whole_text(SheenDocument *document)
{
  return g_bytes_get_data(sheen_document_get_bytes(document), NULL);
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

static void
align_with_opener(SheenDocument *document, int line, Edge edge)
{
  GtkTextIter start = start_of_line(document, line), opener;
  g_autofree char *before =
      g_strndup(whole_text(document), sheen_document_get_offset(document, &start));
  long offset = block_open_at_end(before, edge.block);

  if (offset < 0)
    return;
  sheen_document_get_iter(document, &opener, (uint32_t)offset);
  gboolean is_case = edge.kind == EDGE_DIVIDES && edge.block == BLOCK_SELECT;
  g_autofree char *indent = indent_of(document, gtk_text_iter_get_line(&opener), is_case);
  set_indent(document, line, indent);
}

/* Someone who types closing words from habit types over those that were put there for them. */
static void
drop_spare_closer(SheenDocument *document, int cursor_line, BlockKind block)
{
  g_autofree char *next = text_of_line(document, cursor_line + 1);
  if (strcmp(g_strchug(next), block_words[block].closer) != 0 ||
      blocks_left_open(whole_text(document), block) >= 0)
    return;

  GtkTextIter start = start_of_line(document, cursor_line + 1), end = start;
  gtk_text_iter_backward_cursor_position(&start);
  gtk_text_iter_forward_to_line_end(&end);
  gtk_text_buffer_delete(GTK_TEXT_BUFFER(document), &start, &end);
}

static void
settle_line(SheenDocument *document, int line, int cursor_line)
{
  g_autofree char *text = text_of_line(document, line);
  Edge edge = line_shape(text).first;

  if (edge.kind == EDGE_CLOSES || edge.kind == EDGE_DIVIDES)
    align_with_opener(document, line, edge);
  if (edge.kind == EDGE_CLOSES)
    drop_spare_closer(document, cursor_line, edge.block);
}

/* Gives the place for the cursor, in bytes from the start of the new line. */
static size_t
start_line(SheenDocument *document, int line)
{
  settle_line(document, line - 1, line);

  g_autofree char *above = text_of_line(document, line - 1), *text = text_of_line(document, line);
  LineShape shape = line_shape(above);
  g_autofree char *indent = indent_of(document, line - 1, shape.indents);
  g_autofree char *outer = indent_of(document, line - 1, FALSE);

  set_indent(document, line, indent);
  if (strlen(outer) == strlen(above))
    set_indent(document, line - 1, "");
  if (*g_strchug(text)) {
    settle_line(document, line, line);
    g_autofree char *settled = indent_of(document, line, FALSE);
    return strlen(settled);
  }

  if (shape.left_open && blocks_left_open(whole_text(document), shape.left_open) > 0) {
    g_autofree char *closer = g_strconcat("\n", outer, block_words[shape.left_open].closer, NULL);
    GtkTextIter start = start_of_line(document, line);
    GtkTextIter end = editor_iter_in_line(&start, (uint32_t)strlen(indent));
    gtk_text_buffer_insert(GTK_TEXT_BUFFER(document), &end, closer, -1);
  }
  return strlen(indent);
}

static void
sheen_indenter_indent(GtkSourceIndenter *self, GtkSourceView *view, GtkTextIter *iter)
{
  SheenEditor *editor = SHEEN_EDITOR(view);
  int line = gtk_text_iter_get_line(iter);

  if (gtk_text_iter_starts_line(iter)) {
    int index = (int)start_line(editor->document, line);
    gtk_text_buffer_get_iter_at_line_index(GTK_TEXT_BUFFER(editor->document), iter, line, index);
    gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(editor->document), iter);
  } else {
    settle_line(editor->document, line, line);
    *iter = editor_get_cursor(editor);
  }
}

/* Whether the key makes the line's first words certain: NEXT alone may yet become next_level. */
static gboolean
completes_edge(const GtkTextIter *location, gunichar typed)
{
  if (!gtk_text_iter_ends_line(location) || (typed != ' ' && !g_unichar_isalpha(typed)))
    return FALSE;
  g_autofree char *before = editor_line_text(location);
  g_autoptr(GString) words = g_string_new(g_strchug(before));
  gboolean has_space = strchr(words->str, ' ') != NULL;

  Edge edge = line_shape(g_string_append_unichar(words, typed)->str).first;
  if (edge.kind != EDGE_CLOSES && edge.kind != EDGE_DIVIDES)
    return FALSE;
  if (!has_space)
    return typed == ' ';
  return g_ascii_strcasecmp(words->str, block_words[edge.block].closer) == 0;
}

static gboolean
sheen_indenter_is_trigger(GtkSourceIndenter *self, GtkSourceView *view, const GtkTextIter *location,
                          GdkModifierType state, guint key)
{
  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    return !(state & GDK_SHIFT_MASK);
  return completes_edge(location, gdk_keyval_to_unicode(key));
}

static void
sheen_indenter_interface_init(GtkSourceIndenterInterface *interface)
{
  interface->is_trigger = sheen_indenter_is_trigger;
  interface->indent = sheen_indenter_indent;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(SheenIndenter, sheen_indenter, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_INDENTER,
                                                    sheen_indenter_interface_init))

static void
sheen_indenter_class_init(SheenIndenterClass *class)
{
}

static void
sheen_indenter_init(SheenIndenter *self)
{
}

GtkSourceIndenter *
editor_indenter_new(void)
{
  return g_object_new(SHEEN_TYPE_INDENTER, NULL);
}
