/* The parameters of GLSL files, the edits that their controls make, and the stored form. */
#include "import/import.h"
#include "lang/shader/imported.h"
#include "tests/glsl/trial.h"

#define TRANSITION "\nvec4 transition(vec2 uv) { return vec4(0); }\n"
#define ISF(input) "/*{\"INPUTS\": [{\"NAME\": \"v\", " input "}]}*/\n" MAIN("")

static const Parameter *
find(const Program *program, const char *name)
{
  const ShaderParameter *found = shader_find_parameter(trial_shader(program), name);
  g_assert_nonnull(found);
  return found->parameter;
}

static void
test_controls(void)
{
  g_autoptr(Program) program = trial_load(&(Trial){
      .glsl = "uniform float Fade = .2; // FROM -1 TO 2 STEP 0.5\n"
              "uniform highp vec2 both = vec2(1), none;\nuniform int count = -0x10;\n"
              "uniform float third = 1.0 / 4.0, weights[] = float[](1., 2.);\nuniform bool soft;\n"
              "uniform vec3 bgColor = vec3(1, 0.5, 0), colorShift = vec3(2);\n"
              "uniform vec4 ink; // COLOR\nuniform sampler2D art; // = \"quarters\"\n" TOY("")});
  const Parameter *fade = find(program, "fade");
  g_assert_true(fade->value.parts[0] == 0.2 && fade->from == -1 && fade->to == 2 &&
                fade->step == 0.5);
  g_assert_true(find(program, "both")->value.parts[1] == 1 &&
                find(program, "none")->value.parts[1] == 0);
  g_assert_true(find(program, "count")->value.parts[0] == -16);
  g_assert_cmpint(find(program, "count")->control, ==, CONTROL_WHOLE);
  g_assert_true(find(program, "third")->value.parts[0] == 0.25);
  g_assert_true(find(program, "weights")->item_count == 2 &&
                find(program, "weights")->items[1].parts[0] == 2);
  g_assert_cmpint(find(program, "soft")->control, ==, CONTROL_SWITCH);
  g_assert_true(find(program, "bgcolor")->use == USE_COLOR &&
                find(program, "bgcolor")->value.parts[3] == 1);
  g_assert_true(find(program, "colorshift")->use == USE_VECTOR &&
                find(program, "ink")->use == USE_COLOR);
  g_assert_cmpstr(find(program, "art")->value.string->text, ==, "quarters");
  g_assert_cmpuint(trial_shader(program)->parameter_count, ==, 11);
  g_assert_true(program_shader_at(program, 1, 0) == trial_shader(program));
}

static void
test_isf_choices_and_ranges(void)
{
  g_autoptr(Program) choice = trial_load(&(Trial){
      .glsl = ISF(
          "\"TYPE\": \"long\", \"VALUES\": [2, 5], \"LABELS\": [\"Two\", \"F\\u00fcnf\"], \"DEFAULT\": 5")});
  const Parameter *v = find(choice, "v");
  g_assert_true(v->control == CONTROL_CHOICE && v->choice_count == 2 && v->value.parts[0] == 5);
  g_assert_cmpstr(v->choices[1].label, ==, "Fünf");

  g_autoptr(Program) point =
      trial_load(&(Trial){.glsl = ISF("\"TYPE\": \"point2D\", \"MIN\": [0, -1], \"MAX\": [3, 2]")});
  v = find(point, "v");
  g_assert_true(v->has_range && v->from == -1 && v->to == 3);
}

/* The file once its parameter `v` is set to (1, 2, 3, 4), or as much of that as it holds. */
static char *
edit(const Program *program, const char *glsl)
{
  const Parameter *v = find(program, "v");
  Buffer text = {0};
  buffer_add(&text, glsl, v->default_span.start);
  if (v->use == USE_IMAGE)
    imported_write_image(trial_shader(program), v, "green", &text);
  else
    imported_write_numbers(trial_shader(program), v, &(Constant){.parts = {1, 2, 3, 4}}, 1, &text);
  buffer_add_text(&text, glsl + v->default_span.end);
  return buffer_take(&text);
}

static void
test_edits_are_no_new_code(void)
{
  static const char *const edits[][2] = {
      {"uniform float v = .5;" TOY("c.x = v * .5;"), "uniform float v = 1.0;"},
      {"uniform ivec2 v, w;" TOY("c.xy = v;"), "uniform ivec2 v = ivec2(1, 2), w;"},
      {"uniform vec3 v = vec3(0); // COLOR\n" TOY(""), "uniform vec3 v = vec3(1.0, 2.0, 3.0); //"},
      {"uniform vec2 v[2];" TOY("c.xy = v[1];"),
       "uniform vec2 v[2] = vec2[](vec2(1.0, 2.0), vec2(0.0, 0.0));"},
      {"uniform B { bool v; };" TOY(""), "uniform B { bool v /* = true */; };"},
      {"uniform sampler2D v;" TOY(""), "uniform sampler2D v /* = \"green\" */;"},
      {"uniform float v; // = 0.3 ; // why" TRANSITION, "uniform float v; // = 1.0 ; // why"},
      {"uniform uint v;" TRANSITION, "uniform uint v /* = 1u */;"},
      {ISF("\"TYPE\": \"point2D\""),
       "/*{\"INPUTS\": [{\"NAME\": \"v\", \"DEFAULT\": [1.0, 2.0], \"TYPE\""},
      {ISF("\"DEFAULT\": 0, \"TYPE\": \"bool\""),
       "/*{\"INPUTS\": [{\"NAME\": \"v\", \"DEFAULT\": true, "},
  };
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    g_autoptr(Program) before = trial_load(&(Trial){.glsl = edits[i][0]});
    g_autofree char *edited = edit(before, edits[i][0]);
    g_autofree char *start = g_strndup(edited, strlen(edits[i][1]));
    g_assert_cmpstr(start, ==, edits[i][1]);

    g_autoptr(Program) after = trial_load(&(Trial){.glsl = edited});
    const Parameter *v = find(after, "v");
    g_assert_true(v->use == USE_IMAGE ? v->value.string->size == 5 : v->value.parts[0] == 1);
    g_assert_cmpstr(trial_shader(after)->passes[0].glsl, ==, trial_shader(before)->passes[0].glsl);
  }
}

static GBytes *
import(const char *glsl)
{
  g_autoptr(MemoryFiles) files = trial_files(&(Trial){.glsl = glsl});
  Imported imported = {0};
  g_assert_true(import_file(&files->files, IMPORT_GLSL, "a.glsl", &imported, NULL));
  GBytes *stored = g_bytes_new(imported.stored.data, imported.stored.size);
  imported_free(&imported);
  return stored;
}

static GBytes *older_import;

static bool
give_older_import(Files *files, ImportKind kind, const char *path, Imported *imported,
                  Problem *problem)
{
  if (kind != IMPORT_GLSL)
    return import_file(files, kind, path, imported, problem);
  buffer_add(&imported->stored, g_bytes_get_data(older_import, NULL),
             g_bytes_get_size(older_import));
  return true;
}

/* As in the window, while the importer is at work on the present text. */
static void
test_defaults_follow_the_text_at_once(void)
{
  static const char now[] = "// a new line\nuniform float v = 0.4;" TOY("c = vec4(v);");
  g_autoptr(GBytes) stored = import("uniform float v = 0.2;" TOY("c = vec4(v);"));
  Trial trial = {.glsl = now, .pixels = "1,1=666666"};
  g_autoptr(MemoryFiles) files = trial_files(&trial);
  older_import = stored;
  files->files.import = give_older_import;
  trial_check(&trial, files);
  g_autoptr(Program) program = program_load(&files->files, "main.bas", &engine_library);
  g_assert_true(g_str_has_prefix(now + find(program, "v")->default_span.start, "0.4;"));
}

static void
test_a_player_needs_only_the_stored_form(void)
{
  g_autoptr(GBytes) stored =
      import("uniform float v = 0.2;" TOY("for (int i = 0; i < 2; i++) c += v;"));
  size_t size = g_bytes_get_size(stored);
  g_autofree char *bytes = g_memdup2(g_bytes_get_data(stored, NULL), size);
  Trial trial = {.glsl = "", .pixels = "1,1=666666"};
  g_autoptr(MemoryFiles) files = trial_files(&trial);
  files->files.import = NULL;
  memory_files_put(files, "a.glsl", bytes, (gssize)size);
  trial_check(&trial, files);

  Arena arena = {0};
  GlslFile file;
  Problem problem;
  for (size_t cut = 0; cut < size; cut += 7) {
    g_assert_false(glsl_file_read(&file, bytes, cut, &arena, &problem));
    glsl_file_free(&file);
  }
  bytes[strlen("SHEENGLS")]++;
  g_assert_false(glsl_file_read(&file, bytes, size, &arena, &problem));
  g_assert_nonnull(strstr(problem.message, "later version"));
  arena_free(&arena);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/glsl/parameters/controls", test_controls);
  g_test_add_func("/glsl/parameters/isf-choices-and-ranges", test_isf_choices_and_ranges);
  g_test_add_func("/glsl/parameters/edits-are-no-new-code", test_edits_are_no_new_code);
  g_test_add_func("/glsl/parameters/follow-the-text-at-once",
                  test_defaults_follow_the_text_at_once);
  g_test_add_func("/glsl/stored/a-player-needs-no-more", test_a_player_needs_only_the_stored_form);
  return trial_run_tests();
}
