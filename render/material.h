/* A user's shader as the renderer takes it: GLSL text, with no GL object behind it.
 *
 * The text has no #version, precision, `in`, `out` or `main`. It must be valid both as GLSL 3.30
 * and as GLSL ES 3.00, and it defines
 *
 *   vec4 sheen_shade()             the straight color of this pixel
 *
 * The renderer turns a result that is not a number into 0, clamps it, and applies the quad's color
 * and overlay. Names that start with `sheen_` are its own; these stand ready, for reading only:
 *
 *   vec2  sheen_uv                 0 to 1 across the own picture, from top left
 *   vec4  sheen_own(vec2 uv)       an own pixel, straight; outside the picture, transparent on a
 *                                  sprite and the nearest edge pixel on a layer
 *   vec2  sheen_own_size           in pixels
 *   vec2  sheen_px_size            what PX divides by: the own size on a sprite, else the screen's
 *   vec2  sheen_screen_size, sheen_camera
 *   float sheen_zoom, sheen_time
 *   vec4  sheen_slot0, sheen_slot1…     parameter values, which differ from sprite to sprite
 *   vec4  sheen_literals[]              values that are the same for every use of the material
 *   vec4  sheen_input0(vec2 uv)…        other pictures, read as a layer is
 *
 * A `core` material applies color and overlay itself, and also has:
 *
 *   vec2 vUv, vLocalUv, vSize;  vec3 vPosition;  vec4 vColor, vColorOverride
 *   vec4 vBytes                    times 255: x is a TextureKind, and z holds QuadFlags
 *   vec4 sheen_atlas(vec2 uv, bool linear)    the texture that vUv points into, straight: the
 *                                             sprite atlas, the font atlas or the layer
 *   vec2 sheen_atlas_size()
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

enum {
  LIMIT_MATERIAL_SLOTS = 64, /* of four numbers each */
  LIMIT_MATERIAL_INPUTS = 8,
  /* Sprites share a draw call however their values differ in this many first slots. */
  MATERIAL_QUAD_SLOTS = 8,
};

typedef enum { TEXTURE_SPRITE, TEXTURE_PIXEL_FONT, TEXTURE_VECTOR_FONT } TextureKind;
typedef enum { QUAD_FLIP_X = 1, QUAD_FLIP_Y = 2, QUAD_LAYER = 4 } QuadFlags;

typedef struct {
  const char *glsl;
  bool core;
  int slot_count, input_count;
  int literal_count;     /* of vec4s */
  const float *literals; /* four for each */
  bool is_coarse;        /* it gives one color across each own pixel, so one run for each will do */
} MaterialSource;

typedef struct Material Material;

/* Copies all it needs, and is cheap. Materials that differ only in the values of their literals
 * share one compiled program. */
Material *material_new(const MaterialSource *source);
Material *material_ref(Material *material);
void material_unref(Material *material);

/* Valid for as long as the material is. */
const MaterialSource *material_source(const Material *material);

typedef enum { MATERIAL_ON_SPRITE, MATERIAL_ON_LAYER } MaterialUse;

/* Writes the whole fragment shader, as the driver gets it. The material's text comes last but for
 * main(), so a #line in it holds. */
void material_write_glsl(const Material *material, MaterialUse use, bool es, Buffer *out);
