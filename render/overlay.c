#include "render/overlay.h"

#include "render/painter.h"

void
overlay_render(Scene *scene, Gpu *gpu, const Output *output)
{
  const QuadList *list = &scene->stages[0];
  Composition composition = {0};
  Painter painter = painter_begin(scene, gpu, &composition, 1);
  gpu_upload(gpu, list->quads.items, list->quads.count, NULL, 0);
  target_bind(&(Target){
      .framebuffer = output->framebuffer, .width = output->width, .height = output->height});
  EACH_ITEM (const Batch, batch, &list->batches) {
    const Target *page = &scene->atlas.pages.items[batch->state.page].target;
    DrawCall call = painter_call(&painter, sampled_target(page, false));
    call.kind = PROGRAM_PLAIN;
    call.is_flipped = call.keeps_alpha = true;
    call.first_quad = batch->first_quad;
    call.quad_count = batch->quad_count;
    gpu_draw(gpu, &call);
  }
  painter_end(&painter, NULL);
}
