#include "render/text/outline.h"

#include <math.h>

#include "base/elementary.h"

/* A curve is halved until it strays no further than this from a line, and turns so little that the
 * joints are not taken for corners. */
#define FLAT_TEXELS 0.02
#define FLAT_RADIANS 0.2
#define NEAR 1e-6
#define BESIDE 1e-4
enum { DEEPEST_HALVING = 6 };

typedef ARRAY(double) Cuts;

void
outline_add_line(Outline *outline, Point from, Point to)
{
  if (!points_meet(from, to) && outline->segments.count < LIMIT_GLYPH_SEGMENTS)
    ARRAY_PUSH(&outline->segments, (Segment){from, to});
}

static bool
is_flat(Point from, Point first, Point second, Point to)
{
  Point chord = point_minus(to, from);
  Point out = point_minus(first, from), in = point_minus(to, second);
  double stray = fmax(fabs(point_cross(chord, out)), fabs(point_cross(chord, in))) * 0.75;
  double turn = fabs(elementary_atan2(point_cross(out, chord), point_dot(out, chord))) +
                fabs(elementary_atan2(point_cross(chord, in), point_dot(chord, in)));
  return stray < FLAT_TEXELS * sqrt(point_dot(chord, chord)) && turn < FLAT_RADIANS;
}

static void
add_halves(Outline *outline, Point a, Point b, Point c, Point d, int depth)
{
  if (depth == DEEPEST_HALVING || is_flat(a, b, c, d)) {
    outline_add_line(outline, a, d);
    return;
  }
  Point ab = point_mix(a, b, 0.5), bc = point_mix(b, c, 0.5), cd = point_mix(c, d, 0.5);
  Point abc = point_mix(ab, bc, 0.5), bcd = point_mix(bc, cd, 0.5);
  Point middle = point_mix(abc, bcd, 0.5);
  add_halves(outline, a, ab, abc, middle, depth + 1);
  add_halves(outline, middle, bcd, cd, d, depth + 1);
}

void
outline_add_curve(Outline *outline, Point from, Point first, Point second, Point to)
{
  add_halves(outline, from, first, second, to, 0);
}

bool
outline_contains(const Outline *outline, Point point)
{
  int winding = 0;
  EACH_ITEM (Segment, segment, &outline->segments) {
    bool starts_above = segment->from.y <= point.y;
    if (starts_above == (segment->to.y <= point.y))
      continue;
    double side = point_cross(segment_step(segment), point_minus(point, segment->from));
    if ((side > 0) == starts_above)
      winding += starts_above ? 1 : -1;
  }
  return winding != 0;
}

void
outline_keep_row(const Outline *outline, double y, Outline *row)
{
  row->segments.count = 0;
  EACH_ITEM (Segment, segment, &outline->segments)
    if ((segment->from.y <= y) != (segment->to.y <= y))
      ARRAY_PUSH(&row->segments, *segment);
}

static void
add_cut(Cuts *cuts, double share)
{
  if (share <= NEAR || share >= 1 - NEAR)
    return;
  ARRAY_PUSH(cuts, share);
  for (size_t i = cuts->count - 1; i > 0 && cuts->items[i - 1] > share; i--) {
    cuts->items[i] = cuts->items[i - 1];
    cuts->items[i - 1] = share;
  }
}

/* Notes how far along `segment` the other crosses it, or starts or stops running along it. */
static void
find_cuts(const Segment *segment, const Segment *other, Cuts *cuts)
{
  Point step = segment_step(segment), other_step = segment_step(other);
  Point start = point_minus(other->from, segment->from);
  Point end = point_minus(other->to, segment->from);
  double start_side = point_cross(step, start), end_side = point_cross(step, end);
  if (fabs(start_side) < NEAR && fabs(end_side) < NEAR) {
    add_cut(cuts, point_dot(start, step) / point_dot(step, step));
    add_cut(cuts, point_dot(end, step) / point_dot(step, step));
  } else if ((start_side < NEAR || end_side < NEAR) && (start_side > -NEAR || end_side > -NEAR)) {
    add_cut(cuts, point_cross(start, other_step) / (end_side - start_side));
  }
}

static void
keep_if_on_edge(const Outline *whole, Segment piece, Outline *edge)
{
  if (points_meet(piece.from, piece.to))
    return;
  Point step = segment_step(&piece), middle = point_mix(piece.from, piece.to, 0.5);
  double scale = BESIDE / sqrt(point_dot(step, step));
  Point across = {-step.y * scale, step.x * scale};
  bool is_filled_ahead = outline_contains(whole, (Point){middle.x + across.x, middle.y + across.y});
  if (is_filled_ahead == outline_contains(whole, point_minus(middle, across)))
    return;
  if (!is_filled_ahead)
    piece = (Segment){piece.to, piece.from};
  EACH_ITEM (Segment, kept, &edge->segments)
    if (points_meet(kept->from, piece.from) && points_meet(kept->to, piece.to))
      return;
  outline_add_line(edge, piece.from, piece.to);
}

static void
put_in_order(Segment *segments, size_t count)
{
  for (size_t i = 1; i < count; i++)
    for (size_t j = i; j < count; j++)
      if (points_meet(segments[i - 1].to, segments[j].from)) {
        Segment next = segments[j];
        segments[j] = segments[i];
        segments[i] = next;
        break;
      }
}

Outline
outline_join(const Outline *outline)
{
  Outline edge = {0};
  Cuts cuts = {0};
  size_t pieces = 0;
  EACH_ITEM (Segment, segment, &outline->segments) {
    cuts.count = 0;
    EACH_ITEM (Segment, other, &outline->segments)
      find_cuts(segment, other, &cuts);
    Point from = segment->from;
    for (size_t i = 0; i <= cuts.count && pieces++ < LIMIT_GLYPH_SEGMENTS; i++) {
      Point to =
          i < cuts.count ? point_mix(segment->from, segment->to, cuts.items[i]) : segment->to;
      keep_if_on_edge(outline, (Segment){from, to}, &edge);
      from = to;
    }
  }
  ARRAY_FREE(&cuts);
  put_in_order(edge.segments.items, edge.segments.count);
  return edge;
}
