#include "ui/studio/pixel-text.h"

#include <glib/gi18n.h>

#include "base/reader.h"

#define HEADING "pixels 1 "

enum { PNG_SIGNATURE_BYTES = 8, PNG_HEADER_END = 33, PNG_DEPTH_AT = 24, PNG_TYPE_AT = 25 };
enum { PNG_HAS_COLOR = 2, PNG_INDEXED = 3 };

Grid
colors_of_picture(const Picture *picture)
{
  Grid colors = grid_new(picture->width, picture->height);

  memcpy(colors.cells, picture->pixels, picture_bytes(picture));
  for (int i = 0; i < colors.width * colors.height; i++)
    colors.cells[i] = GUINT32_FROM_BE(colors.cells[i]);
  return colors;
}

static Picture *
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

/* Gives its type, or NULL after the last. `whole` has its size and checksum too. */
static const char *
next_chunk(Reader *file, Reader *whole)
{
  const uint8_t *start = file->next;
  size_t size = reader_u32_big_endian(file);
  const char *type = reader_bytes(file, size + 8);

  *whole = reader_of(start, size + 12);
  return type;
}

GBytes *
png_keep_chunks(const void *bytes, size_t size)
{
  static const char kept_types[] = "gAMA cHRM sRGB pHYs tEXt zTXt iTXt eXIf";
  Reader file = reader_of(bytes, size), chunk;
  GByteArray *kept = g_byte_array_new();

  reader_bytes(&file, PNG_SIGNATURE_BYTES);
  for (const char *type; (type = next_chunk(&file, &chunk));) {
    g_autofree char *name = g_strndup(type, 4);
    gboolean is_color_profile = g_str_equal(name, "iCCP") && size > PNG_TYPE_AT &&
                                ((const uint8_t *)bytes)[PNG_TYPE_AT] & PNG_HAS_COLOR;
    if (is_color_profile || (strlen(name) == 4 && strstr(kept_types, name)))
      g_byte_array_append(kept, chunk.next, (guint)chunk.left);
  }
  return g_byte_array_free_to_bytes(kept);
}

const char *
png_describe_loss(const void *bytes, size_t size)
{
  const uint8_t *header = bytes;
  Reader file = reader_of(bytes, size), chunk;

  if (size < PNG_HEADER_END || memcmp(header, "\x89PNG", 4) != 0)
    return _("This file is not really a PNG. Saving it here makes it one.");
  reader_bytes(&file, PNG_SIGNATURE_BYTES);
  for (const char *type; (type = next_chunk(&file, &chunk));) {
    if (memcmp(type, "acTL", 4) == 0)
      return _("This PNG is animated. Saving it here keeps only its first picture.");
    if (memcmp(type, "iCCP", 4) == 0 && !(header[PNG_TYPE_AT] & PNG_HAS_COLOR))
      return _("This PNG has a profile for its greys. Saving it here drops that.");
  }
  return header[PNG_DEPTH_AT] == 16
             ? _("This PNG has 16 bits in each channel. Saving it here keeps 8.")
         : header[PNG_TYPE_AT] == PNG_INDEXED
             ? _("This PNG has a numbered palette. Saving it here keeps the colors, but not their numbers.")
             : NULL;
}

GString *
png_write(const Grid *colors, GBytes *chunks)
{
  Picture *picture = picture_of_colors(colors);
  Buffer file = {0};

  picture_encode_png(picture, &file);
  picture_unref(picture);
  GString *contents = g_string_new_len(file.data, (gssize)file.size);
  if (chunks && g_bytes_get_size(chunks) > 0)
    g_string_insert_len(contents, PNG_HEADER_END, g_bytes_get_data(chunks, NULL),
                        (gssize)g_bytes_get_size(chunks));
  buffer_free(&file);
  return contents;
}
