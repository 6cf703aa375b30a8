/* Hand-written GLSL files, and the standard fragment package. */
#include "engine/materials.h"
#include "tests/shader/stage.h"

#define START "@fs fs\n@include shader_fs_core.glsl\nout vec4 oColor;\n"
#define MAIN(lines) "void main() {\n" lines "\n}\n@end\n"

static Program *
load(const char *glsl)
{
  return stage_load("LOADSHADER \"a.glsl\", \"a\"\n", glsl);
}

static void
assert_gives(const char *glsl, uint32_t wanted)
{
  g_autoptr(Program) program = load(glsl);
  g_autoptr(Picture) picture = stage_picture(4, 4);
  ShaderInputs inputs = stage_inputs(stage_shader(program), picture);
  for (Device device = ON_GL; device < DEVICE_COUNT; device++) {
    g_autoptr(Picture) shaded = stage_shade(device, stage_shader(program), &inputs, NULL);
    g_assert_cmphex(stage_pixel(shaded, 1, 1), ==, wanted);
  }
}

static void
test_package(void)
{
  assert_gives(
      START "vec4 read(texture2D t, sampler s) { return texture(sampler2D(t, s), vUv); }\n" MAIN(
          "vec4 own = getTexColor(vBytes, vUv);\n"
          "ivec2 texel = ivec2(vUv * vec2(textureSize(sampler2D(uTex, uNearestSampler), 0)));\n"
          "bool ok = own == texture(sampler2D(uTex, uNearestSampler), vUv)\n"
          "  && own == texelFetch(sampler2D(uTex, uNearestSampler), texel, 0)\n"
          "  && own != textureOffset(sampler2D(uTex, uNearestSampler), vUv, ivec2(1, 0))\n"
          "  && distance(own, read(uFontTex, uLinearSampler)) < 0.01\n"
          "  && median(3.0, 1.0, 2.0) == 2.0 && median(2.0, 3.0, 1.0) == 2.0 && hasFlag(5, 4) && !hasFlag(5, 2)\n"
          "  && vSize == vec2(4.0) && distance(vPosition.xy, vLocalUv * 4.0) < 0.01 && vParams == vec4(0.0);\n"
          "oColor = mix(own * vColor, vColorOverride, vColorOverride.a) * float(ok);"),
      0x10108AFF);
}

static void
test_files_as_people_write_them(void)
{
  assert_gives(
      "\uFEFF// größe\r\n@vs vs\r\nin vec4 a; void main() {}\r\n@end\r\n"
      "@block tools\r\nfloat fifth() { return\u00A00.2f; }\r\n@end\r\n"
      "@fs other_name\r\n#version 450\r\n@include shader_fs_core.glsl\r\n@include_block tools\r\n"
      "#define ONE \\\r\n 1.0\r\nin vec2 vUv; /* uniform float x;\r\n*/ layout(location = 0) out highp vec4 frag;\r\n"
      "void set(out vec4 c) { c = vec4(fifth(), ONE, 0, 1); }\r\nvoid main(void) { set(frag); }\r\n@end\r\n@program p vs fs",
      0x33FF00FF);
}

static void
test_uniforms(void)
{
  static const char glsl[] =
      START "uniform float Fade = .2; // FROM -1 TO 2 STEP 0.5\n"
            "uniform highp vec2 both = vec2(1), none;\nuniform int count = -2;\n"
            "uniform vec3 unread = vec3(1., 2e0, 3.0f);\n" MAIN(
                "oColor = vec4(Fade, both.y + none.x, float(count) * -0.2, 1.0);");
  assert_gives(glsl, 0x33FF66FF);
  g_autoptr(Program) program = load(glsl);
  const Parameter *fade = shader_find_parameter(stage_shader(program), "fade")->parameter;
  g_assert_cmpmem(glsl + fade->default_span.start,
                  fade->default_span.end - fade->default_span.start, ".2", 2);
  g_assert_true(fade->has_range && fade->from == -1 && fade->to == 2 && fade->step == 0.5);
  g_assert_cmpuint(stage_shader(program)->parameter_count, ==, 6);
  g_assert_true(program_shader_at(program, 1, 0) == stage_shader(program));
}

static void
test_default_is_no_new_code(void)
{
  g_autoptr(Program) before = load(START "uniform float a = 1.0;\n" MAIN("oColor = vec4(a);"));
  g_autoptr(Program) after =
      load(START "uniform float a = -0.125;\n" MAIN("oColor = vec4(a); // why"));
  g_auto(ShaderGlsl) first = shader_generate(stage_shader(before), &(ShaderOptions){0});
  g_auto(ShaderGlsl) second = shader_generate(stage_shader(after), &(ShaderOptions){0});
  g_assert_cmpstr(first.text.data, ==, second.text.data);
}

static void
test_loops_are_bounded(void)
{
  assert_gives(
      START MAIN("int n = 0;\nfor (int i = 0; i < 3 || false; i++) n++;\ndo n++; while (n < 5);\n"
                 "for (;;) n++;\nwhile (true) n = 0;\noColor = vec4(n == 4097);"),
      0xFFFFFFFF);
}

static void
test_mistakes(void)
{
  static const struct {
    const char *glsl;
    uint32_t line;
    const char *words;
  } mistakes[] = {
      {"", 1, "no fragment shader"},
      {"\n@fs fs\n/* never closed", 2, "never closed"},
      {"@fs fs\n" MAIN(""), 1, "out vec4"},
      {START "@end", 1, "no main"},
      {START "@include ../other.glsl\n" MAIN(""), 4, "only shader_fs_core.glsl"},
      {START "@include_block fs\n" MAIN(""), 4, "no @block called “fs”"},
      {START "@vs vs\n" MAIN(""), 4, "cannot stand inside"},
      {START "out vec4 more;\n" MAIN(""), 4, "one output"},
      {START "in vec2 other;\n" MAIN(""), 4, "no inputs but"},
      {START "uniform mat4 m;\n" MAIN(""), 4, "a uniform is one float"},
      {START "uniform vec3 v = vec3(1, 2);\n" MAIN(""), 4, "a uniform is one float"},
      {START "uniform float f = 1.0 / 3.0;\n" MAIN(""), 4, "plain numbers"},
      {START "uniform float a, A;\n" MAIN(""), 4, "already has a parameter"},
      {START MAIN("float größe;"), 5, "ASCII"},
      {START MAIN("for (int i = 0"), 5, "not complete"},
  };
  for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
    g_autoptr(Program) program = load(mistakes[i].glsl);
    stage_assert_error(program, &program->diagnostics, mistakes[i].line, mistakes[i].words);
  }
}

static void
test_blocks_that_multiply(void)
{
  g_autoptr(GString) glsl = g_string_new("@block b0\n@end\n");
  for (int i = 1; i <= 30; i++)
    g_string_append_printf(glsl, "@block b%d\n@include_block b%d\n@include_block b%d\n@end\n", i,
                           i - 1, i - 1);
  g_autoptr(Program) program =
      load(g_string_append(glsl, START "@include_block b30\n" MAIN(""))->str);
  stage_assert_error(program, &program->diagnostics, 0, "Make it shorter");
}

static void
assert_log_means(const Program *program, const char *log, uint32_t line, const char *words)
{
  Diagnostics diagnostics = {0};
  shader_explain_log(stage_shader(program), log, &diagnostics);
  stage_assert_error(program, &diagnostics, line, words);
  g_assert_cmpuint(diagnostics.error_count, ==, 1);
  diagnostics_free(&diagnostics);
}

static void
test_driver_errors_keep_their_line(void)
{
  g_autoptr(Program) program =
      load(START "uniform float a = 1.0; /* one\ntwo */\n" MAIN("  oColor = missing;"));
  Material *material = material_for_shader(stage_shader(program), &(ShaderOptions){0});
  for (Device device = ON_GL; device < DEVICE_COUNT; device++)
    for (MaterialUse use = MATERIAL_ON_SPRITE; use <= MATERIAL_ON_LAYER; use++)
      assert_log_means(program, gpu_check_material(stage_gpu(device), material, use), 7, "missing");
  material_unref(material);

  assert_log_means(
      program, "0(6) : warning C7050: maybe\n0(7) : error C1008: undefined variable \"missing\"\n",
      7, "undefined");
  assert_log_means(program,
                   "ERROR: 0:7: 'missing' : undeclared identifier\nERROR: 1 compilation errors.\n",
                   7, "'missing' :");
  assert_log_means(program, "error: linking failed\n", 1,
                   "refused the shader “a”: error: linking failed");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/shader/loader/package", test_package);
  g_test_add_func("/shader/loader/files-as-people-write-them", test_files_as_people_write_them);
  g_test_add_func("/shader/loader/uniforms", test_uniforms);
  g_test_add_func("/shader/loader/default-is-no-new-code", test_default_is_no_new_code);
  g_test_add_func("/shader/loader/loops-are-bounded", test_loops_are_bounded);
  g_test_add_func("/shader/loader/mistakes", test_mistakes);
  g_test_add_func("/shader/loader/blocks-that-multiply", test_blocks_that_multiply);
  g_test_add_func("/shader/loader/driver-errors-keep-their-line",
                  test_driver_errors_keep_their_line);
  return stage_run();
}
