/* The inside of a Graphics. */
#pragma once

#include "engine/part.h"

struct Graphics {
  MediaCache *media;
  Gpu *gpu;                      /* NULL until something is drawn */
  ARRAY(uint64_t) proven_shapes; /* of the shaders that the driver has drawn with */
};
