#include "ui/studio/pixel-text.h"

#define HEADING "pixels 1 "

Grid
colors_of_picture(const Picture *picture)
{
  Grid colors = grid_new(picture->width, picture->height);

  memcpy(colors.cells, picture->pixels, picture_bytes(picture));
  for (int i = 0; i < colors.width * colors.height; i++)
    colors.cells[i] = GUINT32_FROM_BE(colors.cells[i]);
  return colors;
}

Picture *
picture_of_colors(const Grid *colors)
{
  Picture *picture = picture_new(colors->width, colors->height);
  guint32 *pixels = (guint32 *)(void *)picture->pixels;

  for (int i = 0; i < colors->width * colors->height; i++)
    pixels[i] = GUINT32_TO_BE(colors->cells[i]);
  return picture;
}

char *
pixel_text_write(const Grid *colors)
{
  GString *text = g_string_new(NULL);

  g_string_printf(text, HEADING "%d %d\n", colors->width, colors->height);
  for (int y = 0; y < colors->height; y++)
    for (int x = 0, end = 0; x < colors->width; x = end) {
      guint32 color = grid_get(colors, x, y);
      while (end < colors->width && grid_get(colors, end, y) == color)
        end++;
      for (int shift = 28; shift >= 0; shift -= 4)
        g_string_append_c(text, "0123456789ABCDEF"[color >> shift & 15]);
      if (end - x > 1)
        g_string_append_printf(text, "*%d", end - x);
      g_string_append_c(text, end < colors->width ? ' ' : '\n');
    }
  return g_string_free(text, FALSE);
}

Grid
pixel_text_read(const char *text)
{
  if (!g_str_has_prefix(text, HEADING))
    return (Grid){0};
  char *next = NULL;
  guint64 width = g_ascii_strtoull(text + strlen(HEADING), &next, 10),
          height = g_ascii_strtoull(next, &next, 10);
  if (width < 1 || height < 1 || width > LIMIT_PICTURE_SIDE || height > LIMIT_PICTURE_SIDE)
    return (Grid){0};

  Grid colors = grid_new((int)width, (int)height);
  for (guint64 at = 0; at < width * height;) {
    const char *start = next;
    guint32 color = (guint32)strtoul(start, &next, 16);
    guint64 count = *next == '*' ? strtoul(next + 1, &next, 10) : 1;
    if (next == start || count < 1 || count > width * height - at) {
      grid_clear(&colors);
      break;
    }
    while (count-- > 0)
      colors.cells[at++] = color;
  }
  return colors;
}

GBytes *
colors_store(const Grid *colors)
{
  Picture *picture = picture_of_colors(colors);
  Buffer stored = {0};

  picture_store(picture, &stored);
  picture_unref(picture);
  return g_bytes_new_take(stored.data, stored.size);
}
