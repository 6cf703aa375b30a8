/* Makes a looping GIF of pictures as they come. They are encoded on a thread of their own. */
#pragma once

#include <glib.h>

#include "render/picture.h"

typedef struct GifAnimation GifAnimation;

GifAnimation *animation_new(int width, int height);

/* Takes over the only reference to an opaque picture of that size, shown from `seconds` on. */
void animation_add(GifAnimation *animation, Picture *picture, double seconds);

/* Waits for the encoder, gives the file, and frees the animation. It has at least one picture, and
 * the last is shown until `seconds`. */
GBytes *animation_finish(GifAnimation *animation, double seconds);
