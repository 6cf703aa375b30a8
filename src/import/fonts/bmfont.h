/* AngelCode's BMFont: a list of glyphs, as text, XML or binary, and the pictures they lie on. */
#pragma once

#include <glib.h>

#include "base/files.h"
#include "render/text/bitmap-font.h"

bool bmfont_recognizes(const Buffer *file);
bool bmfont_import(Files *files, const char *path, const Buffer *file, Buffer *stored,
                   Problem *problem);

/* What the list says. */
typedef struct {
  int size, line_height, base;
  bool is_packed; /* each channel of a page has glyphs of its own */
  bool is_distance_field, is_windows_1252;
  char *pages[LIMIT_FONT_PAGES];
  ARRAY(BitmapGlyph) glyphs;
  ARRAY(KerningPair) pairs;
  int stated_glyphs;
} GlyphList;

bool glyph_list_read(GlyphList *list, const Buffer *file, const char *name, Problem *problem);
void glyph_list_free(GlyphList *list);
