/* From a glyph's outline to the distance field that it is drawn with. */
#pragma once

#include "render/text/field.h"
#include "render/text/glyph.h"

/* The outline is in texels from the glyph's origin, and is changed. The caller owns the picture. */
GlyphShape glyph_shape_of_outline(Outline *outline);
