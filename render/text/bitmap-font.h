/* Fonts whose glyphs are parts of pictures, in the form that BMFont files are imported as:
 *
 *   "SHEENFNT", version, size, line height, base, and a count before each of: the pages, each a
 *   size and a stored picture; the glyphs, by code point; the kerning pairs, by first and second
 *
 * Every number is 32 bits, and lengths are in pixels. */
#pragma once

#include "render/font.h"
#include "render/picture.h"

#define BITMAP_FONT_MAGIC "SHEENFNT"

enum { BITMAP_FONT_VERSION = 1, LIMIT_FONT_PAGES = 64 };

/* These two are stored as they lie in memory. Every target is little-endian. */
typedef struct {
  uint32_t code_point, page;
  int32_t x, y, width, height, left, top, advance;
} BitmapGlyph;

typedef struct {
  uint32_t first, second;
  int32_t amount;
} KerningPair;

int bitmap_glyph_compare(const void *one, const void *other);
int kerning_pair_compare(const void *one, const void *other);

bool bitmap_glyph_lies_on(const BitmapGlyph *glyph, const Picture *page);

Font *bitmap_font_decode(const void *bytes, size_t size, const char *name, Problem *problem);
