/* The inside of a Scene. */
#pragma once

#include "render/atlas.h"
#include "render/canvas.h"

/* A finished picture, kept for shaders that read the last frame. */
typedef struct {
  Target target;
  Picture *copy; /* only in a scene that is snapshotted */
} Still;

typedef enum { EXCESS_NONE, EXCESS_OF_QUADS, EXCESS_OF_GLYPHS } Excess;

struct Scene {
  int width, height;
  bool is_blind, is_snapshotted;
  Excess excess; /* why drawing was dropped, until scene_check_drawing tells of it */

  Atlas atlas;
  Placement white;      /* one texel, for shapes; the texel at the page's corner is transparent */
  Placement pixel_font; /* placed when it is first used */
  ARRAY(Placement) images;
  struct {
    Placement *slots; /* hashed by picture */
    size_t count, capacity;
  } glyphs;

  Canvas canvases[LAYER_COUNT];
  QuadList stages[LAYER_COUNT];

  Gpu *gpu;
  Still last_frame, this_frame;
  uint64_t frame;
};

/* Moves the scene to another Gpu, or to none. This does not touch GL. */
void scene_set_gpu(Scene *scene, Gpu *gpu);

/* NULL if there is no such image. */
const Placement *scene_placement(const Scene *scene, ImageId image);

/* Where the distance field of a glyph lies; it is placed if need be. */
Placement scene_place_glyph(Scene *scene, Picture *field);

void still_forget(Still *still, Gpu *gpu);
