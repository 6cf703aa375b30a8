/* Image files. Those in images/ are 3 × 3, and were written by ImageMagick. */
#include <gio/gio.h>

#include "easel.h"
#include "import/images/images.h"
#include "tests/support/memory-files.h"

static const uint32_t colors[] = {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0x00FFFF,
                                  0xFF00FF, 0x000000, 0x804020, 0xFFFFFF};
static const char *const names[] = {
    "rgb.png", "palette.png",     "16-bit.png", "interlaced.png", "rgb.bmp",
    "rgb.gif", "see-through.png", "grey.png",   "flat.jpg",       "progressive.jpg"};

static char *
read_image(const char *name, size_t *size)
{
  char *bytes;
  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "render", "images", name, NULL), &bytes, size, NULL));
  return bytes;
}

static Picture *
import(const void *bytes, size_t size, const char *name, Problem *problem)
{
  Buffer file = {0}, stored = {0};
  buffer_add(&file, size ? bytes : "", size);
  Picture *picture = image_convert(&file, name, &stored, problem)
                         ? picture_decode(stored.data, stored.size, name, problem)
                         : NULL;
  buffer_free(&stored);
  return picture;
}

static void
check_pixels(const Picture *picture, const char *name)
{
  g_assert_true(picture && picture->width == 3 && picture->height == 3);
  for (int i = 0; i < 9; i++) {
    bool is_clear = i == 0 && g_str_equal(name, "see-through.png");
    uint32_t exact = g_str_equal(name, "grey.png") ? 0x1E1E1EU * (uint32_t)i : colors[i];
    if (g_str_has_suffix(name, ".jpg"))
      ASSERT_RGB(picture, i % 3, i / 3, 0xC86432);
    else
      g_assert_cmphex(rgb_at(picture, i % 3, i / 3), ==, is_clear ? 0 : exact);
    g_assert_cmpint(picture->pixels[i * 4 + 3], ==, is_clear ? 0 : 255);
  }
}

static void
test_formats(void)
{
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    size_t size;
    g_autofree char *bytes = read_image(names[i], &size);
    g_autoptr(Picture) picture = import(bytes, size, names[i], NULL);
    check_pixels(picture, names[i]);
  }
}

/* A file may lack only what comes after its pixels. */
static void
test_cut_off(void)
{
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    size_t size;
    g_autofree char *bytes = read_image(names[i], &size);
    for (size_t kept = 0; kept < size; kept++) {
      Problem problem;
      g_autofree void *start = g_memdup2(bytes, kept);
      g_autoptr(Picture) picture = import(start, kept, names[i], &problem);
      if (picture)
        check_pixels(picture, names[i]);
      else
        g_assert_nonnull(strstr(problem.message, names[i]));
    }
  }
}

static void
test_huge(void)
{
  enum { PNG_WIDTH_AT = 16 };
  size_t size;
  Problem problem;
  g_autofree char *bytes = read_image("rgb.png", &size);
  uint32_t sides[] = {GUINT32_TO_BE(LIMIT_PICTURE_SIDE + 1), GUINT32_TO_BE(9000)};
  memcpy(bytes + PNG_WIDTH_AT, sides, sizeof sides);
  g_assert_null(picture_decode(bytes, size, "big.png", &problem));
  g_assert_nonnull(strstr(problem.message, "“big.png” is 4097 × 9000 pixels"));

  memset(bytes + PNG_WIDTH_AT, 0x7F, sizeof sides);
  g_assert_null(picture_decode(bytes, size, "big.png", &problem));
  g_assert_nonnull(strstr(problem.message, "4096"));
  g_assert_null(picture_decode(bytes, LIMIT_PICTURE_FILE_BYTES + 1, "big.png", &problem));
  g_assert_nonnull(strstr(problem.message, "160 MiB"));
}

/* Three pixels square, with 400 MiB of zeros where their data should be. */
static void
test_bomb(void)
{
  enum { HEADER_BYTES = 33, MEGABYTES = 400 };
  size_t size, made;
  g_autofree char *start = read_image("rgb.png", &size);
  g_autofree char *zeros = g_malloc0(1 << 20);
  char block[8192];
  g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_RAW, 9);
  g_converter_convert(G_CONVERTER(zlib), zeros, 1 << 20, block, sizeof block, G_CONVERTER_FLUSH,
                      &size, &made, NULL);

  Buffer file = {0};
  buffer_add(&file, start, HEADER_BYTES);
  buffer_add_u32(&file, GUINT32_SWAP_LE_BE((guint32)(2 + made * MEGABYTES + 2)));
  buffer_add_text(&file, "IDAT\x78\x9C");
  for (int i = 0; i < MEGABYTES; i++)
    buffer_add(&file, block, made);
  buffer_add(&file, "\3\0....\0\0\0\0IEND....", 18);
  g_assert_null(picture_decode(file.data, file.size, "bomb.png", NULL));
  buffer_free(&file);
}

static void
test_widest_goes_round(void)
{
  g_autoptr(Picture) picture = picture_filled(LIMIT_PICTURE_SIDE, 2, 0x123456);
  Buffer file = {0};
  picture_encode_png(picture, &file);
  g_autoptr(Picture) decoded = picture_decode(file.data, file.size, "wide.png", NULL);
  g_assert_true(pictures_are_equal(picture, decoded));
  buffer_free(&file);
}

static uint64_t
fingerprint(Files *files, const char *path)
{
  return g_bytes_hash(g_hash_table_lookup(((MemoryFiles *)files)->contents, path));
}

static void
test_cache(void)
{
  MediaCache *cache = media_cache_new();
  MemoryFiles *memory = memory_files_new(NULL);
  size_t size, other_size;
  g_autofree char *bytes = read_image("rgb.png", &size),
                  *other = read_image("grey.png", &other_size);

  memory->files.fingerprint = fingerprint;
  memory_files_put(memory, "a.png", bytes, (gssize)size);
  g_autoptr(Picture) first = media_cache_load_picture(cache, &memory->files, "a.png", NULL);
  g_autoptr(Picture) again = media_cache_load_picture(cache, &memory->files, "a.png", NULL);
  g_assert_true(first == again);
  g_assert_null(media_cache_load_font(cache, &memory->files, "a.png", NULL, NULL));
  memory_files_put(memory, "a.png", other, (gssize)other_size);
  g_autoptr(Picture) changed = media_cache_load_picture(cache, &memory->files, "a.png", NULL);
  check_pixels(changed, "grey.png");
  media_cache_free(cache);
  memory_files_free(memory);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pictures/formats", test_formats);
  g_test_add_func("/pictures/cut-off", test_cut_off);
  g_test_add_func("/pictures/huge", test_huge);
  if (g_test_thorough())
    g_test_add_func("/pictures/bomb", test_bomb);
  g_test_add_func("/pictures/widest-goes-round", test_widest_goes_round);
  g_test_add_func("/pictures/cache", test_cache);
  return g_test_run();
}
