/* Numbers, UTF-8, suggestions and stored fields. */
#include <glib.h>
#include <math.h>

#include "base/buffer.h"
#include "base/number.h"
#include "base/problem.h"
#include "base/reader.h"
#include "base/suggest.h"
#include "base/utf8.h"

static void
test_number_format(void)
{
  static const struct {
    double value;
    const char *text;
  } cases[] = {{0, "0"},
               {-0.0, "0"},
               {-12, "-12"},
               {0.1 + 0.2, "0.3"},
               {1e15, "1e+15"},
               {1e-5, "1e-05"},
               {-INFINITY, "-inf"},
               {-NAN, "nan"},
               {999999999999999, "999999999999999"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    NumberText got = number_format(cases[i].value);
    g_assert_cmpstr(got.text, ==, cases[i].text);
  }
}

static void
test_number_parse_ends(void)
{
  static const struct {
    const char *text;
    size_t used;
    double value;
  } cases[] = {{".5)", 2, 0.5},   {"1e3", 3, 1000}, {"1else", 1, 1}, {"2e+", 1, 2},
               {"1.2.3", 3, 1.2}, {".", 0, 0},      {"007", 3, 7},   {"1e-99999999999", 14, 0}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    double value = 0;
    g_assert_cmpuint(number_parse(cases[i].text, strlen(cases[i].text), &value), ==, cases[i].used);
    g_assert_cmpfloat(value, ==, cases[i].value);
  }
}

static void
test_number_parse_rounds_as_strtod(void)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed(1);
  for (int i = 0; i < 20000; i++) {
    char format[8], text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%dg", g_rand_int_range(chance, 1, 20));
    g_ascii_formatd(text, sizeof text, format,
                    g_rand_double(chance) * pow(10, g_rand_int_range(chance, -20, 20)));
    double value = -1;
    g_assert_cmpuint(number_parse(text, strlen(text), &value), ==, strlen(text));
    g_assert_cmpfloat(value, ==, g_ascii_strtod(text, NULL));
  }
}

static void
test_utf8_agrees_with_glib(void)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed(2);
  static const char edges[] =
      "a\x7F\x80\x8F\x90\x9F\xA0\xBD\xBF\xC0\xC2\xDF\xE0\xED\xEF\xF0\xF4\xF5";
  for (int i = 0; i < 50000; i++) {
    char text[5] = "";
    for (size_t k = 0; k < 4; k++)
      text[k] = edges[g_rand_int_range(chance, 0, sizeof edges - 1)];
    const char *end;
    g_utf8_validate(text, 4, &end);
    g_assert_cmpuint(utf8_valid_size(text, 4), ==, (size_t)(end - text));
  }
}

static void
test_utf8_round_trip(void)
{
  for (uint32_t c = 1; c < 0x110100; c += 37) {
    char text[UTF8_MAX_BYTES];
    size_t size = utf8_encode(c, text), offset = 0;
    g_assert_cmpuint(utf8_next(text, size, &offset), ==,
                     g_unichar_validate(c) ? c : UTF8_REPLACEMENT);
    g_assert_cmpuint(offset, ==, size);
    g_assert_cmpuint(utf8_length(text, size), ==, 1);
  }
}

static const char *
nearest(const char *written)
{
  static const char *const names[] = {"score", "SPRITE", "x", "lives", "live_bullets"};
  Suggestion near = suggestion_for(written);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    suggestion_consider(&near, names[i]);
  return near.best;
}

static void
test_suggest(void)
{
  g_assert_cmpstr(nearest("scroe"), ==, "score");
  g_assert_cmpstr(nearest("sprit"), ==, "SPRITE");
  g_assert_cmpstr(nearest("livebullet"), ==, "live_bullets");
  g_assert_null(nearest("y"));
  g_assert_null(nearest("gravity"));
}

static void
test_fields(void)
{
  Buffer stored = {0};
  buffer_add_u32(&stored, 0x01020304);
  buffer_add_double(&stored, -1.5);
  g_assert_cmpmem(stored.data, (int)stored.size, "\4\3\2\1\0\0\0\0\0\0\xF8\xBF", 12);

  Reader reader = reader_of(stored.data, stored.size);
  g_assert_cmphex(reader_u32(&reader), ==, 0x01020304);
  g_assert_cmpfloat(reader_double(&reader), ==, -1.5);
  g_assert_false(reader.failed);
  g_assert_cmpuint(reader_u8(&reader), ==, 0);
  g_assert_true(reader.failed);
  buffer_free(&stored);
}

static void
test_long_problem_stays_utf8(void)
{
  g_autoptr(GString) name = g_string_new(NULL);
  for (int i = 0; i < 600; i++)
    g_string_append(name, "é");
  Problem problem;
  g_assert_false(problem_set(&problem, "%s", name->str));
  g_assert_true(g_utf8_validate(problem.message, -1, NULL));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number/format", test_number_format);
  g_test_add_func("/number/parse-ends", test_number_parse_ends);
  g_test_add_func("/number/parse-rounds-as-strtod", test_number_parse_rounds_as_strtod);
  g_test_add_func("/utf8/agrees-with-glib", test_utf8_agrees_with_glib);
  g_test_add_func("/utf8/round-trip", test_utf8_round_trip);
  g_test_add_func("/suggest/nearest", test_suggest);
  g_test_add_func("/fields/little-endian", test_fields);
  g_test_add_func("/problem/stays-utf8", test_long_problem_stays_utf8);
  return g_test_run();
}
