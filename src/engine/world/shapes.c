#include "engine/world/shapes.h"

#include <math.h>

#include "base/elementary.h"
#include "engine/world/looks.h"

enum { MOST_SAMPLES_ACROSS = 4096 }; /* an overlap that is wider is sampled more coarsely */

static void
find_bounds(Shape *shape)
{
  double cosine = fabs(shape->cosine), sine = fabs(shape->sine);
  double reach_x = cosine * shape->half[0] + sine * shape->half[1];
  double reach_y = sine * shape->half[0] + cosine * shape->half[1];
  shape->bounds =
      (Bounds){shape->x - reach_x, shape->y - reach_y, shape->x + reach_x, shape->y + reach_y};
}

Shape
shape_of_box(Bounds bounds)
{
  return (Shape){.bounds = bounds,
                 .x = (bounds.left + bounds.right) / 2,
                 .y = (bounds.top + bounds.bottom) / 2,
                 .cosine = 1,
                 .half = {(bounds.right - bounds.left) / 2, (bounds.bottom - bounds.top) / 2}};
}

Shape
shape_of_circle(double x, double y, double radius)
{
  Shape shape = {.kind = SHAPE_CIRCLE, .x = x, .y = y, .cosine = 1, .half = {radius, radius}};
  find_bounds(&shape);
  return shape;
}

/* From the shape's middle, along its own sides, to the world. */
static Point
from_local(const Shape *shape, double x, double y)
{
  return (Point){shape->x + shape->cosine * x - shape->sine * y,
                 shape->y + shape->sine * x + shape->cosine * y};
}

static Point
outline_corner(const Shape *shape, size_t index)
{
  Point corner = shape->extras->outline.items[index];
  return from_local(shape, (corner.x - shape->middle.x) * shape->pixel_size[0],
                    (corner.y - shape->middle.y) * shape->pixel_size[1]);
}

static void
take_outline(Shape *shape, const Extras *extras, const SpriteLayout *layout)
{
  shape->extras = extras;
  shape->middle = (Point){layout->left + layout->width / 2, layout->height / 2};
  shape->half[0] = fabs(shape->pixel_size[0]);
  shape->half[1] = fabs(shape->pixel_size[1]);
  for (size_t i = 0; i < extras->outline.count; i++) {
    Point corner = outline_corner(shape, i);
    Bounds point = {corner.x, corner.y, corner.x, corner.y};
    shape->bounds = i ? bounds_join(shape->bounds, point) : point;
  }
}

Shape
sprite_shape(const Engine *engine, const Sprite *sprite)
{
  SpriteLayout layout = sprite_layout(engine, sprite);
  Shape shape = {.kind = (ShapeKind)sprite->shape, .x = sprite->x, .y = sprite->y, .cosine = 1};
  if (shape.kind == SHAPE_PIXELS && !layout.image)
    shape.kind = SHAPE_BOX;
  if (sprite->angle)
    elementary_turn(sprite->angle, &shape.cosine, &shape.sine);

  double size[] = {layout.width, layout.height};
  double middle[] = {layout.left + size[0] / 2, size[1] / 2};
  double mirror[] = {sprite->flip_x ? -1 : 1, sprite->flip_y ? -1 : 1};
  const float *hitbox = sprite_hitbox(engine, sprite);
  bool has_hitbox = hitbox[2] > 0 && shape.kind <= SHAPE_CIRCLE;
  for (int i = 0; i < 2; i++) {
    if (has_hitbox) {
      size[i] = hitbox[2 + i];
      middle[i] += (hitbox[i] + size[i] / 2 - middle[i]) * mirror[i];
    }
    middle[i] = (middle[i] - layout.origin[i]) * sprite->scale[i];
    shape.half[i] = fabs(size[i] * sprite->scale[i]) / 2;
    shape.pixel_size[i] = sprite->scale[i] * mirror[i];
  }

  /* Pixels are where they are drawn. */
  if (shape.kind == SHAPE_PIXELS && layout.image) {
    shape.x = floor(shape.x + 0.5);
    shape.y = floor(shape.y + 0.5);
    shape.picture = scene_image(engine_scene(engine), layout.image->id);
    shape.part = layout.frame;
  }
  shape.x += shape.cosine * middle[0] - shape.sine * middle[1];
  shape.y += shape.sine * middle[0] + shape.cosine * middle[1];
  if (shape.kind == SHAPE_CIRCLE)
    return shape_of_circle(shape.x, shape.y, fmin(shape.half[0], shape.half[1]));
  if (shape.kind == SHAPE_POLYGON)
    take_outline(&shape, sprite->extras, &layout);
  else
    find_bounds(&shape);
  return shape;
}

size_t
shape_piece_count(const Shape *shape)
{
  if (!(shape->half[0] * shape->half[1] > 0))
    return 0;
  return shape->kind == SHAPE_POLYGON ? shape->extras->triangles.count : 1;
}

size_t
shape_piece(const Shape *shape, size_t index, Point corners[SHAPE_PIECE_CORNERS])
{
  static const Point box[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  size_t count = shape->kind == SHAPE_POLYGON  ? 3
                 : shape->kind == SHAPE_CIRCLE ? SHAPE_PIECE_CORNERS
                                               : 4;
  for (size_t i = 0; i < count; i++) {
    Point way = box[i % 4];
    if (shape->kind == SHAPE_CIRCLE)
      elementary_turn(360.0 * (double)i / SHAPE_PIECE_CORNERS, &way.x, &way.y);
    corners[i] = shape->kind == SHAPE_POLYGON
                     ? outline_corner(shape, shape->extras->triangles.items[index].corners[i])
                     : from_local(shape, way.x * shape->half[0], way.y * shape->half[1]);
  }
  return count;
}

/* From the shape's middle, along its own sides. */
static void
to_local(const Shape *shape, double x, double y, double local[2])
{
  local[0] = (x - shape->x) * shape->cosine + (y - shape->y) * shape->sine;
  local[1] = (y - shape->y) * shape->cosine - (x - shape->x) * shape->sine;
}

bool
shape_holds(const Shape *shape, double x, double y)
{
  double at[2];
  to_local(shape, x, y, at);
  if (shape->kind == SHAPE_POLYGON)
    return polygon_holds(shape->extras->outline.items, shape->extras->outline.count,
                         (Point){at[0] / shape->pixel_size[0] + shape->middle.x,
                                 at[1] / shape->pixel_size[1] + shape->middle.y});
  if (shape->kind == SHAPE_CIRCLE)
    return at[0] * at[0] + at[1] * at[1] < shape->half[0] * shape->half[0];
  if (!(at[0] >= -shape->half[0] && at[0] < shape->half[0] && at[1] >= -shape->half[1] &&
        at[1] < shape->half[1]))
    return false;
  if (shape->kind == SHAPE_BOX)
    return true;

  const Box *part = &shape->part;
  int column = whole_within(at[0] / shape->pixel_size[0] + part->width / 2.0, 0, part->width - 1);
  int row = whole_within(at[1] / shape->pixel_size[1] + part->height / 2.0, 0, part->height - 1);
  return picture_at(shape->picture, part->x + column, part->y + row)[3];
}

/* Whether one of the box's sides has the other box wholly beyond it. */
static bool
keeps_out(const Shape *box, const Shape *other)
{
  double cosine = fabs(box->cosine * other->cosine + box->sine * other->sine);
  double sine = fabs(box->cosine * other->sine - box->sine * other->cosine);
  double at[2];
  to_local(box, other->x, other->y, at);
  return fabs(at[0]) >= box->half[0] + cosine * other->half[0] + sine * other->half[1] ||
         fabs(at[1]) >= box->half[1] + sine * other->half[0] + cosine * other->half[1];
}

static bool
circle_touches(const Shape *circle, const Shape *other)
{
  double at[2], reach = circle->half[0];
  to_local(other, circle->x, circle->y, at);
  if (other->kind == SHAPE_CIRCLE)
    reach += other->half[0];
  else
    for (int i = 0; i < 2; i++)
      at[i] = fmax(fabs(at[i]) - other->half[i], 0);
  return at[0] * at[0] + at[1] * at[1] < reach * reach;
}

static bool
circle_touches_piece(const Shape *circle, const Point *corners, size_t count)
{
  for (const Point *from = corners + count - 1, *to = corners; to < corners + count; from = to++) {
    Point edge = {to->x - from->x, to->y - from->y},
          out = {circle->x - from->x, circle->y - from->y};
    double share =
        fmin(fmax((out.x * edge.x + out.y * edge.y) / (edge.x * edge.x + edge.y * edge.y), 0), 1);
    out = (Point){out.x - edge.x * share, out.y - edge.y * share};
    if (out.x * out.x + out.y * out.y < circle->half[0] * circle->half[0])
      return true;
  }
  return polygon_holds(corners, count, (Point){circle->x, circle->y});
}

static bool
piece_touches(const Point *corners, size_t count, const Shape *other, size_t *effort)
{
  Bounds bounds = polygon_bounds(corners, count);
  if (!bounds_meet(&bounds, &other->bounds))
    return false;
  if (other->kind == SHAPE_CIRCLE)
    return circle_touches_piece(other, corners, count);
  for (size_t i = 0; i < shape_piece_count(other); i++, *effort += 3) {
    Point others[SHAPE_PIECE_CORNERS];
    if (convex_overlap(corners, count, others, shape_piece(other, i, others)))
      return true;
  }
  return false;
}

static bool
polygon_touches(const Shape *polygon, const Shape *other, size_t *effort)
{
  for (size_t i = 0; i < shape_piece_count(polygon); i++, *effort += 2) {
    Point corners[SHAPE_PIECE_CORNERS];
    if (piece_touches(corners, shape_piece(polygon, i, corners), other, effort))
      return true;
  }
  return false;
}

static bool
pixels_touch(const Shape *a, const Shape *b, Bounds common, size_t *effort)
{
  double left = floor(common.left), top = floor(common.top);
  double step = ceil(fmax(common.right - left, common.bottom - top) / MOST_SAMPLES_ACROSS);
  int columns = whole_within(ceil((common.right - left) / step), 0, MOST_SAMPLES_ACROSS);
  int rows = whole_within(ceil((common.bottom - top) / step), 0, MOST_SAMPLES_ACROSS);
  for (int row = 0; row < rows; row++) {
    *effort += (size_t)columns;
    for (int column = 0; column < columns; column++) {
      double x = left + (column + 0.5) * step, y = top + (row + 0.5) * step;
      if (shape_holds(a, x, y) && shape_holds(b, x, y))
        return true;
    }
  }
  return false;
}

bool
shapes_touch(const Shape *a, const Shape *b, size_t *effort)
{
  const Bounds *first = &a->bounds, *second = &b->bounds;
  if (!(first->left < second->right && second->left < first->right && first->top < second->bottom &&
        second->top < first->bottom && a->half[0] * a->half[1] > 0 && b->half[0] * b->half[1] > 0))
    return false;

  bool touch = a->kind == SHAPE_POLYGON   ? polygon_touches(a, b, effort)
               : b->kind == SHAPE_POLYGON ? polygon_touches(b, a, effort)
               : a->kind == SHAPE_CIRCLE  ? circle_touches(a, b)
               : b->kind == SHAPE_CIRCLE  ? circle_touches(b, a)
                                          : !keeps_out(a, b) && !keeps_out(b, a);
  if (!touch || (a->kind != SHAPE_PIXELS && b->kind != SHAPE_PIXELS))
    return touch;
  Bounds common = {fmax(first->left, second->left), fmax(first->top, second->top),
                   fmin(first->right, second->right), fmin(first->bottom, second->bottom)};
  return pixels_touch(a, b, common, effort);
}
