/* The built-in font. A glyph's index counts through the drawings, the compounds and the boxes, and
 * is also its cell in the sheet. */
#include <string.h>

#include "base/utf8.h"
#include "render/text/characters.h"
#include "render/text/glyph.h"
#include "render/text/pixel-boxes.h"
#include "render/text/pixel-glyphs.h"

enum {
  BASELINE = 7,   /* the row under the capitals */
  ROWS_ABOVE = 1, /* between a line's top and the capitals */
  LINE_ROWS = 10,
  ROWS_FOR_MARKS = 2, /* a cell starts this far above the capitals */
  CELL_WIDTH = 8,
  CELL_HEIGHT = 11,
  SHEET_COLUMNS = 32,
  DRAWING_COUNT = COUNT_OF(drawings),
  LETTER_COUNT = DRAWING_COUNT + COUNT_OF(compounds),
  GLYPH_COUNT = LETTER_COUNT + BOX_COUNT,
};

/* Both kinds of row start with their code point. */
static int
compare_code_points(const void *wanted, const void *row)
{
  return (int)*(const uint32_t *)wanted - (int)*(const uint32_t *)row;
}

static const Drawing *
find_drawing(uint32_t code_point)
{
  return bsearch(&code_point, drawings, DRAWING_COUNT, sizeof *drawings, compare_code_points);
}

static int
width_of(const Drawing *drawing)
{
  return (int)strcspn(drawing->rows, " ");
}

static int
height_of(const Drawing *drawing)
{
  return ((int)strlen(drawing->rows) + 1) / (width_of(drawing) + 1);
}

static const char *
row_of(const Drawing *drawing, int row)
{
  return drawing->rows + row * (width_of(drawing) + 1);
}

static const Drawing *
letter_of(int index)
{
  return index < DRAWING_COUNT ? &drawings[index]
                               : find_drawing(compounds[index - DRAWING_COUNT].letter);
}

/* -1 if the font lacks it. */
static int
index_of(uint32_t code_point)
{
  if (code_point >= BOX_FIRST && code_point < BOX_FIRST + BOX_COUNT)
    return LETTER_COUNT + (int)(code_point - BOX_FIRST);
  const Drawing *drawing = find_drawing(code_point);
  if (drawing)
    return (int)(drawing - drawings);
  const Compound *compound =
      bsearch(&code_point, compounds, COUNT_OF(compounds), sizeof *compounds, compare_code_points);
  return compound ? DRAWING_COUNT + (int)(compound - compounds) : -1;
}

static bool
has(const Font *font, uint32_t code_point)
{
  return index_of(code_point) >= 0;
}

static void
shape(const Font *font, const TextRun *run, Glyphs *glyphs)
{
  size_t first = glyphs->count;
  for (size_t i = run->start; i < run->end; i++) {
    if (character_is_invisible(run->line[i]))
      continue;
    int index = index_of(run->line[i]);
    index = index >= 0 ? index : index_of(UTF8_REPLACEMENT);
    int advance = index < LETTER_COUNT ? width_of(letter_of(index)) + 1 : BOX_WIDTH;
    ARRAY_PUSH(glyphs, (Glyph){index, i, (float)advance / PIXEL_FONT_SIZE});
  }
  if (run->is_right_to_left)
    glyphs_reverse(glyphs, first);
}

static Box
cell_of(int index)
{
  return (Box){index % SHEET_COLUMNS * CELL_WIDTH, index / SHEET_COLUMNS * CELL_HEIGHT,
               index < LETTER_COUNT ? width_of(letter_of(index)) : BOX_WIDTH, CELL_HEIGHT};
}

static GlyphShape
draw(const Font *font, int index)
{
  if (index < LETTER_COUNT && !strchr(letter_of(index)->rows, '#'))
    return (GlyphShape){0};
  Box cell = cell_of(index);
  Patch patch = {0, -(float)(ROWS_FOR_MARKS + BASELINE) / PIXEL_FONT_SIZE,
                 (float)cell.width / PIXEL_FONT_SIZE, (float)CELL_HEIGHT / PIXEL_FONT_SIZE};
  /* Only marks over capitals leave the line, and all other text should measure as it shows. */
  Patch ink = patch;
  if (index < DRAWING_COUNT || index >= LETTER_COUNT || letter_of(index)->top > 0) {
    ink.y += 1.0F / PIXEL_FONT_SIZE;
    ink.height -= 1.0F / PIXEL_FONT_SIZE;
  }
  return (GlyphShape){NULL, cell, patch, ink};
}

static const FontKind kind = {false, has, shape, draw};

const Font pixel_font = {
    .kind = &kind,
    .own_size = PIXEL_FONT_SIZE,
    .ascent = (float)(ROWS_ABOVE + BASELINE) / PIXEL_FONT_SIZE,
    .line_height = (float)LINE_ROWS / PIXEL_FONT_SIZE,
    .gap = 1.0F / PIXEL_FONT_SIZE,
};

/* Centres the row in the cell. Where the two widths cannot share a middle, the row's middle column
 * is drawn twice. */
static void
paint_row(Picture *sheet, Box cell, int y, const char *row, int width)
{
  bool is_widened = width == 3 && cell.width == 4;
  for (int x = 0; x < width + is_widened; x++)
    if (row[x - (is_widened && x >= 2)] == '#')
      memset(picture_at(sheet, cell.x + (cell.width - width) / 2 + x, cell.y + ROWS_FOR_MARKS + y),
             255, 4);
}

/* The row that a capital gives up to make room for a mark: one that it has twice, if it can. */
static int
spare_row(const Drawing *letter)
{
  for (int row = height_of(letter) - 1; row > 0; row--)
    if (memcmp(row_of(letter, row), row_of(letter, row - 1), (size_t)width_of(letter)) == 0)
      return row;
  return 1;
}

static void
paint(Picture *sheet, Box cell, const Drawing *drawing, int top, int skipped_row)
{
  for (int row = 0; row < height_of(drawing); row++)
    if (row != skipped_row)
      paint_row(sheet, cell, top++, row_of(drawing, row), width_of(drawing));
}

static void
paint_glyph(Picture *sheet, int index)
{
  Box cell = cell_of(index);
  const Drawing *letter = letter_of(index);
  const Drawing *mark =
      index < DRAWING_COUNT ? NULL : find_drawing(compounds[index - DRAWING_COUNT].mark);
  bool is_over = mark && mark->top == 0, is_squeezed = is_over && letter->top == 0;
  int top = letter->top + is_squeezed;
  paint(sheet, cell, letter, top, is_squeezed ? spare_row(letter) : -1);
  if (!mark)
    return;
  /* A row stays free under a mark, but a ring is too tall for that. */
  int mark_top = top - (height_of(mark) > 2 ? 3 : height_of(mark) + 1);
  paint(sheet, cell, mark, is_over ? mark_top : mark->top, -1);
}

static void
paint_box(Picture *sheet, int box)
{
  Box cell = cell_of(LETTER_COUNT + box);
  for (int y = 0; y < BOX_HEIGHT; y++)
    for (int x = 0; x < BOX_WIDTH; x++)
      if (box_has_pixel(box, x, y))
        memset(picture_at(sheet, cell.x + x, cell.y + ROWS_FOR_MARKS - ROWS_ABOVE + y), 255, 4);
}

Picture *
pixel_font_sheet(void)
{
  Picture *sheet = picture_new(SHEET_COLUMNS * CELL_WIDTH,
                               (GLYPH_COUNT + SHEET_COLUMNS - 1) / SHEET_COLUMNS * CELL_HEIGHT);
  for (int index = 0; index < LETTER_COUNT; index++)
    paint_glyph(sheet, index);
  for (int box = 0; box < BOX_COUNT; box++)
    paint_box(sheet, box);
  return sheet;
}
