/* The method is Viktor Chlumský's. The two stretches of edge that meet at a corner share only one
 * of the three channels, and each channel holds the distance to the straight extension of its
 * nearest stretch. The median of the three, after filtering, is then the distance to the corner's
 * sides. */
#include "render/text/field.h"

#include <math.h>
#include <string.h>

enum { RED = 1, GREEN = 2, BLUE = 4, WHITE = RED | GREEN | BLUE };
enum { PLAIN = 3, CHANNELS = 4 }; /* after the colors comes the ordinary signed distance */

#define REACH (FIELD_RANGE / 2.0)
#define CORNER_COSINE 0.95
/* Texels further from the edge than a cell's diagonal play no part in a corner. */
#define CORNER_REACH 1.5
/* Filtering may put the edge this far from where it is. */
#define TOLERANCE 0.1
enum { CELL_SAMPLES = 6 };

typedef struct {
  double square; /* of the distance to the segment */
  double across; /* the signed distance to its extension */
} Nearest;

typedef struct {
  Nearest nearest[CHANNELS];
  double values[CHANNELS];
} Texel;

typedef struct {
  const Outline *whole;
  Outline edge;
  int width, height;
  Texel *texels;
} Field;

static Texel *
texel_at(const Field *field, int x, int y)
{
  return &field->texels[y * field->width + x];
}

static bool
is_corner(const Segment *before, const Segment *after)
{
  Point a = segment_step(before), b = segment_step(after);
  return point_dot(a, b) < CORNER_COSINE * sqrt(point_dot(a, a) * point_dot(b, b));
}

static void
color_contour(const Segment *segments, size_t count, uint8_t *colors)
{
  size_t corners = 0, first = 0;
  for (size_t i = 0; i < count; i++)
    if (is_corner(&segments[(i + count - 1) % count], &segments[i]) && corners++ == 0)
      first = i;

  static const uint8_t teardrop[] = {RED | GREEN, WHITE, RED | BLUE};
  size_t stretch = 0;
  for (size_t step = 0; step < count; step++) {
    size_t i = (first + step) % count;
    stretch += step > 0 && is_corner(&segments[(i + count - 1) % count], &segments[i]);
    if (corners == 0)
      colors[i] = WHITE;
    else if (corners == 1)
      colors[i] = teardrop[step * 3 / count];
    else if (stretch == 0)
      colors[i] = GREEN | BLUE;
    else
      colors[i] = RED | (stretch % 2 ? GREEN : BLUE);
  }
}

static uint8_t *
color_edge(const Outline *edge)
{
  const Segment *segments = edge->segments.items;
  size_t count = edge->segments.count;
  uint8_t *colors = NEW_MANY(uint8_t, count + 1);
  for (size_t start = 0, end = 1; start < count; end++)
    if (end == count || !points_meet(segments[end - 1].to, segments[end].from) ||
        points_meet(segments[end - 1].to, segments[start].from)) {
      color_contour(segments + start, end - start, colors + start);
      start = end;
    }
  return colors;
}

static Nearest
measure(const Segment *segment, Point point)
{
  Point step = segment_step(segment), offset = point_minus(point, segment->from);
  double square = point_dot(step, step), share = point_dot(offset, step) / square;
  share = share < 0 ? 0 : share;
  Point gap = point_minus(point, point_mix(segment->from, segment->to, share > 1 ? 1 : share));
  return (Nearest){point_dot(gap, gap), point_cross(step, offset) / sqrt(square)};
}

/* Two segments are equally near beyond the point that they share. The one that faces the texel more
 * squarely tells which side it is on. */
static void
keep_nearer(Nearest *best, Nearest other)
{
  bool is_tie = fabs(other.square - best->square) < 1e-9;
  if (is_tie ? fabs(other.across) > fabs(best->across) : other.square < best->square)
    *best = other;
}

static int
texel_within(double position, int side)
{
  return (int)fmin(fmax(position, 0), side - 1);
}

static void
spread_segment(Field *field, const Segment *segment, unsigned channels)
{
  Point a = segment->from, b = segment->to;
  int left = texel_within(fmin(a.x, b.x) - REACH, field->width);
  int right = texel_within(fmax(a.x, b.x) + REACH, field->width);
  int bottom = texel_within(fmax(a.y, b.y) + REACH, field->height);
  for (int y = texel_within(fmin(a.y, b.y) - REACH, field->height); y <= bottom; y++)
    for (int x = left; x <= right; x++) {
      Nearest nearest = measure(segment, (Point){x + 0.5, y + 0.5});
      for (int channel = 0; channel < CHANNELS; channel++)
        if (channels >> channel & 1)
          keep_nearer(&texel_at(field, x, y)->nearest[channel], nearest);
    }
}

static double
median(const double values[CHANNELS])
{
  return fmax(fmin(values[0], values[1]), fmin(fmax(values[0], values[1]), values[2]));
}

static void
make_plain(Texel *texel)
{
  texel->values[0] = texel->values[1] = texel->values[2] = texel->values[PLAIN];
}

static void
settle_texel(Texel *texel, bool is_inside)
{
  double distance = sqrt(texel->nearest[PLAIN].square);
  texel->values[PLAIN] = is_inside ? distance : -distance;
  for (int channel = 0; channel < PLAIN; channel++) {
    const Nearest *nearest = &texel->nearest[channel];
    bool is_found = nearest->square < REACH * REACH;
    texel->values[channel] = is_found ? nearest->across : copysign(REACH, texel->values[PLAIN]);
  }
  double multiple = median(texel->values);
  if (distance > CORNER_REACH || (is_inside ? multiple < -TOLERANCE : multiple > TOLERANCE))
    make_plain(texel);
}

static bool
is_off_the_edge(const Field *field, Point point)
{
  EACH_ITEM (Segment, segment, &field->edge.segments)
    if (measure(segment, point).square < TOLERANCE * TOLERANCE)
      return false;
  return true;
}

/* Between four texels whose channels belong to unrelated stretches, the median can cross the edge
 * where the glyph does not. Such a cell does better with ordinary distances. */
static bool
has_speck(const Field *field, int x, int y, Texel *const cell[4])
{
  int balance = 0;
  for (int i = 0; i < CELL_SAMPLES * CELL_SAMPLES; i++) {
    int column = i % CELL_SAMPLES, row = i / CELL_SAMPLES;
    double u = (column + 0.5) / CELL_SAMPLES, v = (row + 0.5) / CELL_SAMPLES, mixed[CHANNELS];
    for (int c = 0; c < CHANNELS; c++)
      mixed[c] = (cell[0]->values[c] * (1 - u) + cell[1]->values[c] * u) * (1 - v) +
                 (cell[2]->values[c] * (1 - u) + cell[3]->values[c] * u) * v;
    bool plain_says_inside = mixed[PLAIN] > 0;
    Point point = {x + 0.5 + u, y + 0.5 + v};
    if ((median(mixed) > 0) != plain_says_inside && is_off_the_edge(field, point))
      balance += outline_contains(field->whole, point) == plain_says_inside ? 2 : -1;
  }
  return balance > 0;
}

static bool
is_plain(const Texel *texel)
{
  return fabs(median(texel->values) - texel->values[PLAIN]) < 1e-9 &&
         texel->values[0] == texel->values[1] && texel->values[1] == texel->values[2];
}

static void
remove_specks(Field *field)
{
  for (int y = 0; y < field->height - 1; y++)
    for (int x = 0; x < field->width - 1; x++) {
      Texel *const cell[] = {texel_at(field, x, y), texel_at(field, x + 1, y),
                             texel_at(field, x, y + 1), texel_at(field, x + 1, y + 1)};
      if ((is_plain(cell[0]) && is_plain(cell[1]) && is_plain(cell[2]) && is_plain(cell[3])) ||
          !has_speck(field, x, y, cell))
        continue;
      for (int i = 0; i < 4; i++)
        make_plain(cell[i]);
    }
}

static Picture *
to_picture(const Field *field)
{
  Picture *picture = picture_new(field->width, field->height);
  memset(picture->pixels, 255, picture_bytes(picture));
  for (int i = 0; i < field->width * field->height; i++)
    for (int channel = 0; channel < PLAIN; channel++) {
      double value = field->texels[i].values[channel] / FIELD_RANGE + 0.5;
      picture->pixels[i * 4 + channel] = (uint8_t)lrint(fmin(fmax(value, 0), 1) * 255);
    }
  return picture;
}

Picture *
field_from_outline(const Outline *outline, int width, int height)
{
  Field field = {outline, outline_join(outline), width, height,
                 NEW_MANY(Texel, (size_t)width * (size_t)height)};
  for (int i = 0; i < width * height; i++)
    for (int channel = 0; channel < CHANNELS; channel++)
      field.texels[i].nearest[channel] = (Nearest){REACH * REACH, REACH};

  uint8_t *colors = color_edge(&field.edge);
  for (size_t i = 0; i < field.edge.segments.count; i++)
    spread_segment(&field, &field.edge.segments.items[i], colors[i] | 1U << PLAIN);
  Outline row = {0};
  for (int y = 0; y < height; y++) {
    outline_keep_row(outline, y + 0.5, &row);
    for (int x = 0; x < width; x++)
      settle_texel(texel_at(&field, x, y), outline_contains(&row, (Point){x + 0.5, y + 0.5}));
  }
  ARRAY_FREE(&row.segments);
  remove_specks(&field);

  Picture *picture = to_picture(&field);
  free(colors);
  free(field.texels);
  ARRAY_FREE(&field.edge.segments);
  return picture;
}
