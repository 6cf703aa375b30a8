/* What laying out and drawing need of every kind of font. Lengths are in multiples of the text's
 * size, and y grows downwards from the baseline. */
#pragma once

#include "render/font.h"
#include "render/pen.h"

/* A stretch of a line that has one font and one direction. The rest of the line is its context. */
typedef struct {
  const uint32_t *line;
  size_t line_length, start, end;
  bool is_right_to_left;
} TextRun;

typedef struct {
  int index;
  size_t cluster; /* in the line: the first of the characters that it stands for */
  float advance, x, y;
} Glyph;

typedef ARRAY(Glyph) Glyphs;

/* Those from `first` on. */
void glyphs_reverse(Glyphs *glyphs, size_t first);

/* How a glyph is drawn. */
typedef struct {
  Picture *picture; /* the font's own; NULL for the built-in font's sheet, which each scene has */
  Box source;       /* empty if there is nothing to draw */
  Patch patch;      /* where the source goes */
  Patch ink;        /* the part of that which shows */
} GlyphShape;

typedef struct {
  bool is_vector; /* its pictures are distance fields */
  bool (*has)(const Font *font, uint32_t code_point);
  /* Adds the run's glyphs from left to right. */
  void (*shape)(const Font *font, const TextRun *run, Glyphs *glyphs);
  GlyphShape (*draw)(const Font *font, int index);
  void (*free)(Font *font);
} FontKind;

/* Each kind's struct starts with this one. */
struct Font {
  const FontKind *kind;
  unsigned references;
  float own_size; /* in pixels */
  float ascent, line_height;
  float gap; /* ends every advance, and is no part of a line's width */
};

extern const Font pixel_font;
Picture *pixel_font_sheet(void);

Font *vector_font_decode(const void *bytes, size_t size, const char *name, Problem *problem);
