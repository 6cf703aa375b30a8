/* Pixels in memory, and the stored form that every image file is imported as. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/problem.h"

enum {
  LIMIT_PICTURE_SIDE = 4096,            /* of an image, a screen, or a layer with its detail */
  LIMIT_PICTURE_FILE_BYTES = 160 << 20, /* holds the largest picture, 16-bit and uncompressed */
  LIMIT_PICTURE_FRAMES = 65535,
  LIMIT_TAG_BYTES = 63,
};

/* The numbers are Aseprite's, and are stored. */
typedef enum { PLAY_FORWARD, PLAY_BACKWARD, PLAY_THERE_AND_BACK, PLAY_BACK_AND_THERE } PlayOrder;

/* A named run of frames. */
typedef struct {
  char name[LIMIT_TAG_BYTES + 1];
  uint32_t first, last, order;
} FrameTag;

/* How an animated file's frames lie in its picture: row by row. A zeroed one is of a still. */
typedef struct {
  int cell_width, cell_height;
  ARRAY(uint32_t) milliseconds; /* one for each frame */
  ARRAY(FrameTag) tags;
} Animation;

void animation_free(Animation *animation);

/* Shared by reference, and not changed once it is shared. */
typedef struct {
  unsigned references;
  int width, height;
  uint8_t *pixels; /* straight RGBA, row by row from the top; where alpha is 0, all four are */
  Animation animation;
} Picture;

/* All transparent. */
Picture *picture_new(int width, int height);

Picture *picture_copy(const Picture *picture);
Picture *picture_ref(Picture *picture);
void picture_unref(Picture *picture);

/* Reads a PNG, a JPEG or the stored form. `name` is for the message when it gives NULL. */
Picture *picture_decode(const void *bytes, size_t size, const char *name, Problem *problem);

/* Likewise, but transparent pixels keep their colors. Only for writing the file again. */
Picture *picture_decode_exactly(const void *bytes, size_t size, const char *name, Problem *problem);

/* Makes such a picture an ordinary one, and gives it. Accepts NULL. */
Picture *picture_clear_unseen(Picture *picture);

/* Whether they start as the stored form does. */
bool picture_is_stored(const void *bytes, size_t size);

/* The stored form of its pixels and its animation, which takes no time to write or to read. */
void picture_store(const Picture *picture, Buffer *out);

/* The stored form of a PNG or JPEG file that is to be turned as EXIF's number says. */
void picture_store_turned(const void *file, size_t size, uint32_t orientation, Buffer *out);

void picture_encode_png(const Picture *picture, Buffer *out);

/* These give false. */
bool picture_refuse_damaged(const char *name, Problem *problem);
bool picture_refuse_size(const char *name, long long width, long long height, Problem *problem);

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
