/* The inside of a Graphics. */
#pragma once

#include "engine/part.h"

struct Graphics {
  MediaCache *media;
  Gpu *gpu; /* NULL until something is drawn */
};
