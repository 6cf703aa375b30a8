#include "import/images/images.h"

#include <zlib.h>

#include "import/images/formats.h"

enum { EXIF_ORIENTATION = 0x0112, JPEG_EXIF = 0xE1, JPEG_START_OF_SCAN = 0xDA };

static bool
holds_at(const Buffer *file, size_t offset, const char *mark)
{
  return file->size >= offset + strlen(mark) &&
         memcmp(file->data + offset, mark, strlen(mark)) == 0;
}

/* stb_image looks at none. As in libpng, only the chunks that the pixels need count. */
static bool
png_has_right_checksums(Reader file)
{
  reader_bytes(&file, 8);
  for (;;) {
    uint32_t size = reader_u32_big_endian(&file);
    const uint8_t *chunk = size <= file.left ? reader_bytes(&file, (size_t)size + 4) : NULL;
    uint32_t sum = reader_u32_big_endian(&file);
    if (!chunk || file.failed)
      return false;
    bool is_needed = g_ascii_isupper(chunk[0]) || memcmp(chunk, "tRNS", 4) == 0;
    if (is_needed && sum != crc32(0, chunk, size + 4))
      return false;
    if (memcmp(chunk, "IEND", 4) == 0)
      return true;
  }
}

static uint32_t
read_ordered(Reader *reader, size_t size, bool is_big_endian)
{
  uint32_t value = 0;
  for (size_t i = 0; i < size; i++)
    value |= (uint32_t)reader_u8(reader) << 8 * (is_big_endian ? size - 1 - i : i);
  return value;
}

static uint32_t
tiff_orientation(Reader tiff)
{
  Reader header = tiff;
  bool is_big_endian = reader_u32(&header) % 256 == 'M';

  reader_bytes(&tiff, read_ordered(&header, 4, is_big_endian));
  for (uint32_t count = read_ordered(&tiff, 2, is_big_endian); count > 0 && !tiff.failed; count--) {
    uint32_t tag = read_ordered(&tiff, 2, is_big_endian);
    reader_bytes(&tiff, 6); /* its type and count */
    uint32_t value = read_ordered(&tiff, 2, is_big_endian);
    reader_bytes(&tiff, 2);
    if (tag == EXIF_ORIENTATION)
      return value;
  }
  return 1;
}

static uint32_t
jpeg_orientation(Reader file)
{
  reader_bytes(&file, 2);
  while (reader_u8(&file) == 0xFF) {
    uint8_t marker = reader_u8(&file);
    size_t size = (size_t)read_ordered(&file, 2, true) - 2;
    const char *segment = reader_bytes(&file, size);
    if (!segment || marker == JPEG_START_OF_SCAN)
      break;
    if (marker == JPEG_EXIF && size > 6 && memcmp(segment, "Exif\0", 6) == 0)
      return tiff_orientation(reader_of(segment + 6, size - 6));
  }
  return 1;
}

static bool
convert(Buffer *file, const char *name, Buffer *stored, Problem *problem)
{
  static const struct {
    size_t offset;
    const char *mark;
    ImageReader *read;
  } formats[] = {{0, "GIF8", gif_read},
                 {8, "WEBP", webp_read},
                 {4, "\xE0\xA5", aseprite_read},
                 {0, "BM", bmp_read}};
  Reader bytes = reader_of(file->data, file->size);
  bool is_png = holds_at(file, 0, "\x89PNG"), is_jpeg = holds_at(file, 0, "\xFF\xD8");

  if (is_png && !png_has_right_checksums(bytes))
    return picture_refuse_damaged(name, problem);
  if (is_jpeg && jpeg_orientation(bytes) > 1) {
    picture_store_turned(file->data, file->size, jpeg_orientation(bytes), stored);
    return true;
  }
  if (is_png || is_jpeg || picture_is_stored(file->data, file->size)) {
    *stored = *file;
    *file = (Buffer){0};
    return true;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    if (!holds_at(file, formats[i].offset, formats[i].mark))
      continue;
    Picture *picture = formats[i].read(bytes, name, problem);
    if (picture)
      picture_store(picture, stored);
    picture_unref(picture);
    return stored->size > 0;
  }
  return file->size == 0
             ? problem_set(problem, _("the image “%s” is an empty file. Save it again"), name)
             : problem_set(
                   problem,
                   _("“%s” is not a PNG, JPEG, GIF, WebP, BMP or Aseprite image. Save it as PNG"),
                   name);
}

bool
image_convert(Buffer *file, const char *name, Buffer *stored, Problem *problem)
{
  bool is_fine = convert(file, name, stored, problem);
  buffer_free(file);
  return is_fine;
}

bool
image_import(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  Buffer file = {0};
  return files->read(files, path, LIMIT_PICTURE_FILE_BYTES, &file, problem) &&
         image_convert(&file, path, stored, problem);
}
