#include "render/samplers.h"

#include <string.h>

#include "render/gl.h"
#include "render/gpu.h"

enum { NOISE_SIDE = 256 };

void
samplers_start(Samplers *samplers)
{
  static const GLint filters[SAMPLER_FILTERS] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
  for (int filter = 0; filter < SAMPLER_FILTERS; filter++) {
    glGenSamplers(2, samplers->objects[filter]);
    for (int repeats = 0; repeats < 2; repeats++) {
      GLuint object = samplers->objects[filter][repeats];
      glSamplerParameteri(object, GL_TEXTURE_MIN_FILTER, filters[filter]);
      glSamplerParameteri(object, GL_TEXTURE_MAG_FILTER, filter ? GL_LINEAR : GL_NEAREST);
      glSamplerParameteri(object, GL_TEXTURE_WRAP_S, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
      glSamplerParameteri(object, GL_TEXTURE_WRAP_T, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
  }
}

void
samplers_end(Gpu *gpu)
{
  samplers_trim(gpu, 0);
  ARRAY_FREE(&gpu->samplers.copies);
  picture_unref(gpu->samplers.noise);
  for (int filter = 0; filter < SAMPLER_FILTERS; filter++)
    glDeleteSamplers(2, gpu->samplers.objects[filter]);
}

void
samplers_trim(Gpu *gpu, unsigned idle_pictures)
{
  Samplers *samplers = &gpu->samplers;
  for (size_t i = samplers->copies.count; i-- > 0;) {
    ImageCopy *copy = &samplers->copies.items[i];
    if (gpu->picture_number - copy->last_used < idle_pictures)
      continue;
    picture_unref(copy->picture);
    target_release(&copy->target, gpu);
    *copy = samplers->copies.items[--samplers->copies.count];
  }
}

unsigned
samplers_object(const Samplers *samplers, const MaterialSampler *sampler)
{
  return samplers->objects[sampler->is_smooth + sampler->has_mipmaps][sampler->repeats];
}

/* A round of the PCG generator. */
static uint8_t
random_byte(int x, int y, int plane)
{
  uint32_t bits = (uint32_t)((x & 255) | (y & 255) << 8 | plane << 16) * 747796405U + 2891336453U;
  bits = ((bits >> ((bits >> 28) + 4)) ^ bits) * 277803737U;
  return (uint8_t)(((bits >> 22) ^ bits) >> 24);
}

/* As in Shadertoy's noise, green is red moved by (37, 17), which gives 3D noise in one read. */
static Picture *
make_noise(void)
{
  Picture *noise = picture_new(NOISE_SIDE, NOISE_SIDE);
  for (int y = 0; y < NOISE_SIDE; y++)
    for (int x = 0; x < NOISE_SIDE; x++)
      for (int part = 0; part < 4; part++)
        picture_at(noise, x, y)[part] = random_byte(x - part % 2 * 37, y - part % 2 * 17, part / 2);
  return noise;
}

static Picture *
flip(const Picture *picture)
{
  Picture *flipped = picture_new(picture->width, picture->height);
  for (int y = 0; y < picture->height; y++)
    memcpy(picture_at(flipped, 0, y), picture_at(picture, 0, picture->height - 1 - y),
           (size_t)picture->width * 4);
  return flipped;
}

unsigned
samplers_copy_image(Gpu *gpu, Picture *image, bool is_flipped)
{
  Samplers *samplers = &gpu->samplers;
  if (!image && !samplers->noise)
    samplers->noise = make_noise();
  Picture *picture = image ? image : samplers->noise;
  EACH_ITEM (ImageCopy, copy, &samplers->copies)
    if (copy->picture == picture && copy->is_flipped == is_flipped) {
      copy->last_used = gpu->picture_number;
      return copy->target.texture;
    }

  ImageCopy copy = {picture_ref(picture), is_flipped, .last_used = gpu->picture_number};
  Picture *rows = is_flipped ? flip(picture) : picture_ref(picture);
  target_fit(&copy.target, gpu, picture->width, picture->height);
  target_write(&copy.target, 0, 0, rows);
  target_make_mipmaps(&copy.target);
  picture_unref(rows);
  ARRAY_PUSH(&samplers->copies, copy);
  return copy.target.texture;
}
