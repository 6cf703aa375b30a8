/* A framebuffer of the picture's own. A zeroed one has nothing in GL yet. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  unsigned framebuffer, renderbuffer;
  int width, height;
} Offscreen;

/* Gives it that size, and binds it. */
void offscreen_bind(Offscreen *self, int width, int height);

/* Its pixels, as cairo has them. Not for OpenGL ES. */
GdkTexture *offscreen_read(const Offscreen *self);

void offscreen_release(Offscreen *self);
