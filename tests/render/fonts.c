/* Font files, layout and distance fields: all of text that needs no GL. */
#include <stb_truetype.h>

#include "easel.h"
#include "render/text/field.h"
#include "render/text/kerning.h"
#include "render/text/layout.h"

static Extent
measure(const char *bytes, Font *font, float size, float wrap)
{
  return text_measure(&(Text){bytes, strlen(bytes), font, size, .wrap = wrap});
}

static void
test_pixel_font_covers_latin_1(void)
{
  g_autoptr(Picture) sheet = pixel_font_sheet();
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (uint32_t c = '!'; c <= 0xFF; c++) {
    if ((c >= 0x7F && c <= 0xA0) || c == 0xAD)
      continue;
    int index = pixel_font_glyph(c).index;
    g_assert_cmpint(index, !=, pixel_font_glyph(0x1F600).index);
    Box box = pixel_font_shape(index).source;
    GString *pixels = g_string_new(NULL);
    for (int i = 0; i < box.width * box.height; i++)
      g_string_append_c(pixels,
                        rgb_at(sheet, box.x + i % box.width, box.y + i / box.width) ? '#' : '.');
    g_assert_nonnull(strchr(pixels->str, '#'));
    g_assert_true(g_hash_table_add(seen, g_string_free(pixels, false)));
  }
}

static void
test_measuring(void)
{
  static const struct {
    const char *text;
    float size, wrap, width, height;
  } cases[] = {
      {"", 0, 0, 0, 10},
      {"AB", 0, 0, 11, 10},
      {"AB", 24, 0, 33, 30},
      {"11", 0, 0, 11, 10},
      {"A\r\nABÄ\n", 0, 0, 17, 30},
      {"A\tB", 0, 0, 29, 10},
      {"A\xFF", 0, 0, 11, 10},
      {"AB AB", 0, 27, 27, 10},
      {"AB AB", 0, 26, 11, 20},
      {"AB    AB   A", 0, 12, 11, 30},
      {"AB\u00A0AB", 0, 26, 21, 20},
      {"AB-ABA", 0, 26, 17, 20},
      {"ABABA", 0, 12, 11, 30},
      {"ABA", 0, 1, 5, 30},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].text);
    Extent extent = measure(cases[i].text, NULL, cases[i].size, cases[i].wrap);
    g_assert_cmpfloat(extent.width, ==, cases[i].width);
    g_assert_cmpfloat(extent.height, ==, cases[i].height);
  }
}

/* stb_truetype is a second reader of the same tables. */
static void
test_tables(const void *path)
{
  g_autoptr(GBytes) bytes = installed_file(path);
  g_autoptr(Font) font = bytes ? installed_font(path) : NULL;
  if (!font)
    return;
  Table file = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
  stbtt_fontinfo info;
  g_assert_true(stbtt_InitFont(&info, file.bytes, 0));
  for (uint32_t c = 0x100; c < 0x20000; c += c < 0x3000 ? 1 : 37)
    g_assert_cmpint(vector_font_glyph(font, c).index, ==, stbtt_FindGlyphIndex(&info, (int)c));
  for (int i = 0; i < info.numGlyphs; i += 3)
    g_assert_true(sfnt_check_glyph(file, (unsigned)i));

  g_assert_cmpfloat(measure("HH", font, 100, 0).width, ==, measure("H", font, 100, 0).width * 2);
  g_assert_cmpfloat(measure("H\nH", font, 0, 0).height, ==, measure("H", font, 32, 0).height);
}

static void
test_kerning(void)
{
  g_autoptr(GBytes) bytes = installed_file(TRUETYPE_FONT);
  g_autoptr(Font) font = bytes ? installed_font(TRUETYPE_FONT) : NULL;
  if (!font)
    return;
  float apart = measure("A", font, 100, 0).width + measure("V", font, 100, 0).width;
  g_assert_cmpfloat(measure("AV", font, 100, 0).width, <, apart - 2);

  Kerning both = kerning_find((Table){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)});
  Kerning old = {.old_table = both.old_table};
  g_assert_cmpuint(both.lookups.count, >, 0);
  for (uint32_t pair = 0; pair < 26 * 26; pair++) {
    unsigned a = (unsigned)vector_font_glyph(font, 'A' + pair / 26).index;
    unsigned b = (unsigned)vector_font_glyph(font, 'a' + pair % 26).index;
    g_assert_cmpint(kerning_between(&both, a, b), ==, kerning_between(&old, a, b));
  }
  kerning_free(&both);
}

static void
assert_refused(const void *bytes, size_t size, const char *words)
{
  Problem problem;
  g_assert_null(font_decode(bytes, size, "a.ttf", &problem));
  g_assert_nonnull(strstr(problem.message, "“a.ttf”"));
  g_assert_nonnull(strstr(problem.message, words));
}

static void
test_refusals(void)
{
  assert_refused("", 0, "cannot be read as a font");
  assert_refused("<html>", 6, "cannot be read as a font");
  assert_refused("wOF2....", 8, "WOFF");
  assert_refused("OTTO", LIMIT_FONT_FILE_BYTES + 1, "64 MiB");
  g_autoptr(GBytes) file = installed_file(CFF_FONT);
  for (size_t size = 4; file && size + 4 < g_bytes_get_size(file); size += size / 3) {
    g_autofree void *start = g_memdup2(g_bytes_get_data(file, NULL), size);
    assert_refused(start, size, "cut off");
  }
}

static void
test_damaged(const void *path)
{
  static const char *const tags[] = {"cmap", "loca", "glyf", "hhea",
                                     "maxp", "head", "GPOS", "CFF "};
  g_autoptr(GBytes) file = installed_file(path);
  g_autoptr(GRand) chance = g_rand_new_with_seed(3);
  for (size_t round = 0; file && round < (g_test_thorough() ? 8000 : 32); round++) {
    size_t size = g_bytes_get_size(file);
    g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(file, NULL), size);
    Table table = sfnt_table((Table){bytes, size}, tags[round % G_N_ELEMENTS(tags)]);
    size_t reach = MIN(table.size, 20000);
    for (size_t i = 0; reach > 0 && i <= reach / 40; i++)
      bytes[table.bytes - bytes + g_rand_int_range(chance, 0, (int)reach)] =
          (uint8_t)g_rand_int(chance);

    Problem problem;
    g_autoptr(Font) font = font_decode(bytes, size, "a.ttf", &problem);
    if (!font) {
      g_assert_nonnull(strstr(problem.message, "damaged"));
      continue;
    }
    Layout layout = layout_text(&(Text){"AVä", 4, font});
    g_assert_true(isfinite(layout.extent.width));
    EACH_ITEM (PlacedGlyph, glyph, &layout.glyphs)
      vector_font_shape(font, glyph->index);
    ARRAY_FREE(&layout.glyphs);
  }
}

static void
add_polygon(Outline *outline, const Point *points, size_t count)
{
  for (size_t i = 0; i < count; i++)
    outline_add_line(outline, points[i], points[(i + 1) % count]);
}

/* Variable fonts leave their strokes overlapping, and no seam may show where they do. */
static void
test_overlapping_strokes(void)
{
  Outline strokes = {0}, whole = {0};
  add_polygon(&strokes, (Point[]){{5, 5}, {11, 5}, {11, 25}, {5, 25}}, 4);
  add_polygon(&strokes, (Point[]){{5, 19}, {25, 19}, {25, 25}, {5, 25}}, 4);
  add_polygon(&whole, (Point[]){{5, 25}, {25, 25}, {25, 19}, {11, 19}, {11, 5}, {5, 5}}, 6);
  g_autoptr(Picture) joined = field_from_outline(&strokes, 30, 30);
  g_autoptr(Picture) expected = field_from_outline(&whole, 30, 30);
  for (size_t i = 0; i < picture_bytes(joined); i += 4) {
    const uint8_t *a = joined->pixels + i, *b = expected->pixels + i;
    g_assert_cmpint(CLAMP(a[0], MIN(a[1], a[2]), MAX(a[1], a[2])), ==,
                    CLAMP(b[0], MIN(b[1], b[2]), MAX(b[1], b[2])));
  }
  g_assert_cmpint(picture_at(joined, 8, 20)[0], >, 200);
  ARRAY_FREE(&strokes.segments);
  ARRAY_FREE(&whole.segments);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/fonts/pixel-font-covers-latin-1", test_pixel_font_covers_latin_1);
  g_test_add_func("/fonts/measuring", test_measuring);
  g_test_add_data_func("/fonts/tables/truetype", TRUETYPE_FONT, test_tables);
  g_test_add_data_func("/fonts/tables/cff", CFF_FONT, test_tables);
  g_test_add_func("/fonts/kerning", test_kerning);
  g_test_add_func("/fonts/refusals", test_refusals);
  g_test_add_data_func("/fonts/damaged/truetype", TRUETYPE_FONT, test_damaged);
  g_test_add_data_func("/fonts/damaged/cff", CFF_FONT, test_damaged);
  g_test_add_func("/fonts/overlapping-strokes", test_overlapping_strokes);
  return g_test_run();
}
