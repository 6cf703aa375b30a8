/* The picture that shaders are tried on until the user picks one. */
#pragma once

#include <glib.h>

/* A PNG file of 320 by 240 pixels, with gradients, hard edges and every hue. */
GBytes *sheen_sample_draw(void);
