/* Polygons whose corners are in layer pixels. A pixel belongs to one if its middle does. Both
 * functions change the corners. */
#pragma once

#include "render/pen.h"

void polygon_fill(const Pen *pen, Point *corners, size_t count, const Ink *ink);

/* Only the pixels of the polygon that are within `width` of its edge. */
void polygon_edge(const Pen *pen, Point *corners, size_t count, double width, const Ink *ink);
