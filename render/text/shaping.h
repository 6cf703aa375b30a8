/* Turns the characters of a paragraph into glyphs, each from the first font that has it. */
#pragma once

#include "render/text/glyph.h"

enum { TAB_GLYPH = -1 };

typedef struct {
  const Font *font;
  size_t start, end; /* of its glyphs */
  uint8_t level;
} ShapedRun;

typedef struct {
  const Font *fonts[1 + LIMIT_FALLBACK_FONTS];
  size_t font_count;
  bool is_on_grid; /* every character is as wide as one for drawing boxes */

  /* The paragraph, with no control characters but tabs. */
  ARRAY(uint32_t) characters;
  ARRAY(uint8_t) levels;

  /* The line that was shaped last. Its runs are in order from left to right, and its clusters count
   * from its own start. A tab has no advance. */
  Glyphs glyphs;
  ARRAY(ShapedRun) runs;
} Shaper;

Shaper shaper_for(const Text *text);
void shaper_free(Shaper *shaper);

/* Takes the paragraph that starts at `*offset`, and moves past it. False if it is the last. */
bool shaper_take_paragraph(Shaper *shaper, const Text *text, size_t *offset);

void shaper_shape_line(Shaper *shaper, size_t start, size_t end);
