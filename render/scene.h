/* The inside of a Scene. */
#pragma once

#include "render/atlas.h"
#include "render/canvas.h"
#include "render/feedback.h"

typedef enum { EXCESS_NONE, EXCESS_OF_QUADS, EXCESS_OF_GLYPHS } Excess;

struct Scene {
  int width, height;
  bool is_blind;
  Excess excess; /* why drawing was dropped, until scene_check_drawing tells of it */

  Atlas atlas;
  Placement white;      /* one texel, for shapes; the texel at the page's corner is transparent */
  Placement pixel_font; /* placed when it is first used */
  ARRAY(Placement) images;
  ARRAY(ImageId) drawables;
  QuadList for_image; /* what waits for pen_finish */
  struct {
    Placement *slots; /* hashed by picture */
    size_t count, capacity;
  } glyphs;

  Canvas canvases[LAYER_COUNT];
  QuadList stages[LAYER_COUNT];

  Gpu *gpu;
  Feedback feedback;
};

/* Moves the scene to another Gpu, or to none. This does not touch GL. */
void scene_set_gpu(Scene *scene, Gpu *gpu);

/* NULL if there is no such image. */
const Placement *scene_placement(const Scene *scene, ImageId image);

/* The pixels of a drawable, which nothing else shares, for changing them. */
Picture *scene_open_drawable(Scene *scene, ImageId image);

/* Where the distance field of a glyph lies; it is placed if need be. */
Placement scene_place_glyph(Scene *scene, Picture *picture, bool is_field);
