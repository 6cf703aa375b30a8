/* What a host asks before it edits: the smallest edits, where a line goes, and a slider's range. */
#include "lang/assist/diff.h"
#include "lang/assist/file-kinds.h"
#include "lang/assist/moves.h"
#include "lang/assist/outline.h"
#include "lang/assist/touch-buttons.h"
#include "lang/assist/values.h"
#include "tests/assist/sample.h"

static char *
apply(const char *text, Edits *edits)
{
  Source *source = source_new(0, "", memory_copy_text(text), (uint32_t)strlen(text));
  Buffer result = {0};

  edits_apply(edits, source, &result);
  source_free(source);
  edits_free(edits);
  return buffer_take(&result);
}

static Edits
diff(const char *old, const char *new)
{
  Edits edits = {0};
  diff_narrow_edit(old, (TextEdit){{0, 0, (uint32_t)strlen(old)}, new}, &edits);
  return edits;
}

static char *
random_text(GRand *random)
{
  static const char *const pieces[] = {"a", "b", "é", "è", "\n", "\n", "\r\n", " ", "c\n"};
  GString *text = g_string_new(NULL);

  for (int i = g_rand_int_range(random, 0, 30); i > 0; i--)
    g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
  return g_string_free(text, FALSE);
}

static void
test_diff_gives_the_new_text(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(13);

  for (int round = 0; round < 5000; round++) {
    g_autofree char *old = random_text(random), *new = random_text(random);
    Edits edits = diff(old, new);
    uint32_t done = 0;
    EACH_ITEM (const TextEdit, edit, &edits.list) {
      g_assert_cmpuint(edit->span.start, >=, done);
      g_assert_true(g_utf8_validate(edit->text, -1, NULL));
      g_assert_true(g_utf8_validate(old, edit->span.start, NULL));
      done = edit->span.end;
    }
    g_autofree char *result = apply(old, &edits);
    g_assert_cmpstr(result, ==, new);
  }
}

static void
test_diff_is_small(void)
{
  static const char *const cases[][3] = {
      {"a = 1\nb\nc = 1\n", "a = 2\nb\nc = 3\n", "[1|2][1|3]"},
      {"x\nx\nx\n", "y\ny\ny\n", "[x|y][x|y][x|y]"},
      {"DO\nCLS\nLOOP\n", "' top\nDO\n  CLS\nLOOP\n", "[|' top\n][|  ]"},
      {"PRINT 1\n", "' why\nPRINT 2\n", "[|' why\n][1|2]"},
      {"a\nb\nc\nd\n", "b\nc\nd\na\n", "[a\n|][|a\n]"},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) told = g_string_new(NULL);
    Edits edits = diff(cases[i][0], cases[i][1]);
    EACH_ITEM (const TextEdit, edit, &edits.list)
      g_string_append_printf(told, "[%.*s|%s]", (int)(edit->span.end - edit->span.start),
                             cases[i][0] + edit->span.start, edit->text);
    g_assert_cmpstr(told->str, ==, cases[i][2]);
    edits_free(&edits);
  }
}

static void
test_moves(void)
{
  static const char *const cases[][5] = {
      {"main.bas", "art/a.png", "art/b\".png",
       "f(\".\\Art\\A.png\", \"art/a.png2\") ' \"art/a.png\"",
       "f(\"art/b\"\".png\", \"art/a.png2\") ' \"art/a.png\""},
      {"lib/x.bas", "art", "pics", "\"art\" \"art/\" + n \"art/s\" \"artist/a.png\"",
       "\"art\" \"pics/\" + n \"pics/s\" \"artist/a.png\""},
      {"maps/a.tmx", "a&b.tsx", "c&d.tsx", "<t source=\"../a&amp;b.tsx\" x=\"a&amp;b.tsx\"/>",
       "<t source=\"../c&amp;d.tsx\" x=\"a&amp;b.tsx\"/>"},
      {"maps/a.tmj", "maps/t.png", "maps/u.png", "{\"image\": \".\\/t.png\"}",
       "{\"image\": \"u.png\"}"},
      {"maps/a.json", "maps/t.png", "maps/u.png",
       "{\"tilewidth\": 8, \"tilecount\": 1, \"image\": \"t.png\"}",
       "{\"tilewidth\": 8, \"tilecount\": 1, \"image\": \"u.png\"}"},
      {"data/a.json", "art", "pics", "[\"art/a.png\"]", "[\"pics/a.png\"]"},
      {"art/a.fnt", "art/t.png", "art/u.png", "page file=\"t.png\"", "page file=\"u.png\""},
      {"fx/a.fs", "fx/t.png", "fx/u.png", "/*{\"PATH\": \"t.png\"}*/", "/*{\"PATH\": \"u.png\"}*/"},
      {"fx.glsl", "a.glsl", "b.glsl", "@include a.glsl\r\n", "@include b.glsl\r\n"},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    Edits edits = {0};
    move_follow(cases[i][0], cases[i][3], cases[i][1], cases[i][2], &edits);
    g_autofree char *result = apply(cases[i][3], &edits);
    g_assert_cmpstr(result, ==, cases[i][4]);
  }
}

static void
test_end_of_setup(void)
{
  static const char *const cases[] = {
      "' title\n|CLS\n",
      "CONST a = 1\nSUB f()\nEND SUB\n|x = 1\nCONST b = 2\n",
      "x = 1\nSCREEN 64, 64\nLOADIMG \"art/hero.png\", \"h\" ' why\n|DO\nLOOP\nSCREEN 8, 8\n",
      "|CLS\nPAUSE\nLOADIMG \"art/hero.png\", \"h\"\n",
      "INCLUDE \"lib.bas\"|",
      "' nothing yet\n|",
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Sample) sample = sample_new(cases[i]);
    if (outline_end_of_setup(sample->program).start != sample->cursor)
      sample_fail(cases[i], "another place");
  }
}

static void
test_slider_ranges(void)
{
  static const struct {
    double value;
    SliderRange range;
  } cases[] = {{0, {0, 1, 0.01}},        {0.3, {0, 1, 0.01}},  {1, {0, 2, 0.01}}, {4, {0, 10, 0.1}},
               {0.004, {0, 0.01, 1e-4}}, {-3, {-10, 10, 0.1}}, {240, {0, 500, 1}}};

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    SliderRange range = slider_range(NULL, &cases[i].value, 1);
    g_assert_cmpfloat_with_epsilon(range.from, cases[i].range.from, 1e-12);
    g_assert_cmpfloat_with_epsilon(range.to, cases[i].range.to, 1e-12);
    g_assert_cmpfloat_with_epsilon(range.step, cases[i].range.step, 1e-12);
  }
  g_assert_cmpfloat(slider_snap((SliderRange){-1, 1, 0.1}, 0.3001), ==, 0.3);
  g_assert_cmpfloat(slider_snap((SliderRange){-1, 1, 0.1}, -0.7001), ==, -0.7);
}

static void
test_file_kinds(void)
{
  g_assert_cmpint(file_kind_of("art/Hero.PNG"), ==, FILE_KIND_IMAGE);
  g_assert_cmpint(file_kind_of("old.png/readme"), ==, FILE_KIND_OTHER);
  g_assert_cmpint(file_kind_for_role(ROLE_MAP), ==, FILE_KIND_MAP);
  g_assert_cmpint(file_kind_for_role(ROLE_FILE), ==, FILE_KIND_DATA);
}

static void
test_touch_buttons(void)
{
  static const char *const cases[][2] = {
      {"CLS\n", "TOUCHBUTTONS [\"up\"]\nCLS\n"},
      {"TOUCHBUTTONS [\"a\", \"b\"]\n", "TOUCHBUTTONS [\"up\"]\n"},
      {"TOUCHBUTTONS ' why\n", "TOUCHBUTTONS [\"up\"] ' why\n"},
      {"TOUCHBUTTONS()\n", "TOUCHBUTTONS([\"up\"])\n"},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Sample) sample = sample_new(cases[i][0]);
    Edits edits = {0};
    touch_choice_set(sample->program, (const char *const[]){"up"}, 1, &edits);
    g_autofree char *text = apply(cases[i][0], &edits);
    g_assert_cmpstr(text, ==, cases[i][1]);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/edits/diff-gives-the-new-text", test_diff_gives_the_new_text);
  g_test_add_func("/edits/diff-is-small", test_diff_is_small);
  g_test_add_func("/edits/moves", test_moves);
  g_test_add_func("/edits/end-of-setup", test_end_of_setup);
  g_test_add_func("/edits/slider-ranges", test_slider_ranges);
  g_test_add_func("/edits/file-kinds", test_file_kinds);
  g_test_add_func("/edits/touch-buttons", test_touch_buttons);
  return g_test_run();
}
