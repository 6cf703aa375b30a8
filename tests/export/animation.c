#include "project/export/animation.h"

#include <gif_lib.h>

#include "tests/export/workshop.h"

enum { SIDE = 64 };

/* Thousands of colors if `is_smooth`, and otherwise 64. */
static Picture *
picture_of(bool is_smooth, int spot)
{
  Picture *picture = picture_new(SIDE, SIDE);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++) {
      int step = is_smooth ? 1 : 8;
      uint8_t pixel[] = {(uint8_t)(x / step * step * 4 + 1), (uint8_t)(y / step * step * 4),
                         x == spot ? 255 : 7, 255};
      memcpy(picture_at(picture, x, y), pixel, 4);
    }
  return picture;
}

static GifFileType *
read_back(GifAnimation *animation, double seconds)
{
  g_autoptr(GBytes) file = animation_finish(animation, seconds);
  put_bytes("a.gif", g_bytes_get_data(file, NULL), g_bytes_get_size(file));
  GifFileType *gif = DGifOpenFileName("a.gif", NULL);
  g_assert_cmpint(DGifSlurp(gif), ==, GIF_OK);
  return gif;
}

/* Draws the frame over `shown`, and gives its delay. */
static int
show_frame(GifFileType *gif, int index, Picture *shown)
{
  const SavedImage *frame = &gif->SavedImages[index];
  GraphicsControlBlock control;
  DGifSavedExtensionToGCB(gif, index, &control);
  for (int i = 0; i < SIDE * SIDE; i++)
    if (frame->RasterBits[i] != control.TransparentColor) {
      GifColorType color = frame->ImageDesc.ColorMap->Colors[frame->RasterBits[i]];
      memcpy(picture_at(shown, i % SIDE, i / SIDE),
             (uint8_t[]){color.Red, color.Green, color.Blue, 255}, 4);
    }
  return control.DelayTime;
}

static void
test_pixel_art_is_exact_and_on_time(void)
{
  const int spots[] = {1, 2, 2, 2, 3}, shown_spots[] = {1, 2, 3}, delays[] = {3, 10, 37};
  GifAnimation *animation = animation_new(SIDE, SIDE);
  for (size_t i = 0; i < G_N_ELEMENTS(spots); i++)
    animation_add(animation, picture_of(false, spots[i]), (double)i / 30);
  GifFileType *gif = read_back(animation, 0.5);
  g_assert_cmpint(gif->ImageCount, ==, 3);
  g_autoptr(Picture) shown = picture_new(SIDE, SIDE);
  for (int i = 0; i < 3; i++) {
    g_autoptr(Picture) wanted = picture_of(false, shown_spots[i]);
    g_assert_cmpint(show_frame(gif, i, shown), ==, delays[i]);
    g_assert_cmpint(picture_difference(shown, wanted), ==, 0);
  }
  DGifCloseFile(gif, NULL);
}

static void
test_many_colors_come_close(void)
{
  GifAnimation *animation = animation_new(SIDE, SIDE);
  animation_add(animation, picture_of(true, 9), 0);
  GifFileType *gif = read_back(animation, 0);
  g_autoptr(Picture) shown = picture_new(SIDE, SIDE), wanted = picture_of(true, 9);
  g_assert_cmpint(show_frame(gif, 0, shown), ==, 2);
  g_assert_cmpint(picture_difference(shown, wanted), <=, 16);
  DGifCloseFile(gif, NULL);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  scratch_add("/export/animation/pixel-art-is-exact-and-on-time",
              test_pixel_art_is_exact_and_on_time);
  scratch_add("/export/animation/many-colors-come-close", test_many_colors_come_close);
  return g_test_run();
}
