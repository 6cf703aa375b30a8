#include "lang/shader/pictures.h"

#include <math.h>

static ShaderValue
stored_pixel(const Sampler *sampler, size_t x, size_t y)
{
  const ShaderPicture *picture = sampler->source;
  size_t at = 4 * (y * (size_t)picture->width + x);
  ShaderValue color = {4};
  for (size_t i = 0; i < 4; i++)
    if (picture->numbers)
      color.parts[i] = picture->numbers[at + i];
    else if (picture->pixels && picture->pixels[at + 3])
      color.parts[i] = (float)picture->pixels[at + i] / 255;
  return color;
}

Sampler
sampler_of(const ShaderPicture *picture, bool has_edges)
{
  return (Sampler){
      {picture->width, picture->height}, has_edges, picture->numbers, stored_pixel, picture};
}

static ShaderValue
read_texel(const Sampler *sampler, const float texel[2])
{
  size_t at[2];
  for (int i = 0; i < 2; i++) {
    float size = (float)sampler->size[i];
    if (size < 1 || (!sampler->has_edges && !(texel[i] >= 0 && texel[i] < size)))
      return (ShaderValue){4};
    at[i] = (size_t)fminf(fmaxf(texel[i], 0), size - 1);
  }
  return sampler->pixel(sampler, at[0], at[1]);
}

ShaderValue
sampler_nearest(const Sampler *sampler, const float uv[2])
{
  return read_texel(sampler, (float[]){floorf(uv[0] * (float)sampler->size[0] + 1.0F / 256),
                                       floorf(uv[1] * (float)sampler->size[1] + 1.0F / 256)});
}

/* Colors count by their alpha, so that the black of transparent pixels does not creep in. */
ShaderValue
sampler_smooth(const Sampler *sampler, const float uv[2])
{
  float x = uv[0] * (float)sampler->size[0] - 0.5F, y = uv[1] * (float)sampler->size[1] - 0.5F;
  ShaderValue sum = {4};
  for (int corner = 0; corner < 4; corner++) {
    float texel[2] = {floorf(x) + (float)(corner & 1), floorf(y) + (float)(corner >> 1)};
    float weight = (1 - fabsf(x - texel[0])) * (1 - fabsf(y - texel[1]));
    ShaderValue pixel = read_texel(sampler, texel);
    for (int i = 0; i < 4; i++)
      sum.parts[i] += weight * pixel.parts[i] * (sampler->is_raw || i == 3 ? 1 : pixel.parts[3]);
  }
  for (int i = 0; i < 3 && !sampler->is_raw && sum.parts[3] > 0; i++)
    sum.parts[i] /= sum.parts[3];
  return sum;
}
