/* The text of every GL program, and the layout of the data that they read. */
#pragma once

#include "render/material.h"

typedef enum {
  PROGRAM_PLAIN,       /* images, shapes, the pixel font, and layers that have no shader */
  PROGRAM_ALIGNED,     /* the same, much faster, where every quad is aligned: see quad_is_aligned */
  PROGRAM_FLAT,        /* the pieces of polygons */
  PROGRAM_VECTOR_TEXT, /* glyphs from distance fields */
  PROGRAM_AVERAGE,     /* a picture whose pixels do not fall evenly on the target's */
  PROGRAM_STRAIGHTEN,  /* a copy with straight color */
  PROGRAM_ON_SPRITE,   /* these two run a material */
  PROGRAM_ON_LAYER,
  PROGRAM_RELAY, /* these two are the stages of PROGRAM_ON_LAYER, apart: see relay.h */
  PROGRAM_RELAYED,
} ProgramKind;

bool glsl_is_relay_stage(ProgramKind kind);

typedef enum {
  UNIFORM_VIEW,
  UNIFORM_STAGE,
  UNIFORM_CLOCK,
  UNIFORM_ALPHA,
  UNIFORM_OWN_BOX,
  UNIFORM_TARGET, /* a material has these three only if it names them */
  UNIFORM_MOMENT,
  UNIFORM_BASE,
  UNIFORM_DRAG,
  UNIFORM_LITERALS, /* these three are arrays */
  UNIFORM_SLOTS,
  UNIFORM_INPUTS,
  UNIFORM_COUNT,
} Uniform;

const char *glsl_uniform_name(Uniform uniform);

/* How many vec4s the program has of that uniform; 0 if it has none. */
int glsl_uniform_count(Uniform uniform, ProgramKind kind, const Material *material);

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

/* A bit for each of the uniforms that a material may do without, and this one needs. */
unsigned glsl_optional_uniforms(const MaterialSource *source);
bool material_has_uniform(const Material *material, Uniform uniform);

/* The same for materials that give the same GLSL. */
uint64_t material_shape(const Material *material);

static inline ProgramKind
program_kind_for(MaterialUse use)
{
  return use == MATERIAL_ON_SPRITE ? PROGRAM_ON_SPRITE : PROGRAM_ON_LAYER;
}
