/* Aseprite's files: each frame's visible layers are flattened, as its own export does. */
#include <zlib.h>

#include "import/images/formats.h"

enum {
  HEADER_BYTES = 128,
  FRAME_MAGIC = 0xF1FA,
  MOST_UNPACKED_BYTES = 512 << 20,
  MOST_NESTING = 64
};

enum {
  CHUNK_OLD_PALETTE = 0x0004,
  CHUNK_OLDEST_PALETTE = 0x0011,
  CHUNK_LAYER = 0x2004,
  CHUNK_CEL = 0x2005,
  CHUNK_TAGS = 0x2018,
  CHUNK_PALETTE = 0x2019,
  CHUNK_TILE_SET = 0x2023,
};

enum { FILE_HAS_OPACITY = 1, FILE_BLENDS_GROUPS = 2 };
enum { LAYER_IS_VISIBLE = 1, LAYER_IS_BACKGROUND = 8, LAYER_IS_REFERENCE = 64 };
enum { LAYER_OF_PIXELS, LAYER_GROUP, LAYER_OF_TILES };
enum { CEL_RAW, CEL_LINKED, CEL_PACKED, CEL_OF_TILES };

typedef struct {
  unsigned flags, type, level, mode;
  int opacity;
  uint32_t tile_set;
} AseLayer;

typedef struct {
  uint32_t id, count;
  int width, height;
  uint8_t *pixels;
} AseTileSet;

typedef struct {
  size_t layer;
  int x, y, opacity, z;
  int width, height; /* in pixels, or in tiles */
  const uint8_t *data;
  uint32_t tile_masks[4]; /* the number; flipped across, down and diagonally */
} Cel;

typedef ARRAY(Cel) Cels;

typedef struct {
  uint32_t flags;
  size_t pixel_size, unpacked_bytes;
  uint8_t clear_index, palette[256][4];
  bool has_new_palette;
  ARRAY(AseLayer) layers;
  ARRAY(AseTileSet) tile_sets;
  ARRAY(Cels) frames;
  GPtrArray *unpacked;
  Picture *sheet;
  int width, height;
  const char *lack; /* what it needs that is not in the file */
} Sprite;

/* The sprite keeps it. NULL unless it is just that long. */
static uint8_t *
unpack(Sprite *sprite, const Reader *chunk, uint64_t size)
{
  if (size > MOST_UNPACKED_BYTES - sprite->unpacked_bytes)
    return NULL;
  uLongf made = size;
  uint8_t *bytes = g_malloc(size + 1);
  sprite->unpacked_bytes += size;
  g_ptr_array_add(sprite->unpacked, bytes);
  return uncompress(bytes, &made, chunk->next, chunk->left) == Z_OK && made == size ? bytes : NULL;
}

static Reader
read_string(Reader *chunk)
{
  size_t size = reader_u16(chunk);
  const void *text = reader_bytes(chunk, size);
  return reader_of(text ? text : "", text ? size : 0);
}

/* Chunks */

static bool
read_layer(Sprite *sprite, Reader *chunk)
{
  AseLayer layer = {.flags = reader_u16(chunk)};
  layer.type = reader_u16(chunk);
  layer.level = reader_u16(chunk);
  reader_u32(chunk);
  layer.mode = reader_u16(chunk);
  layer.opacity = reader_u32(chunk) & 0xFF;
  read_string(chunk);
  layer.tile_set = layer.type == LAYER_OF_TILES ? reader_u32(chunk) : 0;
  if (!(sprite->flags & FILE_HAS_OPACITY) || layer.flags & LAYER_IS_BACKGROUND)
    layer.opacity = 255;
  if (sprite->pixel_size == 2 && blend_needs_color(layer.mode))
    layer.mode = 0;
  ARRAY_PUSH(&sprite->layers, layer);
  return layer.mode < BLEND_MODE_COUNT && layer.level < MOST_NESTING;
}

static bool
follow_link(Sprite *sprite, size_t frame, Cel *cel)
{
  if (frame + 1 >= sprite->frames.count)
    return false;
  EACH_ITEM (const Cel, other, &sprite->frames.items[frame])
    if (other->layer == cel->layer) {
      Cel own = *cel;
      *cel = *other;
      cel->x = own.x, cel->y = own.y, cel->opacity = own.opacity, cel->z = own.z;
    }
  return true;
}

static bool
read_cel(Sprite *sprite, Reader *chunk)
{
  Cel cel = {.layer = reader_u16(chunk)};
  cel.x = (int16_t)reader_u16(chunk);
  cel.y = (int16_t)reader_u16(chunk);
  cel.opacity = reader_u8(chunk);
  unsigned type = reader_u16(chunk);
  cel.z = (int16_t)reader_u16(chunk);
  reader_bytes(chunk, 5);
  if (cel.layer >= sprite->layers.count || type > CEL_OF_TILES)
    return false;

  if (type == CEL_LINKED) {
    if (!follow_link(sprite, reader_u16(chunk), &cel))
      return false;
  } else {
    cel.width = reader_u16(chunk);
    cel.height = reader_u16(chunk);
    if ((type == CEL_OF_TILES) != (sprite->layers.items[cel.layer].type == LAYER_OF_TILES) ||
        (type == CEL_OF_TILES && reader_u16(chunk) != 32))
      return false;
    for (size_t i = 0; type == CEL_OF_TILES && i < G_N_ELEMENTS(cel.tile_masks); i++)
      cel.tile_masks[i] = reader_u32(chunk);
    reader_bytes(chunk, type == CEL_OF_TILES ? 10 : 0);
    uint64_t size = (uint64_t)cel.width * (uint64_t)cel.height *
                    (type == CEL_OF_TILES ? 4 : sprite->pixel_size);
    cel.data = type == CEL_RAW ? reader_bytes(chunk, size) : unpack(sprite, chunk, size);
    if (!cel.data)
      return size == 0;
  }
  ARRAY_PUSH(&ARRAY_LAST(&sprite->frames), cel);
  return true;
}

static bool
read_palette(Sprite *sprite, Reader *chunk)
{
  reader_u32(chunk);
  uint32_t first = reader_u32(chunk), last = reader_u32(chunk);
  reader_bytes(chunk, 8);
  for (uint32_t i = first; i <= MIN(last, 255); i++) {
    bool has_name = reader_u16(chunk) & 1;
    for (int part = 0; part < 4; part++)
      sprite->palette[i][part] = reader_u8(chunk);
    if (has_name)
      read_string(chunk);
  }
  return sprite->has_new_palette = true;
}

static bool
read_old_palette(Sprite *sprite, Reader *chunk, int brightest)
{
  size_t index = 0;
  for (int packets = reader_u16(chunk); packets > 0 && !sprite->has_new_palette; packets--) {
    index += reader_u8(chunk);
    for (int count = (reader_u8(chunk) + 255) % 256; count >= 0 && index < 256; count--, index++)
      for (int part = 0; part < 4; part++)
        sprite->palette[index][part] =
            (uint8_t)(part == 3 ? 255 : reader_u8(chunk) * 255 / brightest);
  }
  return true;
}

static bool
read_tags(Sprite *sprite, Reader *chunk)
{
  Animation *animation = &sprite->sheet->animation;
  int count = reader_u16(chunk);

  reader_bytes(chunk, 8);
  for (; count > 0 && !chunk->failed; count--) {
    FrameTag tag = {.first = reader_u16(chunk)};
    tag.last = reader_u16(chunk);
    tag.order = reader_u8(chunk);
    reader_bytes(chunk, 12);
    Reader name = read_string(chunk);
    memcpy(tag.name, name.next, MIN(name.left, LIMIT_TAG_BYTES));
    /* Tags make even a single frame an animation. */
    if (animation->milliseconds.count == 0) {
      *animation = (Animation){sprite->width, sprite->height};
      ARRAY_PUSH(&animation->milliseconds, 0);
    }
    tag.last = MIN(tag.last, (uint32_t)animation->milliseconds.count - 1);
    if (tag.first <= tag.last)
      ARRAY_PUSH(&animation->tags, tag);
  }
  return true;
}

static bool
read_tile_set(Sprite *sprite, Reader *chunk)
{
  enum { IS_LINKED = 1, HAS_TILES = 2 };
  AseTileSet set = {.id = reader_u32(chunk)};
  uint32_t flags = reader_u32(chunk);

  set.count = reader_u32(chunk);
  set.width = reader_u16(chunk);
  set.height = reader_u16(chunk);
  reader_bytes(chunk, 16);
  read_string(chunk);
  reader_bytes(chunk, (flags & IS_LINKED ? 8 : 0) + (flags & HAS_TILES ? 4 : 0));
  if (!(flags & HAS_TILES)) {
    sprite->lack = _("“%s” takes its tiles from another file. Export it from Aseprite as PNG");
    return false;
  }
  uint64_t tile_size = (uint64_t)set.width * (uint64_t)set.height * sprite->pixel_size;
  if (tile_size == 0 || set.count > MOST_UNPACKED_BYTES / tile_size)
    return false;
  set.pixels = unpack(sprite, chunk, tile_size * set.count);
  ARRAY_PUSH(&sprite->tile_sets, set);
  return set.pixels || set.count == 0;
}

static bool
read_chunk(Sprite *sprite, Reader *chunk)
{
  switch (reader_u16(chunk)) {
  case CHUNK_LAYER: return read_layer(sprite, chunk);
  case CHUNK_CEL: return read_cel(sprite, chunk);
  case CHUNK_PALETTE: return read_palette(sprite, chunk);
  case CHUNK_OLD_PALETTE: return read_old_palette(sprite, chunk, 255);
  case CHUNK_OLDEST_PALETTE: return read_old_palette(sprite, chunk, 63);
  case CHUNK_TAGS: return read_tags(sprite, chunk);
  case CHUNK_TILE_SET: return read_tile_set(sprite, chunk);
  default: return true;
  }
}

/* Flattening */

typedef struct {
  const Sprite *sprite;
  const AseLayer *layer;
  Picture *canvas;
  int opacity;
} Painting;

static void
paint_pixel(const Painting *painting, int x, int y, const uint8_t *stored)
{
  const Sprite *sprite = painting->sprite;
  const uint8_t *color = sprite->pixel_size == 4 ? stored
                         : sprite->pixel_size == 2
                             ? (uint8_t[]){stored[0], stored[0], stored[0], stored[1]}
                             : sprite->palette[*stored];
  if (sprite->pixel_size > 1 || *stored != sprite->clear_index ||
      painting->layer->flags & LAYER_IS_BACKGROUND)
    blend_pixel(picture_at(painting->canvas, x, y), color, painting->opacity,
                painting->layer->mode);
}

/* Of a place in the cel; NULL where it has no tile. */
static const uint8_t *
find_in_tiles(const Sprite *sprite, const Cel *cel, const AseTileSet *set, int x, int y)
{
  Reader at = reader_of(
      cel->data + ((size_t)(y / set->height) * (size_t)cel->width + (size_t)(x / set->width)) * 4,
      4);
  uint32_t tile = reader_u32(&at), number = tile & cel->tile_masks[0];
  int across = tile & cel->tile_masks[1] ? set->width - 1 - x % set->width : x % set->width;
  int down = tile & cel->tile_masks[2] ? set->height - 1 - y % set->height : y % set->height;
  size_t column = (size_t)(tile & cel->tile_masks[3] ? down : across),
         row = (size_t)(tile & cel->tile_masks[3] ? across : down);

  if (number >= set->count || column >= (size_t)set->width || row >= (size_t)set->height)
    return NULL;
  return set->pixels +
         ((number * (size_t)set->height + row) * (size_t)set->width + column) * sprite->pixel_size;
}

static void
paint_cel(const Sprite *sprite, const Cel *cel, Picture *canvas)
{
  const AseLayer *layer = &sprite->layers.items[cel->layer];
  Painting painting = {sprite, layer, canvas, multiply_bytes(cel->opacity, layer->opacity)};
  const AseTileSet *set = NULL;

  EACH_ITEM (const AseTileSet, known, &sprite->tile_sets)
    set = layer->type == LAYER_OF_TILES && known->id == layer->tile_set ? known : set;
  if (layer->type == LAYER_OF_TILES && !set)
    return;
  int64_t right = cel->x + (int64_t)cel->width * (set ? set->width : 1);
  int64_t bottom = cel->y + (int64_t)cel->height * (set ? set->height : 1);
  for (int y = MAX(cel->y, 0); y < MIN(bottom, canvas->height); y++)
    for (int x = MAX(cel->x, 0); x < MIN(right, canvas->width); x++) {
      const uint8_t *stored =
          set ? find_in_tiles(sprite, cel, set, x - cel->x, y - cel->y)
              : cel->data + ((size_t)(y - cel->y) * (size_t)cel->width + (size_t)(x - cel->x)) *
                                sprite->pixel_size;
      if (stored)
        paint_pixel(&painting, x, y, stored);
    }
}

static int
compare_cels(const void *one, const void *other)
{
  const Cel *a = one, *b = other;
  int by_order = ((int)a->layer + a->z) - ((int)b->layer + b->z);
  return by_order ? by_order : a->z - b->z;
}

static void
paint_cels(const Sprite *sprite, Cels *cels, Picture *canvas)
{
  if (cels->count > 1)
    qsort(cels->items, cels->count, sizeof(Cel), compare_cels);
  EACH_ITEM (const Cel, cel, cels)
    paint_cel(sprite, cel, canvas);
  cels->count = 0;
}

/* Paints the layers from `first` up to `end`. `by_layer` has each one's cel, or NULL. */
static void
paint_layers(const Sprite *sprite, const Cel *const *by_layer, size_t first, size_t end,
             Picture *canvas)
{
  Cels waiting = {0};

  for (size_t i = first, after = 0; i < end; i = after) {
    const AseLayer *layer = &sprite->layers.items[i];
    for (after = i + 1; after < end && sprite->layers.items[after].level > layer->level;)
      after++;
    if (!(layer->flags & LAYER_IS_VISIBLE) || layer->flags & LAYER_IS_REFERENCE)
      continue;
    if (layer->type != LAYER_GROUP || !(sprite->flags & FILE_BLENDS_GROUPS)) {
      after = i + 1;
      if (by_layer[i])
        ARRAY_PUSH(&waiting, *by_layer[i]);
      continue;
    }
    Picture *group = picture_new(canvas->width, canvas->height);
    paint_cels(sprite, &waiting, canvas);
    paint_layers(sprite, by_layer, i + 1, after, group);
    for (size_t at = 0; at < picture_bytes(canvas); at += 4)
      blend_pixel(canvas->pixels + at, group->pixels + at, layer->opacity, layer->mode);
    picture_unref(group);
  }
  paint_cels(sprite, &waiting, canvas);
  ARRAY_FREE(&waiting);
}

/* Frames */

/* Gives the part that starts with its own size. */
static Reader
read_sized(Reader *outer)
{
  size_t size = (size_t)reader_u32(outer) - 4;
  const void *bytes = reader_bytes(outer, size);
  return bytes ? reader_of(bytes, size) : (Reader){.failed = true};
}

static bool
read_frame(Sprite *sprite, Reader frame)
{
  bool is_frame = reader_u16(&frame) == FRAME_MAGIC;
  uint32_t old_count = reader_u16(&frame), milliseconds = reader_u32(&frame) & 0xFFFF,
           count = reader_u32(&frame);

  ARRAY_PUSH(&sprite->frames, (Cels){0});
  for (count = count ? count : old_count; is_frame && count > 0; count--) {
    Reader chunk = read_sized(&frame);
    if (!read_chunk(sprite, &chunk) || chunk.failed)
      return false;
  }
  if (!is_frame || frame.failed)
    return false;

  g_autofree const Cel **by_layer = g_new0(const Cel *, sprite->layers.count + 1);
  Picture *canvas = picture_new(sprite->width, sprite->height);
  EACH_ITEM (const Cel, cel, &ARRAY_LAST(&sprite->frames))
    by_layer[cel->layer] = cel;
  paint_layers(sprite, by_layer, 0, sprite->layers.count, canvas);
  sheet_set_frame(sprite->sheet, sprite->frames.count - 1, canvas->pixels, milliseconds);
  picture_unref(canvas);
  return true;
}

Picture *
aseprite_read(Reader file, const char *name, Problem *problem)
{
  Reader header = file;
  g_autoptr(GPtrArray) unpacked = g_ptr_array_new_with_free_func(g_free);
  Sprite sprite = {.unpacked = unpacked};

  reader_bytes(&header, 6);
  size_t count = reader_u16(&header);
  sprite.width = reader_u16(&header);
  sprite.height = reader_u16(&header);
  sprite.pixel_size = reader_u16(&header) / 8U;
  sprite.flags = reader_u32(&header);
  reader_bytes(&header, 10);
  sprite.clear_index = reader_u8(&header);
  if (!(sprite.sheet = sheet_new(sprite.width, sprite.height, count, name, problem)))
    return NULL;

  bool is_fine =
      reader_bytes(&file, HEADER_BYTES) && sprite.pixel_size > 0 && 4 % sprite.pixel_size == 0;
  while (is_fine && sprite.frames.count < count)
    is_fine = read_frame(&sprite, read_sized(&file));
  if (!is_fine)
    sprite.sheet = sheet_give_up(sprite.sheet, name, problem);
  if (sprite.lack)
    problem_set(problem, sprite.lack, name);
  EACH_ITEM (Cels, cels, &sprite.frames)
    ARRAY_FREE(cels);
  ARRAY_FREE(&sprite.frames);
  ARRAY_FREE(&sprite.layers);
  ARRAY_FREE(&sprite.tile_sets);
  return sprite.sheet;
}
