#include "base/polygon.h"

#include <stdlib.h>

#include "base/memory.h"

Bounds
bounds_join(Bounds a, Bounds b)
{
  return (Bounds){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                  a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

Bounds
polygon_bounds(const Point *corners, size_t count)
{
  Bounds bounds = {corners->x, corners->y, corners->x, corners->y};
  for (const Point *at = corners + 1; at < corners + count; at++)
    bounds = bounds_join(bounds, (Bounds){at->x, at->y, at->x, at->y});
  return bounds;
}

double
polygon_double_area(const Point *corners, size_t count)
{
  double area = 0;
  for (size_t i = 2; i < count; i++)
    area += spots_turn(corners[0], corners[i - 1], corners[i]);
  return area;
}

static bool
are_same(Point a, Point b)
{
  return a.x == b.x && a.y == b.y;
}

size_t
polygon_drop_repeats(Point *corners, size_t count)
{
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (!kept || !are_same(corners[i], corners[kept - 1]))
      corners[kept++] = corners[i];
  return kept - (kept > 1 && are_same(corners[0], corners[kept - 1]));
}

/* A five-pointed star also turns only one way, but it goes left and right more than once. */
bool
polygon_is_convex(const Point *corners, size_t count)
{
  bool turns[2] = {false, false};
  int reversals = 0;
  double way = 0;
  for (size_t a = count - 2, b = count - 1, c = 0; count > 2 && c < count; a = b, b = c++) {
    double turn = spots_turn(corners[a], corners[b], corners[c]);
    double step = corners[c].x - corners[b].x;
    turns[turn > 0] |= turn != 0;
    reversals += step * way < 0;
    way = step != 0 ? step : way;
  }
  return !(turns[0] && turns[1]) && reversals <= 2;
}

static bool
lie_across(Point from, Point to, Point a, Point b)
{
  return spots_turn(from, to, a) * spots_turn(from, to, b) < 0;
}

bool
polygon_is_simple(const Point *corners, size_t count)
{
  for (size_t a = count - 1, b = 0; b < count; a = b++)
    for (size_t c = b + 1; c + 1 < count; c++)
      if (lie_across(corners[a], corners[b], corners[c], corners[c + 1]) &&
          lie_across(corners[c], corners[c + 1], corners[a], corners[b]))
        return false;
  return true;
}

bool
polygon_holds(const Point *corners, size_t count, Point point)
{
  bool holds = false;
  for (size_t a = count - 1, b = 0; b < count; a = b++) {
    bool goes_down = corners[b].y > point.y;
    double side = spots_turn(corners[a], corners[b], point);
    holds ^= goes_down != (corners[a].y > point.y) && (goes_down ? side > 0 : side < 0);
  }
  return holds;
}

/* Whether the corner `at` turns the outline's own `way`, with no other corner in its triangle. */
static bool
is_ear(const Point *corners, const size_t *next, size_t before, size_t at, double way)
{
  Point a = corners[before], b = corners[at], c = corners[next[at]];
  if (spots_turn(a, b, c) * way < 0)
    return false;
  for (size_t i = next[next[at]]; i != before; i = next[i]) {
    Point other = corners[i];
    if (spots_turn(c, a, other) * way >= 0 && spots_turn(a, b, other) * way >= 0 &&
        spots_turn(b, c, other) * way >= 0 && !are_same(other, a) && !are_same(other, b) &&
        !are_same(other, c))
      return false;
  }
  return true;
}

size_t
polygon_triangulate(const Point *corners, size_t count, Triangle *triangles)
{
  if (count < 3)
    return 0;
  double way = polygon_double_area(corners, count);
  size_t *next = NEW_MANY(size_t, count), made = 0, before = 0;
  for (size_t i = 0; i + 1 < count; i++)
    next[i] = i + 1;

  /* Only an outline that is not simple has no ear. What is left of that is dropped. */
  for (size_t left = count, tries = 0; left >= 3 && tries < left;) {
    size_t at = next[before];
    bool is_straight = spots_turn(corners[before], corners[at], corners[next[at]]) == 0;
    if (!is_straight && !is_ear(corners, next, before, at, way)) {
      before = at;
      tries++;
      continue;
    }
    if (!is_straight)
      triangles[made++] = (Triangle){{before, at, next[at]}};
    next[before] = next[at];
    left--;
    tries = 0;
  }
  free(next);
  return made;
}

/* Whether one of the edges of `own` has all of `other` beyond it. */
static bool
keeps_out(const Point *own, size_t own_count, const Point *other, size_t other_count)
{
  double way = polygon_double_area(own, own_count) < 0 ? -1 : 1;
  for (size_t a = own_count - 1, b = 0; b < own_count; a = b++) {
    size_t i = 0;
    while (i < other_count && spots_turn(own[a], own[b], other[i]) * way <= 0)
      i++;
    if (i == other_count)
      return true;
  }
  return false;
}

bool
convex_overlap(const Point *a, size_t a_count, const Point *b, size_t b_count)
{
  return !keeps_out(a, a_count, b, b_count) && !keeps_out(b, b_count, a, a_count);
}
