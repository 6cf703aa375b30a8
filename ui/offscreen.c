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

GdkTexture *
offscreen_read(const Offscreen *self)
{
  gsize stride = (gsize)self->width * 4, size = stride * self->height;
  guint8 *pixels = g_malloc(size);
  guint8 *row = g_malloc(stride);
  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);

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
  return gdk_memory_texture_new(self->width, self->height, GDK_MEMORY_B8G8R8A8_PREMULTIPLIED, bytes,
                                stride);
}

void
offscreen_release(Offscreen *self)
{
  glDeleteFramebuffers(1, &self->framebuffer);
  glDeleteRenderbuffers(1, &self->renderbuffer);
  *self = (Offscreen){0};
}
