/* Font files, layout and distance fields: all of text that needs no GL. */
#include <fribidi.h>

#include "easel.h"
#include "import/fonts/fonts.h"
#include "render/text/bidi.h"
#include "render/text/field.h"
#include "render/text/layout.h"
#include "tests/support/memory-files.h"

static Extent
measure(const char *bytes, Font *font, float size, float wrap)
{
  return text_measure(&(Text){bytes, strlen(bytes), font, size, .wrap = wrap});
}

static Layout
lay_out(const char *bytes, const Font *font, float wrap)
{
  return layout_text(&(Text){bytes, strlen(bytes), font, 100, .wrap = wrap});
}

/* Of the glyph at that place from the left. */
static int
index_at(const char *bytes, const Font *font, size_t place)
{
  Layout layout = lay_out(bytes, font, 0);
  g_assert_cmpuint(place, <, layout.glyphs.count);
  int index = layout.glyphs.items[place].index;
  ARRAY_FREE(&layout.glyphs);
  return index;
}

static void
test_pixel_font_covers_latin_1(void)
{
  g_autoptr(Picture) sheet = pixel_font_sheet();
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (uint32_t c = '!'; c <= 0xFF; c++) {
    if ((c >= 0x7F && c <= 0xA0) || c == 0xAD)
      continue;
    char letter[8] = {0};
    g_unichar_to_utf8(c, letter);
    g_assert_true(pixel_font.kind->has(&pixel_font, c));
    Box box = pixel_font.kind->draw(&pixel_font, index_at(letter, NULL, 0)).source;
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

static void
test_kerning(void)
{
  g_autoptr(Font) font = installed_font(TRUETYPE_FONT);
  if (!font)
    return;
  float apart = measure("A", font, 100, 0).width + measure("V", font, 100, 0).width;
  g_assert_cmpfloat(measure("AV", font, 100, 0).width, <, apart - 2);
  g_assert_cmpfloat(measure("HH", font, 100, 0).width, ==, measure("H", font, 100, 0).width * 2);
  g_assert_cmpfloat(measure("H\nH", font, 0, 0).height, ==, measure("H", font, 32, 0).height);
}

static void
test_shaping(void)
{
  g_autoptr(Font) font = installed_font(TRUETYPE_FONT);
  if (!font)
    return;
  const char *mixed = "a \u05D0\u05D1 12 (\u05D2)";
  const char *const from_the_left[] = {"a", " ", "(", "\u05D2", ")",     " ",
                                       "1", "2", " ", "\u05D1", "\u05D0"};
  for (size_t i = 0; i < G_N_ELEMENTS(from_the_left); i++)
    g_assert_cmpint(index_at(mixed, font, i), ==, index_at(from_the_left[i], font, 0));

  /* Unicode has the final and the initial form of this letter as characters too. */
  g_assert_cmpint(index_at("\u0628\u0628", font, 0), ==, index_at("\uFE90", font, 0));
  g_assert_cmpint(index_at("\u0628\u0628", font, 1), ==, index_at("\uFE91", font, 0));

  g_assert_cmpint(index_at("E\u0301", font, 0), ==, index_at("É", font, 0));
  g_assert_cmpfloat(measure("Q\u0301", font, 0, 0).width, ==, measure("Q", font, 0, 0).width);

  /* The first word is on the first line, whichever way the lines run. */
  Layout lines = lay_out("\u05D0 \u05D1", font, 90);
  g_assert_cmpuint(lines.glyphs.count, ==, 2);
  g_assert_cmpint(lines.glyphs.items[0].index, ==, index_at("\u05D0", font, 0));
  g_assert_cmpfloat(lines.glyphs.items[0].baseline, <, lines.glyphs.items[1].baseline);
  ARRAY_FREE(&lines.glyphs);
}

static void
test_directions_are_fribidis(void)
{
  static const uint32_t pool[] =
      U"ab \u05D0\u05D1\u0628\u0645  12\u0661\u06F1.,:-+%$€()[]!?\u200E\u200F日";
  g_autoptr(GRand) chance = g_rand_new_with_seed(9);
  for (int round = 0; round < 20000; round++) {
    enum { LONGEST = 12 };
    uint32_t text[LONGEST];
    uint8_t own[LONGEST];
    FriBidiLevel theirs[LONGEST];
    FriBidiParType direction = FRIBIDI_PAR_ON;
    int length = g_rand_int_range(chance, 1, LONGEST);
    for (int i = 0; i < length; i++)
      text[i] = pool[g_rand_int_range(chance, 0, G_N_ELEMENTS(pool) - 1)];
    bidi_find_levels(text, (size_t)length, own);
    g_assert_cmpint(fribidi_log2vis(text, length, &direction, NULL, NULL, NULL, theirs), >, 0);
    if (memcmp(own, theirs, (size_t)length) != 0)
      g_error("FriBidi has other levels for “%s”", g_ucs4_to_utf8(text, length, NULL, NULL, NULL));
  }
}

/* Gives how many glyphs each line has, as digits. */
static char *
count_lines(const char *text, float wrap)
{
  Layout layout = lay_out(text, NULL, wrap);
  GString *counts = g_string_new(NULL);
  for (size_t i = 0; i < layout.glyphs.count; i++)
    if (i == 0 || layout.glyphs.items[i].baseline != layout.glyphs.items[i - 1].baseline)
      g_string_append_c(counts, '1');
    else
      counts->str[counts->len - 1]++;
  ARRAY_FREE(&layout.glyphs);
  return g_string_free(counts, false);
}

static void
test_japanese_lines(void)
{
  static const char *const cases[][2] = {
      {"あいうえお", "32"}, {"あいう。え", "23"}, {"あい「う」", "23"}, {"あいちょっと", "231"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *counts = count_lines(cases[i][0], measure("あああ", NULL, 100, 0).width);
    g_assert_cmpstr(counts, ==, cases[i][1]);
  }
}

static void
test_centred_on_whole_pixels(void)
{
  g_autoptr(Font) font = installed_font(TRUETYPE_FONT);
  Layout layout = layout_text(&(Text){"Hi", 2, font, .align = ALIGN_CENTER});
  g_assert_cmpfloat(layout.glyphs.items[0].x, ==, -floorf(layout.extent.width / 2));
  ARRAY_FREE(&layout.glyphs);
}

static void
test_fallbacks(void)
{
  g_autoptr(Font) first = installed_font(CFF_FONT);
  g_autoptr(Font) second = installed_font(TRUETYPE_FONT);
  if (!first || !second)
    return;
  const char *text = "a\u05D0\U0010FFF0";
  Layout layout = layout_text(&(Text){text, strlen(text), first, .fallbacks = {second}});
  const PlacedGlyph *glyphs = layout.glyphs.items;
  g_assert_cmpuint(layout.glyphs.count, ==, 3);
  g_assert_true(glyphs[0].font == first && glyphs[1].font == second && glyphs[2].font == first);
  g_assert_cmpint(glyphs[1].index, ==, index_at("\u05D0", second, 0));
  g_assert_cmpint(glyphs[2].index, ==, 0);
  ARRAY_FREE(&layout.glyphs);
}

static Font *
import(const void *bytes, size_t size, Problem *problem)
{
  g_autoptr(MemoryFiles) folder = memory_files_new(NULL);
  Buffer stored = {0};
  memory_files_put(folder, "a.ttf", bytes, (gssize)size);
  Font *font = font_import(&folder->files, "a.ttf", &stored, problem)
                   ? font_decode(stored.data, stored.size, "a.ttf", problem)
                   : NULL;
  buffer_free(&stored);
  return font;
}

static void
assert_refused(const void *bytes, size_t size, const char *words)
{
  Problem problem;
  g_assert_null(import(bytes, size, &problem));
  g_assert_nonnull(strstr(problem.message, "“a.ttf”"));
  g_assert_nonnull(strstr(problem.message, words));
}

static void
test_refusals(void)
{
  assert_refused("", 0, "cannot be read as a font");
  assert_refused("<html>", 6, "cannot be read as a font");
  assert_refused("wOF2....", 8, "WOFF");
  g_autofree char *huge = g_malloc0(LIMIT_FONT_FILE_BYTES + 1);
  assert_refused(huge, LIMIT_FONT_FILE_BYTES + 1, "64 MiB");
  g_autoptr(GBytes) file = installed_file(CFF_FONT);
  if (!file)
    return;
  size_t whole = g_bytes_get_size(file);
  g_autofree char *bytes = g_memdup2(g_bytes_get_data(file, NULL), whole);
  for (size_t size = 4; size + 4 < whole; size += size / 3)
    assert_refused(bytes, size, "cut off");
  /* The name of its first table, which has the outlines. */
  g_assert_cmpmem(bytes + 12, 4, "CFF ", 4);
  memcpy(bytes + 12, (char[]){'E', 'B', 'D', 'T'}, 4);
  assert_refused(bytes, whole, "only bitmaps");
}

static void
test_damaged(const void *path)
{
  g_autoptr(GBytes) file = installed_file(path);
  g_autoptr(GRand) chance = g_rand_new_with_seed(3);
  for (size_t round = 0; file && round < (g_test_thorough() ? 8000 : 32); round++) {
    size_t size = g_bytes_get_size(file);
    g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(file, NULL), size);
    for (size_t i = 0; i <= size / 400; i++)
      bytes[g_rand_int_range(chance, 4, (int)size)] = (uint8_t)g_rand_int(chance);

    Problem problem;
    g_autoptr(Font) font = import(bytes, size, &problem);
    if (!font) {
      g_assert_nonnull(strstr(problem.message, "“a.ttf”"));
      continue;
    }
    Layout layout = lay_out("AVä", font, 0);
    g_assert_true(isfinite(layout.extent.width));
    EACH_ITEM (PlacedGlyph, glyph, &layout.glyphs)
      font->kind->draw(font, glyph->index);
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
  g_test_add_func("/fonts/kerning", test_kerning);
  g_test_add_func("/fonts/shaping", test_shaping);
  g_test_add_func("/fonts/directions-are-fribidis", test_directions_are_fribidis);
  g_test_add_func("/fonts/japanese-lines", test_japanese_lines);
  g_test_add_func("/fonts/centred-on-whole-pixels", test_centred_on_whole_pixels);
  g_test_add_func("/fonts/fallbacks", test_fallbacks);
  g_test_add_func("/fonts/refusals", test_refusals);
  g_test_add_data_func("/fonts/damaged/truetype", TRUETYPE_FONT, test_damaged);
  g_test_add_data_func("/fonts/damaged/cff", CFF_FONT, test_damaged);
  g_test_add_func("/fonts/overlapping-strokes", test_overlapping_strokes);
  return g_test_run();
}
