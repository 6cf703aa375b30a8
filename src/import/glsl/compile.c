#include "import/glsl/compile.h"

#include <glslang/Include/glslang_c_interface.h>
#include <string.h>

/* This header of glslang 12 has a declaration that is no prototype. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wstrict-prototypes"
#include <glslang/Public/resource_limits_c.h>
#pragma GCC diagnostic pop

static glslang_input_t
input_for(const char *text, bool is_vertex)
{
  /* It is never finalized: its tables of built-ins take most of the time, and serve every file. */
  glslang_initialize_process();
  return (glslang_input_t){
      .language = GLSLANG_SOURCE_GLSL,
      .stage = is_vertex ? GLSLANG_STAGE_VERTEX : GLSLANG_STAGE_FRAGMENT,
      .code = text,
      .default_version = 100,
      .default_profile = GLSLANG_NO_PROFILE,
      .messages = GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
      .resource = glslang_default_resource(),
  };
}

static bool
parse(glslang_shader_t *shader, const glslang_input_t *input)
{
  return glslang_shader_preprocess(shader, input) && glslang_shader_parse(shader, input);
}

static void
link_and_generate(glslang_shader_t *shader, const glslang_input_t *input, Compiled *compiled)
{
  glslang_program_t *program = glslang_program_create();
  glslang_program_add_shader(program, shader);
  if (glslang_program_link(program, (int)input->messages)) {
    glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
    glslang_program_set_source_file(program, input->stage, "shader");
    glslang_program_SPIRV_generate_with_options(program, input->stage, &options);
    compiled->word_count = glslang_program_SPIRV_get_size(program);
    compiled->words = NEW_MANY(uint32_t, compiled->word_count);
    glslang_program_SPIRV_get(program, compiled->words);
    const char *lacking = glslang_program_SPIRV_get_messages(program);
    buffer_add_text(&compiled->log, lacking ? lacking : "");
  } else {
    buffer_add_text(&compiled->log, glslang_program_get_info_log(program));
  }
  compiled->outcome = compiled->words && !compiled->log.size ? COMPILED : COMPILED_NOT_LINKED;
  glslang_program_delete(program);
}

Compiled
compile_to_spirv(const char *text, bool is_vertex, int version)
{
  Buffer whole = {0};
  buffer_format(&whole,
                "#version %d\n#extension GL_ARB_shading_language_420pack : enable\n#line 1\n%s",
                version, text);
  glslang_input_t input = input_for(whole.data, is_vertex);
  input.client = GLSLANG_CLIENT_OPENGL;
  input.client_version = GLSLANG_TARGET_OPENGL_450;
  input.target_language = GLSLANG_TARGET_SPV;
  input.target_language_version = GLSLANG_TARGET_SPV_1_0;
  input.messages |= GLSLANG_MSG_SPV_RULES_BIT;
  glslang_shader_t *shader = glslang_shader_create(&input);
  glslang_shader_set_options(shader,
                             GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS);

  Compiled compiled = {COMPILED_NOT_PARSED};
  if (parse(shader, &input))
    link_and_generate(shader, &input, &compiled);
  else
    buffer_add_text(&compiled.log, glslang_shader_get_info_log(shader));
  glslang_shader_delete(shader);
  buffer_free(&whole);
  return compiled;
}

void
compiled_free(Compiled *compiled)
{
  buffer_free(&compiled->log);
  free(compiled->words);
}

bool
compile_check_es(const char *text, bool is_vertex, Problem *problem)
{
  glslang_input_t input = input_for(text, is_vertex);
  glslang_shader_t *shader = glslang_shader_create(&input);
  bool is_valid = parse(shader, &input);
  if (!is_valid) {
    const char *word = glslang_shader_get_info_log(shader);
    word += strcspn(word, "'");
    word += *word != 0;
    problem_set(problem, "%.*s", (int)strcspn(word, "'"), word);
  }
  glslang_shader_delete(shader);
  return is_valid;
}
