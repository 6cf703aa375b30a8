/* Outlines in the plane. Each is its corners in order, either way round. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  double x, y;
} Point;

typedef struct {
  double left, top, right, bottom;
} Bounds;

/* Three corners of an outline, by their places in it. */
typedef struct {
  size_t corners[3];
} Triangle;

/* Above 0 if the way from `a` by `b` to `c` turns clockwise, with y growing down. */
static inline double
spots_turn(Point a, Point b, Point c)
{
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Edges count. */
static inline bool
bounds_meet(const Bounds *a, const Bounds *b)
{
  return a->left <= b->right && b->left <= a->right && a->top <= b->bottom && b->top <= a->bottom;
}

Bounds bounds_join(Bounds a, Bounds b);

/* `count` is 1 or more. */
Bounds polygon_bounds(const Point *corners, size_t count);

/* Twice its area; below 0 if it runs anticlockwise. */
double polygon_double_area(const Point *corners, size_t count);

/* Drops each corner that repeats the one before, or the first. Gives how many stay. */
size_t polygon_drop_repeats(Point *corners, size_t count);

bool polygon_is_convex(const Point *corners, size_t count);

/* Whether no two edges cross. It tries every pair. */
bool polygon_is_simple(const Point *corners, size_t count);

/* Its top and left edges count, and the others do not. */
bool polygon_holds(const Point *corners, size_t count, Point point);

/* Cuts a simple outline into at most `count` - 2 triangles that do not overlap, and gives how many.
 * The time grows with the square of `count`. */
size_t polygon_triangulate(const Point *corners, size_t count, Triangle *triangles);

/* For two convex outlines. Sharing an edge is not overlapping. */
bool convex_overlap(const Point *a, size_t a_count, const Point *b, size_t b_count);
