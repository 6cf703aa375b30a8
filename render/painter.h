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
  Target outdated;             /* a drawable as it was when a batch was recorded */
  Target wholes[LAYER_COUNT];  /* a layer's canvas and stage together, if they had to be joined */
  unsigned started, finished;  /* one bit for each layer */
  const Canvas *being_painted; /* which therefore cannot be read */

  const Target *under;   /* the screen as it is drawn so far, if anything reads what is behind it */
  Target behind;         /* what the next material reads as that */
  bool lacks_last_frame; /* materials that read it are left out */

  Pictures pictures;                       /* of the material that is being drawn */
  Target scraps[LIMIT_MATERIAL_PASSES][2]; /* hold those of its passes that are not kept */
  Target sampled[LIMIT_MATERIAL_SAMPLERS]; /* and these, its samplers of what is not an image */
} Painter;

/* Starts a picture, and brings the atlas up to date. */
Painter painter_begin(Scene *scene, Gpu *gpu, const Composition *composition, int zoom);
bool painter_end(Painter *painter, Problem *problem);

void painter_update_canvas(Painter *painter, int layer);

/* What the layer's canvas and stage need. */
Needs painter_layer_needs(const Painter *painter, int layer);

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

/* Stands in for a picture that there is not. */
Sampled painter_nothing(const Painter *painter);

/* shading.c. These bind other targets. */

/* Gives the call a material, for a whole layer or for sprites, and runs its passes. The call has
 * its own picture, and its slots; for a sprite, its quad too. */
void painter_set_material(Painter *painter, DrawCall *call, ProgramKind kind,
                          const MaterialState *use);

/* Brings `behind`, which gets that size, up to date within `box`: the screen so far, and `layer`
 * over that unless it is NULL. */
void painter_update_behind(Painter *painter, int width, int height, const Box *box,
                           const Target *layer);

/* Fills `to` with the nearest pixels of `from`, as they are. */
void painter_copy(Painter *painter, const Target *from, const Target *to);
