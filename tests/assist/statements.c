/* Finding the statements that make assets, and the smallest edits of them. */
#include "lang/assist/call-edits.h"
#include "tests/assist/sample.h"

static AssetStatement
at_cursor(const Sample *sample)
{
  AssetStatement statement;
  g_assert_true(asset_statement_at(sample->program, 0, sample->cursor, &statement));
  return statement;
}

static void
assert_edited(const Sample *sample, Edits *edits, const char *wanted)
{
  edits_sort(edits);
  g_autofree char *text = sample_edited(sample, 0, edits);
  g_assert_cmpstr(text, ==, wanted);
  edits_free(edits);
}

static void
test_finding(void)
{
  g_autoptr(Sample) sample = sample_new("LOADIMG \"art/hero.png\", \"hero\"\nrows = [\"#|\"]\n"
                                        "MAKEMAP \"cave\", rows, \"hero\", {\"#\": 0}\n"
                                        "MAKESOUND \"a\", 1 : MAKESONG \"b\", [\"a\"]\n");
  AssetStatement statement = at_cursor(sample);
  Buffer name = {0};

  g_assert_cmpstr(asset_statement_name(&statement), ==, "cave");
  g_assert_true(asset_statement_named(sample->program, ASSET_IMAGE, "HERO", &statement));
  g_assert_cmpstr(statement.file, ==, "art/hero.png");
  g_assert_true(asset_statement_named(sample->program, ASSET_SOUND, "b", &statement));
  g_assert_cmpint(statement.kind, ==, ASSET_SONG);
  asset_unused_name(sample->program, ASSET_SONG, "a", &name);
  g_assert_cmpstr(name.data, ==, "a2");
  buffer_free(&name);
}

static void
test_rows_that_are_built(void)
{
  g_autoptr(Sample) sample = sample_new("rows = []\nPUSH rows, \"#\"\nMAKEIMAGE \"a|\", rows\n");
  const Node *call = at_cursor(sample).call;
  g_assert_null(asset_argument_literal(sample->program, call, call_argument(call, 1)));
}

static void
test_properties(void)
{
  static const struct {
    const char *before, *wave, *decay, *after;
  } rows[] = {
      {"", "1", "2", " !! wave(1) decay(2)"},
      {" !! wave( 1 ) ' Hi", "3", NULL, " !! wave( 3 ) ' Hi"},
      {" !! wave(1) decay(2)", NULL, NULL, ""},
      {" !! wave(1) slide(5) decay(2)", NULL, NULL, " !! slide(5)"},
      {" !! wave(1) decay(2) slide(5)", NULL, NULL, " !! slide(5)"},
      {" !! wave(1)", NULL, "2", " !! decay(2)"},
      {" !! slide(5) wave(1)", NULL, "2", " !! slide(5) decay(2)"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autofree char *text = g_strconcat("|MAKESOUND \"a\", 1", rows[i].before, NULL);
    g_autofree char *wanted = g_strconcat("MAKESOUND \"a\", 1", rows[i].after, NULL);
    g_autoptr(Sample) sample = sample_new(text);
    Edits edits = {0};
    call_set_properties(sample->program, at_cursor(sample).call,
                        (PropertyText[]){{"wave", rows[i].wave}, {"decay", rows[i].decay}}, 2,
                        &edits);
    assert_edited(sample, &edits, wanted);
  }
}

static void
test_items(void)
{
  static const char *const items[] = {"1", "2", "3"};
  static const struct {
    const char *before;
    size_t count;
    const char *after;
  } rows[] = {
      {"[1,  5]", 3, "[1,  2, 3]"},
      {"[\n  1, ' Top\n  5\n]", 3, "[\n  1, ' Top\n  2,\n  3\n]"},
      {"[\n  1,\n  2,\n  3\n]", 2, "[\n  1,\n  2\n]"},
      {"[7]", 2, "[\n    1,\n    2\n]"},
      {"[1, 2]", 0, "[]"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autofree char *text = g_strconcat("|MAKEIMAGE \"a\", ", rows[i].before, NULL);
    g_autofree char *wanted = g_strconcat("MAKEIMAGE \"a\", ", rows[i].after, NULL);
    g_autoptr(Sample) sample = sample_new(text);
    Edits edits = {0};
    literal_set_items(sample->program, call_argument(at_cursor(sample).call, 1), items,
                      rows[i].count, true, &edits);
    assert_edited(sample, &edits, wanted);
  }
}

static void
test_lines(void)
{
  g_autoptr(Sample) sample = sample_new("IF 1 THEN\n  |MAKESOUND \"a\", 1\nEND IF\n");
  Edits added = {0}, removed = {0};

  statement_insert_before(sample->program, at_cursor(sample).call, "CLS\nCLS\n", &added);
  assert_edited(sample, &added, "IF 1 THEN\n  CLS\n  CLS\n  MAKESOUND \"a\", 1\nEND IF\n");
  statement_remove(sample->program, at_cursor(sample).call, &removed);
  assert_edited(sample, &removed, "IF 1 THEN\nEND IF\n");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/statements/finding", test_finding);
  g_test_add_func("/statements/rows-that-are-built", test_rows_that_are_built);
  g_test_add_func("/statements/properties", test_properties);
  g_test_add_func("/statements/items", test_items);
  g_test_add_func("/statements/lines", test_lines);
  return g_test_run();
}
