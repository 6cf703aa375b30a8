#include "ui/offscreen.h"

#include <epoxy/gl.h>

void
offscreen_bind(Offscreen *self, int width, int height)
{
  if (!self->framebuffer) {
    glGenFramebuffers(1, &self->framebuffer);
    glGenRenderbuffers(1, &self->renderbuffer);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
  if (width == self->width && height == self->height)
    return;
  glBindRenderbuffer(GL_RENDERBUFFER, self->renderbuffer);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                            self->renderbuffer);
  self->width = width;
  self->height = height;
}

cairo_surface_t *
offscreen_read(const Offscreen *self)
{
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, self->width, self->height);
  gsize stride = (gsize)self->width * 4, size = stride * self->height;
  guint8 *pixels = cairo_image_surface_get_data(surface);
  guint8 *row = g_malloc(stride);

  glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
  glReadPixels(0, 0, self->width, self->height, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
  /* GL has the bottom row first. */
  for (guint8 *top = pixels, *bottom = pixels + size - stride; top < bottom;
       top += stride, bottom -= stride) {
    memcpy(row, top, stride);
    memcpy(top, bottom, stride);
    memcpy(bottom, row, stride);
  }
  g_free(row);
  cairo_surface_mark_dirty(surface);
  return surface;
}

void
offscreen_release(Offscreen *self)
{
  glDeleteFramebuffers(1, &self->framebuffer);
  glDeleteRenderbuffers(1, &self->renderbuffer);
  *self = (Offscreen){0};
}
