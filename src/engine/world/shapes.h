/* What of a sprite can be hit, in world pixels. Shapes that only share an edge do not touch. */
#pragma once

#include "engine/world/sprites.h"

enum { LIMIT_SHAPE_CORNERS = 256, SHAPE_PIECE_CORNERS = 16 };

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

  /* For SHAPE_POLYGON, which has a `pixel_size` too. */
  const Extras *extras;
  Point middle; /* the point of the image that is at x, y */
} Shape;

Shape sprite_shape(const Engine *engine, const Sprite *sprite);
Shape shape_of_box(Bounds bounds);
Shape shape_of_circle(double x, double y, double radius);

/* The shape as convex pieces, each of which gives how many corners it has. A circle has corners
 * then, and pixels count as their box. */
size_t shape_piece_count(const Shape *shape);
size_t shape_piece(const Shape *shape, size_t index, Point corners[SHAPE_PIECE_CORNERS]);

/* A box holds its top and left edges, and not the other two. */
bool shape_holds(const Shape *shape, double x, double y);

/* Adds to `effort` as native_charge counts it. */
bool shapes_touch(const Shape *a, const Shape *b, size_t *effort);
