/* What is said of a GLSL file that does not load, and where. */
#include "tests/glsl/trial.h"

#define END "@end\n"
#define ISF(header) "/*{\n" header "\n}*/\n" MAIN("")
#define EXPORT(inputs, lines)                                            \
  "{\"renderpass\": [{\"type\": \"image\",\n\"inputs\": [" inputs "],\n" \
  "\"code\": \"// \\u00e9\\\"\\nvoid mainImage(out vec4 c, vec2 p) {\\n" lines "\\n}\"}]}"
#define READS(type) \
  EXPORT("{\"channel\": 1, \"ctype\": \"" type "\"}", "c = texture(iChannel1, p);")

typedef struct {
  const char *glsl;
  uint32_t line;
  const char *marked; /* NULL for any text */
  const char *words;
} Mistake;

static const Mistake mistakes[] = {
    {"", 1, NULL, "no shader that Sheen knows"},
    {"\n" MAIN(""), 2, "main", "no shader that Sheen knows"},
    {"\nshader_type canvas_item;\nvoid fragment() {}", 2, "shader_type", "a shader for Godot"},
    {"#pragma parameter A \"A\" 1 0 2\n" MAIN(""), 1, NULL, "a shader for libretro"},
    {"vec2 mainSound(int n, float t) { return vec2(0); }", 1, "mainSound", "makes sound"},

    {TOY("/* one\ntwo */ c = missing;"), 3, "missing", "“missing” is not declared. Declare"},
    {TOY("c = vec4(iTme);"), 2, "iTme", "Did you mean “iTime”?"},
    {TOY("c = vec4(smothstep(0., 1., p.x));"), 2, "smothstep", "Did you mean “smoothstep”?"},
    {TOY("c = mix(c, p);"), 2, "mix", "no function “mix” above this line takes"},
    {TOY("c = texture(iChannel0, vec3(p, 1));"), 2, "texture", "no cube maps"},
    {TOY("c = p;"), 2, "c = p;", "of type vec2 where one of type vec4"},
    {TOY("c = mat3(1) * ivec2(1);"), 2, NULL, "“*” cannot combine the types mat3 and ivec2"},
    {TOY("c = vec4(1)\nc = c;"), 3, NULL, "missing semicolon"},
    {TOY("c.q.y = 1.0;"), 2, NULL, "swizzle"},
    {TOY("if (true) {"), 3, "}", "never closed"},
    {"#if 1\n" TOY(""), 4, "}", "#endif"},
    {"#define A \\\n 1\n#error stop here\n" TOY(""), 3, NULL, "stop here"},
    {"float iTime;\n" TOY(""), 1, "iTime", "“iTime” is already defined"},
    {"\nvoid mainImage(out vec3 c) {}", 2, "mainImage", "starts with void mainImage(out vec4"},
    {"float f(float x) { return f(x); }\n" TOY("c.x = f(1.0);"), 1, "f",
     "“f” ends up calling itself"},
    {"float g();\n" TOY("c.x = g();"), 1, "g", "has no body"},
    {TOY("float mix; c = mix(c, c, mix);"), 2, "mix", "“mix” is a variable here"},
    {"#include \"common.glsl\"\n" TOY(""), 1, NULL, "no #include"},
    {TOY("c.x = filter;"), 2, "filter", "“filter” is not declared"},
    {TOY("float filter, filter;"), 2, "filter", "“filter” is already defined"},
    {TOY("c.x = filter(1.0);"), 2, "filter", "no function “filter”"},
    {"const float A = intBitsToFloat(1);\n" TOY("c = p;"), 3, "c = p;", "of type vec2 where"},
    {TOY("float größe;"), 2, "ö", "ASCII"},
    {TOY("c.x = float(findMSB(iFrame));"), 2, "findMSB", "on GLES and on the web"},
    {"uniform samplerCube sky;\n" TOY("c = texture(sky, c.xyz);"), 1, "sky", "“sky” is a cube map"},
    {"uniform mat4 m;\n" TOY("c = m[0];"), 1, "m", "is a mat4"},
    {"uniform float a, A;\n" TOY(""), 1, "A", "already has a parameter “a”"},
    {"uniform vec2 many[129];\n" TOY(""), 1, "many", "at most 128"},
    {"uniform vec3 v = vec3(1, 2);\n" TOY(""), 1, NULL, "not enough data"},
    {"uniform int n = 0.5;\n" TOY(""), 1, NULL, "non-convertible constant type"},

    {EXPORT("", "c = absent;"), 3, "absent", "“absent” is not declared"},
    {READS("musicstream"), 2, "\"musicstream\"", "“iChannel1” is sound"},
    {READS("webcam"), 2, NULL, "“iChannel1” is video"},
    {READS("cubemap"), 2, NULL, "“iChannel1” is a cube map"},
    {READS("volume"), 2, NULL, "of the kind “volume”"},
    {"{\"renderpass\": []}", 1, NULL, "no Image tab"},
    {"{\"renderpass\": [\n{\"a\" 1}]}", 2, "1", "the JSON goes wrong"},

    {ISF("\"INPUTS\": [{\"NAME\": \"wave\", \"TYPE\": \"audioFFT\"}]"), 2, "\"wave\"",
     "“wave” is sound"},
    {ISF("\"INPUTS\": [{\"NAME\": \"a; b\", \"TYPE\": \"float\"}]"), 2, NULL,
     "a name that GLSL can use"},
    {ISF("\"INPUTS\": [{\"NAME\": \"TIME\", \"TYPE\": \"float\"}]"), 2, "TIME", "already defined"},
    {ISF("\"PASSES\": [{\"TARGET\": \"t\", \"WIDTH\": \"$WIDE\"}]"), 2, "\"$WIDE\"",
     "cannot be worked out"},
    {ISF("\"IMPORTED\": {\"t\": {\"PATH\": \"absent.png\"}}"), 2, NULL, "absent.png"},
    {ISF("\"A\": 1\n\"B\": 2"), 3, NULL, "the JSON goes wrong"},
    {"/*{}*/\nvarying vec2 v;\n" MAIN("gl_FragColor = v.xyxy;"), 2, "v", ".vs file"},
    {"/*{}*/\n" MAIN("gl_FragColor = 1.0;"), 3, "gl_FragColor = 1.0;", "of type float where"},
    {"/*{}*/\nfloat x;", 1, NULL, "starts with void main()"},

    {"\n@fs fs\n/* never closed", 2, "@fs fs", "never closed"},
    {"@fs fs\n" MAIN("") END, 2, "main", "out vec4"},
    {BONSAI "@include ../other.glsl\n" MAIN("") END, 4, "../other.glsl", "folder"},
    {BONSAI "@include a.glsl\n" MAIN("") END, 4, "a.glsl", "at most 32 deep"},
    {BONSAI "@include_block fs\n" MAIN("") END, 4, NULL, "no @block called “fs”"},
    {BONSAI "@vs vs\n" MAIN("") END, 4, "@vs vs", "cannot stand inside"},
    {BONSAI "out vec4 more;\n" MAIN("") END, 4, "more", "one output"},
    {BONSAI "in vec2 other;\n" MAIN("oColor.xy = other;") END, 4, "other", "Make it a uniform"},
    {BONSAI MAIN("oColor = texture(sampler2D(uTex, uNearestSampler), 1.0);") END, 5, "texture",
     "no function “texture”"},
};

static void
check_mistake(const Mistake *mistake)
{
  g_autoptr(Program) program = trial_load(&(Trial){.glsl = mistake->glsl});
  if (program->diagnostics.error_count == 0)
    g_error("no error in %s", mistake->glsl);
  const Diagnostic *error = program->diagnostics.list.items;
  const Source *source = program_source(program, error->span);
  g_autofree char *marked =
      g_strndup(source->text + error->span.start, error->span.end - error->span.start);
  uint32_t line = source_position(source, error->span.start).line;
  if (!strstr(error->message, mistake->words) || strstr(error->message, "sheen_") ||
      strcmp(source->path, "a.glsl") != 0 || (mistake->line && line != mistake->line) ||
      (mistake->marked && strcmp(marked, mistake->marked) != 0))
    g_test_fail_printf("wanted “%s”, and got at line %u, on “%s”: %s", mistake->words, line, marked,
                       error->message);
}

static void
test_mistake(gconstpointer mistake)
{
  check_mistake(mistake);
}

static void
test_error_in_another_file(void)
{
  g_autoptr(Program) program = trial_load(&(Trial){
      .glsl = "/*{}*/\n" MAIN(""), .other_path = "a.vs", .other_text = "\n" MAIN("absent;")});
  Buffer report = {0};
  program_print_diagnostics(program, "", false, &report);
  g_assert_true(g_str_has_prefix(buffer_text(&report), "a.vs:3:1: error: “absent”"));
  buffer_free(&report);
}

static void
test_what_multiplies(void)
{
  g_autoptr(GString) blocks = g_string_new("@block b0\n@end\n");
  g_autoptr(GString) calls = g_string_new("float f0(float x) { return sin(x); }\n");
  for (int i = 1; i <= 30; i++) {
    g_string_append_printf(blocks, "@block b%d\n@include_block b%d\n@include_block b%d\n@end\n", i,
                           i - 1, i - 1);
    g_string_append_printf(calls, "float f%d(float x) { return f%d(f%d(x)); }\n", i, i - 1, i - 1);
  }
  g_string_append(blocks, BONSAI "@include_block b30\n" MAIN("") END);
  g_string_append(calls, TOY("c.x = f30(p.x);"));
  check_mistake(&(Mistake){blocks->str, .words = "Make it shorter"});
  check_mistake(&(Mistake){calls->str, 32, "mainImage", "with each call written out"});
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
    g_autofree char *path = g_strdup_printf("/glsl/errors/%zu", i);
    g_test_add_data_func(path, &mistakes[i], test_mistake);
  }
  g_test_add_func("/glsl/errors/in-another-file", test_error_in_another_file);
  g_test_add_func("/glsl/errors/what-multiplies", test_what_multiplies);
  return trial_run_tests();
}
