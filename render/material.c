#include "render/material.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "render/glsl.h"

struct Material {
  unsigned references;
  uint64_t shape;
  MaterialSource source;
  uint32_t pictures, kept_passes;
  unsigned uniforms, all_uniforms; /* see glsl_optional_uniforms; the second has the passes' too */
};

static void
note_reads(Material *material, const Material *reader)
{
  const MaterialSource *source = &reader->source;
  material->pictures |= source->pictures;
  material->kept_passes |= source->pictures >> (MATERIAL_FIRST_PASS + source->passes_before)
                                                   << source->passes_before;
  material->all_uniforms |= reader->uniforms;
}

Material *
material_new(const MaterialSource *source)
{
  Material *material = NEW(Material);
  material->references = 1;
  material->source = *source;
  material->source.glsl = memory_copy_text(source->glsl);
  material->source.literals =
      source->literal_count > 0
          ? memory_copy(source->literals, (size_t)source->literal_count * 4 * sizeof(float))
          : NULL;

  material->uniforms = glsl_optional_uniforms(source);
  note_reads(material, material);
  for (int i = 0; i < source->pass_count; i++)
    note_reads(material, material_ref(source->passes[i]));

  int layout[] = {source->core,          source->slot_count,    (int)source->pictures,
                  source->literal_count, source->pass_key != 0, source->tells_of_loops,
                  source->sampler_count};
  material->shape =
      hash_bytes(hash_bytes(HASH_START, layout, sizeof layout), source->glsl, strlen(source->glsl));
  return material;
}

Material *
material_ref(Material *material)
{
  if (material)
    material->references++;
  return material;
}

void
material_unref(Material *material)
{
  if (!material || --material->references > 0)
    return;
  for (int i = 0; i < material->source.pass_count; i++)
    material_unref(material->source.passes[i]);
  free((void *)material->source.glsl);
  free((void *)material->source.literals);
  free(material);
}

const MaterialSource *
material_source(const Material *material)
{
  return &material->source;
}

uint32_t
material_pictures(const Material *material)
{
  return material->pictures;
}

uint32_t
material_kept_passes(const Material *material)
{
  return material->kept_passes;
}

bool
material_reads_moment(const Material *material)
{
  return material->all_uniforms & (1U << UNIFORM_MOMENT | 1U << UNIFORM_DRAG);
}

bool
material_has_uniform(const Material *material, Uniform uniform)
{
  return material->uniforms & 1U << uniform;
}

uint64_t
material_shape(const Material *material)
{
  return material->shape;
}

void
material_write_glsl(const Material *material, MaterialUse use, bool es, Buffer *out)
{
  glsl_write_fragment(program_kind_for(use), material, es, out);
}
