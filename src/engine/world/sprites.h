/* The sprites of a game, by number. */
#pragma once

#include "engine/part.h"
#include "engine/world/extras.h"

enum {
  LIMIT_SPRITES = 500000, /* enabled at once */
  FIRST_NEW_SPRITE = 1000000,
};

typedef enum { SHAPE_BOX, SHAPE_CIRCLE, SHAPE_PIXELS } ShapeKind;

typedef struct {
  uint64_t number;
  uint32_t next; /* the slot plus 1 of the next in its bucket, or of the next free one */
  bool is_enabled, visible;
  uint8_t layer;
  uint8_t blend; /* Blend */
  double x, y;
  const Name *image, *group;
  double z, frame, angle, alpha;
  double scale[2], origin[2];
  Color color, overlay;
  float hitbox[4]; /* it has none while its width is 0 */
  float padding;
  bool flip_x, flip_y;
  bool has_two_scales, is_centered;
  uint32_t shape; /* ShapeKind */

  Span set_at; /* all before this is plain data */
  Extras *extras;
} Sprite;

/* A zeroed one is empty. A sprite keeps its slot for as long as it is enabled. */
typedef struct {
  ARRAY(Sprite) slots;
  uint32_t *buckets; /* each a slot plus 1 */
  uint32_t bucket_bits;
  uint32_t first_free, count;
  uint64_t numbers_given; /* by NEWSPRITE */
  bool has_tracks;        /* any of them may be running a behavior */

  ARRAY(uint32_t) order;
  bool is_in_order;
} Sprites;

extern const Topic sprites_topic;

/* Hidden, and plain in every other way. */
void sprite_init(Sprite *sprite);

/* Neighbours stay neighbours, and multiples of a power of two still spread out. */
static inline uint32_t *
sprites_bucket(const Sprites *sprites, uint64_t number)
{
  uint64_t mixed = number + ((number >> sprites->bucket_bits) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
  return &sprites->buckets[mixed & ((1U << sprites->bucket_bits) - 1)];
}

/* NULL if it is not enabled. */
static inline Sprite *
sprites_find(const Sprites *sprites, double number)
{
  if (!(number >= 0 && number < 0x1p53) || !sprites->buckets)
    return NULL;
  uint64_t whole = (uint64_t)(int64_t)number;
  for (uint32_t at = *sprites_bucket(sprites, whole); at; at = sprites->slots.items[at - 1].next)
    if (sprites->slots.items[at - 1].number == whole)
      return &sprites->slots.items[at - 1];
  return NULL;
}

/* No sprite has this number yet. The others may move in memory. */
Sprite *sprites_add(Sprites *sprites, uint64_t number);
void sprites_remove(Engine *engine, Sprite *sprite);
void sprites_free(Sprites *sprites);

/* Makes `order` the slots of the enabled sprites, back to front. */
void sprites_sort(Sprites *sprites);
bool sprite_is_behind(const Sprite *sprite, const Sprite *other);

/* Reports an error if that argument is not the number of an enabled sprite. */
Sprite *sprite_argument(NativeCall *call, size_t index);

/* Moves each `set_at` to where its text stands in the edited program. */
void sprites_follow_edit(Sprites *sprites, const Program *before, const Program *after);

/* Equal sprites give equal bytes. A restored one keeps the `set_at` that its number has now. */
void sprites_save(const Sprites *sprites, Buffer *out);
void sprites_restore(Sprites *sprites, Reader *in);
