/* Pixels in memory, and the image files that they come from and go to. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"

enum {
  LIMIT_PICTURE_SIDE = 4096,            /* of an image, a screen, or a layer with its detail */
  LIMIT_PICTURE_FILE_BYTES = 160 << 20, /* holds the largest picture, 16-bit and uncompressed */
};

/* Shared by reference, and not changed once it is shared. */
typedef struct {
  unsigned references;
  int width, height;
  uint8_t *pixels; /* straight RGBA, row by row from the top; where alpha is 0, all four are */
} Picture;

/* All transparent. */
Picture *picture_new(int width, int height);
Picture *picture_ref(Picture *picture);
void picture_unref(Picture *picture);

/* Reads PNG, JPEG, BMP or GIF. `name` is for the message when it gives NULL. */
Picture *picture_decode(const void *bytes, size_t size, const char *name, Problem *problem);

void picture_encode_png(const Picture *picture, Buffer *out);

static inline uint8_t *
picture_at(const Picture *picture, int x, int y)
{
  return picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * 4;
}

static inline size_t
picture_bytes(const Picture *picture)
{
  return (size_t)picture->width * (size_t)picture->height * 4;
}
