#include "render/relay.h"

#include "render/gl.h"

/* llvmpipe passes 32 vec4s from one stage to the next. */
enum { MOST_RELAYED = 28 };

uint64_t
relay_shape(const Material *material)
{
  uint64_t shape = 0;
  for (Uniform uniform = 0; uniform < UNIFORM_COUNT; uniform++)
    shape = shape * (MOST_RELAYED + 1) + glsl_uniform_count(uniform, PROGRAM_RELAY, material);
  return shape;
}

#ifdef EPOXY_GL_H

void
relay_start(Gpu *gpu)
{
  if (epoxy_has_gl_extension("GL_ARB_separate_shader_objects"))
    glGenProgramPipelines(1, &gpu->relay_pipeline);
}

void
relay_end(Gpu *gpu)
{
  if (gpu->relay_pipeline)
    glDeleteProgramPipelines(1, &gpu->relay_pipeline);
}

/* A core material reads varyings that the relay does not give. */
static bool
can_be_relayed(const Material *material)
{
  int count = 0;
  for (Uniform uniform = 0; uniform < UNIFORM_COUNT; uniform++)
    count += glsl_uniform_count(uniform, PROGRAM_RELAY, material);
  return count <= MOST_RELAYED && !material_source(material)->core;
}

const GlProgram *
relay_use(Gpu *gpu, const Material *material)
{
  if (!gpu->relay_pipeline || !can_be_relayed(material))
    return NULL;
  GLuint fragment = programs_find(gpu, PROGRAM_RELAYED, material)->name;
  const GlProgram *relay = programs_find(gpu, PROGRAM_RELAY, material);
  if (!fragment || !relay->name)
    return NULL;
  glUseProgram(0);
  glBindProgramPipeline(gpu->relay_pipeline);
  glUseProgramStages(gpu->relay_pipeline, GL_VERTEX_SHADER_BIT, relay->name);
  glUseProgramStages(gpu->relay_pipeline, GL_FRAGMENT_SHADER_BIT, fragment);
  glActiveShaderProgram(gpu->relay_pipeline, relay->name);
  return relay;
}

void
relay_mark_stage(unsigned program)
{
  glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
}

#else /* The standalone players load no more than they need. */

void
relay_start(Gpu *gpu)
{
}

void
relay_end(Gpu *gpu)
{
}

const GlProgram *
relay_use(Gpu *gpu, const Material *material)
{
  return NULL;
}

void
relay_mark_stage(unsigned program)
{
}

#endif
