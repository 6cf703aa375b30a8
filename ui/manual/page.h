/* One page of the manual, read from Markdown into a row of pieces. */
#pragma once

#include <glib.h>

typedef enum { PIECE_HEADING, PIECE_PARAGRAPH, PIECE_CODE, PIECE_TABLE } PieceKind;

typedef struct {
  PieceKind kind;
  guint level;      /* a heading's, from 1; for the others, how deep they are in lists */
  GString *text;    /* without markup */
  GPtrArray *cells; /* Pango markup: a table's, row by row, or else just one */
  guint columns;
  char *label; /* a heading's anchor, a list item's bullet, or what follows a code fence; or NULL */
} Piece;

typedef struct {
  char *name;     /* such as "shaders.md" */
  GArray *pieces; /* of Piece; the first is the title */
} Page;

Page *page_new(const char *name, const char *markdown);
void page_free(Page *page);

static inline const Piece *
page_piece(const Page *page, guint index)
{
  return &g_array_index(page->pieces, Piece, index);
}

static inline const char *
page_title(const Page *page)
{
  return page_piece(page, 0)->text->str;
}

/* What a link to a heading has after its #, as GitHub makes it. */
char *page_anchor_for(const char *heading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)
