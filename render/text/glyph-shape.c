#include "render/text/glyph-shape.h"

enum { MARGIN = FIELD_RANGE / 2 + 1, LARGEST_FIELD = FIELD_TEXELS_PER_EM * 16 };

static Patch
in_ems(Point corner, double width, double height, double fineness)
{
  double texel = 1 / (FIELD_TEXELS_PER_EM * fineness);
  return (Patch){(float)(corner.x * texel), (float)(corner.y * texel), (float)(width * texel),
                 (float)(height * texel)};
}

/* A stroke must be about two texels wide to keep its shape, so a hairline gets a finer field. Twice
 * the area over the length of the edge is roughly the width of the strokes. */
static double
choose_fineness(const Outline *outline)
{
  double double_area = 0, length = 0;
  EACH_ITEM (Segment, segment, &outline->segments) {
    Point step = segment_step(segment);
    double_area += point_cross(segment->from, segment->to);
    length += sqrt(point_dot(step, step));
  }
  return fabs(double_area) < 2 * length ? 2 : 1;
}

static Point
scaled(Point point, double factor)
{
  return (Point){point.x * factor, point.y * factor};
}

GlyphShape
glyph_shape_of_outline(Outline *outline)
{
  double fineness = choose_fineness(outline);
  Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
  EACH_ITEM (Segment, segment, &outline->segments) {
    *segment = (Segment){scaled(segment->from, fineness), scaled(segment->to, fineness)};
    low = (Point){fmin(low.x, segment->to.x), fmin(low.y, segment->to.y)};
    high = (Point){fmax(high.x, segment->to.x), fmax(high.y, segment->to.y)};
  }
  Point size = point_minus(high, low);
  if (!(size.x > 0 && size.x < LARGEST_FIELD && size.y < LARGEST_FIELD))
    return (GlyphShape){0};

  Point corner = {floor(low.x) - MARGIN, floor(low.y) - MARGIN};
  Box source = {0, 0, (int)ceil(high.x - corner.x) + MARGIN, (int)ceil(high.y - corner.y) + MARGIN};
  EACH_ITEM (Segment, segment, &outline->segments)
    *segment = (Segment){point_minus(segment->from, corner), point_minus(segment->to, corner)};
  return (GlyphShape){field_from_outline(outline, source.width, source.height), source,
                      in_ems(corner, source.width, source.height, fineness),
                      in_ems(low, size.x, size.y, fineness)};
}
