#include "render/picture.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"

Picture *
picture_new(int width, int height)
{
  Picture *picture = NEW(Picture);
  *picture = (Picture){1, width, height, memory_zeroed((size_t)width * (size_t)height, 4)};
  return picture;
}

Picture *
picture_ref(Picture *picture)
{
  if (picture)
    picture->references++;
  return picture;
}

void
picture_unref(Picture *picture)
{
  if (!picture || --picture->references > 0)
    return;
  free(picture->pixels);
  free(picture);
}

/* stb_image takes what is missing from a file to be zeros, so the file is fed to it in pieces, and
 * a request for more than there is gives the cut away. */
typedef struct {
  const char *bytes;
  size_t size, offset;
  bool ran_out;
} Feed;

static int
feed_read(void *context, char *out, int wanted)
{
  Feed *feed = context;
  size_t left = feed->size - feed->offset;
  size_t count = (size_t)wanted < left ? (size_t)wanted : left;
  feed->ran_out |= wanted > 0 && left == 0;
  memcpy(out, feed->bytes + feed->offset, count);
  feed->offset += count;
  return (int)count;
}

static void
feed_skip(void *context, int count)
{
  Feed *feed = context;
  size_t left = feed->size - feed->offset;
  feed->offset += (size_t)count < left ? (size_t)count : left;
}

static int
feed_is_over(void *context)
{
  const Feed *feed = context;
  return feed->offset == feed->size;
}

static bool
check_size(const void *bytes, size_t size, const char *name, Problem *problem)
{
  int width = 0, height = 0;
  if (size == 0)
    return problem_set(problem, _("the image “%s” is an empty file. Save it again"), name);
  if (size > LIMIT_PICTURE_FILE_BYTES)
    return problem_set(problem, _("the image “%s” is larger than the limit of %d MiB"), name,
                       LIMIT_PICTURE_FILE_BYTES >> 20);
  bool readable = stbi_info_from_memory(bytes, (int)size, &width, &height, NULL);
  /* A BMP whose rows run from the top has a negative height. */
  long long rows = llabs(height);
  if (!readable || width < 1 || rows < 1)
    return problem_set(problem,
                       _("“%s” cannot be read as an image. Save it as PNG, JPEG, BMP or GIF, "
                         "at most %d pixels on a side"),
                       name, LIMIT_PICTURE_SIDE);
  if (width > LIMIT_PICTURE_SIDE || rows > LIMIT_PICTURE_SIDE)
    return problem_set(problem,
                       _("the image “%s” is %d × %lld pixels, and the limit is %d on a side. "
                         "Make it smaller, or cut it up"),
                       name, width, rows, LIMIT_PICTURE_SIDE);
  return true;
}

Picture *
picture_decode(const void *bytes, size_t size, const char *name, Problem *problem)
{
  if (!check_size(bytes, size, name, problem))
    return NULL;

  static const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_is_over};
  Feed feed = {.bytes = bytes, .size = size};
  int width, height;
  uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &feed, &width, &height, NULL, 4);
  if (!pixels || feed.ran_out) {
    free(pixels);
    problem_set(problem, _("the image “%s” is damaged or cut off. Save or copy it again"), name);
    return NULL;
  }

  for (size_t i = 0; i < (size_t)width * (size_t)height * 4; i += 4)
    if (pixels[i + 3] == 0)
      memset(pixels + i, 0, 3);
  Picture *picture = NEW(Picture);
  *picture = (Picture){1, width, height, pixels};
  return picture;
}

static void
add_to_buffer(void *buffer, void *bytes, int size)
{
  buffer_add(buffer, bytes, (size_t)size);
}

void
picture_encode_png(const Picture *picture, Buffer *out)
{
  stbi_write_png_to_func(add_to_buffer, out, picture->width, picture->height, 4, picture->pixels,
                         picture->width * 4);
}
