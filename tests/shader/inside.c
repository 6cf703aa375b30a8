/* What the IDE asks of a shader: its parameters, literals as uniforms, and the values inside it. */
#include "engine/engine.h"
#include "engine/materials.h"
#include "lang/shader/trace.h"
#include "project/folder.h"
#include "tests/shader/stage.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, trace_free)

static void
test_number_edit_is_no_new_code(void)
{
  g_autoptr(Program) before =
      stage_load_shader("USE NUMBER a DEFAULT 1\nCONST k = 2",
                        "FOR i = 1 TO 3 STEP 1 : x += k ^ 2 : NEXT\nSET COLOR = #FF0000 * x * 0");
  g_autoptr(Program) after = stage_load_shader(
      "USE NUMBER a DEFAULT 7\nCONST k = -0.5",
      "FOR i = 9 TO 0 STEP -0.5 : x += k ^ 3 : NEXT\nSET COLOR = #12345678 * x * -1e3");
  g_auto(ShaderGlsl) first = shader_generate_pass(
      stage_shader(before), stage_shader(before)->pass_count, &(ShaderOptions){true});
  g_auto(ShaderGlsl) second = shader_generate_pass(
      stage_shader(after), stage_shader(after)->pass_count, &(ShaderOptions){true});
  g_auto(ShaderGlsl) inline_literals = shader_generate_pass(
      stage_shader(after), stage_shader(after)->pass_count, &(ShaderOptions){false});
  g_assert_cmpstr(first.text.data, ==, second.text.data);
  g_assert_cmpuint(first.shape, ==, second.shape);
  g_assert_cmpuint(first.literals.count, ==, 12);
  g_assert_cmpuint(inline_literals.literals.count, ==, 0);
}

static void
test_parameter_that_is_never_read(void)
{
  g_autoptr(Program) program = stage_load_shader(
      "USE NUMBER Idle DEFAULT 3\nUSE COLOR ink\nUSE IMAGE mask", "SET COLOR = ink");
  g_autoptr(Picture) picture = stage_picture(1, 1);
  const Shader *shader = program_find_shader(program, "S");
  ShaderInputs inputs = stage_inputs(shader, picture);
  const double parts[] = {0.2, 0.4, 1};
  Problem problem;
  g_assert_true(
      shader_set_parameter(shader_find_parameter(shader, "IDLE"), parts, 1, &inputs.numbers, NULL));
  g_assert_true(
      shader_set_parameter(shader_find_parameter(shader, "ink"), parts, 3, &inputs.numbers, NULL));
  g_assert_false(
      shader_set_parameter(shader_find_parameter(shader, "mask"), parts, 1, &inputs.numbers, NULL));
  g_assert_false(shader_set_parameter(shader_find_parameter(shader, "idle"), parts, 2,
                                      &inputs.numbers, &problem));
  g_assert_cmpstr(problem.message, ==,
                  "the parameter “Idle” needs a number, but is given a pair (2 numbers)");
  g_assert_null(shader_find_parameter(shader, "other"));

  g_autoptr(Picture) shaded = stage_shade(ON_GL, shader, &inputs, NULL);
  g_assert_cmphex(stage_pixel(shaded, 0, 0), ==, 0x3366FFFF);
}

static void
assert_shows(const Shader *shader, ShaderOptions options, uint32_t left, uint32_t right)
{
  g_autoptr(Picture) picture = stage_picture(2, 1);
  ShaderInputs inputs = stage_inputs(shader, picture);
  g_autoptr(Picture) shaded = stage_shade(ON_GLES, shader, &inputs, &options);
  g_assert_cmphex(stage_pixel(shaded, 0, 0), ==, left);
  g_assert_cmphex(stage_pixel(shaded, 1, 0), ==, right);
}

static void
test_shown_values(void)
{
  g_autoptr(Program) program = stage_load_shader(
      "USE NUMBER level DEFAULT 0.4",
      "a = level\nIF UV.x > 0.5\na = 1\nb = (a, 0.2)\nEND IF\na = 0\nSET COLOR = (b, a)");
  const Shader *shader = stage_shader(program);
  const Node *use = shader->node->body, *first = use->next->body, *choice = first->next;
  const Node *inner = choice->items->body->next, *result = choice->next->next;
  const Symbol *a = first->target->symbol;

  assert_shows(shader, (ShaderOptions){.shown_variable = inner->target->symbol}, 0, 0xFF3300FF);
  assert_shows(shader, (ShaderOptions){.shown_variable = a, .shown_node = choice}, 0x666666FF,
               0xFFFFFFFF);
  assert_shows(shader, (ShaderOptions){.shown_node = choice->items->condition}, 0x000000FF,
               0xFFFFFFFF);
  assert_shows(shader, (ShaderOptions){.shown_node = first}, 0x666666FF, 0x666666FF);
  assert_shows(shader, (ShaderOptions){.shown_node = use}, 0x666666FF, 0x666666FF);
  assert_shows(shader, (ShaderOptions){.shown_node = result}, 0x000000FF, 0xFF3300FF);
  g_assert_cmpuint(shader_width_of(shader, inner), ==, 2);
  g_assert_cmpuint(shader_width_of(shader, result->value), ==, 3);
  g_assert_cmpuint(shader_width_of(shader, use), ==, 1);
}

static Trace
trace_with_lines(const Program *program, const char *const *wanted, size_t count)
{
  ShaderInputs inputs = shader_inputs(stage_shader(program), (ShaderPicture){0});
  Trace trace = shader_trace(program, stage_shader(program), &inputs);
  g_assert_cmpuint(trace.lines.count, ==, count);
  for (size_t i = 0; i < count; i++) {
    const TracedLine *line = &trace.lines.items[i];
    Buffer text = {0};
    buffer_format(&text, "%u x%u %s%s", line->number, line->runs,
                  line->symbol ? line->symbol->spelling : "", line->symbol ? " " : "");
    shader_value_format(line->value, 7, &text);
    if (line->fault)
      buffer_format(&text, " %.*s", (int)strcspn(line->fault, " "), line->fault);
    g_assert_cmpstr(text.data, ==, wanted[i]);
    buffer_free(&text);
  }
  return trace;
}

static void
test_trace(void)
{
  g_autoptr(Program) program = stage_load_shader(
      "USE NUMBER zero\nFUNCTION inverse(x)\nRETURN 1 / x\nEND FUNCTION",
      "FOR i = 1 TO 3\nsum += i\nNEXT\nIF sum > 9\nnever = 1\nELSE\n"
      "a = (0.1,\ninverse(zero))\nEND IF\nb = EXP(100)\nc = b + 1\nd = b - c\ne = LOG(-1)\nDO\nLOOP");
  static const char *const wanted[] = {
      "2 x1 zero 0",     "3 x1 x 0",    "4 x1 0 division", "6 x1 ",         "7 x3 i 3",
      "8 x3 sum 6",      "10 x1 0",     "11 x0 ",          "12 x1 ",        "13 x1 a (0.1, 0)",
      "16 x1 b inf too", "17 x1 c inf", "18 x1 d nan not", "19 x1 e 0 not", "20 x1  stopped,"};
  g_auto(Trace) trace = trace_with_lines(program, wanted, COUNT_OF(wanted));
  g_assert_cmpstr(trace.variables.items[2].function->spelling, ==, "inverse");
}

static void
test_trace_of_lists_and_passes(void)
{
  g_autoptr(Program) program =
      stage_load("SHADER \"s\"\nUSE LIST some DEFAULT [3, 5]\nWHEN DRAWING p\nFOR EACH n IN some\n"
                 "SET COLOR = n\nNEXT\nEND WHEN\nEND SHADER\n",
                 NULL);
  static const char *const wanted[] = {"2 x1 ", "3 x1 p (5, 5, 5, 1)", "4 x2 n 5",
                                       "5 x2 (5, 5, 5, 1)"};
  g_auto(Trace) trace = trace_with_lines(program, wanted, COUNT_OF(wanted));
  g_assert_false(trace_find_line(&trace, 0, 4)->is_test);
}

static void
test_trace_of_a_function_of_the_program(void)
{
  g_autoptr(Program) program =
      stage_load("FUNCTION twice(x)\nRETURN x * 2\nEND FUNCTION\nSHADER \"s\"\nCONST k = 3\n"
                 "WHEN DRAWING\ny = twice(k)\nEND WHEN\nEND SHADER\n",
                 NULL);
  ShaderInputs inputs = shader_inputs(stage_shader(program), (ShaderPicture){0});
  g_auto(Trace) trace = shader_trace(program, stage_shader(program), &inputs);
  g_assert_cmpfloat(trace_find_line(&trace, 0, 2)->value.parts[0], ==, 6);
  g_assert_cmpfloat(trace_find_line(&trace, 0, 5)->value.parts[0], ==, 3);
  g_assert_null(trace_find_line(&trace, 0, 3));
}

/* The last value of a variable at each pixel, as the inspector would show it. */
static Picture *
trace_everywhere(const Program *program, ShaderInputs inputs, const Symbol *symbol)
{
  Picture *picture = picture_new(inputs.own.width, inputs.own.height);
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++) {
      inputs.uv[0] = ((float)x + 0.5F) / (float)picture->width;
      inputs.uv[1] = ((float)y + 0.5F) / (float)picture->height;
      g_auto(Trace) trace = shader_trace(program, stage_shader(program), &inputs);
      EACH_ITEM (TracedVariable, variable, &trace.variables)
        if (variable->symbol == symbol)
          stage_put(picture, x, y, shader_value_as_color(variable->value));
    }
  return picture;
}

/* A few pixels may lie just on an edge between texels. */
static void
assert_same_on_gpu(const Picture *wanted, const Shader *shader, const ShaderInputs *inputs,
                   const Symbol *shown)
{
  g_autoptr(Picture) shaded = stage_shade(shown ? ON_GL : ON_GLES, shader, inputs,
                                          &(ShaderOptions){true, .shown_variable = shown});
  int count = stage_count_differences(wanted, shaded, 1);
  if (count > 2)
    g_error("%s of “%s” differs in %d pixels", shown ? shown->spelling : "the color",
            shader->name->text, count);
}

static void
compare_effect(const char *directory, const char *name)
{
  g_autoptr(Folder) folder = folder_new(directory);
  g_autoptr(Program) program = program_load(folder_files(folder), name, &engine_library);
  g_autoptr(Picture) picture = stage_picture(16, 16);
  const Shader *shader = stage_shader(program);
  g_assert_cmpuint(program->diagnostics.warning_count, ==, 0);
  ShaderInputs inputs = stage_inputs(shader, picture);
  inputs.time = 1.234F;
  g_autoptr(Picture) color = stage_shade(ON_CPU, shader, &inputs, NULL);
  assert_same_on_gpu(color, shader, &inputs, NULL);
  /* Each variable takes a compilation, and the longer effects have dozens. */
  if (shader->pass_count || shader->image_count || shader->passes[0].pictures)
    return;

  inputs.uv[0] = inputs.uv[1] = 0.8F;
  g_auto(Trace) trace = shader_trace(program, shader, &inputs);
  EACH_ITEM (TracedVariable, variable, &trace.variables) {
    g_autoptr(Picture) values = trace_everywhere(program, inputs, variable->symbol);
    assert_same_on_gpu(values, shader, &inputs, variable->symbol);
  }
}

/* SHEEN_TEST_EFFECTS names another folder of programs to try. */
static void
each_effect(void (*try)(const char *directory, const char *name))
{
  const char *directory = g_getenv("SHEEN_TEST_EFFECTS");
  directory =
      directory ? directory : g_test_get_filename(G_TEST_DIST, "..", "examples", "effects", NULL);
  g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
  int count = 0;
  for (const char *name; (name = g_dir_read_name(listing));)
    if (g_str_has_suffix(name, ".bas") && ++count)
      try(directory, name);
  g_assert_cmpint(count, >=, 10);
}

static void
test_traces_equal_the_gpu(void)
{
  each_effect(compare_effect);
}

/* Takes one stretch after another out of the shader. What still checks must compile and run. */
static void
mangle_effect(const char *directory, const char *name)
{
  g_autofree char *path = g_build_filename(directory, name, NULL), *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  const char *start = strstr(text, "SHADER"),
             *end = strstr(text, "END SHADER") + strlen("END SHADER");
  g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
  for (const char *at = start; at < end;
       at += g_test_thorough() ? 1 : MAX(13, (end - start) / 30)) {
    const char *rest = (at - start) % 2 ? at + 1 : strchr(at, '\n');
    g_autofree char *mangled =
        g_strdup_printf("%.*s%.*s", (int)(at - start), start, (int)MAX(end - rest, 0), rest);
    g_autoptr(Program) program = stage_load(mangled, NULL);
    EACH_ITEM (Shader *, shader, &program->shaders) {
      ShaderInputs inputs = shader_inputs(*shader, (ShaderPicture){0});
      g_auto(Trace) trace = shader_trace(program, *shader, &inputs);
      Material *material = material_for_shader(*shader, &(ShaderOptions){true});
      g_assert_true(program_has_errors(program) || !(*shader)->is_broken);
      if (g_hash_table_add(shapes, GUINT_TO_POINTER(g_str_hash(material_source(material)->glsl))))
        g_assert_cmpstr(gpu_check_material(stage_gpu(ON_GLES), material, MATERIAL_ON_SPRITE), ==,
                        NULL);
      material_unref(material);
    }
  }
}

static void
test_half_typed_text(void)
{
  each_effect(mangle_effect);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/shader/inside/number-edit-is-no-new-code", test_number_edit_is_no_new_code);
  g_test_add_func("/shader/inside/parameter-that-is-never-read", test_parameter_that_is_never_read);
  g_test_add_func("/shader/inside/shown-values", test_shown_values);
  g_test_add_func("/shader/inside/trace", test_trace);
  g_test_add_func("/shader/inside/trace-of-lists-and-passes", test_trace_of_lists_and_passes);
  g_test_add_func("/shader/inside/trace-of-a-function-of-the-program",
                  test_trace_of_a_function_of_the_program);
  g_test_add_func("/shader/inside/traces-equal-the-gpu", test_traces_equal_the_gpu);
  g_test_add_func("/shader/inside/half-typed-text", test_half_typed_text);
  return stage_run();
}
