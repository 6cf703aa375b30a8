/* An ordinary polygon goes to the GPU as triangles, two to a quad. Any other is cut into strips
 * here, which gives the same pixels but for a rare one where the driver clips a triangle. */
#include "render/polygon.h"

#include "render/strips.h"

/* Past this many corners, finding the triangles of a concave polygon takes longer than strips. */
enum { MOST_CONCAVE_CORNERS = 48 };

/* Where in a pixel it is looked at: see flat_vertex. */
static const Point middle = {0.5 + 2.0 / 256, 0.5 + 1.0 / 256};

/* Puts the corners on the grid. Gives how many stay, or 0 if nothing of them can be seen. */
static size_t
settle(const Pen *pen, Point *corners, size_t count, Bounds *bounds)
{
  for (Point *at = corners; at < corners + count; at++) {
    if (!(fabs(at->x) + fabs(at->y) < FAR * FAR))
      return 0;
    *at =
        (Point){nearest(at->x * FLAT_STEPS) / FLAT_STEPS, nearest(at->y * FLAT_STEPS) / FLAT_STEPS};
  }
  count = polygon_drop_repeats(corners, count);
  *bounds = polygon_bounds(corners, count);
  return count > 2 && bounds_meet(bounds, &(Bounds){0, 0, pen_width(pen), pen_height(pen)}) ? count
                                                                                            : 0;
}

typedef struct {
  double x;
  int way;
} Crossing;

static int
compare_crossings(const void *a, const void *b)
{
  double first = ((const Crossing *)a)->x, second = ((const Crossing *)b)->x;
  return (first > second) - (first < second);
}

/* Where an outline crosses itself, all that it winds round counts. */
static Strips
find_strips(const Pen *pen, const Point *corners, size_t count, Bounds bounds)
{
  Strips strips = {0};
  Run run = {pen, .gathered = &strips};
  Crossing *crossings = NEW_MANY(Crossing, count);
  for (int row = row_from(pen, bounds.top - middle.y);
       row < row_from(pen, bounds.bottom - middle.y); row++) {
    double y = row + middle.y;
    size_t found = 0;
    for (const Point *a = corners + count - 1, *b = corners; b < corners + count; a = b++)
      if ((a->y > y) != (b->y > y))
        crossings[found++] =
            (Crossing){a->x + (y - a->y) * (b->x - a->x) / (b->y - a->y), b->y > y ? 1 : -1};
    qsort(crossings, found, sizeof *crossings, compare_crossings);
    int winding = 0;
    for (size_t i = 0; i + 1 < found; i++)
      if ((winding += crossings[i].way))
        run_add(&run, ceil(crossings[i].x - middle.x), ceil(crossings[i + 1].x - middle.x), row);
  }
  free(crossings);
  return strips;
}

/* The triangles (a, b, c) and (c, b, d). */
static void
add_piece(const Pen *pen, const Ink *ink, Point a, Point b, Point c, Point d)
{
  QuadList *list = pen_list(pen);
  if (!list)
    return;
  Quad quad = {
      .axes = {(float)(b.x - a.x), (float)(b.y - a.y), (float)(c.x - a.x), (float)(c.y - a.y)},
      .x = (float)a.x,
      .y = (float)a.y,
      .source = {flat_coordinate(d.x), flat_coordinate(d.y), 1},
      .color = color_clamped(ink->color),
  };
  quads_add(list, &(BatchState){.page = PAGE_FLAT, .blend = ink->blend, .detail = pen_detail(pen)},
            &quad, NULL, NULL);
}

/* A zigzag from one end, whose triangles are shorter than a fan's. */
static void
add_convex(const Pen *pen, const Point *corners, size_t count, const Ink *ink)
{
  for (size_t low = 0, high = count - 1; low + 1 < high; low++, high--)
    add_piece(pen, ink, corners[low], corners[low + 1], corners[high], corners[high - 1]);
}

static void
add_concave(const Pen *pen, const Point *corners, size_t count, const Ink *ink)
{
  Triangle triangles[MOST_CONCAVE_CORNERS];
  size_t made = polygon_triangulate(corners, count, triangles);
  for (size_t i = 0; i < made; i++) {
    const size_t *own = triangles[i].corners,
                 *next = i + 1 < made ? triangles[i + 1].corners : NULL;
    bool has_partner = next && next[0] == own[0] && next[1] == own[2];
    add_piece(pen, ink, corners[own[1]], corners[own[0]], corners[own[2]],
              corners[has_partner ? next[2] : own[2]]);
    i += has_partner;
  }
}

void
polygon_fill(const Pen *pen, Point *corners, size_t count, const Ink *ink)
{
  Bounds bounds;
  count = settle(pen, corners, count, &bounds);
  if (!count || !pen_list(pen))
    return;
  bool suits_gpu = !pen->image && bounds.left >= FLAT_LEAST && bounds.top >= FLAT_LEAST &&
                   bounds.right <= FLAT_MOST && bounds.bottom <= FLAT_MOST;
  if (suits_gpu && polygon_is_convex(corners, count)) {
    add_convex(pen, corners, count, ink);
  } else if (suits_gpu && count <= MOST_CONCAVE_CORNERS && polygon_is_simple(corners, count)) {
    add_concave(pen, corners, count, ink);
  } else {
    Strips strips = find_strips(pen, corners, count, bounds);
    strips_finish(&strips, pen, ink);
  }
}

/* The pixels within `width` of an edge: a bar along it, and a disc round its start. */
static void
gather_near(Run *run, Point from, Point to, double width)
{
  Point step = {to.x - from.x, to.y - from.y};
  double length = sqrt(step.x * step.x + step.y * step.y), x = from.x - middle.x;
  int end = row_from(run->pen, fmax(from.y, to.y) + width);
  for (int row = row_from(run->pen, fmin(from.y, to.y) - width - 1); row < end; row++) {
    double down = row + middle.y - from.y, left = -FAR * FAR, right = FAR * FAR;
    keep_between(step.x / length, step.y / length * down, 0, length, &left, &right);
    keep_between(-step.y / length, step.x / length * down, -width, width, &left, &right);
    run_add(run, ceil(x + left), ceil(x + right), row);
    if (fabs(down) < width) {
      double reach = sqrt(width * width - down * down);
      run_add(run, ceil(x - reach), ceil(x + reach), row);
    }
  }
}

void
polygon_edge(const Pen *pen, Point *corners, size_t count, double width, const Ink *ink)
{
  Bounds bounds;
  count = settle(pen, corners, count, &bounds);
  if (!count || !pen_list(pen))
    return;
  Strips inside = find_strips(pen, corners, count, bounds), near = {0}, both = {0};
  for (size_t a = count - 1, b = 0; b < count; a = b++)
    gather_near(&(Run){pen, .gathered = &near}, corners[a], corners[b], width);
  strips_merge(&near);

  Run run = {pen, .gathered = &both};
  for (size_t i = 0, k = 0; i < inside.count && k < near.count;) {
    Strip a = inside.items[i], b = near.items[k];
    if (a.row == b.row)
      run_add(&run, fmax(a.left, b.left), fmin(a.right, b.right), a.row);
    if (a.row != b.row ? a.row < b.row : a.right < b.right)
      i++;
    else
      k++;
  }
  strips_finish(&both, pen, ink);
  ARRAY_FREE(&inside);
  ARRAY_FREE(&near);
}
