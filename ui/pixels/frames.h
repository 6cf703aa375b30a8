/* Rearranging the frames of a sheet. */
#pragma once

#include "ui/pixels/image-statement.h"

/* Whether nothing of the sheet lies outside its frames, so that nothing is lost by these. */
gboolean frames_fill_sheet(const Cutting *cutting, const Grid *sheet);

/* Of the sheet as it would be with that many frames of that size. One row stays one row. */
GdkRectangle frames_measure(const Cutting *cutting, int count, int width, int height);

/* Changes the sheet, and how it is cut. `order` has, for each frame of the result, which it was; or
 * -1 for a blank one. */
void frames_arrange(Grid *sheet, Cutting *cutting, const GArray *order, int width, int height);

/* 0, 1, 2 and so on, for such an order. */
GArray *frames_list(const Cutting *cutting);
