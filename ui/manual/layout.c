#include "ui/manual/layout.h"

#include <glib/gi18n.h>

#include "ui/editor/highlighting.h"
#include "ui/widgets.h"

enum { LIST_INDENT = 20, UNBROKEN_CELL_LETTERS = 16 };

static gboolean
on_link(GtkWidget *label, const char *target)
{
  if (g_str_has_prefix(target, "https://"))
    return FALSE;
  return gtk_widget_activate_action(label, "manual.follow", "s", target);
}

static GtkWidget *
text_new(const char *markup, const char *style)
{
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign", 0.0F, "yalign",
                   0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  if (style)
    gtk_widget_add_css_class(label, style);
  g_signal_connect(label, "activate-link", G_CALLBACK(on_link), NULL);
  return label;
}

static GtkWidget *
paragraph_new(const Piece *piece)
{
  GtkWidget *text = text_new(piece->cells->pdata[0], NULL);
  if (piece->level == 0)
    return text;

  GtkWidget *item =
      g_object_new(GTK_TYPE_BOX, "margin-start", (piece->level - 1) * LIST_INDENT, NULL);
  gtk_widget_add_css_class(item, "item");
  gtk_box_append(GTK_BOX(item), g_object_new(GTK_TYPE_LABEL, "label", piece->label, "xalign", 0.0F,
                                             "yalign", 0.0F, "width-request", LIST_INDENT, NULL));
  gtk_widget_set_hexpand(text, TRUE);
  gtk_box_append(GTK_BOX(item), text);
  return item;
}

static GtkWidget *
table_new(const Piece *piece)
{
  GtkWidget *grid = gtk_grid_new();

  for (guint i = 0; i < piece->cells->len; i++) {
    guint column = i % piece->columns, row = i / piece->columns;
    GtkWidget *cell = text_new(piece->cells->pdata[i], row == 0 ? "heading" : NULL);
    long length = g_utf8_strlen(gtk_label_get_text(GTK_LABEL(cell)), -1);
    gtk_label_set_width_chars(GTK_LABEL(cell), (int)MIN(length, UNBROKEN_CELL_LETTERS));
    /* The last column, which explains, gets the room. */
    if (column + 1 < piece->columns && piece->columns > 2)
      gtk_label_set_max_width_chars(GTK_LABEL(cell), UNBROKEN_CELL_LETTERS);
    gtk_widget_set_hexpand(cell, column + 1 == piece->columns);
    gtk_grid_attach(GTK_GRID(grid), cell, (int)column, (int)row, 1, 1);
  }
  return grid;
}

static void
add_attribute(PangoAttrList *list, PangoAttribute *attribute, guint start, guint end)
{
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_insert(list, attribute);
}

static void
add_tag(PangoAttrList *list, GtkTextTag *tag, guint start, guint end)
{
  g_autoptr(GdkRGBA) color = NULL;
  int weight;

  g_object_get(tag, "foreground-rgba", &color, "weight", &weight, NULL);
  if (color)
    add_attribute(list,
                  pango_attr_foreground_new((guint16)(color->red * G_MAXUINT16),
                                            (guint16)(color->green * G_MAXUINT16),
                                            (guint16)(color->blue * G_MAXUINT16)),
                  start, end);
  if (weight > PANGO_WEIGHT_NORMAL)
    add_attribute(list, pango_attr_weight_new(weight), start, end);
}

/* A label is far lighter than a source view, and knows its height at once. */
static PangoAttrList *
highlight(GtkSourceBuffer *buffer, const char *code)
{
  PangoAttrList *list = pango_attr_list_new();
  GtkTextIter start, end;

  gtk_text_buffer_set_text(GTK_TEXT_BUFFER(buffer), code, -1);
  gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(buffer), &start, &end);
  gtk_source_buffer_ensure_highlight(buffer, &start, &end);
  for (const char *at = code; !gtk_text_iter_is_end(&start); start = end) {
    g_autoptr(GSList) tags = gtk_text_iter_get_tags(&start);
    end = start;
    gtk_text_iter_forward_to_tag_toggle(&end, NULL);
    const char *next = g_utf8_offset_to_pointer(code, gtk_text_iter_get_offset(&end));
    for (const GSList *tag = tags; tag; tag = tag->next)
      add_tag(list, tag->data, (guint)(at - code), (guint)(next - code));
    at = next;
  }
  return list;
}

static GtkWidget *
code_new(const Piece *piece, GtkSourceBuffer *buffer)
{
  g_autofree char *code = g_strchomp(g_strdup(piece->text->str));
  const char *language = piece->label ? piece->label : "";
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), *label = text_new("", "monospace");

  gtk_label_set_text(GTK_LABEL(label), code);
  gtk_label_set_selectable(GTK_LABEL(label), TRUE);
  gtk_widget_set_hexpand(label, TRUE);
  gtk_widget_add_css_class(box, "example");
  gtk_box_append(GTK_BOX(box), label);
  if (g_str_has_prefix(language, "basic") || g_str_has_prefix(language, "glsl")) {
    sheen_highlight_buffer(buffer, language[0] == 'g' ? ".glsl" : NULL);
    g_autoptr(PangoAttrList) colors = highlight(buffer, code);
    gtk_label_set_attributes(GTK_LABEL(label), colors);
  }
  if (g_str_equal(language, "basic")) {
    GtkWidget *button =
        sheen_icon_button_new("media-playback-start-symbolic", _("Try This Example"), NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", piece->text->str);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "manual.try");
    gtk_widget_set_valign(button, GTK_ALIGN_START);
    gtk_box_append(GTK_BOX(box), button);
  }
  return box;
}

static GtkWidget *
piece_new(const Piece *piece, guint title_level, GtkSourceBuffer *buffer)
{
  static const char *const headings[] = {"title-1", "title-3", "title-4"};

  switch (piece->kind) {
  case PIECE_HEADING:
    return text_new(piece->cells->pdata[0],
                    headings[MIN(piece->level - title_level, G_N_ELEMENTS(headings) - 1)]);
  case PIECE_CODE: return code_new(piece, buffer);
  case PIECE_TABLE: return table_new(piece);
  default: return paragraph_new(piece);
  }
}

GtkWidget *
page_layout_new(const Page *page)
{
  g_autoptr(GtkSourceBuffer) buffer =
      g_object_new(GTK_SOURCE_TYPE_BUFFER, "highlight-matching-brackets", FALSE, NULL);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class(box, "manual-page");
  for (guint i = 0; i < page->pieces->len; i++)
    gtk_box_append(GTK_BOX(box),
                   piece_new(page_piece(page, i), page_piece(page, 0)->level, buffer));
  return box;
}
