/* What laying out and drawing need of the two kinds of font. Lengths are in multiples of the text's
 * size, and y grows downwards from the baseline. */
#pragma once

#include "render/font.h"
#include "render/pen.h"

typedef struct {
  float ascent, line_height;
} FontMetrics;

typedef struct {
  int index;
  float advance;
} Glyph;

/* How a glyph is drawn. */
typedef struct {
  Picture *field; /* of a vector font; NULL where there is nothing to draw */
  Box source;  /* in the field, or in the pixel font's sheet; empty if there is nothing to draw */
  Patch patch; /* where the source goes */
  Patch ink;   /* the part of that which shows */
} GlyphShape;

/* The space that ends every advance of the pixel font. */
#define PIXEL_FONT_GAP (1.0F / PIXEL_FONT_SIZE)

FontMetrics pixel_font_metrics(void);
Glyph pixel_font_glyph(uint32_t code_point);
GlyphShape pixel_font_shape(int index);
Picture *pixel_font_sheet(void);

FontMetrics vector_font_metrics(const Font *font);
Glyph vector_font_glyph(const Font *font, uint32_t code_point);
float vector_font_kerning(Font *font, int first, int second);

/* The field is made when it is first asked for, and belongs to the font. */
GlyphShape vector_font_shape(Font *font, int index);
