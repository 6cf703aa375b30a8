#include "engine/graphics.h"

Graphics *
graphics_new(void)
{
  Graphics *graphics = NEW(Graphics);
  graphics->media = media_cache_new();
  return graphics;
}

void
graphics_release_gl(Graphics *graphics)
{
  if (graphics->gpu)
    gpu_free(graphics->gpu);
  graphics->gpu = NULL;
}

void
graphics_free(Graphics *graphics)
{
  graphics_release_gl(graphics);
  media_cache_free(graphics->media);
  free(graphics);
}

Gpu *
graphics_gpu(Graphics *graphics, Problem *problem)
{
  if (!graphics->gpu)
    graphics->gpu = gpu_new(problem);
  return graphics->gpu;
}

MediaCache *
graphics_media(Graphics *graphics)
{
  return graphics->media;
}
