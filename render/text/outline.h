/* The edge of a glyph as straight segments, in texels of its distance field. */
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "base/polygon.h"

/* Joining takes time in the square of this. Segments past it are dropped. */
enum { LIMIT_GLYPH_SEGMENTS = 6000 };

typedef struct {
  Point from, to;
} Segment;

/* A zeroed Outline is empty. */
typedef struct {
  ARRAY(Segment) segments;
} Outline;

void outline_add_line(Outline *outline, Point from, Point to);
void outline_add_curve(Outline *outline, Point from, Point first, Point second, Point to);

/* By the non-zero rule. */
bool outline_contains(const Outline *outline, Point point);

/* Fills `row` with the few segments that outline_contains needs for points at that height. */
void outline_keep_row(const Outline *outline, double y, Outline *row);

/* The edge of the filled area alone: where contours overlap, what lies inside is gone. The filled
 * side of each segment is that on which point_cross(to - from, point - from) is positive. Segments
 * that follow one another along the edge do so in the result. */
Outline outline_join(const Outline *outline);

static inline Point
point_minus(Point a, Point b)
{
  return (Point){a.x - b.x, a.y - b.y};
}

static inline Point
point_mix(Point a, Point b, double share)
{
  return (Point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static inline double
point_dot(Point a, Point b)
{
  return a.x * b.x + a.y * b.y;
}

static inline double
point_cross(Point a, Point b)
{
  return a.x * b.y - a.y * b.x;
}

static inline bool
points_meet(Point a, Point b)
{
  Point gap = point_minus(a, b);
  return point_dot(gap, gap) < 1e-10;
}

static inline Point
segment_step(const Segment *segment)
{
  return point_minus(segment->to, segment->from);
}
