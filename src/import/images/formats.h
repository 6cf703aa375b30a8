/* The readers behind image_convert, and what they share. */
#pragma once

#include <glib.h>

#include "base/i18n.h"
#include "base/reader.h"
#include "render/picture.h"

/* NULL if it refuses. */
typedef Picture *ImageReader(Reader file, const char *name, Problem *problem);
ImageReader aseprite_read, bmp_read, gif_read, webp_read;

/* A blank picture with room for the frames, whose times are all 0. One frame makes a still. */
Picture *sheet_new(int64_t width, int64_t height, size_t frames, const char *name,
                   Problem *problem);

/* Copies a whole frame's pixels in. */
void sheet_set_frame(Picture *sheet, size_t frame, const uint8_t *pixels, uint32_t milliseconds);

/* Releases it, says that its file is damaged, and gives NULL. */
Picture *sheet_give_up(Picture *sheet, const char *name, Problem *problem);

/* Lays a pixel over another, by one of Aseprite's blend modes. `opacity` is from 0 to 255. */
enum { BLEND_MODE_COUNT = 19 };
void blend_pixel(uint8_t back[4], const uint8_t source[4], int opacity, unsigned mode);

/* a × b ÷ 255, rounded. */
static inline int
multiply_bytes(int a, int b)
{
  int product = a * b + 0x80;
  return ((product >> 8) + product) >> 8;
}

/* Hue, saturation, color and luminosity, which a grayscale sprite takes for the normal mode. */
bool blend_needs_color(unsigned mode);
