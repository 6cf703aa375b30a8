/* Recorded drawing: quads, in batches that each take one draw call. All drawing ends up here. */
#pragma once

#include "base/array.h"
#include "render/render.h"

/* A parallelogram in layer pixels, and the box of a texture that it shows. One on PAGE_FLAT shows
 * only its color, and if source[2] is 1, its fourth corner is anywhere: see flat_coordinate. */
typedef struct {
  float axes[4]; /* from the corner along the source's top edge, then along its left edge */
  float x, y;
  uint16_t source[4];
  Color color;
  uint8_t overlay[4];
} Quad;

/* A part of a picture. */
typedef struct {
  float x, y, width, height;
} Patch;

/* What only a material needs to know of a quad. In a list's values, the slots follow it. */
typedef struct {
  float padding;
  float density; /* texels to one of the picture's own pixels */
  float flags;   /* QuadFlags */
  float kind;    /* a TextureKind */
  Patch local;   /* the part of the whole that it is, from 0 to 1: of a text, or of a sheet */
} QuadTraits;

enum {
  TRAITS_FLOATS = sizeof(QuadTraits) / sizeof(float),
  /* Not a page of the atlas, but what the batches before this one drew aside. */
  PAGE_ASIDE = -1,
  PAGE_FLAT = -2, /* no texture at all */
  MOST_ALIGNED_SCALE = 32,
};

/* A Shading without its values, as it can be kept. */
typedef struct {
  Material *material;
  ShadingInput inputs[LIMIT_MATERIAL_INPUTS];
  uint64_t owner;
  float age;
  float base[2]; /* the size that its passes go by, if it has any */
  uint16_t pass_sizes[LIMIT_MATERIAL_PASSES][2];
} MaterialState;

/* `own` is the size of the own picture at a zoom of 1. */
MaterialState material_state(const Shading *shading, float own_width, float own_height);

/* The corners of a polygon lie on a grid of this many steps to a pixel, so that the floats which
 * two of its pieces work out for one corner are the same. */
enum { FLAT_STEPS = 16, FLAT_LEAST = -512, FLAT_MOST = FLAT_LEAST + UINT16_MAX / FLAT_STEPS };

static inline uint16_t
flat_coordinate(double pixels)
{
  return (uint16_t)((pixels - FLAT_LEAST) * FLAT_STEPS);
}

/* What the quads of one batch have in common. From `use` on, it only matters with a material. */
typedef struct {
  int page;
  Picture *picture; /* what the page showed then, if that can change or is needed in memory */
  Blend blend;
  int detail;
  int aside_width, aside_height; /* if not 0, the quads make a picture of this size for later */
  float softness;                /* of vector text that is drawn aside */
  MaterialState use;
  float camera_x, camera_y, time;
  Moment moment;
  bool is_unseen; /* only its passes are drawn */
} BatchState;

/* What some drawing needs beside its own pictures. A zeroed one needs nothing. */
typedef struct {
  unsigned layers; /* one bit for each layer that a material reads */
  bool last_frame, behind;
  bool keeps_passes; /* so it must be drawn in every frame, seen or not */
} Needs;

typedef struct {
  BatchState state;
  size_t first_quad, quad_count, first_value;
  bool is_aligned; /* all its quads are, and it blends normally or adds */
} Batch;

/* A zeroed list is empty. */
typedef struct {
  ARRAY(Quad) quads;
  ARRAY(float) values;
  ARRAY(Batch) batches;
  double area;          /* in pixels, roughly: what it costs to draw */
  float layer_area;     /* no quad counts for more than this */
  size_t picture_bytes; /* of the pictures that its batches hold, roughly */
  const Picture *last_picture;
  Needs needs;
  bool needs_own_layer; /* a blend mode would also change the layers beneath, if drawn on them */
} QuadList;

void quad_set_overlay(Quad *quad, Color overlay);

/* `traits` and `slots` are for a state with a material. */
void quads_add(QuadList *list, const BatchState *state, const Quad *quad, const QuadTraits *traits,
               const float *slots);

/* Empties the list, and keeps its memory. */
void quads_clear(QuadList *list);
void quads_free(QuadList *list);

/* Fills the empty list `to` with the first `count` quads. */
void quads_copy_start(QuadList *to, const QuadList *from, size_t count);

/* The memory that the first `count` quads take, roughly. */
size_t quads_size(const QuadList *list, size_t count);

/* How many values each quad has under that material. */
size_t quads_stride(const Material *material);

/* How many values come before those of a batch's first quad: all its slots, if some are uniforms.
 */
size_t quads_preamble(const Material *material);

/* `inputs` may be NULL. */
void needs_add(Needs *needs, const Material *material, const ShadingInput *inputs);

/* What is not a number gives 0. */
static inline float
within(float value, float most)
{
  if (value > most)
    return most;
  return value > 0 ? value : 0;
}

static inline Color
color_clamped(Color color)
{
  return (Color){within(color.r, 1), within(color.g, 1), within(color.b, 1), within(color.a, 1)};
}

/* As a Picture keeps it. The parts are from 0 to 1. */
static inline void
pixel_store(uint8_t pixel[4], Color color)
{
  pixel[3] = (uint8_t)(color.a * 255 + 0.5F);
  float full = pixel[3] ? 255 : 0;
  pixel[0] = (uint8_t)(color.r * full + 0.5F);
  pixel[1] = (uint8_t)(color.g * full + 0.5F);
  pixel[2] = (uint8_t)(color.b * full + 0.5F);
}

/* What these draw can be gathered on a transparent target first, and blended from there. */
static inline bool
blend_is_over_or_add(Blend blend)
{
  return blend == BLEND_NORMAL || blend == BLEND_ADD;
}
