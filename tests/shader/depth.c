/* The deepest shaders that the checker allows stay shallow enough for WebGL, and mean the same. */
#include "tests/shader/stage.h"

enum { WEBGL_DEPTH = 256, MOST_BLOCKS = LIMIT_SHADER_DEPTH / SHADER_BLOCK_DEPTH - 2 };

/* Lines that set y, from x: `start`, `open` many times, `middle`, as many of `close`, and `end`.
 * In `open`, # is the number of the copy. */
typedef struct {
  const char *name;
  int count;
  const char *start, *open, *middle, *close, *end;
} Nest;

static const Nest nests[] = {
    {"sum", 900, "y = x", " + x", "", "", ""},
    {"calls", 200, "y = ", "ABS(x - ", "3", ")", ""},
    {"logic", 450, "y = x > 9", " OR x = # * 3", "", "", ""},
    {"vectors", 70, "y = ", "MAX(UV, (x < ", "2", ") + 1).x", ""},
    {"loop-heading", 600, "WHILE y", " + y", " < x * 1000 : y += 1 : WEND", "", ""},
    {"cases", 300, "SELECT CASE x * 90\n", "CASE # : y = # + x\n", "CASE ELSE : y = 7\n", "",
     "END SELECT"},
    {"first-branch-wins", 200, "IF x = 9\n", "ELSEIF x * 50 < #\ny += # + 1 : x = 0\n", "", "",
     "END IF"},
    {"branches", MOST_BLOCKS, "", "IF x = # + 2\ny = 9\nELSEIF x < 3\n", "y = x + 1\n", "END IF\n",
     ""},
    {"loops", 8, "FOR i = 0 TO 2\n", "DO\n", "y += x : IF y > 3 THEN EXIT FOR\n",
     "LOOP UNTIL y >= 0\n", "NEXT"},
};

/* Of the syntax tree, roughly: a block is two levels, a bracket one, and so is each operator or
 * else-if that follows another. */
static int
depth_of(const char *glsl)
{
  int outer[LIMIT_SHADER_DEPTH] = {0}, open = 0, depth = 0, deepest = 0;
  for (const char *at = glsl; *at; at++) {
    if (strchr("({", *at)) {
      outer[open++] = depth;
      depth += *at == '{' ? 2 : 1;
      outer[open] = depth;
    } else if (strchr(")}", *at)) {
      depth = outer[--open];
    } else if (*at == ';') {
      depth = outer[open];
    } else if (g_str_has_prefix(at, "else if")) {
      depth += 2;
    } else if (g_str_has_prefix(at, " + ") || g_str_has_prefix(at, " || ")) {
      depth++;
    }
    deepest = MAX(deepest, depth);
  }
  return deepest;
}

static char *
write_nest(const Nest *nest)
{
  GString *text = g_string_new("x = FLOOR(UV.x * 4) : y = 0\n");
  g_string_append(text, nest->start);
  for (int i = 0; i < nest->count; i++)
    for (const char *at = nest->open; *at; at++)
      g_string_append_printf(text, *at == '#' ? "%d" : "%c", *at == '#' ? i : *at);
  g_string_append(text, nest->middle);
  for (int i = 0; i < nest->count; i++)
    g_string_append(text, nest->close);
  g_string_append_printf(text, "%s\nSET COLOR = RGB((y MOD 31) / 32, 0, 0)", nest->end);
  return g_string_free(text, FALSE);
}

static void
test_nest(const void *nest)
{
  g_autofree char *lines = write_nest(nest);
  g_autoptr(Program) program = stage_load_shader("", lines);
  const Shader *shader = stage_shader(program);
  g_auto(ShaderGlsl) glsl = shader_generate_pass(shader, shader->pass_count, &(ShaderOptions){0});
  g_assert_cmpint(depth_of(buffer_text(&glsl.text)), <, WEBGL_DEPTH);

  g_autoptr(Picture) picture = stage_picture(4, 1);
  ShaderInputs inputs = stage_inputs(shader, picture);
  g_autoptr(Picture) wanted = stage_shade(ON_CPU, shader, &inputs, NULL);
  g_autoptr(Picture) shaded = stage_shade(ON_GLES, shader, &inputs, NULL);
  g_assert_cmpint(stage_count_differences(wanted, shaded, 1), ==, 0);
}

static void
test_too_many_blocks(void)
{
  g_autofree char *lines =
      write_nest(&(Nest){NULL, MOST_BLOCKS + 1, "", "IF x\n", "y = x\n", "END IF\n", ""});
  g_autoptr(Program) program = stage_load_shader("", lines);
  stage_assert_error(program, &program->diagnostics, 0, "each block or call around it as 10");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < COUNT_OF(nests); i++) {
    g_autofree char *path = g_strconcat("/shader/depth/", nests[i].name, NULL);
    g_test_add_data_func(path, &nests[i], test_nest);
  }
  g_test_add_func("/shader/depth/too-many-blocks", test_too_many_blocks);
  return stage_run();
}
