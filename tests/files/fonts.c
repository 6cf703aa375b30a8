/* BMFont files and fallbacks, as a game meets them. */
#include "tests/engine/rig.h"
#include "tests/files/samples.h"

#define SHOW                                                      \
  "LOADFONT \"a.fnt\", \"f\"\nPRINT TEXTSIZE(\"AV\", 0, \"f\")\n" \
  "DO\nTEXT (0, 0), \"AV\" !! font(\"f\")\nLOOP\n"

static Rig *
rig_with_font(const char *text, const void *bytes, size_t size)
{
  Rig *rig = rig_new(text, NULL);
  memory_files_put(rig->files, "a.fnt", bytes, (gssize)size);
  return rig;
}

static void
assert_shows(const void *bytes, size_t size)
{
  g_autoptr(Rig) rig = rig_with_font(SHOW, bytes, size);
  rig_play(rig, 1);
  assert_printed(rig, "(5, 4)");
  g_assert_cmphex(rig_pixel(rig, 1, 0), ==, 0);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0xFF0000);
  g_assert_cmphex(rig_pixel(rig, 2, 2), ==, 0x00FF00);
  g_assert_cmphex(rig_pixel(rig, 4, 2), ==, 0);
}

static void
test_forms(void)
{
  assert_shows(sample_bmfont_text, strlen(sample_bmfont_text));
  assert_shows(sample_bmfont_xml, strlen(sample_bmfont_xml));
  Buffer binary = sample_bmfont_binary();
  assert_shows(binary.data, binary.size);
  buffer_free(&binary);

  g_autoptr(GString) from_windows = g_string_new(sample_bmfont_text);
  g_string_replace(from_windows, "\n", "\r\n", 0);
  g_string_prepend(from_windows, "\xEF\xBB\xBF");
  assert_shows(from_windows->str, from_windows->len);
}

/* It is white on black, and changes while the game runs. */
static void
test_grey_page(void)
{
  g_autoptr(Rig) rig = rig_with_font(SHOW, sample_bmfont_text, strlen(sample_bmfont_text));
  rig_play(rig, 1);
  const guint32 black = 0x000000FF, white = 0xFFFFFFFF;
  rig_put_image(rig, "sheet.png", 4, 2,
                (guint32[]){white, white, black, black, white, white, black, black});
  g_assert_true(engine_reload_file(rig->engine, "sheet.png"));
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0xFFFFFF);
  g_assert_cmphex(rig_pixel(rig, 2, 1), ==, 0x00FF00);
}

static void
test_fallback(void)
{
  g_autoptr(Rig) rig = rig_with_font("LOADFONT \"a.fnt\", \"both\"\n"
                                     "LOADFONT \"b.fnt\", \"f\" !! fallback([\"both\"])\n"
                                     "TEXT (0, 0), \"BA\" !! font(\"f\")\n",
                                     sample_bmfont_text, strlen(sample_bmfont_text));
  g_autoptr(GString) other = g_string_new(sample_bmfont_text);
  g_string_replace(other, "id=65 x=0  y=0", "id=66 x=0 y=2", 0);
  memory_files_put(rig->files, "b.fnt", other->str, -1);
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 0, 1), ==, 0x0000FF);
  g_assert_cmphex(rig_pixel(rig, 3, 1), ==, 0xFF0000);
}

static void
test_refusals(void)
{
  static const char *const cases[][3] = {
      {"sheet.png", "gone.png", "gone.png"}, {"x=2 ", "x=3 ", "outside its picture"},
      {"count=2", "count=90", "cut off"},    {"packed=0", "packed=1", "packed channels"},
      {"page=0", "page=64", "limit of 64"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) file = g_string_new(sample_bmfont_text);
    g_string_replace(file, cases[i][0], cases[i][1], 1);
    g_autoptr(Rig) rig = rig_with_font(SHOW, file->str, file->len);
    engine_run_frame(rig->engine);
    g_assert_nonnull(strstr(engine_error(rig->engine)->message, cases[i][2]));
  }
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/files/bmfont/forms", test_forms);
  g_test_add_func("/files/bmfont/grey-page", test_grey_page);
  g_test_add_func("/files/bmfont/fallback", test_fallback);
  g_test_add_func("/files/bmfont/refusals", test_refusals);
  return rig_run_tests();
}
