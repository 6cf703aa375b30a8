/* The parts of stb that the renderer uses, built from the system's headers. */
#include <stdlib.h>

#include "render/picture.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
/* A PNG of a few pixels can hold gigabytes of compressed data, for which stb would keep making
 * room. */
#define STBI_MALLOC(size) malloc(size)
#define STBI_REALLOC(block, size) \
  ((size) <= 2U * LIMIT_PICTURE_FILE_BYTES ? realloc(block, size) : NULL)
#define STBI_FREE(block) free(block)
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

/* It asserts on damaged fonts, which must not end the process. */
#define STBTT_assert(condition) ((void)0)
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
#undef STB_TRUETYPE_IMPLEMENTATION

#include "render/text/stb-outlines.h"

/* The place in the CFF table that an entry of its top dictionary gives. */
static stbtt__buf
cff_place(stbtt__buf cff, stbtt__buf top, int key)
{
  stbtt_uint32 offset = 0;
  stbtt__dict_get_ints(&top, key, 1, &offset);
  return stbtt__buf_range(&cff, (int)offset, offset ? cff.size - (int)offset : 0);
}

static stbtt__buf
cff_index(stbtt__buf place)
{
  return stbtt__cff_get_index(&place);
}

static void
open_cff(stbtt_fontinfo *info, Table table)
{
  enum { CHAR_STRINGS = 17, FONT_DICTIONARIES = 0x100 | 36, FONT_SELECTOR = 0x100 | 37 };
  stbtt__buf cff = stbtt__new_buf(table.bytes, table.size), next = cff, indexes[4];
  stbtt__buf_seek(&next, (int)table_u8(table, 2));
  for (int i = 0; i < 4; i++) /* names, top dictionaries, strings, shared routines */
    indexes[i] = stbtt__cff_get_index(&next);

  stbtt__buf top = stbtt__cff_index_get(indexes[1], 0);
  info->cff = cff;
  info->gsubrs = indexes[3];
  info->subrs = stbtt__get_subrs(cff, top);
  info->charstrings = cff_index(cff_place(cff, top, CHAR_STRINGS));
  info->fontdicts = cff_index(cff_place(cff, top, FONT_DICTIONARIES));
  info->fdselect = cff_place(cff, top, FONT_SELECTOR);
}

void
stb_open_outlines(stbtt_fontinfo *info, Table file)
{
  Table glyphs = sfnt_table(file, "glyf"), places = sfnt_table(file, "loca");
  *info = (stbtt_fontinfo){
      .data = (unsigned char *)file.bytes,
      .numGlyphs = (int)table_u16(sfnt_table(file, "maxp"), 4),
      .indexToLocFormat = table_u16(sfnt_table(file, "head"), 50) != 0,
  };
  if (glyphs.size > 0) {
    info->glyf = (int)(glyphs.bytes - file.bytes);
    info->loca = places.bytes ? (int)(places.bytes - file.bytes) : 0;
  } else {
    open_cff(info, sfnt_table(file, "CFF "));
  }
}
