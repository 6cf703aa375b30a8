/* Fonts, and the laying out of text. A NULL Font is the built-in pixel font. */
#pragma once

#include "base/problem.h"

enum {
  LIMIT_FONT_FILE_BYTES = 64 << 20,
  LIMIT_FALLBACK_FONTS = 8,
  LIMIT_TEXT_SIZE = 65536, /* in pixels; a larger size is taken as this */
  PIXEL_FONT_SIZE = 8,     /* the `size` at which a pixel of the built-in font is one on screen */
  VECTOR_FONT_SIZE = 16,
};

typedef struct Font Font;

/* Reads what font_import gives, and copies the bytes. `name` is for the message when it gives NULL.
 */
Font *font_decode(const void *bytes, size_t size, const char *name, Problem *problem);
Font *font_ref(Font *font);
void font_unref(Font *font);

/* The size of its text where none is given. */
float font_own_size(const Font *font);

/* Whether font_decode needs HarfBuzz for these bytes, which not every player has. */
bool font_is_vector(const void *bytes, size_t size);

/* Gives false. */
bool font_refuse_damaged(const char *name, Problem *problem);

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

/* Text hangs from its position: the top of the first line is there, and the left, the middle or the
 * right of every line. */
typedef struct {
  const char *bytes; /* UTF-8; CHR(10) starts a new line */
  size_t length;     /* in bytes */
  const Font *font;
  float size; /* in pixels; 0 for the font's own */
  Align align;
  float wrap; /* the width at which lines break, between words if they can; 0 for none */
  const Font *fallbacks[LIMIT_FALLBACK_FONTS]; /* for what `font` lacks; up to the first NULL */
} Text;

typedef struct {
  float width, height;
} Extent;

Extent text_measure(const Text *text);
