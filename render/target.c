#include "render/target.h"

#include "render/gl.h"
#include "render/gpu.h"

static size_t
bytes_of(const Target *target)
{
  return (size_t)target->width * (size_t)target->height * 4;
}

static Target
create(Gpu *gpu, int width, int height)
{
  Target target = {.width = width, .height = height};
  glGenTextures(1, &target.texture);
  glBindTexture(GL_TEXTURE_2D, target.texture);
  /* The driver takes the hint to keep it as BGRA, for the aligned program's sake. */
  bool is_bgra = gpu->is_software && !gpu->is_es;
  glTexImage2D(GL_TEXTURE_2D, 0, is_bgra ? GL_RGBA : GL_RGBA8, width, height, 0,
               is_bgra ? GL_BGRA : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  /* The filter is for distance fields. Pixels are read with texelFetch, which ignores it. */
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glGenFramebuffers(1, &target.framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
  gpu->counts.textures++;
  gpu->counts.texture_bytes += bytes_of(&target);
  return target;
}

bool
target_fit(Target *target, Gpu *gpu, int width, int height)
{
  if (target->texture && target->width == width && target->height == height)
    return false;

  target_release(target, gpu);
  for (size_t i = gpu->spares.count; i-- > 0;) {
    Spare *spare = &gpu->spares.items[i];
    if (spare->target.width == width && spare->target.height == height) {
      *target = spare->target;
      *spare = gpu->spares.items[--gpu->spares.count];
      return true;
    }
  }
  *target = create(gpu, width, height);
  return true;
}

void
target_release(Target *target, Gpu *gpu)
{
  if (target->texture)
    ARRAY_PUSH(&gpu->spares, (Spare){*target, gpu->picture_number});
  *target = (Target){0};
}

void
targets_trim(Gpu *gpu, unsigned idle_pictures)
{
  for (size_t i = gpu->spares.count; i-- > 0;) {
    Spare *spare = &gpu->spares.items[i];
    if (gpu->picture_number - spare->since < idle_pictures)
      continue;
    glDeleteFramebuffers(1, &spare->target.framebuffer);
    glDeleteTextures(1, &spare->target.texture);
    gpu->counts.textures--;
    gpu->counts.texture_bytes -= bytes_of(&spare->target);
    *spare = gpu->spares.items[--gpu->spares.count];
  }
}

void
target_bind(const Target *target)
{
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glViewport(0, 0, target->width, target->height);
}

void
target_clear(const Target *target, Color color)
{
  target_bind(target);
  glClearColor(color.r, color.g, color.b, color.a);
  glClear(GL_COLOR_BUFFER_BIT);
}

void
target_write(const Target *target, int x, int y, const Picture *picture)
{
  glBindTexture(GL_TEXTURE_2D, target->texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, picture->width, picture->height, GL_RGBA,
                  GL_UNSIGNED_BYTE, picture->pixels);
}

Picture *
target_read(const Target *target)
{
  Picture *picture = picture_new(target->width, target->height);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
  return picture;
}
