#include "project/export/animation.h"

#include <gif_lib.h>
#include <math.h>

#include "project/export/palette.h"

enum {
  AS_BEFORE = PALETTE_COLORS, /* the transparent index */
  SHORTEST_DELAY = 2,         /* browsers slow down anything quicker */
};

typedef struct {
  Picture *picture;
  int start; /* in hundredths of a second */
} Frame;

/* A frame is written when the next different one comes, and so says how long it lasts. */
struct GifAnimation {
  GThreadPool *encoder;
  GifFileType *gif;
  GByteArray *file;
  Picture *written;
  Frame waiting;
};

static int
append(GifFileType *gif, const GifByteType *bytes, int size)
{
  g_byte_array_append(gif->UserData, bytes, size);
  return size;
}

static bool
has_changed(const GifAnimation *animation, int x, int y)
{
  return !animation->written || memcmp(picture_at(animation->written, x, y),
                                       picture_at(animation->waiting.picture, x, y), 3) != 0;
}

static void
write_heading(GifFileType *gif, Palette *palette, int delay)
{
  GraphicsControlBlock control = {DISPOSE_DO_NOT, false, MAX(delay, SHORTEST_DELAY), AS_BEFORE};
  GifByteType extension[4];
  int size = (int)EGifGCBToExtension(&control, extension);
  EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, size, extension);

  uint8_t colors[PALETTE_COLORS + 1][3] = {0};
  palette_choose(palette, colors);
  ColorMapObject map = {
      .ColorCount = PALETTE_COLORS + 1, .BitsPerPixel = 8, .Colors = (GifColorType *)colors};
  EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, false, &map);
}

static void
write_waiting(GifAnimation *animation, int end)
{
  Picture *picture = animation->waiting.picture;
  Palette *palette = palette_new();
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      if (has_changed(animation, x, y))
        palette_count(palette, picture_at(picture, x, y));
  write_heading(animation->gif, palette, end - animation->waiting.start);

  GifPixelType *row = g_malloc(picture->width);
  for (int y = 0; y < picture->height; y++) {
    for (int x = 0; x < picture->width; x++)
      row[x] = has_changed(animation, x, y) ? palette_index(palette, picture_at(picture, x, y))
                                            : AS_BEFORE;
    EGifPutLine(animation->gif, row, picture->width);
  }
  g_free(row);
  palette_free(palette);
  g_clear_pointer(&animation->written, picture_unref);
  animation->written = g_steal_pointer(&animation->waiting.picture);
}

static void
encode(void *data, void *context)
{
  g_autofree Frame *frame = data;
  GifAnimation *animation = context;
  const Picture *last = animation->waiting.picture;
  if (last && memcmp(last->pixels, frame->picture->pixels, picture_bytes(last)) == 0) {
    picture_unref(frame->picture);
    return;
  }
  if (last)
    write_waiting(animation, frame->start);
  animation->waiting = *frame;
}

GifAnimation *
animation_new(int width, int height)
{
  GifAnimation *animation = g_new0(GifAnimation, 1);
  animation->file = g_byte_array_new();
  animation->gif = EGifOpen(animation->file, append, NULL);
  animation->encoder = g_thread_pool_new(encode, animation, 1, FALSE, NULL);
  EGifSetGifVersion(animation->gif, true);
  EGifPutScreenDesc(animation->gif, width, height, 8, 0, NULL);

  static const char looping[] = "NETSCAPE2.0", for_ever[] = {1, 0, 0};
  EGifPutExtensionLeader(animation->gif, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(animation->gif, sizeof looping - 1, looping);
  EGifPutExtensionBlock(animation->gif, sizeof for_ever, for_ever);
  EGifPutExtensionTrailer(animation->gif);
  return animation;
}

void
animation_add(GifAnimation *animation, Picture *picture, double seconds)
{
  Frame frame = {picture, (int)lround(seconds * 100)};
  g_thread_pool_push(animation->encoder, g_memdup2(&frame, sizeof frame), NULL);
}

GBytes *
animation_finish(GifAnimation *animation, double seconds)
{
  g_thread_pool_free(animation->encoder, FALSE, TRUE);
  write_waiting(animation, (int)lround(seconds * 100));
  EGifCloseFile(animation->gif, NULL);
  picture_unref(animation->written);
  GBytes *file = g_byte_array_free_to_bytes(animation->file);
  g_free(animation);
  return file;
}
