/* Shapes as runs of whole pixels, which are the same on every driver. All sizes here are in layer
 * pixels, after the pen's view. */
#pragma once

#include "render/pen.h"

/* Anything further off is as good as infinite, and stays exact in a double. */
#define FAR 1e9

typedef struct {
  int row, left, right;
} Strip;

/* Strips in any order, which may overlap. */
typedef ARRAY(Strip) Strips;

/* Takes rows one after the other. Those that line up become one quad. */
typedef struct {
  const Pen *pen;
  const Ink *ink;
  Strips *gathered; /* if not NULL, the rows go there and are not drawn */
  double left, right, top, bottom;
} Run;

static inline double
nearest(double value)
{
  return floor(value + 0.5);
}

/* The number of the layer's first row at or below `y`; its height, if there is none. */
int row_from(const Pen *pen, double y);

/* Narrows `left` and `right` to the x for which `low` <= `slope` * x + `offset` < `high`. */
void keep_between(double slope, double offset, double low, double high, double *left,
                  double *right);

void fill_box(const Pen *pen, const Ink *ink, double left, double top, double right, double bottom);

void run_add(Run *run, double left, double right, int row);
void run_end(const Run *run);

/* Sorts them from the top left, and joins those that meet. */
void strips_merge(Strips *strips);

/* Draws merged strips, and frees them. */
void strips_finish(Strips *strips, const Pen *pen, const Ink *ink);
