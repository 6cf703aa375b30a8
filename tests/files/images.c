/* Image files of each kind, as a game meets them. */
#include <stb_image_write.h>
#include <webp/encode.h>

#include "import/images/formats.h"
#include "tests/engine/rig.h"
#include "tests/files/samples.h"

/* Loads the file as "a", and takes it over. */
static Rig *
rig_with_image(Buffer file, const char *properties, const char *text)
{
  g_autofree char *program = g_strdup_printf("LOADIMG \"a\", \"a\" %s\n%s", properties, text);
  Rig *rig = rig_new(program, NULL);
  memory_files_put(rig->files, "a", file.data, (gssize)file.size);
  buffer_free(&file);
  return rig;
}

static void
assert_frames_last(Buffer file, const char *how, const char *wanted)
{
  g_autofree char *text = g_strdup_printf("BEHAVIOR \"b\"\nUSE FRAMES %s\nEND BEHAVIOR\n"
                                          "ENABLE SPRITE 0\n"
                                          "SHOW SPRITE 0 !! image(\"a\") behavior(\"b\")\n"
                                          "FOR i = 1 TO 10\nWAIT\nPRINT SPRITE(0).frame;\nNEXT\n",
                                          how);
  g_autoptr(Rig) rig = rig_with_image(file, "", text);
  rig_play(rig, 12);
  assert_printed(rig, wanted);
}

static void
test_aseprite(void)
{
  g_autoptr(Rig) rig = rig_with_image(sample_aseprite(), "",
                                      "PRINT IMAGESIZE(\"a\"); IMAGEFRAMES(\"a\")\nFOR i = 0 TO 2\n"
                                      "PUTIMAGE (0, i), \"a\" !! frame(i)\nNEXT\n");
  rig_play(rig, 1);
  assert_printed(rig, "(2, 1)3");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFF0000);
  g_assert_cmphex(rig_pixel(rig, 1, 0), ==, 0x804000);
  g_assert_cmphex(rig_pixel(rig, 0, 1), ==, 0x00FF00);
  g_assert_cmphex(rig_pixel(rig, 0, 2), ==, 0xFF0000);
  g_assert_cmphex(rig_pixel(rig, 1, 2), ==, 0x808080);
}

static void
test_gray_aseprite_has_no_hue(void)
{
  g_autoptr(Rig) rig = rig_with_image(sample_gray_aseprite(), "", "PUTIMAGE (0, 0), \"a\"\n");
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xC0C0C0);
}

/* The W3C's rule would give 89, 70, 50. */
static void
test_blending_over_a_translucent_layer(void)
{
  enum { MULTIPLY = 1 };
  uint8_t back[] = {200, 100, 0, 128};
  blend_pixel(back, (uint8_t[]){100, 100, 100, 255}, 255, MULTIPLY);
  g_assert_cmpmem(back, sizeof back, ((uint8_t[]){84, 54, 25, 255}), sizeof back);
}

static void
test_drawing_keeps_the_frames(void)
{
  g_autoptr(Rig) rig =
      rig_with_image(sample_aseprite(), "",
                     "DRAWON \"a\"\nPSET (0, 0)\nPRINT IMAGESIZE(\"a\"); IMAGEFRAMES(\"a\")\n");
  rig_play(rig, 1);
  assert_printed(rig, "(2, 1)3");
}

static void
test_tag_plays_in_its_own_time(void)
{
  assert_frames_last(sample_aseprite(), "\"walk\" !! repeat(TRUE)", "1111122211");
}

static void
test_gif(void)
{
  g_autoptr(Rig) rig = rig_with_image(
      sample_gif(), "", "PRINT IMAGEFRAMES(\"a\")\nPUTIMAGE (0, 0), \"a\" !! frame(1)\n");
  rig_play(rig, 1);
  assert_printed(rig, "2");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x00FF00);
}

static void
test_bmp_with_runs_and_a_gap(void)
{
  g_autoptr(Rig) rig = rig_with_image(sample_bmp(), "", "PUTIMAGE (0, 0), \"a\"\n");
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x00FF00);
  g_assert_cmphex(rig_pixel(rig, 1, 0), ==, 0xFF0000);
  g_assert_cmphex(rig_pixel(rig, 0, 1), ==, 0xFF0000);
}

static void
test_webp(void)
{
  uint8_t *bytes;
  size_t size = WebPEncodeLosslessRGBA((uint8_t[]){1, 2, 3, 255, 4, 5, 6, 255}, 2, 1, 8, &bytes);
  Buffer file = {0};
  buffer_add(&file, bytes, size);
  WebPFree(bytes);
  g_autoptr(Rig) rig = rig_with_image(file, "", "PUTIMAGE (0, 0), \"a\"\n");
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 1, 0), ==, 0x040506);
}

static void
collect(void *file, void *bytes, int size)
{
  buffer_add(file, bytes, (size_t)size);
}

/* White on the left, and held so that this is its top. */
static void
test_jpeg_is_turned(void)
{
  static const char exif[] = "\xFF\xD8\xFF\xE1\0\x22"
                             "Exif\0\0MM\0\x2A\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0";
  uint8_t pixels[8][16] = {0};
  for (int y = 0; y < 8; y++)
    memset(pixels[y], 255, 8);
  Buffer plain = {0}, file = {0};
  g_assert_true(stbi_write_jpg_to_func(collect, &plain, 16, 8, 1, pixels, 100));
  buffer_add(&file, exif, sizeof exif - 1);
  buffer_add(&file, plain.data + 2, plain.size - 2);
  buffer_free(&plain);
  g_autoptr(Rig) rig =
      rig_with_image(file, "", "PRINT IMAGESIZE(\"a\"); ROUND(IMAGEPIXEL(\"a\", (7, 0)).r)");
  rig_play(rig, 1);
  assert_printed(rig, "(8, 16)1");
}

static Buffer
numbered_png(int width, int height)
{
  g_autoptr(Picture) picture = picture_new(width, height);
  for (int i = 0; i < width * height; i++)
    memcpy(picture->pixels + i * 4, (uint8_t[]){0, 0, (uint8_t)i, 255}, 4);
  Buffer file = {0};
  picture_encode_png(picture, &file);
  return file;
}

static void
test_margin_and_spacing(void)
{
  g_autoptr(Rig) rig =
      rig_with_image(numbered_png(7, 7), "!! frames((2, 2)) margin(1) spacing(1)",
                     "PRINT IMAGEFRAMES(\"a\")\nPUTIMAGE (0, 0), \"a\" !! frame(3)");
  rig_play(rig, 1);
  assert_printed(rig, "4");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 4 * 7 + 4);
}

static void
assert_refused(Buffer file, const char *words)
{
  g_autoptr(Rig) rig = rig_with_image(file, "", "");
  engine_run_frame(rig->engine);
  g_assert_nonnull(engine_error(rig->engine));
  g_test_message("%s", engine_error(rig->engine)->message);
  g_assert_nonnull(strstr(engine_error(rig->engine)->message, words));
}

static void
test_damage_is_named(void)
{
  Buffer png = numbered_png(7, 7);
  png.data[png.size - 20] ^= 1;
  assert_refused(png, "damaged");
  Buffer (*const makers[])(void) = {sample_aseprite, sample_bmp, sample_gif};
  for (size_t i = 0; i < G_N_ELEMENTS(makers); i++) {
    Buffer file = makers[i]();
    buffer_truncate(&file, file.size - 8);
    assert_refused(file, "cut off");
  }
}

static void
test_wide_gif_is_past_the_limit(void)
{
  enum { SCREEN_WIDTH = 6, FRAME_WIDTH = 32 };
  Buffer file = sample_gif();
  file.data[SCREEN_WIDTH + 1] = file.data[FRAME_WIDTH + 1] = 0x20;
  assert_refused(file, "8193");
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/files/images/aseprite", test_aseprite);
  g_test_add_func("/files/images/blending-over-a-translucent-layer",
                  test_blending_over_a_translucent_layer);
  g_test_add_func("/files/images/drawing-keeps-the-frames", test_drawing_keeps_the_frames);
  g_test_add_func("/files/images/tag-plays-in-its-own-time", test_tag_plays_in_its_own_time);
  g_test_add_func("/files/images/gif", test_gif);
  g_test_add_func("/files/images/wide-gif-is-past-the-limit", test_wide_gif_is_past_the_limit);
  g_test_add_func("/files/images/gray-aseprite-has-no-hue", test_gray_aseprite_has_no_hue);
  g_test_add_func("/files/images/bmp-with-runs-and-a-gap", test_bmp_with_runs_and_a_gap);
  g_test_add_func("/files/images/webp", test_webp);
  g_test_add_func("/files/images/jpeg-is-turned", test_jpeg_is_turned);
  g_test_add_func("/files/images/margin-and-spacing", test_margin_and_spacing);
  g_test_add_func("/files/images/damage-is-named", test_damage_is_named);
  return rig_run_tests();
}
