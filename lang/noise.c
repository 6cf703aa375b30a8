#include "lang/noise.h"

#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

/* PCG, over the bits of the parts from the last to the first. */
static uint32_t
hash_place(const float *place, size_t width)
{
  uint32_t hash = 0;
  for (size_t i = width; i-- > 0;) {
    uint32_t bits = 0;
    if (place[i] != 0 && !isnan(place[i]))
      memcpy(&bits, &place[i], sizeof bits);
    uint32_t state = (bits + hash) * 747796405U + 2891336453U;
    uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737U;
    hash = (word >> 22) ^ word;
  }
  return hash;
}

float
noise_random(const float *place, size_t width)
{
  return (float)(hash_place(place, width) >> 8) * 0x1p-24F;
}

/* Blends the random numbers at the corners of the place's cell, along its first `axes` axes. */
static float
blend_corners(const float *place, size_t width, size_t axes)
{
  if (axes == 0)
    return noise_random(place, width);
  float corner[3] = {0};
  memcpy(corner, place, width * sizeof *place);
  float *along = &corner[axes - 1], t = *along - floorf(*along);
  *along = floorf(*along);
  float low = blend_corners(corner, width, axes - 1);
  *along += 1;
  return low +
         (blend_corners(corner, width, axes - 1) - low) * (t * t * t * (t * (t * 6 - 15) + 10));
}

float
noise_smooth(const float *place, size_t width)
{
  return blend_corners(place, width, width);
}

/* Each octave is moved, so that their cells' corners do not all meet at the origin. A fraction of
 * an octave fades it in. */
float
noise_fractal(const float *place, size_t width, float octaves)
{
  float at[3] = {0}, sum = 0, total = 0, weight = 1;
  memcpy(at, place, width * sizeof *place);
  octaves = fminf(fmaxf(octaves, 1), LIMIT_OCTAVES);
  for (int octave = 0; (float)octave < octaves; octave++) {
    float share = weight * fminf(octaves - (float)octave, 1);
    sum += share * noise_smooth(at, width);
    total += share;
    weight /= 2;
    for (size_t i = 0; i < width; i++)
      at[i] = at[i] * 2 + 19;
  }
  return sum / total;
}

/* Each whole cell has one point. None beyond the neighbouring cells is nearer than 1. */
float
noise_cells(const float *place, size_t width)
{
  assert(width <= 3);
  float nearest = 1;
  int neighbours = width == 1 ? 3 : width == 2 ? 9 : 27;
  for (int neighbour = 0; neighbour < neighbours; neighbour++) {
    const int steps[3] = {neighbour % 3 - 1, neighbour / 3 % 3 - 1, neighbour / 9 - 1};
    float cell[3] = {0}, square = 0;
    for (size_t i = 0; i < width; i++)
      cell[i] = floorf(place[i]) + (float)steps[i];
    uint32_t hash = hash_place(cell, width);
    for (size_t i = 0; i < width; i++) {
      float point = (float)(hash >> (22 - 10 * i) & 1023) / 1024;
      float way = (float)steps[i] + point - (place[i] - floorf(place[i]));
      square += way * way;
    }
    nearest = fminf(nearest, square);
  }
  return sqrtf(nearest);
}
