#include "render/pen.h"

#include "base/elementary.h"

/* A color above 1 brightens an image. */
#define BRIGHTEST 255.0F

Frame
pen_frame(const Pen *pen, const Look *look, float left, float width, float height)
{
  double cosine = 1, sine = 0;
  if (look->angle != 0)
    elementary_turn(look->angle, &cosine, &sine);
  double across = (double)look->scale_x * pen_detail(pen);
  double along = (double)look->scale_y * pen_detail(pen);
  double right_x = cosine * across, right_y = sine * across;
  double down_x = -sine * along, down_y = cosine * along;

  double x = left - look->origin_x, y = -look->origin_y;
  if (look->flip_x)
    x += look->transpose ? height : width;
  if (look->flip_y)
    y += look->transpose ? width : height;
  double start_x = pen_x(pen, look->x) + right_x * x + down_x * y;
  double start_y = pen_y(pen, look->y) + right_y * x + down_y * y;

  double h = look->flip_x ? -1 : 1, v = look->flip_y ? -1 : 1;
  if (look->transpose)
    return (Frame){start_x, start_y, down_x * v, down_y * v, right_x * h, right_y * h};
  return (Frame){start_x, start_y, right_x * h, right_y * h, down_x * v, down_y * v};
}

BatchState
pen_state(const Pen *pen, const Look *look, int page, Patch size)
{
  BatchState state = {.page = page, .blend = look->blend, .detail = pen_detail(pen)};
  if (!look->shading.material)
    return state;
  state.use = material_state(&look->shading, size.width, size.height, 1);
  if (!pen->on_stage)
    state.use.owner = 0;
  state.camera_x = (float)pen->camera_x;
  state.camera_y = (float)pen->camera_y;
  state.time = pen->time;
  state.moment = pen->moment;
  return state;
}

bool
pen_keeps_passes(const Pen *pen, const Look *look)
{
  return look->shading.material && pen->on_stage && material_kept_passes(look->shading.material);
}

QuadTraits
pen_traits(const Look *look, TextureKind kind)
{
  return (QuadTraits){
      .padding = look->shading.material ? within(look->padding, LIMIT_PICTURE_SIDE) : 0,
      .density = 1,
      .flags = (float)(look->flip_x * QUAD_FLIP_X + look->flip_y * QUAD_FLIP_Y),
      .kind = (float)kind,
      .local = {0, 0, 1, 1},
  };
}

QuadList *
pen_list(const Pen *pen)
{
  Scene *scene = pen->scene;
  if (scene->is_blind)
    return NULL;
  Canvas *canvas = &scene->canvases[pen->layer];
  QuadList *list = pen->on_stage ? &scene->stages[pen->layer] : canvas_list(canvas);
  list->layer_area = (float)(scene->width * pen_detail(pen) * scene->height * pen_detail(pen));
  if (list->quads.count - (pen->on_stage ? 0 : canvas->drawn) < LIMIT_RECORDED_QUADS)
    return list;
  scene->excess = EXCESS_OF_QUADS;
  return NULL;
}

bool
pen_sees(const Pen *pen, const Frame *frame, Patch patch, float padding)
{
  double u = patch.x + patch.width / 2, v = patch.y + patch.height / 2;
  double half_width = patch.width / 2 + padding, half_height = patch.height / 2 + padding;
  double x = frame->x + frame->right_x * u + frame->down_x * v;
  double y = frame->y + frame->right_y * u + frame->down_y * v;
  double reach_x = fabs(frame->right_x) * half_width + fabs(frame->down_x) * half_height;
  double reach_y = fabs(frame->right_y) * half_width + fabs(frame->down_y) * half_height;
  /* Written so that whatever is not a number, or infinite, is not seen. */
  return x + reach_x > 0 && x - reach_x < pen->scene->width * pen_detail(pen) && y + reach_y > 0 &&
         y - reach_y < pen->scene->height * pen_detail(pen);
}

void
pen_add(QuadList *list, const BatchState *state, const QuadTraits *traits, const Frame *frame,
        Patch patch, Box source, const Look *look)
{
  const Color *color = &look->color;
  Quad quad = {
      .axes = {(float)(frame->right_x * patch.width), (float)(frame->right_y * patch.width),
               (float)(frame->down_x * patch.height), (float)(frame->down_y * patch.height)},
      .x = (float)(frame->x + frame->right_x * patch.x + frame->down_x * patch.y),
      .y = (float)(frame->y + frame->right_y * patch.x + frame->down_y * patch.y),
      .source = {(uint16_t)source.x, (uint16_t)source.y, (uint16_t)source.width,
                 (uint16_t)source.height},
      .color = {within(color->r, BRIGHTEST), within(color->g, BRIGHTEST),
                within(color->b, BRIGHTEST), within(color->a, 1)},
  };
  if (look->overlay.a > 0)
    quad_set_overlay(&quad, look->overlay);
  quads_add(list, state, &quad, traits, look->shading.values);
}

void
draw_image(const Pen *pen, ImageId image, const Box *part, const Look *look)
{
  const Placement *placement = scene_placement(pen->scene, image);
  if (!placement)
    return;
  const Picture *picture = placement->picture;
  Box source = part ? *part : (Box){0, 0, picture->width, picture->height};
  if (source.width > picture->width - source.x)
    source.width = picture->width - source.x;
  if (source.height > picture->height - source.y)
    source.height = picture->height - source.y;
  if (source.x < 0 || source.y < 0 || source.width < 1 || source.height < 1)
    return;
  QuadTraits traits = pen_traits(look, TEXTURE_SPRITE);
  if (part && look->shading.material && !material_source(look->shading.material)->core) {
    float width = (float)picture->width, height = (float)picture->height;
    traits.local = (Patch){(float)source.x / width, (float)source.y / height,
                           (float)source.width / width, (float)source.height / height};
  }
  source.x += placement->x;
  source.y += placement->y;

  Patch patch = {0, 0, (float)source.width, (float)source.height};
  Frame frame = pen_frame(pen, look, 0, patch.width, patch.height);
  bool is_seen = !look->is_hidden && pen_sees(pen, &frame, patch, traits.padding);
  QuadList *list = is_seen || pen_keeps_passes(pen, look) ? pen_list(pen) : NULL;
  if (list) {
    BatchState state = pen_state(pen, look, placement->page, patch);
    state.is_unseen = !is_seen;
    pen_add(list, &state, &traits, &frame, patch, source, look);
  }
}
