/* Windows and OS/2 bitmaps. No library that can run confined reads all of their headers. */
#include "import/images/formats.h"

enum {
  FILE_HEADER_BYTES = 14,
  CORE_HEADER_BYTES = 12,
  INFO_HEADER_BYTES = 40,
  OS2_HEADER_BYTES = 64
};

typedef enum {
  PACKED_NOT,
  PACKED_RLE8,
  PACKED_RLE4,
  PACKED_MASKS,
  PACKED_JPEG,
  PACKED_PNG,
  PACKED_ALPHA_MASKS,
  PACKED_RLE24, /* OS/2 gives these two the numbers of others */
  PACKED_HUFFMAN,
} Packing;

typedef struct {
  int64_t width, height;
  bool is_top_down;
  unsigned depth;
  Packing packing;
  uint32_t masks[4];
  uint8_t palette[256][4];
  Reader data;
  Picture *picture;
} Bitmap;

static void
read_masks(Bitmap *bitmap, uint32_t header_size, Reader *header, Reader *rest)
{
  static const uint32_t plain[2][4] = {{0x7C00, 0x3E0, 0x1F}, {0xFF0000, 0xFF00, 0xFF}};
  bool has_masks = bitmap->packing == PACKED_MASKS || bitmap->packing == PACKED_ALPHA_MASKS;
  size_t count = header_size > INFO_HEADER_BYTES || bitmap->packing == PACKED_ALPHA_MASKS ? 4 : 3;

  memcpy(bitmap->masks, plain[bitmap->depth > 16], sizeof bitmap->masks);
  for (size_t i = 0; has_masks && i < count; i++)
    bitmap->masks[i] = reader_u32(header_size > INFO_HEADER_BYTES ? header : rest);
}

/* A short header ends early, and its reader gives zeros for the rest. */
static bool
read_headers(Bitmap *bitmap, Reader file)
{
  bitmap->data = file;
  reader_bytes(&file, FILE_HEADER_BYTES - 4);
  reader_bytes(&bitmap->data, reader_u32(&file));
  uint32_t size = reader_u32(&file);
  const void *fields = size >= CORE_HEADER_BYTES ? reader_bytes(&file, size - 4) : NULL;
  if (!fields || bitmap->data.failed)
    return false;

  Reader header = reader_of(fields, size - 4);
  bool is_core = size == CORE_HEADER_BYTES;
  bitmap->width = is_core ? reader_u16(&header) : (int32_t)reader_u32(&header);
  bitmap->height = is_core ? reader_u16(&header) : (int32_t)reader_u32(&header);
  bitmap->is_top_down = bitmap->height < 0;
  bitmap->height = ABS(bitmap->height);
  reader_u16(&header); /* planes */
  bitmap->depth = reader_u16(&header);
  uint32_t packing = reader_u32(&header);
  bitmap->packing =
      packing == PACKED_JPEG && bitmap->depth == 24 && size <= OS2_HEADER_BYTES ? PACKED_RLE24
      : packing > PACKED_ALPHA_MASKS || (packing == PACKED_MASKS && bitmap->depth == 1)
          ? PACKED_HUFFMAN
          : packing;
  reader_bytes(&header, 20); /* sizes, resolutions and counts of colors, which are often wrong */
  read_masks(bitmap, size, &header, &file);

  size_t entry_size = is_core ? 3 : 4;
  for (size_t i = 0; i < G_N_ELEMENTS(bitmap->palette); i++) {
    const uint8_t *entry =
        file.left >= bitmap->data.left + entry_size ? reader_bytes(&file, entry_size) : NULL;
    entry = entry ? entry : (const uint8_t *)"\0\0\0";
    memcpy(bitmap->palette[i], (uint8_t[]){entry[2], entry[1], entry[0], 255}, 4);
  }
  return true;
}

static uint8_t
take_channel(uint32_t value, uint32_t mask, uint8_t otherwise)
{
  return (uint8_t)(mask ? ((uint64_t)(value & mask) * 255 + mask / 2) / mask : otherwise);
}

/* Takes pixel `index` of the bytes. */
static void
put_pixel(const Bitmap *bitmap, int64_t x, int64_t row, const uint8_t *bytes, size_t index)
{
  if (x >= bitmap->width || row >= bitmap->height)
    return;
  uint8_t *pixel = picture_at(bitmap->picture, (int)x,
                              (int)(bitmap->is_top_down ? row : bitmap->height - 1 - row));
  size_t bit = index * bitmap->depth;
  if (bitmap->depth <= 8) {
    memcpy(pixel,
           bitmap->palette[bytes[bit / 8] >> (8 - bitmap->depth - bit % 8) &
                           ((1U << bitmap->depth) - 1)],
           4);
    return;
  }
  uint32_t value = 0;
  for (unsigned i = 0; i < bitmap->depth / 8; i++)
    value |= (uint32_t)bytes[bit / 8 + i] << 8 * i;
  for (int i = 0; i < 4; i++)
    pixel[i] = take_channel(value, bitmap->masks[i], i == 3 ? 255 : 0);
}

static bool
read_rows(Bitmap *bitmap)
{
  size_t size = ((size_t)bitmap->width * bitmap->depth + 7) / 8;
  for (int64_t row = 0; row < bitmap->height; row++) {
    const uint8_t *bytes = reader_bytes(&bitmap->data, size);
    if (!bytes)
      return false;
    for (int64_t x = 0; x < bitmap->width; x++)
      put_pixel(bitmap, x, row, bytes, (size_t)x);
    reader_bytes(&bitmap->data, -size % 4);
  }
  return true;
}

/* What the runs skip stays transparent. */
static bool
read_runs(Bitmap *bitmap)
{
  enum { END_OF_ROW, END_OF_BITMAP, JUMP };
  Reader *data = &bitmap->data;

  for (int64_t x = 0, row = 0; row < bitmap->height;) {
    size_t count = reader_u8(data), escape = count ? 0 : reader_u8(data);
    size_t size = ((count ? 1 : escape > JUMP ? escape : 0) * bitmap->depth + 7) / 8;
    const uint8_t *bytes = reader_bytes(data, count ? size : size + size % 2);
    if (data->failed)
      return false;
    if (size > 0) {
      for (size_t i = 0; i < count + escape; i++)
        put_pixel(bitmap, x++, row, bytes, !count ? i : bitmap->depth == 4 ? i % 2 : 0);
    } else if (escape == JUMP) {
      x += reader_u8(data);
      row += reader_u8(data);
    } else {
      x = 0;
      row = escape == END_OF_ROW ? row + 1 : bitmap->height;
    }
  }
  return true;
}

Picture *
bmp_read(Reader file, const char *name, Problem *problem)
{
  Bitmap bitmap = {0};
  if (!read_headers(&bitmap, file))
    return sheet_give_up(NULL, name, problem);
  if (bitmap.packing == PACKED_JPEG || bitmap.packing == PACKED_PNG)
    return picture_decode(bitmap.data.next, bitmap.data.left, name, problem);
  if (bitmap.packing == PACKED_HUFFMAN || bitmap.depth > 32) {
    problem_set(problem,
                _("“%s” is a rare kind of BMP, with 64 bits or packed like a fax. Save it as PNG"),
                name);
    return NULL;
  }
  if (bitmap.depth == 0 || (bitmap.depth != 24 && 32 % bitmap.depth != 0))
    return sheet_give_up(NULL, name, problem);

  bool has_runs = bitmap.packing == PACKED_RLE4 || bitmap.packing == PACKED_RLE8 ||
                  bitmap.packing == PACKED_RLE24;
  bitmap.picture = sheet_new(bitmap.width, bitmap.height, 1, name, problem);
  return !bitmap.picture || (has_runs ? read_runs(&bitmap) : read_rows(&bitmap))
             ? bitmap.picture
             : sheet_give_up(bitmap.picture, name, problem);
}
