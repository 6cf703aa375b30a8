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
 *   vec4  sheen_item(int slot)          a slot from MATERIAL_QUAD_SLOTS on
 *   vec4  sheen_literals[]              values that are the same for every use of the material
 *   vec4  sheen_smooth_own(vec2 uv)     the four nearest own pixels, mixed
 *   vec2  sheen_screen_uv, sheen_sheet_uv
 *   vec2  sheen_target_size        the pixels being drawn: a pass's, the output's, a sprite's
 *   vec2  sheen_base_size          those of a pass at a scale of 1, if the material has passes
 *   float sheen_frame, sheen_age;  vec2 sheen_mouse;  vec4 sheen_drag     see Moment and Shading
 *
 * For each picture N that it reads, all read as a layer is:
 *
 *   vec4 sheen_inputN(vec2 uv), sheen_smoothN(vec2 uv)
 *   vec2 sheen_sizeN               0 for no picture
 *
 * And for each of its samplers, sampler2D sheen_samplerN.
 *
 * A material may have passes, which are materials too. Each draws a picture of four raw numbers to
 * a pixel, with UV from 0 to 1 across it, for itself and the others to read.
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
  LIMIT_MATERIAL_SLOTS = 136, /* of four numbers each */
  LIMIT_MATERIAL_INPUTS = 8,
  LIMIT_MATERIAL_PASSES = 16,
  LIMIT_MATERIAL_SAMPLERS = 4,
  LIMIT_MATERIAL_TEXTURES = 15, /* pictures and samplers that one program reads */
  /* Sprites share a draw call however their values differ in this many first slots. */
  MATERIAL_QUAD_SLOTS = 8,
};

/* The numbers of the pictures. The inputs come first, from 0. */
enum {
  MATERIAL_BEHIND = LIMIT_MATERIAL_INPUTS,
  MATERIAL_FIRST_PASS,
  MATERIAL_PICTURE_COUNT = MATERIAL_FIRST_PASS + LIMIT_MATERIAL_PASSES,
};

typedef enum { TEXTURE_SPRITE, TEXTURE_PIXEL_FONT, TEXTURE_VECTOR_FONT } TextureKind;
typedef enum { QUAD_FLIP_X = 1, QUAD_FLIP_Y = 2, QUAD_LAYER = 4 } QuadFlags;

/* A copy of a picture in a texture of its own, with straight color, so that GL can wrap and filter
 * it. Where there is no such picture, it holds noise. */
typedef struct {
  int picture; /* one of those that the material reads */
  bool is_smooth, has_mipmaps, repeats;
  bool is_flipped; /* v = 0 is at the bottom */
} MaterialSampler;

typedef struct Material Material;

typedef struct {
  const char *glsl;
  bool core;
  int slot_count, input_count;
  int literal_count;     /* of vec4s */
  const float *literals; /* four for each */
  bool is_coarse;        /* it gives one color across each own pixel, so one run for each will do */
  uint32_t pictures;     /* a bit for each that it reads */
  int passes_before;   /* it sees so many passes as of this frame, and the others as of the last */
  bool tells_of_loops; /* it has an int sheen_stopped: see gpu_watch_loops */
  int sampler_count;
  MaterialSampler samplers[LIMIT_MATERIAL_SAMPLERS];

  uint64_t pass_key; /* not 0 in a pass. One with the same key takes over its picture */
  int pass_count;
  Material *passes[LIMIT_MATERIAL_PASSES]; /* each has the same slots and inputs */
} MaterialSource;

/* Copies all it needs, and is cheap. Materials that differ only in the values of their literals
 * share one compiled program. */
Material *material_new(const MaterialSource *source);
Material *material_ref(Material *material);
void material_unref(Material *material);

/* Valid for as long as the material is. */
const MaterialSource *material_source(const Material *material);

/* The pictures that it or its passes read. */
uint32_t material_pictures(const Material *material);

/* A bit for each pass that is read as of the last frame, and so must be kept. */
uint32_t material_kept_passes(const Material *material);

/* Whether its text, or that of a pass, names the frame, the age or the mouse. */
bool material_reads_moment(const Material *material);

typedef enum { MATERIAL_ON_SPRITE, MATERIAL_ON_LAYER } MaterialUse;

/* Writes the whole fragment shader, as the driver gets it. The material's text comes last but for
 * main(), so a #line in it holds. */
void material_write_glsl(const Material *material, MaterialUse use, bool es, Buffer *out);
