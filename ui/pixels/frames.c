#include "ui/pixels/frames.h"

gboolean
frames_fill_sheet(const Cutting *cutting, const Grid *sheet)
{
  return cutting->count * cutting->cell_width * cutting->cell_height ==
         sheet->width * sheet->height;
}

GdkRectangle
frames_measure(const Cutting *cutting, int count, int width, int height)
{
  int columns = cutting->columns == cutting->count ? count : cutting->columns;
  return (GdkRectangle){0, 0, columns * width, (count + columns - 1) / columns * height};
}

void
frames_arrange(Grid *sheet, Cutting *cutting, const GArray *order, int width, int height)
{
  GdkRectangle size = frames_measure(cutting, (int)order->len, width, height);
  Cutting next = {
      width, height, 0, 0, size.width / width, size.width / width * (size.height / height)};
  Grid arranged = grid_new(size.width, size.height);

  for (guint i = 0; i < order->len; i++) {
    if (g_array_index(order, int, i) < 0)
      continue;
    GdkRectangle from = cutting_get_cell(cutting, g_array_index(order, int, i)),
                 to = cutting_get_cell(&next, (int)i);
    g_auto(Grid) frame = grid_cut(
        sheet, (GdkRectangle){from.x, from.y, MIN(from.width, width), MIN(from.height, height)});
    grid_paste(&arranged, &frame, to.x, to.y);
  }
  grid_take(sheet, arranged);
  *cutting = next;
}

GArray *
frames_list(const Cutting *cutting)
{
  GArray *order = g_array_new(FALSE, FALSE, sizeof(int));

  for (int i = 0; i < cutting->count; i++)
    g_array_append_val(order, i);
  return order;
}
