#include "render/picture.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/reader.h"

/* The stored form: this, a version, an orientation, a width and a height, an animation, and then
 * the pixels; or, if the width is 0, a PNG or JPEG file. */
static const char magic[8] = "SheenImg";
enum { STORED_VERSION = 1 };

void
animation_free(Animation *animation)
{
  ARRAY_FREE(&animation->milliseconds);
  ARRAY_FREE(&animation->tags);
}

Picture *
picture_new(int width, int height)
{
  Picture *picture = NEW(Picture);
  *picture = (Picture){1, width, height, memory_zeroed((size_t)width * (size_t)height, 4)};
  return picture;
}

Picture *
picture_copy(const Picture *picture)
{
  const Animation *animation = &picture->animation;
  Picture *copy = NEW(Picture);
  *copy = (Picture){1,
                    picture->width,
                    picture->height,
                    memory_copy(picture->pixels, picture_bytes(picture)),
                    {animation->cell_width, animation->cell_height}};
  EACH_ITEM (const uint32_t, milliseconds, &animation->milliseconds)
    ARRAY_PUSH(&copy->animation.milliseconds, *milliseconds);
  EACH_ITEM (const FrameTag, tag, &animation->tags)
    ARRAY_PUSH(&copy->animation.tags, *tag);
  return copy;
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
  animation_free(&picture->animation);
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

bool
picture_refuse_damaged(const char *name, Problem *problem)
{
  return problem_set(problem, _("the image “%s” is damaged or cut off. Save or copy it again"),
                     name);
}

bool
picture_refuse_size(const char *name, long long width, long long height, Problem *problem)
{
  return problem_set(problem,
                     _("the image “%s” is %lld × %lld pixels, and the limit is %d on a side. "
                       "Make it smaller, or cut it up"),
                     name, width, height, LIMIT_PICTURE_SIDE);
}

static bool
check_size(const void *bytes, size_t size, const char *name, Problem *problem)
{
  int width = 0, height = 0;
  if (size > LIMIT_PICTURE_FILE_BYTES)
    return problem_set(problem, _("the image “%s” is larger than the limit of %d MiB"), name,
                       LIMIT_PICTURE_FILE_BYTES >> 20);
  if (!stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) || width < 1 || height < 1)
    return problem_set(problem,
                       _("“%s” cannot be read as an image. Save it as an ordinary PNG or JPEG, "
                         "at most %d pixels on a side"),
                       name, LIMIT_PICTURE_SIDE);
  return (width <= LIMIT_PICTURE_SIDE && height <= LIMIT_PICTURE_SIDE) ||
         picture_refuse_size(name, width, height, problem);
}

static Picture *
decode_file(const void *bytes, size_t size, const char *name, Problem *problem)
{
  if (!check_size(bytes, size, name, problem))
    return NULL;

  static const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_is_over};
  Feed feed = {.bytes = bytes, .size = size};
  int width, height;
  uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &feed, &width, &height, NULL, 4);
  if (!pixels || feed.ran_out) {
    free(pixels);
    picture_refuse_damaged(name, problem);
    return NULL;
  }
  Picture *picture = NEW(Picture);
  *picture = (Picture){1, width, height, pixels};
  return picture;
}

/* Takes over the reference. */
static Picture *
turn_upright(Picture *taken, uint32_t orientation)
{
  if (!taken || orientation < 2 || orientation > 8)
    return taken;
  bool is_transposed = orientation >= 5;
  bool flips_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Picture *upright = is_transposed ? picture_new(taken->height, taken->width)
                                   : picture_new(taken->width, taken->height);
  for (int y = 0; y < taken->height; y++)
    for (int x = 0; x < taken->width; x++)
      memcpy(is_transposed ? picture_at(upright, y, x) : picture_at(upright, x, y),
             picture_at(taken, flips_x ? taken->width - 1 - x : x,
                        flips_y ? taken->height - 1 - y : y),
             4);
  picture_unref(taken);
  return upright;
}

static bool
read_animation(Reader *in, uint32_t width, uint32_t height, Animation *animation)
{
  uint32_t cell_width = reader_u32(in), cell_height = reader_u32(in), count = reader_u32(in);
  if (count == 0)
    return true;
  if (cell_width == 0 || cell_height == 0 || count > LIMIT_PICTURE_FRAMES ||
      count > width / cell_width * (height / cell_height))
    return false;
  *animation = (Animation){(int)cell_width, (int)cell_height};
  while (animation->milliseconds.count < count)
    ARRAY_PUSH(&animation->milliseconds, reader_u32(in));
  for (uint32_t tags = reader_u32(in); tags > 0; tags--) {
    const char *name = reader_bytes(in, LIMIT_TAG_BYTES);
    FrameTag tag = {0};
    tag.first = reader_u32(in);
    tag.last = reader_u32(in);
    tag.order = reader_u32(in);
    if (in->failed || tag.first > tag.last || tag.last >= count)
      return false;
    memcpy(tag.name, name, LIMIT_TAG_BYTES);
    ARRAY_PUSH(&animation->tags, tag);
  }
  return true;
}

static Picture *
read_stored(Reader in, const char *name, Problem *problem)
{
  reader_bytes(&in, sizeof magic);
  uint32_t version = reader_u32(&in), orientation = reader_u32(&in);
  uint32_t width = reader_u32(&in), height = reader_u32(&in);
  Animation animation = {0};

  if (version == STORED_VERSION && width == 0 && !in.failed)
    return turn_upright(decode_file(in.next, in.left, name, problem), orientation);
  if (version != STORED_VERSION || height == 0 || width > LIMIT_PICTURE_SIDE ||
      height > LIMIT_PICTURE_SIDE || !read_animation(&in, width, height, &animation) || in.failed ||
      in.left != (size_t)width * height * 4) {
    animation_free(&animation);
    picture_refuse_damaged(name, problem);
    return NULL;
  }
  Picture *picture = NEW(Picture);
  *picture = (Picture){1, (int)width, (int)height, memory_copy(in.next, in.left), animation};
  return picture;
}

bool
picture_is_stored(const void *bytes, size_t size)
{
  return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

Picture *
picture_decode_exactly(const void *bytes, size_t size, const char *name, Problem *problem)
{
  return picture_is_stored(bytes, size) ? read_stored(reader_of(bytes, size), name, problem)
                                        : decode_file(bytes, size, name, problem);
}

Picture *
picture_clear_unseen(Picture *picture)
{
  uint8_t *pixels = picture ? picture->pixels : NULL;
  for (size_t i = 0, end = picture ? picture_bytes(picture) : 0; i < end; i += 4)
    if (pixels[i + 3] == 0)
      memset(pixels + i, 0, 3);
  return picture;
}

Picture *
picture_decode(const void *bytes, size_t size, const char *name, Problem *problem)
{
  return picture_clear_unseen(picture_decode_exactly(bytes, size, name, problem));
}

static void
store_header(uint32_t orientation, int width, int height, Buffer *out)
{
  buffer_add(out, magic, sizeof magic);
  buffer_add_u32(out, STORED_VERSION);
  buffer_add_u32(out, orientation);
  buffer_add_u32(out, (uint32_t)width);
  buffer_add_u32(out, (uint32_t)height);
}

void
picture_store(const Picture *picture, Buffer *out)
{
  const Animation *animation = &picture->animation;
  store_header(1, picture->width, picture->height, out);
  buffer_add_u32(out, (uint32_t)animation->cell_width);
  buffer_add_u32(out, (uint32_t)animation->cell_height);
  buffer_add_u32(out, (uint32_t)animation->milliseconds.count);
  EACH_ITEM (const uint32_t, milliseconds, &animation->milliseconds)
    buffer_add_u32(out, *milliseconds);
  if (animation->milliseconds.count > 0)
    buffer_add_u32(out, (uint32_t)animation->tags.count);
  EACH_ITEM (const FrameTag, tag, &animation->tags) {
    buffer_add(out, tag->name, LIMIT_TAG_BYTES);
    buffer_add_u32(out, tag->first);
    buffer_add_u32(out, tag->last);
    buffer_add_u32(out, tag->order);
  }
  buffer_add(out, picture->pixels, picture_bytes(picture));
}

void
picture_store_turned(const void *file, size_t size, uint32_t orientation, Buffer *out)
{
  store_header(orientation, 0, 0, out);
  buffer_add(out, file, size);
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
