#include "render/material.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "render/glsl.h"

struct Material {
  unsigned references;
  uint64_t shape;
  MaterialSource source;
};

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

  int layout[] = {source->core, source->slot_count, source->input_count, source->literal_count};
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
  free((void *)material->source.glsl);
  free((void *)material->source.literals);
  free(material);
}

const MaterialSource *
material_source(const Material *material)
{
  return &material->source;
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
