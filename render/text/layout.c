#include "render/text/layout.h"

#include "base/utf8.h"
#include "render/text/pixel-boxes.h"

enum { TAB_SPACES = 4, SOFT_HYPHEN = 0xAD };

/* Walks along one line. */
typedef struct {
  const Text *text;
  float size;
  size_t offset;
  float x;         /* where the next glyph would start, before kerning */
  int previous;    /* the glyph to kern against, or -1 */
  bool is_on_grid; /* every character is as wide as a box */
} Cursor;

typedef struct {
  size_t end, next; /* spaces at which it wraps, or a line end, lie between the two */
  float width;
  bool is_last;
} Line;

static Glyph
glyph_for(const Text *text, uint32_t code_point)
{
  return text->font ? vector_font_glyph(text->font, code_point) : pixel_font_glyph(code_point);
}

static bool
is_invisible(uint32_t c)
{
  return c < ' ' || (c >= 0x7F && c < 0xA0) || c == SOFT_HYPHEN || (c >= 0x200B && c <= 0x200F) ||
         (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF;
}

static bool
is_space(uint32_t c)
{
  return c == ' ' || c == '\t';
}

/* Scripts that put no spaces between words may break after any character. */
static bool
allows_break_after(uint32_t c)
{
  return c == '-' || c == 0x200B || c == 0x2013 || c == 0x2014 || (c >= 0x3000 && c <= 0x9FFF);
}

/* Moves past a character. The glyph's index is -1 if it has none. */
static PlacedGlyph
advance(Cursor *cursor, uint32_t code_point)
{
  const Text *text = cursor->text;
  if (code_point == '\t') {
    float stop = fmaxf(glyph_for(text, '0').advance * cursor->size * TAB_SPACES, 1);
    cursor->x = (floorf(cursor->x / stop + 0.001F) + 1) * stop;
    cursor->previous = -1;
  }
  if (is_invisible(code_point))
    return (PlacedGlyph){.index = -1};

  Glyph glyph = glyph_for(text, code_point);
  if (text->font && cursor->previous >= 0)
    cursor->x += vector_font_kerning(text->font, cursor->previous, glyph.index) * cursor->size;
  PlacedGlyph placed = {glyph.index, cursor->x};
  if (cursor->is_on_grid) {
    float spare = floorf((BOX_WIDTH - glyph.advance * PIXEL_FONT_SIZE + 1) / 2);
    placed.x += spare / PIXEL_FONT_SIZE * cursor->size;
    glyph.advance = (float)BOX_WIDTH / PIXEL_FONT_SIZE;
  }
  cursor->x += glyph.advance * cursor->size;
  cursor->previous = glyph.index;
  return placed;
}

static float
width_so_far(const Cursor *cursor)
{
  return fmaxf(cursor->x - (cursor->text->font ? 0 : PIXEL_FONT_GAP * cursor->size), 0);
}

static Line
find_line(Cursor cursor)
{
  const Text *text = cursor.text;
  size_t start = cursor.offset;
  Line at_break = {0};
  for (bool after_space = false; cursor.offset < text->length;) {
    Line before = {cursor.offset, cursor.offset, width_so_far(&cursor)};
    uint32_t c = utf8_next(text->bytes, text->length, &cursor.offset);
    if (c == '\n')
      return (Line){before.end, cursor.offset, before.width};
    advance(&cursor, c);

    if (is_space(c)) {
      at_break = after_space ? at_break : before;
      at_break.next = cursor.offset;
    } else if (text->wrap > 0 && width_so_far(&cursor) > text->wrap + 0.001F && before.width > 0 &&
               !is_invisible(c)) {
      return at_break.end > start ? at_break : before;
    } else if (allows_break_after(c) && !after_space) {
      at_break = (Line){cursor.offset, cursor.offset, width_so_far(&cursor)};
    }
    after_space = is_space(c);
  }
  return (Line){text->length, text->length, width_so_far(&cursor), true};
}

/* Centred pixel text still starts on a whole pixel. */
static float
line_left(const Text *text, float width)
{
  switch (text->align) {
  case ALIGN_CENTER: return text->font ? -width / 2 : -floorf(width / 2);
  case ALIGN_RIGHT: return -width;
  case ALIGN_LEFT: break;
  }
  return 0;
}

static void
place_line(Layout *layout, Cursor cursor, size_t end, float left, float baseline)
{
  while (cursor.offset < end) {
    PlacedGlyph glyph = advance(&cursor, utf8_next(cursor.text->bytes, end, &cursor.offset));
    if (glyph.index >= 0)
      ARRAY_PUSH(&layout->glyphs, (PlacedGlyph){glyph.index, left + glyph.x, baseline});
  }
}

/* The sides of a box line up only if all the characters between them are equally wide. */
static bool
has_box_drawing(const Text *text)
{
  for (size_t offset = 0; !text->font && offset < text->length;)
    if (utf8_next(text->bytes, text->length, &offset) - BOX_FIRST < BOX_COUNT)
      return true;
  return false;
}

static Layout
lay_out(const Text *text, bool places_glyphs)
{
  float own_size = text->font ? VECTOR_FONT_SIZE : PIXEL_FONT_SIZE;
  Layout layout = {.size = text->size > 0 ? fminf(text->size, LIMIT_TEXT_SIZE) : own_size};
  FontMetrics metrics = text->font ? vector_font_metrics(text->font) : pixel_font_metrics();
  Cursor cursor = {text, layout.size, .previous = -1, .is_on_grid = has_box_drawing(text)};
  Line line;
  do {
    line = find_line(cursor);
    if (places_glyphs)
      place_line(&layout, cursor, line.end, line_left(text, line.width),
                 layout.extent.height + metrics.ascent * layout.size);
    layout.extent.width = fmaxf(layout.extent.width, line.width);
    layout.extent.height += metrics.line_height * layout.size;
    cursor.offset = line.next;
  } while (!line.is_last);
  layout.left = line_left(text, layout.extent.width);
  return layout;
}

Layout
layout_text(const Text *text)
{
  return lay_out(text, true);
}

Extent
text_measure(const Text *text)
{
  return lay_out(text, false).extent;
}
