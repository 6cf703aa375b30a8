/* Multi-channel signed distance fields. The median of red, green and blue is 0.5 on the glyph's
 * edge and rises inwards, and it has corners where the glyph has, however far the field is
 * enlarged. */
#pragma once

#include "render/picture.h"
#include "render/text/outline.h"

enum {
  FIELD_TEXELS_PER_EM = 64,
  FIELD_RANGE = 8, /* texels from a value of 0 to one of 1 */
};

/* The outline's contours may overlap, and run either way round. */
Picture *field_from_outline(const Outline *outline, int width, int height);
