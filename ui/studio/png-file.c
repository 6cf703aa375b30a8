#include "ui/studio/png-file.h"

#include <glib/gi18n.h>

#include "base/reader.h"

enum { PNG_SIGNATURE_BYTES = 8, PNG_HEADER_END = 33, PNG_DEPTH_AT = 24, PNG_TYPE_AT = 25 };
enum { PNG_HAS_COLOR = 2, PNG_INDEXED = 3 };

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
