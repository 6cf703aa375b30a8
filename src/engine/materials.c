#include "engine/materials.h"

Material *
material_for_shader(const Shader *shader, const ShaderOptions *options)
{
  ShaderGlsl glsl = shader_generate(shader, options);
  Material *material = material_new(&(MaterialSource){
      .glsl = buffer_text(&glsl.text),
      .core = !shader->node,
      .is_coarse = shader->node && shader->fine_reads == 0,
      .slot_count = (int)(shader->number_count + 3) / 4,
      .input_count = (int)shader->image_count,
      .literal_count = (int)glsl.literals.count / 4,
      .literals = glsl.literals.items,
  });
  shader_glsl_free(&glsl);
  return material;
}
