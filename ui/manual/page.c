#include "ui/manual/page.h"

#include <md4c.h>

typedef struct {
  Page *page;
  Piece *piece; /* the one being filled, or NULL */
  GString *markup;
  GArray *lists; /* for each open list, the number of its next item, or 0 if it has bullets */
  char *bullet;  /* for the next piece */
  int image_depth;
} Reader;

char *
page_anchor_for(const char *heading)
{
  GString *anchor = g_string_new(NULL);
  for (const char *at = heading; *at; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    if (g_unichar_isalnum(letter) || letter == '-' || letter == '_' || letter == ' ')
      g_string_append_unichar(anchor, letter == ' ' ? '-' : g_unichar_tolower(letter));
  }
  return g_string_free(anchor, FALSE);
}

static void
end_cell(Reader *reader)
{
  g_ptr_array_add(reader->piece->cells, g_strdup(reader->markup->str));
  g_string_truncate(reader->markup, 0);
}

static void
end_piece(Reader *reader)
{
  Piece *piece = reader->piece;
  if (piece && piece->kind != PIECE_TABLE)
    end_cell(reader);
  if (piece && piece->kind == PIECE_HEADING)
    piece->label = page_anchor_for(piece->text->str);
  reader->piece = NULL;
}

static Piece *
start_piece(Reader *reader, PieceKind kind)
{
  GArray *pieces = reader->page->pieces;
  Piece piece = {kind, reader->lists->len, g_string_new(NULL),
                 g_ptr_array_new_with_free_func(g_free)};

  end_piece(reader);
  if (kind == PIECE_PARAGRAPH)
    piece.label = g_steal_pointer(&reader->bullet);
  g_array_append_val(pieces, piece);
  return reader->piece = &g_array_index(pieces, Piece, pieces->len - 1);
}

static void
start_item(Reader *reader)
{
  guint *number = &g_array_index(reader->lists, guint, reader->lists->len - 1);
  end_piece(reader);
  g_free(reader->bullet);
  reader->bullet = *number > 0 ? g_strdup_printf("%u.", (*number)++) : g_strdup("•");
}

static int
enter_block(MD_BLOCKTYPE type, void *detail, void *data)
{
  Reader *reader = data;

  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    guint first = type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *)detail)->start : 0;
    g_array_append_val(reader->lists, first);
  } else if (type == MD_BLOCK_LI) {
    start_item(reader);
  } else if (type == MD_BLOCK_H) {
    start_piece(reader, PIECE_HEADING)->level = ((MD_BLOCK_H_DETAIL *)detail)->level;
  } else if (type == MD_BLOCK_CODE) {
    MD_ATTRIBUTE info = ((MD_BLOCK_CODE_DETAIL *)detail)->info;
    start_piece(reader, PIECE_CODE)->label = g_strndup(info.text, info.size);
  } else if (type == MD_BLOCK_TABLE) {
    start_piece(reader, PIECE_TABLE)->columns = ((MD_BLOCK_TABLE_DETAIL *)detail)->col_count;
  }
  return 0;
}

static int
leave_block(MD_BLOCKTYPE type, void *detail, void *data)
{
  Reader *reader = data;

  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    g_array_set_size(reader->lists, reader->lists->len - 1);
  } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
    end_cell(reader);
    g_string_append_c(reader->piece->text, ' ');
  } else if (type != MD_BLOCK_TR && type != MD_BLOCK_THEAD && type != MD_BLOCK_TBODY) {
    end_piece(reader);
  }
  return 0;
}

/* Pictures are left out: they show the window that the manual is in. */
static void
add_markup(Reader *reader, const char *markup)
{
  if (reader->image_depth > 0)
    return;
  if (!reader->piece)
    start_piece(reader, PIECE_PARAGRAPH);
  g_string_append(reader->markup, markup);
}

static const char *const tags[][2] = {
    [MD_SPAN_EM] = {"<i>", "</i>"},
    [MD_SPAN_STRONG] = {"<b>", "</b>"},
    [MD_SPAN_CODE] = {"<tt>", "</tt>"},
};

/* NULL for a link to anything but the manual or the web: the source tree is not at hand. */
static char *
link_tag(const MD_SPAN_A_DETAIL *link)
{
  g_autofree char *target = g_strndup(link->href.text, link->href.size);
  gboolean works = target && (g_str_has_prefix(target, "https://") || !strchr(target, '/'));
  return works ? g_markup_printf_escaped("<a href=\"%s\">", target) : NULL;
}

static int
mark_span(Reader *reader, MD_SPANTYPE type, void *detail, gboolean ends)
{
  g_autofree char *link = type == MD_SPAN_A ? link_tag(detail) : NULL;

  if (type == MD_SPAN_IMG)
    reader->image_depth += ends ? -1 : 1;
  else if (link)
    add_markup(reader, ends ? "</a>" : link);
  else if (type < G_N_ELEMENTS(tags) && tags[type][ends])
    add_markup(reader, tags[type][ends]);
  return 0;
}

static int
enter_span(MD_SPANTYPE type, void *detail, void *data)
{
  return mark_span(data, type, detail, FALSE);
}

static int
leave_span(MD_SPANTYPE type, void *detail, void *data)
{
  return mark_span(data, type, detail, TRUE);
}

static int
read_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Reader *reader = data;
  g_autofree char *plain = type == MD_TEXT_SOFTBR ? g_strdup(" ") : g_strndup(text, size);
  g_autofree char *escaped = g_markup_escape_text(plain, -1);

  add_markup(reader, escaped);
  if (reader->image_depth == 0)
    g_string_append(reader->piece->text, plain);
  return 0;
}

static void
clear_piece(gpointer data)
{
  Piece *piece = data;
  g_string_free(piece->text, TRUE);
  g_ptr_array_unref(piece->cells);
  g_free(piece->label);
}

Page *
page_new(const char *name, const char *markdown)
{
  static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
                                   .enter_block = enter_block,
                                   .leave_block = leave_block,
                                   .enter_span = enter_span,
                                   .leave_span = leave_span,
                                   .text = read_text};
  g_autoptr(GString) markup = g_string_new(NULL);
  g_autoptr(GArray) lists = g_array_new(FALSE, FALSE, sizeof(guint));
  Page *page = g_new(Page, 1);
  Reader reader = {page, .markup = markup, .lists = lists};

  *page = (Page){g_strdup(name), g_array_new(FALSE, FALSE, sizeof(Piece))};
  g_array_set_clear_func(page->pieces, clear_piece);
  md_parse(markdown, (MD_SIZE)strlen(markdown), &parser, &reader);
  g_free(reader.bullet);
  return page;
}

void
page_free(Page *page)
{
  g_array_unref(page->pieces);
  g_free(page->name);
  g_free(page);
}
