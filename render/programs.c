/* Compiled programs, kept by the shape of their code. */
#include <stdio.h>

#include "render/gl.h"
#include "render/relay.h"

/* Typing in a shader makes a new shape with each keystroke. */
enum { KEPT_PROGRAMS = 256, LOG_BYTES = 4096 };

/* Uses up `text`. */
static bool
compile(GLuint shader, Buffer *text, char log[LOG_BYTES])
{
  const char *source = buffer_text(text);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  buffer_free(text);

  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled)
    glGetShaderInfoLog(shader, LOG_BYTES, NULL, log);
  return compiled;
}

/* The shaders are detached again, so that the driver can free their syntax trees. */
static bool
link_shaders(GLuint program, const GLuint *shaders, int count, char log[LOG_BYTES])
{
  for (int i = 0; i < count; i++)
    glAttachShader(program, shaders[i]);
  glLinkProgram(program);

  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (!linked)
    glGetProgramInfoLog(program, LOG_BYTES, NULL, log);
  for (int i = 0; i < count; i++)
    glDetachShader(program, shaders[i]);
  return linked;
}

static bool
build(GLuint program, ProgramKind kind, const Material *material, bool es, char log[LOG_BYTES])
{
  Buffer text = {0};
  GLuint shaders[2];
  int count = 0;
  bool is_fine = true;
  if (kind != PROGRAM_RELAY) {
    glsl_write_fragment(kind, material, es, &text);
    shaders[count] = glCreateShader(GL_FRAGMENT_SHADER);
    is_fine = compile(shaders[count++], &text, log);
  }
  if (is_fine && kind != PROGRAM_RELAYED) {
    glsl_write_vertex(kind, material, es, &text);
    shaders[count] = glCreateShader(GL_VERTEX_SHADER);
    is_fine = compile(shaders[count++], &text, log);
  }
  if (glsl_is_relay_stage(kind))
    relay_mark_stage(program);

  is_fine = is_fine && link_shaders(program, shaders, count, log);
  for (int i = 0; i < count; i++)
    glDeleteShader(shaders[i]);
  return is_fine;
}

static void
set_unit(const GlProgram *program, const char *stem, int number, int unit)
{
  char name[32];
  snprintf(name, sizeof name, "%s%d", stem, number);
  glUniform1i(glGetUniformLocation(program->name, name), unit);
}

/* The own texture is on unit 0, as a sampler is at first. The pictures that are read follow, and
 * then the material's samplers. */
static void
find_uniforms(GlProgram *program, const Material *material)
{
  for (int i = 0; i < UNIFORM_COUNT; i++)
    program->locations[i] = glGetUniformLocation(program->name, glsl_uniform_name(i));
  if (!material)
    return;
  const MaterialSource *source = material_source(material);
  int unit = 1;
  glUseProgram(program->name);
  for (int number = 0; number < MATERIAL_PICTURE_COUNT; number++)
    if (source->pictures & 1U << number)
      set_unit(program, "sheen_texture", number, unit++);
  for (int i = 0; i < source->sampler_count; i++)
    set_unit(program, "sheen_sampler", i, unit++);
}

static void
destroy(GlProgram *program)
{
  glDeleteProgram(program->name);
  free(program->log);
}

static GlProgram *
make_room(Gpu *gpu)
{
  if (gpu->programs.count < KEPT_PROGRAMS) {
    ARRAY_PUSH(&gpu->programs, (GlProgram){0});
    return &ARRAY_LAST(&gpu->programs);
  }
  GlProgram *oldest = gpu->programs.items;
  for (size_t i = 1; i < gpu->programs.count; i++)
    if (gpu->programs.items[i].last_used < oldest->last_used)
      oldest = &gpu->programs.items[i];
  destroy(oldest);
  return oldest;
}

const GlProgram *
programs_find(Gpu *gpu, ProgramKind kind, const Material *material)
{
  uint64_t shape = 0;
  if (material)
    shape = kind == PROGRAM_RELAY ? relay_shape(material) : material_shape(material);
  EACH_ITEM (GlProgram, program, &gpu->programs)
    if (program->kind == kind && program->shape == shape) {
      program->last_used = ++gpu->program_uses;
      return program;
    }

  GlProgram *program = make_room(gpu);
  *program = (GlProgram){kind, shape, glCreateProgram(), .last_used = ++gpu->program_uses};
  gpu->counts.compilations++;
  char log[LOG_BYTES] = "";
  if (build(program->name, kind, material, gpu->is_es, log)) {
    find_uniforms(program, material);
  } else {
    glDeleteProgram(program->name);
    program->name = 0;
    program->log = memory_copy_text(log);
  }
  return program;
}

void
programs_free(Gpu *gpu)
{
  EACH_ITEM (GlProgram, program, &gpu->programs)
    destroy(program);
  ARRAY_FREE(&gpu->programs);
}
