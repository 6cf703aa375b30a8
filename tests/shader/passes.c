/* Passes, pictures, lists and patterns, which must be the same on the CPU, on GL and on GLES. */
#include "engine/materials.h"
#include "lang/shader/trace.h"
#include "lang/vm/vm.h"
#include "tests/shader/stage.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, trace_free)

#define NEAR "FUNCTION near(a, b)\nRETURN DISTANCE(a, b) < 0.0002\nEND FUNCTION\n"

/* Each is true, in a shader and outside. */
static const char *const facts[] = {
    "CROSS((1, 2, 3), (4, 5, 6)) = (-3, 6, -3) AND REFLECT((3, 2), (0, -1)) = (3, -2)",
    "near(REFRACT((0.8, 0.6), (0, -1), 0.75), (0.6, 0.8)) AND REFRACT((0.8, 0.6), (0, -1), 2) = (0, 0)",
    "near(TANH((0.5, -200)), (0.462117, -1)) AND near(EXP2(-2), 0.25) AND near(LOG2(10), 3.321928)",
    "near(ROTATE((2, 1), PI / 2), (-1, 2)) AND near(REMAP(15, 0, 10, 0, 100), 150)",
    "REMAP((1, 2), 0, 4, 8, (0, 12)) = (6, 10) AND REMAP(3, 1, 1, 7, 9) = 7",
    "near(HSV(1 / 12, 1, 0.5), (0.5, 0.25, 0, 1)) AND near(HSV(-0.25, 0.5, 1), HSV(0.75, 0.5, 1))",
    "near(TOHSV(HSV(0.9, 0.4, 0.7)), (0.9, 0.4, 0.7)) AND near(HSV(TOHSV((0.1, 0.8, 0.3))), (0.1, 0.8, 0.3, 1))",
    "TOHSV(#000000) = (0, 0, 0) AND RGB(0.5) = (0.5, 0.5, 0.5, 1)",
    "IIF(2, 3, 4) = 3 AND IIF(0, (1, 2), (3, 4)) = (3, 4) AND 1 + IIF(0, 5, 2 * 3) * 2 = 13",
    "RAMP(0.75, [0, 2, 10]) = 6 AND RAMP(-1, [1, 2]) = 1 AND RAMP(9, [1, 2]) = 2 AND RAMP(0.3, [7]) = 7",
    "RAMP(0.5, [(0, 0), (4, 8), (0, 0)], [0, 0.25, 0.75]) = (2, 4)",
    "RAMP(0.49, [1, 1, 5, 5], [0, 0.5, 0.5, 1]) = 1 AND RAMP(0.5, [1, 1, 5, 5], [0, 0.5, 0.5, 1]) = 5",
    "near(FRACTAL((1.3, 2.7), 1), NOISE(1.3, 2.7)) AND near(FRACTAL(0.4, 2), (NOISE(0.4) * 2 + NOISE(19.8)) / 3)",
    "near(FRACTAL(0.4, 99), FRACTAL(0.4, 12)) AND near(FRACTAL(0.4, -1), FRACTAL(0.4, 1))",
    "ABS(CELLS(3.999, 2) - CELLS(4.001, 2)) < 0.0021 AND CELLS(1, 2) <> CELLS(2, 1)",
};

typedef struct {
  const char *members, *lines;
} Case;

/* Each leaves `ok` true, on a picture of 4 by 2. */
static const Case cases[] = {
    {"CONST w = [1, 2, 3, 4, 5]",
     "ok = LEN(w) = 5 AND w[4.9] = 5 AND w[1] = 2 AND w[5] = 0 AND w[-0.1] = 0 AND w[1e30] = 0"},
    {"USE LIST a DEFAULT [(1, 2), (3, 4)]\nUSE NUMBER n DEFAULT 9\nUSE LIST b DEFAULT [#FF0000]",
     "ok = a[1] = (3, 4) AND a[2] = (0, 0) AND b[0] = #FF0000 AND LEN(a) + LEN(b) + n = 12"},
    {"USE LIST l DEFAULT [1, 2, 3, 4]",
     "FOR EACH x IN l\nIF x = 2 THEN CONTINUE\nIF x = 4 THEN EXIT FOR\n"
     "FOR EACH y IN [10, 100] : sum += x * y : NEXT\nNEXT\nok = sum = 440"},
    {"USE LIST l DEFAULT [0, 4]\nCONST at = [0, 0.5]\nFUNCTION last(list)\nRETURN list[LEN(list) - 1]\nEND FUNCTION",
     "ok = RAMP(0.25, l) = 1 AND RAMP(0.25, l, at) = 2 AND last(l) = 4 AND last(at) = 0.5"},
    {"WHEN DRAWING p !! scale(0.3)\nSET COLOR = (-5, 1e9, 0.001, 0)\nEND WHEN",
     "ok = TEXTURE(p, 9, -9) = (-5, 1e9, 0.001, 0) AND TEXTURESIZE(p) = (2, 1)"},
    {"WHEN DRAWING a\nSET COLOR = TEXTURE(b, UV) + 1\nEND WHEN\nWHEN DRAWING b\nSET COLOR = TEXTURE(a, UV) * 3\nEND WHEN",
     "ok = TEXTURE(a, UV).x = 1 AND TEXTURE(b, UV).x = 3"},
    {"WHEN DRAWING p\nIF UV.x > 2 THEN SET COLOR = 1\nEND WHEN",
     "ok = TEXTURE(p, UV) = (0, 0, 0, 0)"},
    {"WHEN DRAWING p\nSET COLOR = (UV.x * 8, 0, 0, 0)\nEND WHEN",
     "ok = near(SMOOTHTEXTURE(p, (0.3, 0.5)).x, 2.4) AND near(SMOOTHTEXTURE(p, (7, 0)).x, 7)"},
    {"WHEN DRAWING p\nSET COLOR = 2\nEND WHEN\nFUNCTION red(picture, gain)\nRETURN TEXTURE(picture, UV).r * gain\nEND FUNCTION",
     "ok = red(p, 2) = 4 AND red(OWN, 1) = IMAGE.r AND red(BEHIND, 1) = 0 AND TEXTURESIZE(OWN) = OWN_SIZE"},
    {"WHEN DRAWING p\nSET COLOR = 2\nEND WHEN",
     "behind = TEXTURE(BEHIND, SCREEN_UV)\np = TEXTURE(p, UV).x\nown += 1\n"
     "ok = behind = TEXTURE(BEHIND, SHEET_UV) AND p = TEXTURE(p, UV).y AND own = 1"},
    {"USE IMAGE none", "ok = TEXTURESIZE(none) = (0, 0) AND near(FWIDTH(UV * (8, 3)), (2, 1.5))"},
    {"USE NUMBER r DEFAULT 500",
     "IF r < 30\nFOR y = -r TO r : FOR x = -r TO r : n += 1 : NEXT : NEXT\nEND IF\nok = n = 0"},
};

static void
assert_holds(const Case *test)
{
  g_autofree char *members = g_strconcat(NEAR, test->members, NULL);
  g_autofree char *lines = g_strconcat(test->lines, "\nSET COLOR = ok", NULL);
  g_autoptr(Program) program = stage_load_shader(members, lines);
  g_autoptr(Picture) picture = stage_picture(4, 2);
  ShaderInputs inputs = stage_inputs(stage_shader(program), picture);
  for (Device device = ON_CPU; device < DEVICE_COUNT; device++) {
    g_autoptr(Picture) shaded =
        stage_shade(device, stage_shader(program), &inputs, &(ShaderOptions){device == ON_GL});
    if (stage_pixel(shaded, 1, 1) != 0xFFFFFFFF)
      g_test_fail_printf("false on device %d: %s", device, test->lines);
  }
}

static void
test_facts(void)
{
  for (size_t i = 0; i < COUNT_OF(facts); i++) {
    g_autofree char *line = g_strconcat("ok = ", facts[i], NULL);
    assert_holds(&(Case){"", line});

    g_autofree char *text = g_strconcat(NEAR "ASSERT ", facts[i], NULL);
    g_autoptr(Program) program = stage_load(text, NULL);
    g_assert_false(program_has_errors(program));
    Vm *vm = vm_new(program, &(VmOptions){0});
    if (vm_run(vm, 100000) != VM_FINISHED)
      g_test_fail_printf("false in a program: %s", facts[i]);
    vm_free(vm);
  }
}

static void
test_cases(void)
{
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_holds(&cases[i]);
}

static void
test_patterns(void)
{
  g_autoptr(Program) program = stage_load_shader(
      "", "p = UV * 7 - 3\nSET COLOR = (CELLS(p.x) + CELLS(p), CELLS(p, 0.6) * 2, "
          "FRACTAL(p, 3.5) + FRACTAL((p, 1), 2)) / 2");
  g_autoptr(Picture) picture = stage_picture(24, 24);
  ShaderInputs inputs = stage_inputs(stage_shader(program), picture);
  g_autoptr(Picture) wanted = stage_shade(ON_CPU, stage_shader(program), &inputs, NULL);
  for (Device device = ON_GL; device < DEVICE_COUNT; device++) {
    g_autoptr(Picture) shaded = stage_shade(device, stage_shader(program), &inputs, NULL);
    g_assert_cmpint(stage_count_differences(wanted, shaded, 1), ==, 0);
  }
}

static void
test_no_dark_fringe(void)
{
  g_autoptr(Program) program = stage_load_shader("", "SET COLOR = SMOOTHTEXTURE(OWN, UV)");
  ShaderInputs inputs = shader_inputs(
      stage_shader(program), (ShaderPicture){(uint8_t[]){255, 204, 0, 255, 0, 0, 0, 0}, 2, 1});
  inputs.zoom = 2;
  for (Device device = ON_CPU; device < DEVICE_COUNT; device++) {
    g_autoptr(Picture) shaded = stage_shade(device, stage_shader(program), &inputs, NULL);
    g_assert_cmphex(stage_pixel(shaded, 2, 0), ==, 0xFFCC0040);
  }
}

static void
test_lists_share_their_room(void)
{
  g_autoptr(Program) program =
      stage_load_shader("USE LIST a DEFAULT [1]\nUSE COLOR c\nUSE LIST b DEFAULT [0.2, 0.4]",
                        "SET COLOR = (a[124] / 255, b[1], LEN(a) / 255)");
  const Shader *shader = stage_shader(program);
  g_autoptr(Picture) picture = stage_picture(1, 1);
  ShaderInputs inputs = stage_inputs(shader, picture);
  float items[LIMIT_SHADER_VALUES][4] = {[124] = {9}};
  Problem problem;
  g_assert_false(
      shader_set_list(shader, shader->parameters, items[0], 126, &inputs.numbers, &problem));
  g_assert_nonnull(strstr(problem.message, "has room for 125"));
  g_assert_true(shader_set_list(shader, shader->parameters, items[0], 125, &inputs.numbers, NULL));
  for (Device device = ON_CPU; device < DEVICE_COUNT; device++) {
    g_autoptr(Picture) shaded = stage_shade(device, shader, &inputs, NULL);
    g_assert_cmphex(stage_pixel(shaded, 0, 0), ==, 0x09667DFF);
  }
}

static void
test_number_edit_is_no_new_code(void)
{
  g_autoptr(Picture) picture = stage_picture(4, 4);
  int compilations = 0;
  for (int edit = 0; edit < 2; edit++) {
    g_autoptr(GString) text = g_string_new(
        "CONST top = [?, 2]\nSHADER \"s\"\nUSE LIST l DEFAULT [?, more]\nCONST w = [(?, 1)]\n"
        "WHEN DRAWING p !! scale(?)\nFOR i = 1 TO ? * 9 : s += w[i].x + top[i] : NEXT\n"
        "SET COLOR = RAMP(s, [?, 1], [0, ?])\nEND WHEN\n"
        "WHEN DRAWING\nSET COLOR = TEXTURE(p, UV) * l[0] * ?\nEND WHEN\nEND SHADER\n");
    g_string_replace(text, "?", edit ? "1" : "0.75", 0);
    g_string_replace(text, "more", edit ? "2, 3" : "2", 0);
    g_autoptr(Program) program = stage_load(text->str, NULL);
    ShaderInputs inputs = stage_inputs(stage_shader(program), picture);
    compilations = gpu_counts(stage_gpu(ON_GL)).compilations;
    picture_unref(stage_shade(ON_GL, stage_shader(program), &inputs, &(ShaderOptions){true}));
  }
  g_assert_cmpint(gpu_counts(stage_gpu(ON_GL)).compilations, ==, compilations);
}

static void
test_inside_a_pass(void)
{
  g_autoptr(Program) program = stage_load_shader(
      "WHEN DRAWING p !! scale(0.5)\nx = UV.x\nSET COLOR = (0, x, 9, 0)\nEND WHEN",
      "SET COLOR = TEXTURE(p, UV).b / 18");
  const Shader *shader = stage_shader(program);
  g_autoptr(Picture) picture = stage_picture(4, 2);
  ShaderPassCache cache = {0};
  ShaderInputs inputs = stage_inputs(shader, picture);
  inputs.cache = &cache;
  inputs.uv[0] = 0.625F;
  g_auto(Trace) trace = shader_trace(program, shader, &inputs);
  shader_pass_cache_free(&cache);
  const TracedVariable *x = &trace.variables.items[0];
  g_assert_cmpstr(x->function->spelling, ==, "p");
  g_assert_cmpfloat(x->value.parts[0], ==, 0.75);
  g_assert_cmpfloat(trace_find_line(&trace, 0, 2)->value.parts[2], ==, 9);
  g_assert_cmpfloat(trace.color.parts[0], ==, 0.5);

  g_autoptr(Picture) variable =
      stage_shade(ON_GL, shader, &inputs, &(ShaderOptions){.shown_variable = x->symbol});
  g_assert_cmphex(stage_pixel(variable, 2, 0), ==, 0xBFBFBFFF);
  g_autoptr(Picture) alone =
      stage_shade(ON_GLES, shader, &inputs, &(ShaderOptions){.shown_node = shader->passes[0].node});
  g_assert_cmphex(stage_pixel(alone, 2, 0), ==, 0x00BFFFFF);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/shader/passes/facts", test_facts);
  g_test_add_func("/shader/passes/cases", test_cases);
  g_test_add_func("/shader/passes/patterns", test_patterns);
  g_test_add_func("/shader/passes/no-dark-fringe", test_no_dark_fringe);
  g_test_add_func("/shader/passes/lists-share-their-room", test_lists_share_their_room);
  g_test_add_func("/shader/passes/number-edit-is-no-new-code", test_number_edit_is_no_new_code);
  g_test_add_func("/shader/passes/inside-a-pass", test_inside_a_pass);
  return stage_run();
}
