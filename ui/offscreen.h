/* A framebuffer of the picture's own. A zeroed one has nothing in GL yet. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  unsigned framebuffer, renderbuffer;
  int width, height;
} Offscreen;

/* Gives it that size, and binds it. */
void offscreen_bind(Offscreen *self, int width, int height);

/* Its pixels, taken as opaque. Not for OpenGL ES. */
cairo_surface_t *offscreen_read(const Offscreen *self);

void offscreen_release(Offscreen *self);
