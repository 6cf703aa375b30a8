/* Where drawing tells the taps of itself. With no taps these do nothing. */
#pragma once

#include "render/gpu.h"

/* `values` are the first quad's, which start with its QuadTraits. */
void taps_see_quads(Gpu *gpu, const DrawCall *call, const Quad *quads, const float *values);

/* A call that fills `box`. */
void taps_see_whole(Gpu *gpu, const DrawCall *call, const Box *box);

/* The finished picture, which lies upright in that box of the bound framebuffer. */
void taps_see_output(Gpu *gpu, const Box *box, int screen_width, int screen_height);
