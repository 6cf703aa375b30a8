/* What of a sprite can be hit, in world pixels. Shapes that only share an edge do not touch. */
#pragma once

#include "engine/world/sprites.h"

typedef struct {
  ShapeKind kind;
  Bounds bounds;
  double x, y;         /* its middle */
  double cosine, sine; /* of its angle */
  double half[2];      /* of its width and height; both are the radius of a circle */

  /* For SHAPE_PIXELS. The sizes of a pixel are negative where the image is mirrored. */
  const Picture *picture;
  Box part;
  double pixel_size[2];
} Shape;

Shape sprite_shape(const Engine *engine, const Sprite *sprite);
Shape shape_of_box(Bounds bounds);
Shape shape_of_circle(double x, double y, double radius);

/* A box holds its top and left edges, and not the other two. */
bool shape_holds(const Shape *shape, double x, double y);

/* Adds to `effort` as native_charge counts it. */
bool shapes_touch(const Shape *a, const Shape *b, size_t *effort);
