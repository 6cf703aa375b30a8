/* What works on single lines: blocks, comments, numbers and colors. */
#include "lang/assist/blocks.h"
#include "lang/assist/comments.h"
#include "lang/assist/literals.h"
#include "tests/assist/sample.h"

static void
test_blocks(void)
{
  static const struct {
    const char *line, *closer;
    bool indents;
  } cases[] = {
      {"IF x THEN", "END IF", true},
      {"if x ' then y", "END IF", true},
      {"IF x THEN PRINT 1", "", false},
      {"FOR i = 1 TO 3 : PRINT i : NEXT", "", false},
      {"x = 1 : DO", "LOOP", true},
      {"ELSE", "", true},
      {"SHADER \"a\"", "END SHADER", true},
      {"shader = 1", "", false},
      {"WHEN DRAWING", "END WHEN", true},
      {"PRINT \"DO\"", "", false},
      {"list = [", "", true},
      {"", "", false},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    LineShape shape = line_shape(cases[i].line);
    g_assert_cmpstr(block_words[shape.left_open].closer, ==, cases[i].closer);
    g_assert_cmpint(shape.indents, ==, cases[i].indents);
  }
  g_assert_cmpint(blocks_left_open("DO\nDO\nLOOP\n", BLOCK_DO), ==, 1);
  g_assert_cmpint(blocks_left_open("WHILE 1\nEND WHILE\nWEND", BLOCK_WHILE), ==, -1);
  g_assert_cmpint(block_open_at_end("DO\nDO\nDO\nLOOP\n", BLOCK_DO), ==, 3);
}

static void
test_comments(void)
{
  static const char *const cases[][2] = {
      {"  a\n\n    b", "  ' a\n\n  '   b"},
      {"  ' a\n\n  '   b", "  a\n\n    b"},
      {"'a\nb", "' 'a\n' b"},
      {"'a\r\n'", "a\r\n"},
      {"  ", "  "},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Sample) sample = sample_new(cases[i][0]);
    Edits edits = {0};
    comments_toggle(cases[i][0], "'", &edits);
    g_autofree char *result = sample_edited(sample, 0, &edits);
    g_assert_cmpstr(result, ==, cases[i][1]);
    edits_free(&edits);
  }
}

static void
test_numbers(void)
{
  static const struct {
    const char *line;
    int notches;
    const char *result;
  } cases[] = {
      {"x = 1|0", 3, "x = 13"},
      {"x = |0.5", 1, "x = 0.51"},
      {"x = |.5", 10, "x = 0.6"},
      {"x = |4.0", -5, "x = 3.5"},
      {"x = |0.125", 1, "x = 0.126"},
      {"x = -|1", 3, "x = 2"},
      {"x = -|0.01", 1, "x = 0.00"},
      {"x = y -|1", 3, "x = y -4"},
      {"x = y-|1", -3, "x = y- -2"},
      {"USE NUMBER n DEFAULT -|1", 2, "USE NUMBER n DEFAULT 1"},
      {"x = |2e3", 1, "x = 3e3"},
      {"x = &H|0F", 1, "x = &H10"},
      {"x2| = y", 1, NULL},
      {"x = \"1|2\"", 1, NULL},
      {"' 1|2", 1, NULL},
      {"c = #12|3456", 1, NULL},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) line = g_string_new(cases[i].line);
    NumberLiteral literal;
    Buffer text = {0};
    g_string_replace(line, "|", "", 1);
    bool found = number_literal_at(line->str, (uint32_t)strcspn(cases[i].line, "|"), &literal);
    if (found) {
      number_literal_write(&literal,
                           literal.value + cases[i].notches * number_literal_step(&literal), &text);
      g_string_erase(line, literal.start, literal.end - literal.start);
      g_string_insert(line, literal.start, buffer_text(&text));
    }
    g_assert_cmpstr(found ? line->str : NULL, ==, cases[i].result);
    buffer_free(&text);
  }
}

static void
test_colors(void)
{
  ColorLiterals found = {0};
  Buffer text = {0};

  color_literals_find("x = [#FF8000, rgb(1, .5, 0), #00000080, RGB(x, 0, 0), \"#FFFFFF\"]", &found);
  g_assert_cmpuint(found.count, ==, 3);
  EACH_ITEM (const ColorLiteral, literal, &found) {
    color_literal_write(literal, literal->parts, &text);
    color_literal_write(literal, (double[]){0, 0.2, 1, 0.6}, &text);
  }
  g_assert_cmpstr(buffer_text(&text), ==,
                  "#FF8000#0033FF99RGB(1, 0.5, 0)RGBA(0, 0.2, 1, 0.6)#00000080#0033FF99");
  buffer_free(&text);
  ARRAY_FREE(&found);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/lines/blocks", test_blocks);
  g_test_add_func("/lines/comments", test_comments);
  g_test_add_func("/lines/numbers", test_numbers);
  g_test_add_func("/lines/colors", test_colors);
  return g_test_run();
}
