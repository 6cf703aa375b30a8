/* The text of every GL program, and the layout of the data that they read. */
#pragma once

#include "render/material.h"

typedef enum {
  PROGRAM_PLAIN,       /* images, shapes, the pixel font, and layers that have no shader */
  PROGRAM_ALIGNED,     /* the same, much faster, where every quad is aligned: see quad_is_aligned */
  PROGRAM_VECTOR_TEXT, /* glyphs from distance fields */
  PROGRAM_AVERAGE,     /* a picture whose pixels do not fall evenly on the target's */
  PROGRAM_ON_SPRITE,   /* these two run a material */
  PROGRAM_ON_LAYER,
} ProgramKind;

/* The first five come from a Quad, and the rest from its values. */
enum {
  ATTRIBUTE_AXES,
  ATTRIBUTE_CORNER,
  ATTRIBUTE_SOURCE,
  ATTRIBUTE_COLOR,
  ATTRIBUTE_OVERLAY,
  ATTRIBUTE_VALUES,
};

/* How many of the material's slots come with each quad. The others are uniforms. */
int glsl_quad_slots(ProgramKind kind, const Material *material);

void glsl_write_vertex(ProgramKind kind, const Material *material, bool es, Buffer *out);
void glsl_write_fragment(ProgramKind kind, const Material *material, bool es, Buffer *out);

/* The same for materials that give the same GLSL. */
uint64_t material_shape(const Material *material);

static inline ProgramKind
program_kind_for(MaterialUse use)
{
  return use == MATERIAL_ON_SPRITE ? PROGRAM_ON_SPRITE : PROGRAM_ON_LAYER;
}
