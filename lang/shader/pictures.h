/* Reads pictures on the CPU, as the renderer's GLSL does. */
#pragma once

#include "lang/shader/evaluate.h"

/* A picture whose pixels come from a function. */
typedef struct Sampler Sampler;
struct Sampler {
  int size[2];
  bool has_edges; /* outside, it gives its nearest edge pixel and not zeros */
  bool is_raw;    /* its fourth part is no alpha */
  ShaderValue (*pixel)(const Sampler *sampler, size_t x, size_t y);
  const void *source;
};

/* The picture must outlive the result. */
Sampler sampler_of(const ShaderPicture *picture, bool has_edges);

ShaderValue sampler_nearest(const Sampler *sampler, const float uv[2]);
ShaderValue sampler_smooth(const Sampler *sampler, const float uv[2]);
