/* What the checker refuses, in which words and on which line, and both sides of each limit. */
#include "tests/shader/stage.h"

/* With no members, the lines start on line 3. */
static const struct {
  const char *members, *lines;
  uint32_t line;
  const char *words;
} mistakes[] = {
    {"", "a = 1\nb = 2\nc = 3\n' a comment\nSET COLOR = IMAGE + UV", 7,
     "a color (4 numbers) on its left and a pair (2 numbers)"},
    {"", "SET COLOR = UV", 3, "SET COLOR needs a color, but this is a pair"},
    {"", "IF UV THEN x = 1", 3, "a condition is one number"},
    {"", "x = UV < 1", 3, "compares two numbers"},
    {"", "x = UV = 1", 3, "the same size"},
    {"", "x = 1\nx = UV", 4, "“x” holds a number"},
    {"", "x = UV.z", 3, "has no “.z”"},
    {"", "x = UV.size", 3, "a vector has no “.size”"},
    {"", "x = TIME.x", 3, "one number"},
    {"", "x = (IMAGE, 1)", 3, "these make 5 numbers"},
    {"", "x = RGBA(UV, 1)", 3, "needs 4 numbers in all, but is given 3"},
    {"", "x = NOISE(IMAGE)", 3, "from 1 to 3 numbers"},
    {"", "x = MIX(UV, IMAGE, 1)", 3, "MIX is given a pair"},
    {"", "x = SIN()", 3, "needs more values"},
    {"", "x = SIN(1, 2)", 3, "too many values"},
    {"", "x = RND()", 3, "RND needs numbers"},
    {"", "x = 1e39", 3, "too large"},
    {"", "x = \"a\"", 3, "no strings"},
    {"", "x = [1]", 3, "cannot hold a list"},
    {"", "x = {a: 1}", 3, "no maps"},
    {"", "x = [1, UV][0]", 3, "all its items the same size"},
    {"", "CONST w = [1, TIME]", 3, "not known until the shader runs"},
    {"", "CONST w = []", 3, "at least one item"},
    {"", "CONST w = [1]\nx = w + 1", 4, "“w” is a list"},
    {"", "CONST w = [1]\nx = w[UV]", 4, "an index is one number"},
    {"", "CONST w = [1]\nw[0] = 2", 4, "cannot set this"},
    {"", "x = UV[0]", 3, "must be a list"},
    {"", "FOR EACH x IN UV : NEXT", 3, "must be a list"},
    {"USE LIST l", "", 2, "the default of a USE LIST"},
    {"USE LIST l DEFAULT [1, (2, 3)]", "", 2, "of one size"},
    {"USE LIST l DEFAULT [1]", "l = 2", 4, "a shader cannot change"},
    {"", "x = RAMP(UV, [1, 2])", 3, "RAMP needs a number here"},
    {"", "x = RAMP(0, [1, 2], [0])", 3, "has 2 values and 1 places"},
    {"", "x = RAMP(0, [1, 2], [UV, UV])", 3, "single numbers"},
    {"", "x = CROSS(UV, UV)", 3, "needs a vector of 3 numbers here"},
    {"", "x = ROTATE(1, 1)", 3, "needs a pair here"},
    {"", "x = IIF(UV, 1, 2)", 3, "a condition is one number"},
    {"", "x = IIF(1, UV, IMAGE)", 3, "IIF is given a pair"},
    {"", "x = OWN", 3, "TEXTURE(OWN, UV)"},
    {"", "x = TEXTURE(\"hero\", UV)", 3, "must be a picture"},
    {"FUNCTION f(p)\np = 1\nRETURN 1\nEND FUNCTION", "x = f(OWN)", 3, "a shader cannot change"},
    {"WHEN DRAWING a !! scale(0)\nEND WHEN", "", 2, "above 0 and at most 8"},
    {"WHEN DRAWING a !! scale(ZOOM)\nEND WHEN", "", 2, "a plain number or a constant"},
    {"WHEN DRAWING a !! size(2)\nEND WHEN", "", 2, "Did you mean “scale”"},
    {"USE NUMBER a\nWHEN DRAWING a\nEND WHEN", "", 3, "already has a “a”"},
    {"WHEN DRAWING soft\nEND WHEN", "x = TEXTURE(sofft, UV)", 5, "Did you mean “soft”"},
    {"USE NUMBER r DEFAULT 64", "n = CEIL(r)\nFOR y = -n TO n\nFOR x = -n TO n\nNEXT\nNEXT", 5,
     "makes 16770 loop passes"},
    {"FUNCTION f(n)\nFOR i = 1 TO n : NEXT\nRETURN 1\nEND FUNCTION", "x = f(9000)\ny = f(9000)", 8,
     "makes 18000 loop passes"},
    {"", "DIM x(3)", 3, "has no DIM"},
    {"", "x = UV\nx[0] = 1", 4, "cannot set this"},
    {"", "x = UV\nx.xx = UV", 4, "the same part twice"},
    {"", "x = UV\nx.x = UV", 4, "“.x” needs a number"},
    {"", "shade = 1\nx = shaed", 4, "Did you mean “shade”"},
    {"", "x = SMOOTHSTPE(0, 1, 2)", 3, "Did you mean “SMOOTHSTEP”"},
    {"", "x = qqqq", 3, "nothing here gives “qqqq” a value"},
    {"", "x = qqqq(1)", 3, "no function called “qqqq”"},
    {"", "x = TIME(1)", 3, "is a value, not a function"},
    {"", "x = SIN", 3, "is a function"},
    {"", "x = ASC(\"a\")", 3, "does not work in a shader"},
    {"", "PRINT 1", 3, "cannot give commands"},
    {"", "END", 3, "does not work in a shader"},
    {"", "RETURN IMAGE", 3, "Write SET COLOR"},
    {"", "USE NUMBER x", 3, "USE"},
    {"", "x = 1\nCONST x = 2", 4, "already a variable"},
    {"", "FOR i = 0 TO UV : NEXT", 3, "FOR counts with single numbers"},
    {"", "FOR i = 0 TO 1 STEP 0 : NEXT", 3, "STEP of 0"},
    {"", "FOR i = 1 TO 10000\nFOR j = 1 TO 10000\nNEXT\nNEXT", 3, "makes 100010000 loop passes"},
    {"", "x = TEXTURE(UV, UV)", 3, "must be a picture"},
    {"USE IMAGE mask", "x = mask", 4, "TEXTURE(mask, UV)"},
    {"USE NUMBER a", "a = 1", 4, "a shader cannot change"},
    {"USE NUMBER a\nUSE COLOR A", "", 3, "already has a “A”"},
    {"CONST a = TIME", "", 2, "not known until the shader runs"},
    {"x = 1", "", 2, "WHEN DRAWING"},
    {"WHEN DRAWING\nEND WHEN", "", 4, "only one WHEN DRAWING"},
    {"  SUB go\n  END SUB", "", 2, "SUB cannot stand inside"},
    {"FUNCTION f(x)\nEND FUNCTION", "", 2, "gives nothing back"},
    {"FUNCTION f(x, x)\nRETURN x\nEND FUNCTION", "", 2, "already has a “x”"},
    {"FUNCTION f(x)\nRETURN x\nEND FUNCTION", "y = f(1, 2)", 6, "takes 1 value, but is given 2"},
    {"FUNCTION f(x)\nSET COLOR = x\nRETURN x\nEND FUNCTION", "", 3, "RETURN the color"},
    {"FUNCTION f(x)\nIF x THEN RETURN x\nRETURN UV\nEND FUNCTION", "y = f(1)", 4,
     "already returned a number"},
    {"FUNCTION f(x)\nRETURN g(x)\nEND FUNCTION\nFUNCTION g(x)\nRETURN f(x)\nEND FUNCTION",
     "y = f(1)", 6, "recursion"},
};

static void
test_mistakes(void)
{
  for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
    g_autoptr(Program) program = stage_load_shader(mistakes[i].members, mistakes[i].lines);
    stage_assert_error(program, &program->diagnostics, mistakes[i].line, mistakes[i].words);
    if (program->diagnostics.error_count != 1)
      g_error("one mistake gives several errors: %s", mistakes[i].words);
    g_assert_true(program->shaders.items[0]->is_broken);
  }
}

static void
test_names_of_the_program(void)
{
  static const char *const cases[][2] = {{"score", "a variable of the program"},
                                         {"title", "not a number or vector"},
                                         {"go(1)", "is a SUB"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    g_autofree char *text =
        g_strdup_printf("score = 1\nCONST title = \"a\"\nSUB go(n)\nEND SUB\n"
                        "SHADER \"s\"\nWHEN DRAWING\nx = %s\nEND WHEN\nEND SHADER\n",
                        cases[i][0]);
    g_autoptr(Program) program = stage_load(text, NULL);
    stage_assert_error(program, &program->diagnostics, 7, cases[i][1]);
  }
}

static void
test_forgotten_set(void)
{
  g_autoptr(Program) program = stage_load_shader("", "COLOR = IMAGE");
  const Diagnostic *warning = &ARRAY_LAST(&program->diagnostics.list);
  g_assert_cmpint(warning->severity, ==, SEVERITY_WARNING);
  g_assert_cmpstr(warning->fixes[0].edit.text, ==, "SET COLOR");
}

/* `format` may take the number of each copy. */
static char *
repeat(const char *start, const char *format, int count, const char *end)
{
  GString *text = g_string_new(start);
  for (int i = 0; i < count; i++)
    g_string_append_printf(text, format, i);
  return g_string_free(g_string_append(text, end), FALSE);
}

static void
test_limits(void)
{
  static const struct {
    bool is_members;
    int most;
    const char *start, *format, *end, *words;
  } limits[] = {
      {true, LIMIT_SHADER_VALUES, "", "USE COLOR c%d\n", "", "at most 128 numbers"},
      {true, LIMIT_SHADER_IMAGES, "", "USE IMAGE i%d\n", "", "at most 8 USE IMAGE"},
      {true, LIMIT_SHADER_LISTS, "", "USE LIST l%d DEFAULT [1]\n", "", "at most 16 USE LIST"},
      {true, LIMIT_SHADER_VALUES - 1, "USE LIST l DEFAULT [0", ", %d", "]", "at most 128 numbers"},
      {true, LIMIT_SHADER_PASSES, "", "WHEN DRAWING p%d\nEND WHEN\n", "", "at most 16 passes"},
      {true, LIMIT_SHADER_NAMES, "", "CONST c%d = 1\n", "", "at most 250 parameters"},
      {false, LIMIT_SHADER_NAMES, "", "v%d = (1, 2, 3)\n", "", "at most 250 variables"},
      {false, LIMIT_SHADER_LOOP_PASSES / 256, "", "FOR i = 1 TO 256 : x += 1 : NEXT\n", "",
       "the limit for all its loops together is 16384"},
      {false, LIMIT_SHADER_OPERATIONS / 2, "", "x = %d\n", "", "more than 20000 operations"},
      {false, LIMIT_SHADER_DEPTH - SHADER_BLOCK_DEPTH - 1, "x = TIME", " + %d", "", "deep"},
      {false, LIMIT_SHADER_DEPTH - SHADER_BLOCK_DEPTH - 1, "IF TIME\n", "ELSEIF ZOOM\n", "END IF",
       "deep"},
  };
  g_autoptr(Picture) picture = stage_picture(1, 1);
  for (size_t i = 0; i < COUNT_OF(limits); i++) {
    for (int extra = 0; extra <= 1; extra++) {
      g_autofree char *text =
          repeat(limits[i].start, limits[i].format, limits[i].most + extra, limits[i].end);
      g_autoptr(Program) program =
          limits[i].is_members ? stage_load_shader(text, "") : stage_load_shader("", text);
      if (extra) {
        stage_assert_error(program, &program->diagnostics, 0, limits[i].words);
        continue;
      }
      ShaderInputs inputs = stage_inputs(stage_shader(program), picture);
      for (Device device = ON_CPU; device < DEVICE_COUNT; device++) {
        g_autoptr(Picture) shaded =
            stage_shade(device, stage_shader(program), &inputs, &(ShaderOptions){true});
        g_assert_cmphex(stage_pixel(shaded, 0, 0), ==, stage_pixel(picture, 0, 0));
      }
    }
  }
}

/* The driver writes every call out, so 40 small functions would be a million million operations. */
static void
test_calls_that_multiply(void)
{
  g_autoptr(GString) members = g_string_new("FUNCTION f0(x)\nRETURN x\nEND FUNCTION");
  for (int i = 1; i <= 40; i++)
    g_string_append_printf(members, "\nFUNCTION f%d(x)\nRETURN f%d(x) + f%d(x)\nEND FUNCTION", i,
                           i - 1, i - 1);
  g_autoptr(Program) program = stage_load_shader(members->str, "x = f40(1)");
  stage_assert_error(program, &program->diagnostics, 0, "more than 20000 operations");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/shader/errors/mistakes", test_mistakes);
  g_test_add_func("/shader/errors/names-of-the-program", test_names_of_the_program);
  g_test_add_func("/shader/errors/forgotten-set", test_forgotten_set);
  g_test_add_func("/shader/errors/limits", test_limits);
  g_test_add_func("/shader/errors/calls-that-multiply", test_calls_that_multiply);
  return stage_run();
}
