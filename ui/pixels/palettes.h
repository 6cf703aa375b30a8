/* Sets of colors to draw with. Each is a GArray of 0xRRGGBBAA. */
#pragma once

#include "base/problem.h"
#include "ui/studio/grid.h"

enum { LIMIT_PALETTE_COLORS = 256, LIMIT_PALETTE_BYTES = 64 << 10, OWN_PALETTE_COUNT = 4 };

/* Marked with N_(). */
const char *palette_built_in_label(int index);
GArray *palette_built_in(int index);

/* Those of `base`, which may be NULL, and then the others that the image has. */
GArray *palette_of_image(const Grid *colors, const GArray *base);

/* Reads GIMP's .gpl, or a .hex with one RRGGBB on each line. NULL if it is neither. */
GArray *palette_parse(const char *text, size_t size, const char *name, Problem *problem);
