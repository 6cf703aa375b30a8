/* Hover, going to a definition, renaming and F1. */
#include "lang/assist/describe.h"
#include "lang/assist/rename.h"
#include "lang/assist/shader-variables.h"
#include "lang/assist/subject.h"
#include "tests/assist/sample.h"

#define GLOW(name, reach)                                               \
  "SHADER \"" name "\"\nUSE NUMBER " reach " DEFAULT 4\nWHEN DRAWING\n" \
  "SET COLOR = IMAGE * reach\nEND WHEN\nEND SHADER\n"

static Mention
mention_of(const Sample *sample)
{
  Mention mention;
  g_assert_true(mention_at(sample->program, 0, sample->cursor, &mention));
  return mention;
}

static void
test_hover(void)
{
  static const char *const cases[][3] = {
      {"PRINT RA|D(90)", "RAD(x)", "radians"},
      {"at = (1, 2)\nPRINT a|t", "at", "Its value is a pair."},
      {"' How many.\nCONST n = 2 * 3\nPRINT |n", "CONST n = 6", "How many."},
      {"INCLUDE \"lib.bas\"\nfi|re 1, 2", "SUB fire(x, y)", "Shoots from a place."},
      {"SET SPRITE 1 !! an|gle(3)", "angle(a number)", "degrees"},
      {GLOW("glow", "rea|ch"), "USE NUMBER reach DEFAULT 4", "inspector"},
      {"SHADER \"s\"\nWHEN DRAWING\np = UV\nSET COLOR = OWNTEXTURE(|p)\nEND WHEN\nEND SHADER", "p",
       "a pair"},
      {"LOADIMG \"art/hero.png\", \"hero\"\nPUTIMAGE (0, 0), \"He|ro\"",
       "LOADIMG \"art/hero.png\", \"hero\"", ""},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Sample) sample = sample_new(cases[i][0]);
    Mention mention = mention_of(sample);
    Description description = {0};
    describe_mention(sample->program, &mention, &description);
    g_assert_cmpstr(buffer_text(&description.code), ==, cases[i][1]);
    if (!strstr(buffer_text(&description.help), cases[i][2]))
      sample_fail(cases[i][0], buffer_text(&description.help));
    description_free(&description);
  }
}

static void
test_definitions(void)
{
  static const char *const cases[][2] = {
      {"PRINT 1\nscore = 1\nPRINT sco|re", "main.bas:2:1"},
      {"x = 1\nSUB a(x)\nPRINT |x\nEND SUB", "main.bas:2:7"},
      {"INCLUDE \"lib.bas\"\nFI|RE 1, 2", "lib.bas:3:5"},
      {GLOW("glow", "reach") "SET LAYER 0 !! shader(\"gl|ow\")", "main.bas:1:9"},
      {GLOW("glow", "reach") "SET LAYER 0 !! shader_params({rea|ch: 1})", "main.bas:2:12"},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Sample) sample = sample_new(cases[i][0]);
    Mention mention = mention_of(sample);
    Span span;
    g_assert_true(mention_find_definition(sample->program, &mention, &span));
    const Source *source = program_source(sample->program, span);
    Position position = source_position(source, span.start);
    g_autofree char *place =
        g_strdup_printf("%s:%u:%u", source->path, position.line, position.column);
    g_assert_cmpstr(place, ==, cases[i][1]);
  }
}

/* The text of `file` afterwards, or why it was refused. */
static char *
renamed(const char *text, const char *name, uint32_t file)
{
  g_autoptr(Sample) sample = sample_new(text);
  Mention mention = mention_of(sample);
  Edits edits = {0};
  Problem problem;
  char *result = rename_mentions(sample->program, &mention, name, &edits, &problem)
                     ? sample_edited(sample, file, &edits)
                     : g_strdup(problem.message);
  edits_free(&edits);
  return result;
}

static void
test_rename(void)
{
  static const char *const cases[][3] = {
      {"x| = 1 ' x\nPRINT X; \"x\"; {x: x}.x", "n", "n = 1 ' x\nPRINT n; \"x\"; {x: n}.x"},
      {"x = 1\nSUB a(|x)\nPRINT x\nEND SUB", "n", "x = 1\nSUB a(n)\nPRINT n\nEND SUB"},
      {"FOR |i = 1 TO 2\nNEXT I", "row", "FOR row = 1 TO 2\nNEXT row"},
      {"DIM |a(3)\na(1) = a[2]", "grid", "DIM grid(3)\ngrid(1) = grid[2]"},
      {"|d = DISTANCE(1, 2)", "distance", "distance = DISTANCE(1, 2)"},
      {"x| = 1\nSUB a()\nGLOBAL x\nx = 2\nEND SUB", "n",
       "n = 1\nSUB a()\nGLOBAL n\nn = 2\nEND SUB"},
      {GLOW("gl|ow", "reach") "SET LAYER 0 !! shader(\"Glow\")", "soft light",
       GLOW("soft light", "reach") "SET LAYER 0 !! shader(\"soft light\")"},
      {GLOW("glow", "rea|ch") "SET LAYER 0 !! shader_params({reach: 1})", "far",
       "SHADER \"glow\"\nUSE NUMBER far DEFAULT 4\nWHEN DRAWING\nSET COLOR = IMAGE * far\n"
       "END WHEN\nEND SHADER\nSET LAYER 0 !! shader_params({far: 1})"},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *result = renamed(cases[i][0], cases[i][1], 0);
    g_assert_cmpstr(result, ==, cases[i][2]);
  }
  g_autofree char *library = renamed("INCLUDE \"lib.bas\"\nPRINT li|ves", "hearts", 1);
  g_assert_nonnull(strstr(library, "CONST hearts = 3"));
  g_assert_nonnull(strstr(library, "PRINT x, y, hearts"));
}

static void
test_rename_refusals(void)
{
  static const char *const cases[][3] = {
      {"x| = 1 : y = 2", "Y", "already used"},
      {"x| = 1 : PRINT TIME", "time", "already used"},
      {"y = 1\nSUB a(|x)\nPRINT x + y\nEND SUB", "y", "already used"},
      {"x| = 1", "next", "reserved"},
      {"x| = 1", "2nd", "digit"},
      {"x| = 1", "", "digit"},
      {"x| = 1", "x$", "closing $"},
      {"PRINT SI|N(1)", "wave", "that the program defines"},
      {"x| = 1\nPRINT (x", "y", "errors first"},
      {GLOW("a", "rea|ch") GLOW("b", "reach") "SET LAYER 0 !! shader_params({reach: 1})", "far",
       "another shader"},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *result = renamed(cases[i][0], cases[i][1], 0);
    if (!strstr(result, cases[i][2]))
      sample_fail(cases[i][0], result);
  }
}

static void
test_subjects(void)
{
  static const char *const cases[][2] = {
      {"PRINT s|in(1)", "built-in SIN"},
      {"SET SPR|ITE 1 !! x(1)", "built-in SET SPRITE"},
      {"SET SPRITE 1 !! sca|le(1)", "built-in SET SPRITE"},
      {"x = CLAMP(1, |2, 3)", "built-in CLAMP"},
      {"x = smoothstep|", "built-in SMOOTHSTEP"},
      {"f|or i = 1 to 2\nnext", "language.md FOR"},
      {"sha|der \"a\"", "shaders.md SHADER"},
      {"x = tile|s", "word tiles"},
      {"sco|re = 1", "word "},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Sample) sample = sample_new(cases[i][0]);
    Subject subject = subject_at(sample->program, 0, sample->cursor);
    g_autofree char *found = subject.builtin ? g_strconcat("built-in ", subject.builtin->name, NULL)
                                             : g_strconcat(subject.guide ? subject.guide : "word",
                                                           " ", subject.words, NULL);
    g_assert_cmpstr(found, ==, cases[i][1]);
  }
}

static void
test_item_of_for_each(void)
{
  g_autoptr(Sample) sample = sample_new("SHADER \"s\"\nWHEN DRAWING\nFOR EACH item IN [1, 2]\n"
                                        "SET COLOR = item\nNEXT\nEND WHEN\nEND SHADER\n");
  g_assert_nonnull(shader_find_variable(sample->program->shaders.items[0], "item"));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/names/hover", test_hover);
  g_test_add_func("/names/definitions", test_definitions);
  g_test_add_func("/names/rename", test_rename);
  g_test_add_func("/names/rename-refusals", test_rename_refusals);
  g_test_add_func("/names/subjects", test_subjects);
  g_test_add_func("/names/item-of-for-each", test_item_of_for_each);
  return g_test_run();
}
