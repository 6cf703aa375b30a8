/* Targets that read code: BASIC through the checker, VM and shader compiler; the formatter and the
 * graph; and GLSL files. */
#include "lang/assist/format.h"
#include "lang/graph/thumbnails.h"
#include "tests/fuzz/targets.h"
#include "tests/graph/bench.h"
#include "tests/graph/random-edit.h"
#include "tests/graph/random-shader.h"

static Program *
load(const char *bytes, size_t size)
{
  g_autoptr(MemoryFiles) folder = fuzz_folder(NULL);
  memory_files_put(folder, "main.bas", bytes, (gssize)size);
  return program_load(&folder->files, "main.bas", &engine_library);
}

static void
compile_shaders(const Program *program)
{
  EACH_ITEM (Shader *, shader, &program->shaders) {
    if ((*shader)->is_broken || program_has_errors(program))
      continue;
    for (int is_live = 0; is_live < 2; is_live++) {
      ShaderGlsl glsl = shader_generate_pass(*shader, (*shader)->pass_count,
                                             &(ShaderOptions){.literals_as_uniforms = is_live});
      g_assert_cmpuint(glsl.text.size, >, 0);
      shader_glsl_free(&glsl);
    }
    ShaderInputs inputs =
        shader_inputs(*shader, (ShaderPicture){(const uint8_t[]){9, 99, 199, 255}, 1, 1});
    ShaderValue color =
        (*shader)->node ? shader_evaluate(*shader, &inputs, NULL, NULL) : (ShaderValue){0};
    for (int i = 0; i < 4; i++)
      g_assert_true(color.parts[i] >= 0 && color.parts[i] <= 1);
  }
}

static void
run_source(const char *bytes, size_t size)
{
  g_autoptr(MemoryFiles) folder = fuzz_folder(NULL);
  memory_files_put(folder, "main.bas", bytes, (gssize)size);
  fuzz_play(folder, (EngineOptions){0}, 3);
  Program *program = load(bytes, size);
  compile_shaders(program);
  program_unref(program);
}

static void
seed_shaders(GPtrArray *seeds, const char *root)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed(1);
  fuzz_seed_files(seeds, root, "examples", ".bas");
  for (int i = 0; i < 20; i++) {
    g_autofree char *text = random_shader(chance);
    fuzz_seed_text(seeds, text);
  }
}

static void
seed_source(GPtrArray *seeds, const char *root)
{
  seed_shaders(seeds, root);
  fuzz_seed_files(seeds, root, "tests/vm", ".bas");
  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(&engine_library, t)); t++)
    for (size_t i = 0; i < topic->count; i++)
      fuzz_seed_text(seeds, topic->builtins[i].example);
}

const FuzzTarget fuzz_source = {"source", run_source, seed_source};

/* Formatting changes nothing of what a program that checks means, and is done in one go. */
static void
try_formatter(const Program *program)
{
  Edits edits = {0}, more = {0};
  Buffer text = {0};
  Span fault;
  if (format_source(program, program->sources.items[0], &edits, &fault)) {
    edits_apply(&edits, program->sources.items[0], &text);
    Program *formatted = load(buffer_text(&text), text.size);
    if (!program_has_errors(program)) {
      g_assert_false(program_has_errors(formatted));
      g_assert_cmpuint(formatted->code_hash, ==, program->code_hash);
      g_assert_true(format_source(formatted, formatted->sources.items[0], &more, &fault));
      g_assert_cmpuint(more.list.count, ==, 0);
    }
    program_unref(formatted);
  }
  edits_free(&edits);
  edits_free(&more);
  buffer_free(&text);
}

static void
try_graph(Program *program, const Shader *shader, GRand *chance)
{
  GraphView view = {.opens_all = g_rand_boolean(chance)};
  Graph *graph = graph_new(program, shader, &view);
  GraphLayout layout = graph_layout_tidy(graph, &bench_metrics);
  ShaderInputs inputs = shader_inputs(shader, (ShaderPicture){0});
  Thumbnails thumbnails = thumbnails_make(graph, &inputs, 1, 1, NULL, NULL);
  bench_check_layout(graph, &layout);

  GraphChange change = {0};
  for (int i = 0; i < 3; i++)
    if (random_edit(graph, chance, &change).is_accepted)
      g_assert_false(program_has_errors(change.program));
  graph_change_free(&change);
  thumbnails_free(&thumbnails);
  graph_layout_free(&layout);
  graph_free(graph);
}

static void
run_tools(const char *bytes, size_t size)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed((guint32)size);
  Program *program = load(bytes, size);
  try_formatter(program);
  EACH_ITEM (Shader *, shader, &program->shaders)
    if ((*shader)->node && !program_has_errors(program))
      try_graph(program, *shader, chance);
  program_unref(program);
}

const FuzzTarget fuzz_tools = {"tools", run_tools, seed_shaders};

static void
load_glsl(MemoryFiles *folder)
{
  Program *program = program_load(&folder->files, "main.bas", &engine_library);
  Buffer report = {0};
  program_print_diagnostics(program, "", true, &report);
  compile_shaders(program);
  buffer_free(&report);
  program_unref(program);
}

/* The bytes are a file to import, and then what an importer or an export may claim that one gave.
 */
static void
run_glsl(const char *bytes, size_t size)
{
  g_autoptr(MemoryFiles) folder = memory_files_new("LOADSHADER \"a.glsl\", \"a\"\n");
  memory_files_put(folder, "a.glsl", bytes, (gssize)size);
  load_glsl(folder);
  folder->files.import = NULL;
  load_glsl(folder);
}

static void
seed_glsl_and_stored(GPtrArray *seeds, const char *text)
{
  g_autoptr(MemoryFiles) folder = memory_files_new(NULL);
  Imported imported;
  memory_files_put(folder, "a.glsl", text, -1);
  g_assert_true(files_import(&folder->files, IMPORT_GLSL, "a.glsl", SIZE_MAX, &imported, NULL));
  fuzz_seed_text(seeds, text);
  fuzz_seed_buffer(seeds, &imported.stored);
  imported_free(&imported);
}

static void
seed_glsl(GPtrArray *seeds, const char *root)
{
  fuzz_seed_files(seeds, root, "docs", ".glsl");
  fuzz_seed_files(seeds, root, "examples", ".glsl");
  seed_glsl_and_stored(
      seeds,
      "/*{\"INPUTS\": [{\"NAME\": \"n\", \"TYPE\": \"long\", \"VALUES\": [1, 2]}, {\"NAME\": \"i\", \"TYPE\": \"image\"}],\n"
      "\"PASSES\": [{\"TARGET\": \"t\", \"WIDTH\": \"max($WIDTH / $n, 1)\", \"PERSISTENT\": true}]}*/\n"
      "void main() { gl_FragColor = IMG_THIS_PIXEL(t) + IMG_THIS_PIXEL(i); }\n");
  seed_glsl_and_stored(
      seeds,
      "{\"renderpass\": [{\"type\": \"image\", \"inputs\": [{\"channel\": 0, \"type\": \"keyboard\"}],\n"
      "\"code\": \"void mainImage(out vec4 c, vec2 p) {\\n\\u0063 = texture(iChannel0, p); }\"}]}");
  seed_glsl_and_stored(
      seeds,
      "@fs fs\n#version 330\n@include shader_fs_core.glsl\n"
      "#define K 2\nuniform float a = -1.5e0, b = .5; uniform vec2 c = vec2(1, 2);\nout vec4 o;\n"
      "void main() { for (int i = 0; i < K; i++) o += vec4(a); while (b > 1.) { break; } do {} while (false); }\n@end\n");
}

const FuzzTarget fuzz_glsl = {"glsl", run_glsl, seed_glsl};
