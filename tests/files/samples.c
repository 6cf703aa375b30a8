#include "tests/files/samples.h"

#include <stdbool.h>

/* Little-endian fields. Each letter of `layout` is one: b, w or d for 1, 2 or 4 bytes from
 * `values`, and a digit for that many zeros. */
static void
pack(Buffer *out, const char *layout, const int *values)
{
  for (; *layout; layout++) {
    bool is_zeros = *layout <= '9';
    uint32_t value = is_zeros ? 0 : (uint32_t)*values++;
    int size = is_zeros ? *layout - '0' : *layout == 'b' ? 1 : *layout == 'w' ? 2 : 4;
    for (; size > 0; size--, value >>= 8)
      buffer_add_char(out, (char)value);
  }
}

#define PACK(out, layout, ...) pack(out, layout, (const int[]){__VA_ARGS__})

static void
add_sized(Buffer *out, Buffer *part)
{
  buffer_add_u32(out, (uint32_t)part->size + 4);
  buffer_add(out, part->data, part->size);
  buffer_free(part);
}

#define CHUNK(frame, layout, ...)      \
  do {                                 \
    Buffer chunk = {0};                \
    PACK(&chunk, layout, __VA_ARGS__); \
    add_sized(frame, &chunk);          \
  } while (0)

enum { LAYER = 0x2004, CEL = 0x2005, TAGS = 0x2018, FRAME = 0xF1FA };

/* Of a sprite that is one pixel high. */
static Buffer
aseprite_header(int frames, int width, int depth)
{
  Buffer header = {0};
  PACK(&header, "wwwwwd", 0xA5E0, frames, width, 1, depth, 1);
  while (header.size < 124)
    buffer_add_char(&header, 0);
  return header;
}

Buffer
sample_aseprite(void)
{
  enum { MULTIPLY = 1 };
  Buffer body = aseprite_header(3, 2, 32), frame = {0}, file = {0};

  PACK(&frame, "www2d", FRAME, 7, 50, 7);
  CHUNK(&frame, "ww8wb3w", LAYER, 1, 0, 255, 0);
  CHUNK(&frame, "ww8wb3w", LAYER, 1, MULTIPLY, 255, 0);
  CHUNK(&frame, "ww8wb3w", LAYER, 0, 0, 255, 0);
  CHUNK(&frame, "ww8ww94wbbbb", TAGS, 1, 1, 2, 4, 'w', 'a', 'l', 'k');
  CHUNK(&frame, "wwwwb9wwbbbbbbbb", CEL, 0, 0, 0, 255, 2, 1, 255, 0, 0, 255, 128, 128, 128, 255);
  CHUNK(&frame, "wwwwb9wwbbbb", CEL, 1, 1, 0, 255, 1, 1, 255, 128, 0, 255);
  CHUNK(&frame, "wwwwb9wwbbbb", CEL, 2, 0, 0, 255, 1, 1, 0, 0, 255, 255);
  add_sized(&body, &frame);
  PACK(&frame, "www2d", FRAME, 1, 100, 1);
  CHUNK(&frame, "wwwwb9wwbbbb", CEL, 0, 0, 0, 255, 1, 1, 0, 255, 0, 255);
  add_sized(&body, &frame);
  PACK(&frame, "www2d", FRAME, 1, 50, 1);
  CHUNK(&frame, "wwwwbw7w", CEL, 0, 0, 0, 255, 1, 0);
  add_sized(&body, &frame);
  add_sized(&file, &body);
  return file;
}

Buffer
sample_gray_aseprite(void)
{
  enum { HUE = 12 };
  Buffer body = aseprite_header(1, 1, 16), frame = {0}, file = {0};

  PACK(&frame, "www2d", FRAME, 4, 50, 4);
  CHUNK(&frame, "ww8wb3w", LAYER, 1, 0, 255, 0);
  CHUNK(&frame, "ww8wb3w", LAYER, 1, HUE, 255, 0);
  CHUNK(&frame, "wwwwb9wwbb", CEL, 0, 0, 0, 255, 1, 1, 0x40, 255);
  CHUNK(&frame, "wwwwb9wwbb", CEL, 1, 0, 0, 255, 1, 1, 0xC0, 255);
  add_sized(&body, &frame);
  add_sized(&file, &body);
  return file;
}

Buffer
sample_bmp(void)
{
  Buffer file = {0};
  PACK(&file, "bbd4d", 'B', 'M', 78, 66);
  PACK(&file, "dddwwdd8d4", 40, 2, 2, 1, 8, 1, 12, 2);
  PACK(&file, "dd4", 0xFF0000, 0x00FF00);
  PACK(&file, "bbbbbbbbbbbb", 2, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1);
  return file;
}

Buffer
sample_gif(void)
{
  Buffer file = {0};
  buffer_add_text(&file, "GIF89a");
  PACK(&file, "wwb2bbbbbb", 1, 1, 0x80, 255, 0, 0, 0, 255, 0);
  for (int i = 0; i < 2; i++) {
    PACK(&file, "bbb1w2", 0x21, 0xF9, 4, 5 + 5 * i);
    /* Three codes of three bits: clear, the pixel, end. */
    PACK(&file, "b4ww1bbw1", 0x2C, 1, 1, 2, 2, 4 | i << 3 | 5 << 6);
  }
  buffer_add_char(&file, ';');
  return file;
}

const char sample_bmfont_text[] =
    "info face=\"Two Letters\" size=-4 unicode=1\n"
    "common lineHeight=4 base=3 scaleW=4 scaleH=4 pages=1 packed=0\n"
    "page id=0 file=\"sheet.png\"\n"
    "chars count=2\n"
    "char id=86 x=2  y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15\n"
    "char id=65 x=0  y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15\n"
    "kerning first=65 second=86 amount=-1\n";

const char sample_bmfont_xml[] =
    "<?xml version='1.0'?>\n<font><info face='A &amp; V' size='4'/><common lineHeight='4' base='3'/>\n"
    "<pages><page id='0' file='sheet.png'/></pages><chars count='2'>\n"
    "<char id='65' x='0' y='0' width='2' height='2' xoffset='0' yoffset='1' xadvance='3'/>\n"
    "<char id='86' x='2' y='0' width='2' height='2' xoffset='0' yoffset='1' xadvance='3'/>\n"
    "</chars><kernings><kerning first='65' second='86' amount='-1'/></kernings></font>\n";

Buffer
sample_bmfont_binary(void)
{
  Buffer file = {0};
  buffer_add_text(&file, "BMF\3");
  PACK(&file, "bdwb93", 1, 15, 4, 0x40);
  PACK(&file, "bdwwwww5", 2, 15, 4, 3, 4, 4, 1);
  PACK(&file, "bd", 3, 10);
  buffer_add(&file, "sheet.png", 10);
  PACK(&file, "bd", 4, 40);
  PACK(&file, "dwwwwwwwbb", 'A', 0, 0, 2, 2, 0, 1, 3, 0, 15);
  PACK(&file, "dwwwwwwwbb", 'V', 2, 0, 2, 2, 0, 1, 3, 0, 15);
  PACK(&file, "bdddw", 5, 10, 'A', 'V', -1);
  return file;
}

#define LDTK_LAYER \
  "\"__cWid\": 3, \"__cHei\": 2, \"__gridSize\": 2, \"__opacity\": 1, \"visible\": true,\n"
#define LDTK_WALLS(values, tiles)                                                          \
  "{\"__identifier\": \"Walls\", \"__type\": \"IntGrid\", \"layerDefUid\": 5, " LDTK_LAYER \
  "\"__tilesetDefUid\": 1, \"intGridCsv\": [" values "], \"autoLayerTiles\": [" tiles "]}"

const char sample_ldtk[] =
    "{\"__header__\": {\"fileType\": \"LDtk Project JSON\"}, \"jsonVersion\": \"1.5.3\", \"defs\": {\n"
    "\"tilesets\": [{\"uid\": 1, \"relPath\": \"sheet.png\", \"tileGridSize\": 2, \"pxWid\": 4, \"pxHei\": 4,\n"
    "\"__cWid\": 2, \"__cHei\": 2}],\n"
    "\"layers\": [{\"uid\": 5, \"intGridValues\": [{\"value\": 1, \"identifier\": \"wall\"}]}]},\n"
    "\"levels\": [{\"identifier\": \"One\", \"pxWid\": 6, \"pxHei\": 4, \"layerInstances\": [\n"
    "{\"__identifier\": \"Things\", \"__type\": \"Entities\", " LDTK_LAYER
    "\"entityInstances\": [{\"__identifier\": \"Hero\", \"px\": [3, 4], \"__pivot\": [0.5, 1], \"width\": 2,\n"
    "\"height\": 2, \"fieldInstances\": [{\"__identifier\": \"Lives\", \"__type\": \"Int\", \"__value\": 3}]}]},\n" LDTK_WALLS(
        "0, 0, 1, 0, 0, 0",
        "{\"px\": [4, 0], \"src\": [2, 0], \"f\": 0}") "]},\n"
                                                       "{\"identifier\": \"Two\", \"pxWid\": 6, \"pxHei\": 4, \"externalRelPath\": \"two.ldtkl\"}]}\n";

const char sample_ldtk_level[] =
    "{\"identifier\": \"Two\", \"pxWid\": 6, \"pxHei\": 4, \"layerInstances\": [" LDTK_WALLS(
        "1, 0, 0, 0, 0, 0", "{\"px\": [0, 0], \"src\": [0, 2], \"f\": 0}") "]}\n";
