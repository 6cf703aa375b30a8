#include "render/strips.h"

/* Gathered strips are merged at each doubling past this, which bounds their memory. */
enum { MANY_STRIPS = 1 << 20 };

int
row_from(const Pen *pen, double y)
{
  return (int)fmin(fmax(ceil(y), 0), pen_height(pen));
}

void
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

/* A box joins the polygons before it, rather than start a draw call of its own. */
static bool
follows_polygon(const QuadList *list)
{
  return list->batches.count > 0 && ARRAY_LAST(&list->batches).state.page == PAGE_FLAT;
}

void
fill_box(const Pen *pen, const Ink *ink, double left, double top, double right, double bottom)
{
  if (!(left < right && top < bottom))
    return;
  left = fmax(left, 0);
  top = fmax(top, 0);
  right = fmin(right, pen_width(pen));
  bottom = fmin(bottom, pen_height(pen));
  QuadList *list = left < right && top < bottom ? pen_list(pen) : NULL;
  if (!list)
    return;

  BatchState state = {.page = PAGE_FLAT, .blend = ink->blend, .detail = pen_detail(pen)};
  Box white = follows_polygon(list)
                  ? (Box){0}
                  : pen_source(pen, &pen->scene->white, (Box){0, 0, 1, 1}, &state);
  Quad quad = {
      .axes = {(float)(right - left), 0, 0, (float)(bottom - top)},
      .x = (float)left,
      .y = (float)top,
      .source = {(uint16_t)white.x, (uint16_t)white.y, (uint16_t)white.width,
                 (uint16_t)white.height},
      .color = color_clamped(ink->color),
  };
  quads_add(list, &state, &quad, NULL, NULL);
}

static void
gather(const Run *run, double left, double right, int row)
{
  Strips *strips = run->gathered;
  double width = pen_width(run->pen);
  if (!(left < right && left < width && right > 0))
    return;
  if (strips->count >= MANY_STRIPS && strips->count == strips->capacity) {
    strips_merge(strips);
    ARRAY_RESERVE(strips, strips->count * 2);
  }
  ARRAY_PUSH(strips, (Strip){row, (int)fmax(left, 0), (int)fmin(right, width)});
}

void
run_add(Run *run, double left, double right, int row)
{
  if (run->gathered) {
    gather(run, left, right, row);
  } else if (run->left == left && run->right == right && run->bottom == row) {
    run->bottom++;
  } else {
    run_end(run);
    *run = (Run){run->pen, run->ink, NULL, left, right, row, row + 1};
  }
}

void
run_end(const Run *run)
{
  fill_box(run->pen, run->ink, run->left, run->top, run->right, run->bottom);
}

static int
compare_strips(const void *a, const void *b)
{
  const Strip *first = a, *second = b;
  return first->row != second->row ? first->row - second->row : first->left - second->left;
}

void
strips_merge(Strips *strips)
{
  if (strips->count < 2)
    return;
  qsort(strips->items, strips->count, sizeof *strips->items, compare_strips);
  Strip *last = strips->items;
  EACH_ITEM (const Strip, strip, strips) {
    if (strip->row != last->row || strip->left > last->right)
      *++last = *strip;
    else if (strip->right > last->right)
      last->right = strip->right;
  }
  strips->count = (size_t)(last - strips->items) + 1;
}

/* The first strip of each row has a run of its own, so that both sides of an edge can line up. */
void
strips_finish(Strips *strips, const Pen *pen, const Ink *ink)
{
  Run first = {pen, ink}, others = first;
  EACH_ITEM (const Strip, strip, strips)
    run_add(strip > strips->items && strip[-1].row == strip->row ? &others : &first, strip->left,
            strip->right, strip->row);
  run_end(&first);
  run_end(&others);
  ARRAY_FREE(strips);
}
