/* Shapes are cut into runs of whole pixels here. So they are the same on every driver, never cover
 * a pixel twice, and share the sprites' program and draw calls. All sizes below are in layer
 * pixels.
 */
#include "render/pen.h"

/* Anything further off is as good as infinite, and stays exact in a double. */
#define FAR 1e9

static double
layer_width(const Pen *pen)
{
  return pen->scene->width * pen_detail(pen);
}

static double
layer_height(const Pen *pen)
{
  return pen->scene->height * pen_detail(pen);
}

static double
nearest(double value)
{
  return floor(value + 0.5);
}

static void
fill(const Pen *pen, const Ink *ink, double left, double top, double right, double bottom)
{
  if (!(left < right && top < bottom))
    return;
  left = fmax(left, 0);
  top = fmax(top, 0);
  right = fmin(right, layer_width(pen));
  bottom = fmin(bottom, layer_height(pen));
  QuadList *list = left < right && top < bottom ? pen_list(pen) : NULL;
  if (!list)
    return;

  const Placement *white = &pen->scene->white;
  BatchState state = {.page = white->page, .blend = ink->blend, .detail = pen_detail(pen)};
  Quad quad = {
      .axes = {(float)(right - left), 0, 0, (float)(bottom - top)},
      .x = (float)left,
      .y = (float)top,
      .source = {(uint16_t)white->x, (uint16_t)white->y, 1, 1},
      .color = color_clamped(ink->color),
  };
  quads_add(list, &state, &quad, NULL, NULL);
}

/* Rows of a shape, of which those that line up become one quad. */
typedef struct {
  double left, right, top, bottom;
} Run;

static void
run_add(const Pen *pen, const Ink *ink, Run *run, double left, double right, double y)
{
  if (run->left == left && run->right == right && run->bottom == y) {
    run->bottom++;
    return;
  }
  fill(pen, ink, run->left, run->top, run->right, run->bottom);
  *run = (Run){left, right, y, y + 1};
}

static void
run_end(const Pen *pen, const Ink *ink, const Run *run)
{
  fill(pen, ink, run->left, run->top, run->right, run->bottom);
}

/* The number of the layer's first row at or below `y`; its height, if there is none. */
static int
row_from(const Pen *pen, double y)
{
  return (int)fmin(fmax(ceil(y), 0), layer_height(pen));
}

static double
thickness_of(const Pen *pen, const Ink *ink)
{
  return fmin(fmax(nearest(ink->thickness * pen_detail(pen)), 1), FAR);
}

void
draw_clear(const Pen *pen, Color color)
{
  Color c = color_clamped(color);
  if (pen->on_stage)
    quads_clear(&pen->scene->stages[pen->layer]);
  else
    canvas_reset(&pen->scene->canvases[pen->layer], NULL,
                 (Color){c.r * c.a, c.g * c.a, c.b * c.a, c.a});
}

void
draw_point(const Pen *pen, double x, double y, const Ink *ink)
{
  x = pen_x(pen, x);
  y = pen_y(pen, y);
  fill(pen, ink, x, y, x + pen_detail(pen), y + pen_detail(pen));
}

void
draw_rect(const Pen *pen, double x, double y, double width, double height, const Ink *ink)
{
  if (isnan(x + y + width + height))
    return;
  /* The size rounds apart from the position, so that a moving box keeps it. */
  double x1 = pen_x(pen, x), x2 = x1 + nearest(width * pen_detail(pen));
  double y1 = pen_y(pen, y), y2 = y1 + nearest(height * pen_detail(pen));
  double left = fmin(x1, x2), right = fmax(x1, x2), top = fmin(y1, y2), bottom = fmax(y1, y2);
  double edge = thickness_of(pen, ink);
  if (!(ink->thickness > 0) || edge * 2 >= fmin(right - left, bottom - top)) {
    fill(pen, ink, left, top, right, bottom);
    return;
  }
  fill(pen, ink, left, top, right, top + edge);
  fill(pen, ink, left, top + edge, left + edge, bottom - edge);
  fill(pen, ink, right - edge, top + edge, right, bottom - edge);
  fill(pen, ink, left, bottom - edge, right, bottom);
}

/* How far a disc reaches to either side in a row; -1 where it does not reach that row. The extra
 * half pixel keeps single pixels from sticking out at the four ends. */
static double
disc_reach(double radius, double dy)
{
  double square = radius * (radius + 1) - dy * dy;
  return radius >= 0 && square >= 0 ? floor(sqrt(square)) : -1;
}

void
draw_circle(const Pen *pen, double x, double y, double radius, const Ink *ink)
{
  x = pen_x(pen, x);
  y = pen_y(pen, y);
  radius *= pen_detail(pen);
  if (!(radius >= 0) || !isfinite(x + y))
    return;
  radius = fmin(radius, FAR);
  double hole = ink->thickness > 0 ? radius - thickness_of(pen, ink) : -1;

  Run left = {0}, right = {0};
  for (int row = row_from(pen, y - radius - 1); row < row_from(pen, y + radius + 1); row++) {
    double outer = disc_reach(radius, row - y), inner = disc_reach(hole, row - y);
    if (inner < 0) {
      run_add(pen, ink, &left, x - outer, x + outer + 1, row);
    } else {
      inner = fmin(inner, outer - 1);
      run_add(pen, ink, &left, x - outer, x - inner, row);
      run_add(pen, ink, &right, x + inner + 1, x + outer + 1, row);
    }
  }
  run_end(pen, ink, &left);
  run_end(pen, ink, &right);
}

/* From the top end. Each step along the longer direction takes the nearest pixel in the other. */
static void
thin_line(const Pen *pen, const Ink *ink, double x, double y, double dx, double dy)
{
  Run run = {0};
  for (int row = row_from(pen, y); row < row_from(pen, y + dy + 1); row++) {
    double step = row - y, first = 0, last = fabs(dx);
    if (dy >= last && dy > 0) {
      first = last = nearest(step * last / dy);
    } else if (dy > 0) {
      first = fmax(ceil((step - 0.5) * last / dy), 0);
      last = fmin(ceil((step + 0.5) * last / dy) - 1, last);
    }
    run_add(pen, ink, &run, dx < 0 ? x - last : x + first, (dx < 0 ? x - first : x + last) + 1,
            row);
  }
  run_end(pen, ink, &run);
}

/* Narrows `left` and `right` to the x for which `low` <= `slope` * x + `offset` < `high`. */
static void
keep_between(double slope, double offset, double low, double high, double *left, double *right)
{
  if (slope != 0) {
    double a = (low - offset) / slope, b = (high - offset) / slope;
    *left = fmax(*left, fmin(a, b));
    *right = fmin(*right, fmax(a, b));
  } else if (offset < low || offset >= high) {
    *right = *left;
  }
}

/* A bar about the line, which reaches half its width past each end, so that corners close. */
static void
thick_line(const Pen *pen, const Ink *ink, double x, double y, double dx, double dy, double width)
{
  double length = sqrt(dx * dx + dy * dy), half = width / 2;
  double along_x = length > 0 ? dx / length : 1, along_y = length > 0 ? dy / length : 0;
  Run run = {0};
  for (int row = row_from(pen, y - width); row < row_from(pen, y + dy + width); row++) {
    /* The small shift settles rows whose middle lies just on the bar's edge. */
    double down = row - y + 1.0 / 256, left = -2 * FAR, right = 2 * FAR;
    keep_between(along_x, along_y * down, -half, length + half, &left, &right);
    keep_between(-along_y, along_x * down, -half, half, &left, &right);
    run_add(pen, ink, &run, ceil(x + left), ceil(x + right), row);
  }
  run_end(pen, ink, &run);
}

void
draw_line(const Pen *pen, double x1, double y1, double x2, double y2, const Ink *ink)
{
  if (y2 < y1) {
    draw_line(pen, x2, y2, x1, y1, ink);
    return;
  }
  double x = pen_x(pen, x1), y = pen_y(pen, y1), dx = pen_x(pen, x2) - x, dy = pen_y(pen, y2) - y;
  if (!isfinite(x + y + dx + dy))
    return;
  double width = ink->thickness > 0 ? thickness_of(pen, ink) : pen_detail(pen);
  double middle = (pen_detail(pen) - 1) / 2.0;
  if (width == 1)
    thin_line(pen, ink, x, y, dx, dy);
  else
    thick_line(pen, ink, x + middle, y + middle, dx, dy, width);
}
