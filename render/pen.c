#include "render/pen.h"

#include "base/elementary.h"

/* A color above 1 brightens an image. */
#define BRIGHTEST 255.0F

void
pen_set_view(Pen *pen, double zoom, double degrees)
{
  double cosine = 1, sine = 0;
  if (degrees != 0)
    elementary_turn(degrees, &cosine, &sine);
  pen->view = zoom * cosine == 1 && sine == 0 ? (Point){0} : (Point){zoom * cosine, zoom * sine};
}

/* Turns and enlarges a step as `by` does the step (1, 0). */
static Point
turned(Point step, Point by)
{
  return (Point){step.x * by.x - step.y * by.y, step.x * by.y + step.y * by.x};
}

static Point
turned_about_middle(Point place, Point by, double width, double height)
{
  Point out = turned((Point){place.x - width / 2, place.y - height / 2}, by);
  return (Point){out.x + width / 2, out.y + height / 2};
}

Point
pen_view(const Pen *pen, Point place)
{
  return pen_has_view(pen) ? turned_about_middle(place, pen->view, pen_width(pen), pen_height(pen))
                           : place;
}

Point
pen_to_screen(const Pen *pen, Point place)
{
  place = (Point){place.x - pen->camera_x, place.y - pen->camera_y};
  return pen_has_view(pen)
             ? turned_about_middle(place, pen->view, pen->scene->width, pen->scene->height)
             : place;
}

Point
pen_to_world(const Pen *pen, Point place)
{
  Point view = pen->view;
  double square = view.x * view.x + view.y * view.y;
  if (pen_has_view(pen))
    place = turned_about_middle(place, (Point){view.x / square, -view.y / square},
                                pen->scene->width, pen->scene->height);
  return (Point){place.x + pen->camera_x, place.y + pen->camera_y};
}

Bounds
pen_seen(const Pen *pen)
{
  double width = pen->scene->width, height = pen->scene->height;
  Point corners[] = {{0, 0}, {width, 0}, {0, height}, {width, height}};
  for (size_t i = 0; i < COUNT_OF(corners); i++)
    corners[i] = pen_to_world(pen, corners[i]);
  return polygon_bounds(corners, COUNT_OF(corners));
}

static Transform
viewed(const Pen *pen, Transform transform)
{
  if (!pen_has_view(pen))
    return transform;
  Point start = pen_view(pen, (Point){transform.x, transform.y});
  Point right = turned((Point){transform.right_x, transform.right_y}, pen->view);
  Point down = turned((Point){transform.down_x, transform.down_y}, pen->view);
  return (Transform){start.x, start.y, right.x, right.y, down.x, down.y};
}

Transform
pen_transform(const Pen *pen, const Look *look, float left, float width, float height)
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
    return viewed(pen,
                  (Transform){start_x, start_y, down_x * v, down_y * v, right_x * h, right_y * h});
  return viewed(pen,
                (Transform){start_x, start_y, right_x * h, right_y * h, down_x * v, down_y * v});
}

BatchState
pen_state(const Pen *pen, const Look *look, int page, Patch size)
{
  BatchState state = {.page = page, .blend = look->blend, .detail = pen_detail(pen)};
  if (!look->shading.material)
    return state;
  state.use = material_state(&look->shading, size.width, size.height);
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
  if (pen->image)
    return &scene->for_image;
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

Box
pen_source(const Pen *pen, const Placement *placement, Box part, BatchState *state)
{
  bool can_change = !pen->on_stage && pen->scene->atlas.pages.items[placement->page].is_drawable;
  state->page = placement->page;
  state->picture = pen->image || can_change ? placement->picture : NULL;
  return pen->image ? part
                    : (Box){part.x + placement->x, part.y + placement->y, part.width, part.height};
}

bool
pen_sees(const Pen *pen, const Transform *transform, Patch patch, float padding)
{
  double u = patch.x + patch.width / 2, v = patch.y + patch.height / 2;
  double half_width = patch.width / 2 + padding, half_height = patch.height / 2 + padding;
  double x = transform->x + transform->right_x * u + transform->down_x * v;
  double y = transform->y + transform->right_y * u + transform->down_y * v;
  double reach_x = fabs(transform->right_x) * half_width + fabs(transform->down_x) * half_height;
  double reach_y = fabs(transform->right_y) * half_width + fabs(transform->down_y) * half_height;
  /* Written so that whatever is not a number, or infinite, is not seen. */
  return x + reach_x > 0 && x - reach_x < pen_width(pen) && y + reach_y > 0 &&
         y - reach_y < pen_height(pen);
}

void
pen_add(QuadList *list, const BatchState *state, const QuadTraits *traits,
        const Transform *transform, Patch patch, Box source, const Look *look)
{
  const Color *color = &look->color;
  Quad quad = {
      .axes = {(float)(transform->right_x * patch.width), (float)(transform->right_y * patch.width),
               (float)(transform->down_x * patch.height),
               (float)(transform->down_y * patch.height)},
      .x = (float)(transform->x + transform->right_x * patch.x + transform->down_x * patch.y),
      .y = (float)(transform->y + transform->right_y * patch.x + transform->down_y * patch.y),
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

  Patch patch = {0, 0, (float)source.width, (float)source.height};
  Transform transform = pen_transform(pen, look, 0, patch.width, patch.height);
  bool is_seen = !look->is_hidden && pen_sees(pen, &transform, patch, traits.padding);
  QuadList *list = is_seen || pen_keeps_passes(pen, look) ? pen_list(pen) : NULL;
  if (list) {
    BatchState state = pen_state(pen, look, placement->page, patch);
    state.is_unseen = !is_seen;
    source = pen_source(pen, placement, source, &state);
    pen_add(list, &state, &traits, &transform, patch, source, look);
  }
}
