/* Points, lines, rectangles and circles. They never cover a pixel twice, and share the sprites'
 * program and draw calls. All sizes below are in layer pixels. */
#include <string.h>

#include "render/polygon.h"
#include "render/strips.h"

/* A box as it would lie with no view. */
static void
fill(const Pen *pen, const Ink *ink, double left, double top, double right, double bottom)
{
  if (!pen_has_view(pen)) {
    fill_box(pen, ink, left, top, right, bottom);
    return;
  }
  Point corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
  for (size_t i = 0; i < COUNT_OF(corners); i++)
    corners[i] = pen_view(pen, corners[i]);
  Bounds box = polygon_bounds(corners, COUNT_OF(corners));
  if (pen->view.x != 0 && pen->view.y != 0)
    polygon_fill(pen, corners, COUNT_OF(corners), ink);
  else
    fill_box(pen, ink, ceil(box.left - 0.5), ceil(box.top - 0.5), ceil(box.right - 0.5),
             ceil(box.bottom - 0.5));
}

/* The pixel at which that of a place in the world is seen. */
static Point
pixel_of(const Pen *pen, double x, double y)
{
  Point place = {pen_x(pen, x), pen_y(pen, y)};
  if (!pen_has_view(pen))
    return place;
  place = pen_view(pen, (Point){place.x + 0.5, place.y + 0.5});
  return (Point){floor(place.x), floor(place.y)};
}

/* Of a line or an edge, after the view: never so little that it would vanish. */
static double
thickness_of(const Pen *pen, double thickness)
{
  return fmin(fmax(nearest(thickness * pen_detail(pen) * pen_zoom(pen)), 1), FAR);
}

static void
clear_picture(Picture *picture, Color color)
{
  uint8_t pixel[4];
  pixel_store(pixel, color);
  for (size_t at = 0; at < picture_bytes(picture); at += sizeof pixel)
    memcpy(picture->pixels + at, pixel, sizeof pixel);
}

void
draw_clear(const Pen *pen, Color color)
{
  Color c = color_clamped(color);
  if (pen->image)
    clear_picture(scene_open_drawable(pen->scene, pen->image), c);
  else if (pen->on_stage)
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
  double side = fmax(pen_detail(pen), 1 / pen_zoom(pen));
  fill(pen, ink, x, y, x + side, y + side);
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
  double edge = thickness_of(pen, ink->thickness) / pen_zoom(pen);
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
  Point middle = pixel_of(pen, x, y);
  x = middle.x;
  y = middle.y;
  radius *= pen_detail(pen) * pen_zoom(pen);
  if (!(radius >= 0) || !isfinite(x + y))
    return;
  radius = fmin(radius, FAR);
  double hole = ink->thickness > 0 ? radius - thickness_of(pen, ink->thickness) : -1;

  Run left = {pen, ink}, right = left;
  for (int row = row_from(pen, y - radius - 1); row < row_from(pen, y + radius + 1); row++) {
    double outer = disc_reach(radius, row - y), inner = disc_reach(hole, row - y);
    if (inner < 0) {
      run_add(&left, x - outer, x + outer + 1, row);
    } else {
      inner = fmin(inner, outer - 1);
      run_add(&left, x - outer, x - inner, row);
      run_add(&right, x + inner + 1, x + outer + 1, row);
    }
  }
  run_end(&left);
  run_end(&right);
}

/* From the top end. Each step along the longer direction takes the nearest pixel in the other. */
static void
thin_line(Run run, double x, double y, double dx, double dy)
{
  const Pen *pen = run.pen;
  for (int row = row_from(pen, y); row < row_from(pen, y + dy + 1); row++) {
    double step = row - y, first = 0, last = fabs(dx);
    if (dy >= last && dy > 0) {
      first = last = nearest(step * last / dy);
    } else if (dy > 0) {
      first = fmax(ceil((step - 0.5) * last / dy), 0);
      last = fmin(ceil((step + 0.5) * last / dy) - 1, last);
    }
    run_add(&run, dx < 0 ? x - last : x + first, (dx < 0 ? x - first : x + last) + 1, row);
  }
  run_end(&run);
}

/* A bar about the line, which reaches half its width past each end, so that corners close. */
static void
thick_line(Run run, double x, double y, double dx, double dy, double width)
{
  double length = sqrt(dx * dx + dy * dy), half = width / 2;
  double along_x = length > 0 ? dx / length : 1, along_y = length > 0 ? dy / length : 0;
  const Pen *pen = run.pen;
  for (int row = row_from(pen, y - width); row < row_from(pen, y + dy + width); row++) {
    /* The small shift settles rows whose middle lies just on the bar's edge. */
    double down = row - y + 1.0 / 256, left = -2 * FAR, right = 2 * FAR;
    keep_between(along_x, along_y * down, -half, length + half, &left, &right);
    keep_between(-along_y, along_x * down, -half, half, &left, &right);
    run_add(&run, ceil(x + left), ceil(x + right), row);
  }
  run_end(&run);
}

static void
add_line(Run run, Point from, Point to)
{
  if (to.y < from.y) {
    add_line(run, to, from);
    return;
  }
  const Pen *pen = run.pen;
  double dx = to.x - from.x, dy = to.y - from.y;
  if (!isfinite(from.x + from.y + dx + dy))
    return;
  double width = thickness_of(pen, run.ink->thickness > 0 ? run.ink->thickness : 1);
  double middle = pen_has_view(pen) ? 0 : (pen_detail(pen) - 1) / 2.0;
  if (width == 1)
    thin_line(run, from.x, from.y, dx, dy);
  else
    thick_line(run, from.x + middle, from.y + middle, dx, dy, width);
}

void
draw_line(const Pen *pen, double x1, double y1, double x2, double y2, const Ink *ink)
{
  add_line((Run){pen, ink}, pixel_of(pen, x1, y1), pixel_of(pen, x2, y2));
}

void
draw_path(const Pen *pen, const Point *points, size_t count, const Ink *ink)
{
  Strips strips = {0};
  for (size_t from = 0, to = count > 1; to < count; from = to++)
    add_line((Run){pen, ink, &strips}, pixel_of(pen, points[from].x, points[from].y),
             pixel_of(pen, points[to].x, points[to].y));
  strips_merge(&strips);
  strips_finish(&strips, pen, ink);
}

void
draw_polygon(const Pen *pen, const Point *corners, size_t count, const Look *look, const Ink *ink)
{
  if (count < 3)
    return;
  Transform transform = pen_transform(pen, look, 0, 0, 0);
  Point *placed = NEW_MANY(Point, count);
  for (size_t i = 0; i < count; i++)
    placed[i] =
        (Point){transform.x + transform.right_x * corners[i].x + transform.down_x * corners[i].y,
                transform.y + transform.right_y * corners[i].x + transform.down_y * corners[i].y};
  if (ink->thickness > 0)
    polygon_edge(pen, placed, count, thickness_of(pen, ink->thickness), ink);
  else
    polygon_fill(pen, placed, count, ink);
  free(placed);
}
