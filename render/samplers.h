/* The textures and the GL sampler objects behind a material's samplers. */
#pragma once

#include "base/array.h"
#include "render/target.h"

/* The copy of an image, which is kept while it is read. */
typedef struct {
  Picture *picture;
  bool is_flipped;
  Target target; /* with mipmaps */
  unsigned last_used;
} ImageCopy;

enum { SAMPLER_FILTERS = 3 };

typedef struct {
  unsigned objects[SAMPLER_FILTERS][2]; /* by filter, and whether they repeat */
  ARRAY(ImageCopy) copies;
  Picture *noise;
} Samplers;

void samplers_start(Samplers *samplers);
void samplers_end(Gpu *gpu);

/* Forgets the copies that have not been read for that many pictures. */
void samplers_trim(Gpu *gpu, unsigned idle_pictures);

unsigned samplers_object(const Samplers *samplers, const MaterialSampler *sampler);

/* A texture with the image, or with noise for NULL. This binds other targets. */
unsigned samplers_copy_image(Gpu *gpu, Picture *image, bool is_flipped);
