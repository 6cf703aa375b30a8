/* Breaks text into lines, and places its glyphs. Lengths are in the text's own pixels. */
#pragma once

#include "render/text/glyph.h"

typedef struct {
  const Font *font;
  int index;
  float x, baseline; /* from the text's position */
  float drop;        /* from the baseline, as of a mark */
} PlacedGlyph;

typedef struct {
  ARRAY(PlacedGlyph) glyphs;
  float size;
  float left; /* of the widest line, from the text's position */
  Extent extent;
} Layout;

/* The caller frees the glyphs. */
Layout layout_text(const Text *text);
