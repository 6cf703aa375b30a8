/* Drawing over a finished picture, at the output's own size. */
#pragma once

#include "render/render.h"

/* Lays the stage of layer 0 over what the output holds. The scene's screen has the output's size,
 * and the stage has only images and text in the pixel font, with no shaders. */
void overlay_render(Scene *scene, Gpu *gpu, const Output *output);
