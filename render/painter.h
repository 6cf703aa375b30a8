/* Turns a scene's recorded quads into pixels: its canvases, and its layers with their stages. */
#pragma once

#include "render/gpu.h"
#include "render/scene.h"

/* Lives for one picture. */
typedef struct {
  Scene *scene;
  Gpu *gpu;
  const Composition *composition;
  int zoom;
  Target aside;                /* see PAGE_ASIDE */
  Target wholes[LAYER_COUNT];  /* a layer's canvas and stage together, if they had to be joined */
  unsigned started, finished;  /* one bit for each layer */
  const Canvas *being_painted; /* which therefore cannot be read */
} Painter;

/* Starts a picture, and brings the atlas up to date. */
Painter painter_begin(Scene *scene, Gpu *gpu, const Composition *composition, int zoom);
bool painter_end(Painter *painter, Problem *problem);

void painter_update_canvases(Painter *painter);

bool painter_layer_is_blank(const Painter *painter, int layer);
int painter_layer_detail(const Painter *painter, int layer);

/* Makes the layers of that set ready to be read. This binds other targets. */
void painter_prepare_layers(Painter *painter, unsigned layers);

/* A prepared layer; for any other, just its canvas. */
Sampled painter_layer(const Painter *painter, int layer);

Sampled painter_white(const Painter *painter);
Sampled painter_input(const Painter *painter, ShadingInput input);

/* Draws the layer's canvas and stage over what the target has. */
void painter_draw_layer(Painter *painter, int layer, const Target *target);

/* A call that shows `own` without a shader. */
DrawCall painter_call(const Painter *painter, Sampled own);

/* Gives the call that material, for a whole layer or for sprites. */
void painter_set_material(const Painter *painter, DrawCall *call, ProgramKind kind,
                          Shading shading);
