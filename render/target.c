#include "render/target.h"

#include "base/i18n.h"
#include "render/gl.h"
#include "render/gpu.h"

size_t
target_bytes(const Target *target)
{
  return (size_t)target->width * (size_t)target->height * 4 *
         (target->holds_numbers ? sizeof(float) : 1);
}

/* Leaves both bound. Pixels are read with texelFetch, which ignores the filter, but GLES will not
 * read 32-bit floats at all through a linear one. Distance fields need it. */
static void
make_objects(Target *target, GLenum inner, GLenum outer)
{
  GLint filter = target->holds_numbers ? GL_NEAREST : GL_LINEAR;
  glGenTextures(1, &target->texture);
  glBindTexture(GL_TEXTURE_2D, target->texture);
  glTexImage2D(GL_TEXTURE_2D, 0, (GLint)inner, target->width, target->height, 0, outer,
               target->holds_numbers ? GL_FLOAT : GL_UNSIGNED_BYTE, NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glGenFramebuffers(1, &target->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

unsigned
target_find_number_format(void)
{
  static const GLenum formats[] = {GL_RGBA32F, GL_RGBA16F};
  GLint bound;
  GLenum found = 0;
  glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
  for (size_t i = 0; i < COUNT_OF(formats) && !found; i++) {
    Target trial = {.width = 1, .height = 1, .holds_numbers = true};
    make_objects(&trial, formats[i], GL_RGBA);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
      found = formats[i];
    glDeleteFramebuffers(1, &trial.framebuffer);
    glDeleteTextures(1, &trial.texture);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)bound);
  return found;
}

static Target
create(Gpu *gpu, Target target)
{
  if (target.width > gpu->largest_side || target.height > gpu->largest_side) {
    gpu->is_overtaxed = true;
    problem_set(
        &gpu->refusal,
        _("an image or a layer is %d × %d pixels, and this graphics driver takes at most %d on a side. Make it smaller"),
        target.width, target.height, gpu->largest_side);
  }
  /* The driver takes the hint to keep it as BGRA, for the aligned program's sake. */
  bool is_bgra = gpu->is_software && !gpu->is_es;
  if (target.holds_numbers)
    make_objects(&target, target.is_halved ? GL_RGBA16F : gpu->number_format, GL_RGBA);
  else
    make_objects(&target, is_bgra ? GL_RGBA : GL_RGBA8, is_bgra ? GL_BGRA : GL_RGBA);
  gpu->counts.textures++;
  gpu->counts.texture_bytes += target_bytes(&target);
  return target;
}

static bool
is_like(const Target *target, const Target *form)
{
  return target->width == form->width && target->height == form->height &&
         target->holds_numbers == form->holds_numbers && target->is_halved == form->is_halved;
}

Target
gpu_take_spare(Gpu *gpu, Spare *spare)
{
  Target target = spare->target;
  placements_free(&spare->held);
  *spare = gpu->spares.items[--gpu->spares.count];
  return target;
}

static bool
fit(Target *target, Gpu *gpu, Target form)
{
  if (target->texture && is_like(target, &form))
    return false;

  target_release(target, gpu);
  for (size_t i = gpu->spares.count; i-- > 0;) {
    Spare *spare = &gpu->spares.items[i];
    if (is_like(&spare->target, &form)) {
      *target = gpu_take_spare(gpu, spare);
      return true;
    }
  }
  *target = create(gpu, form);
  return true;
}

bool
target_fit(Target *target, Gpu *gpu, int width, int height)
{
  return fit(target, gpu, (Target){.width = width, .height = height});
}

bool
target_fit_numbers(Target *target, Gpu *gpu, int width, int height)
{
  return fit(target, gpu, (Target){.width = width, .height = height, .holds_numbers = true});
}

bool
target_fit_smooth_numbers(Target *target, Gpu *gpu, int width, int height)
{
  return fit(target, gpu,
             (Target){.width = width,
                      .height = height,
                      .holds_numbers = true,
                      .is_halved = !gpu->filters_numbers});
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
    Target target = gpu_take_spare(gpu, spare);
    glDeleteFramebuffers(1, &target.framebuffer);
    glDeleteTextures(1, &target.texture);
    gpu->counts.textures--;
    gpu->counts.texture_bytes -= target_bytes(&target);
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

void
target_write_all(const Target *target, const void *pixels)
{
  glBindTexture(GL_TEXTURE_2D, target->texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, target->width, target->height, GL_RGBA,
                  target->holds_numbers ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels);
}

void
target_make_mipmaps(const Target *target)
{
  glBindTexture(GL_TEXTURE_2D, target->texture);
  glGenerateMipmap(GL_TEXTURE_2D);
}

void
target_read_all(const Target *target, void *pixels)
{
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glReadPixels(0, 0, target->width, target->height, GL_RGBA,
               target->holds_numbers ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels);
}

Picture *
target_read(const Target *target)
{
  Picture *picture = picture_new(target->width, target->height);
  target_read_all(target, picture->pixels);
  return picture;
}
