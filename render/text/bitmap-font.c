#include "render/text/bitmap-font.h"

#include <string.h>

#include "base/reader.h"
#include "render/text/characters.h"
#include "render/text/glyph.h"

typedef struct {
  Font font;
  ARRAY(Picture *) pages;
  BitmapGlyph *glyphs;
  KerningPair *pairs;
  size_t glyph_count, pair_count;
} BitmapFont;

static int
compare(uint32_t one, uint32_t other)
{
  return (one > other) - (one < other);
}

int
bitmap_glyph_compare(const void *one, const void *other)
{
  return compare(((const BitmapGlyph *)one)->code_point, ((const BitmapGlyph *)other)->code_point);
}

int
kerning_pair_compare(const void *one, const void *other)
{
  const KerningPair *a = one, *b = other;
  return a->first != b->first ? compare(a->first, b->first) : compare(a->second, b->second);
}

bool
bitmap_glyph_lies_on(const BitmapGlyph *glyph, const Picture *page)
{
  return glyph->x >= 0 && glyph->y >= 0 && glyph->width >= 0 && glyph->height >= 0 &&
         glyph->width <= page->width - glyph->x && glyph->height <= page->height - glyph->y;
}

static const BitmapGlyph *
find(const BitmapFont *self, uint32_t code_point)
{
  return bsearch(&(BitmapGlyph){code_point}, self->glyphs, self->glyph_count, sizeof *self->glyphs,
                 bitmap_glyph_compare);
}

static bool
has(const Font *font, uint32_t code_point)
{
  return find((const BitmapFont *)font, code_point) != NULL;
}

static const BitmapGlyph *
find_stand_in(const BitmapFont *self, uint32_t code_point)
{
  if (code_point == NO_BREAK_SPACE)
    return find(self, ' ');
  const BitmapGlyph *for_missing = find(self, UINT32_MAX);
  return for_missing ? for_missing : find(self, '?');
}

static void
shape(const Font *font, const TextRun *run, Glyphs *glyphs)
{
  const BitmapFont *self = (const BitmapFont *)font;
  const BitmapGlyph *previous = NULL;
  for (size_t step = 0; step < run->end - run->start; step++) {
    size_t i = run->is_right_to_left ? run->end - 1 - step : run->start + step;
    uint32_t c = run->is_right_to_left ? character_mirrored(run->line[i]) : run->line[i];
    const BitmapGlyph *glyph = find(self, c);
    if (character_is_invisible(c) || !(glyph || (glyph = find_stand_in(self, c))))
      continue;
    const KerningPair *pair =
        previous ? bsearch(&(KerningPair){previous->code_point, glyph->code_point}, self->pairs,
                           self->pair_count, sizeof *self->pairs, kerning_pair_compare)
                 : NULL;
    if (pair)
      ARRAY_LAST(glyphs).advance += (float)pair->amount / font->own_size;
    ARRAY_PUSH(glyphs,
               (Glyph){(int)(glyph - self->glyphs), i, (float)glyph->advance / font->own_size});
    previous = glyph;
  }
}

static GlyphShape
draw(const Font *font, int index)
{
  const BitmapFont *self = (const BitmapFont *)font;
  const BitmapGlyph *glyph = &self->glyphs[index];
  float size = font->own_size;
  Patch patch = {(float)glyph->left / size, (float)glyph->top / size - font->ascent,
                 (float)glyph->width / size, (float)glyph->height / size};
  Box source = {glyph->x, glyph->y, glyph->height > 0 ? glyph->width : 0, glyph->height};
  return (GlyphShape){self->pages.items[glyph->page], source, patch, patch};
}

static void
free_font(Font *font)
{
  BitmapFont *self = (BitmapFont *)font;
  EACH_ITEM (Picture *, page, &self->pages)
    picture_unref(*page);
  ARRAY_FREE(&self->pages);
  free(self->glyphs);
  free(self->pairs);
  free(self);
}

static void *
read_rows(Reader *in, size_t row_size, size_t *count)
{
  *count = reader_u32(in);
  in->failed |= *count > in->left / row_size;
  const void *rows = reader_bytes(in, *count * row_size);
  *count = in->failed ? 0 : *count;
  void *copy = NEW_MANY(char, *count *row_size + 1);
  return *count ? memcpy(copy, rows, *count * row_size) : copy;
}

static bool
read_font(BitmapFont *self, Reader *in, const char *name)
{
  reader_bytes(in, strlen(BITMAP_FONT_MAGIC));
  if (reader_u32(in) != BITMAP_FONT_VERSION)
    return false;
  float size = self->font.own_size = (float)reader_u32(in);
  if (size == 0)
    return false;
  self->font.line_height = (float)reader_u32(in) / size;
  self->font.ascent = (float)reader_u32(in) / size;
  for (uint32_t count = reader_u32(in); count > 0; count--) {
    size_t length = reader_u32(in);
    const void *bytes = reader_bytes(in, length);
    Picture *page =
        bytes && count <= LIMIT_FONT_PAGES ? picture_decode(bytes, length, name, NULL) : NULL;
    if (!page)
      return false;
    ARRAY_PUSH(&self->pages, page);
  }
  self->glyphs = read_rows(in, sizeof *self->glyphs, &self->glyph_count);
  self->pairs = read_rows(in, sizeof *self->pairs, &self->pair_count);
  for (size_t i = 0; i < self->glyph_count; i++)
    if (self->glyphs[i].page >= self->pages.count ||
        !bitmap_glyph_lies_on(&self->glyphs[i], self->pages.items[self->glyphs[i].page]))
      return false;
  return !in->failed && self->font.line_height > 0;
}

Font *
bitmap_font_decode(const void *bytes, size_t size, const char *name, Problem *problem)
{
  static const FontKind kind = {false, has, shape, draw, free_font};
  BitmapFont *self = NEW(BitmapFont);
  self->font = (Font){&kind, 1};
  Reader in = reader_of(bytes, size);
  if (read_font(self, &in, name))
    return &self->font;
  free_font(&self->font);
  font_refuse_damaged(name, problem);
  return NULL;
}
