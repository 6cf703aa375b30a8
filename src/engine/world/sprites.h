/* The sprites of a game, by number. */
#pragma once

#include "engine/extras.h"
#include "engine/part.h"

enum {
  LIMIT_SPRITES = 500000, /* enabled at once */
  FIRST_NEW_SPRITE = 1000000,
};

typedef enum { SHAPE_BOX, SHAPE_CIRCLE, SHAPE_PIXELS, SHAPE_POLYGON } ShapeKind;

typedef enum { ORIGIN_OF_IMAGE, ORIGIN_GIVEN, ORIGIN_CENTER } OriginKind;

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
  float hitbox[4]; /* its image's while its width is 0, and none below that */
  float padding;
  bool flip_x, flip_y;
  bool has_two_scales;
  uint8_t origin_kind; /* OriginKind */
  uint32_t shape;      /* ShapeKind */

  Span set_at; /* all before this is plain data */
  Extras *extras;
  uint32_t next_in_group, previous_in_group; /* slots plus 1 */
  bool is_changed;                           /* its slot is in `changed` */
} Sprite;

typedef struct {
  uint32_t first, count; /* `first` is a slot plus 1 */
} Members;

typedef ARRAY(uint32_t) Slots;

/* A zeroed one is empty. A sprite keeps its slot for as long as it is enabled. */
typedef struct {
  ARRAY(Sprite) slots;
  uint32_t *buckets; /* each a slot plus 1 */
  uint32_t bucket_bits;
  uint32_t first_free, count;
  uint64_t numbers_given; /* by NEWSPRITE */
  bool has_tracks;        /* any of them may be running a behavior */

  ARRAY(Members) groups;    /* by the id of a name; it may be shorter */
  ARRAY(bool) may_be_solid; /* likewise. It only saves work, so rewinding leaves it alone */
  Slots order;
  bool is_in_order;
  Slots changed;     /* since whoever files sprites by place last emptied it */
  bool notes_places; /* sprites remember the statement that last set them */
} Sprites;

/* Which sprites a built-in is about. */
typedef struct {
  bool is_all;
  const Name *name; /* NULL if no sprite has ever been in the group */
} Group;

extern const Topic sprites_topic;
extern const GamePart sprites_part;

static inline Sprites *
sprites_of(const Engine *engine)
{
  return engine_part(engine, PART_SPRITES);
}

/* Hidden, and plain in every other way. */
void sprite_init(Sprite *sprite);

/* Neighbors stay neighbors, and multiples of a power of two still spread out. */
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
void sprites_remove(Sprites *sprites, Sprite *sprite);

/* After anything that may have changed what of it can be hit. */
static inline void
sprites_note_change(Sprites *sprites, Sprite *sprite)
{
  if (!sprite->is_changed)
    ARRAY_PUSH(&sprites->changed, (uint32_t)(sprite - sprites->slots.items));
  sprite->is_changed = true;
}

/* Likewise, when it is that call which changes it. */
static inline void
sprite_note_set(NativeCall *call, Sprite *sprite)
{
  Sprites *sprites = sprites_of(engine_of(call));
  if (sprites->notes_places)
    sprite->set_at = native_span(call);
  sprites_note_change(sprites, sprite);
}

/* NULL takes it out of its group. */
void sprites_set_group(Sprites *sprites, Sprite *sprite, const Name *group);

/* Some sprite is stopped by that group. */
void sprites_note_solid(Sprites *sprites, const Name *group);

static inline bool
sprites_may_be_solid(const Sprites *sprites, const Name *group)
{
  return group && group->id < sprites->may_be_solid.count && sprites->may_be_solid.items[group->id];
}

/* All the sprites, if that argument was left out. */
Group group_argument(NativeCall *call, size_t index);
size_t sprites_count_group(const Sprites *sprites, Group group);

/* Adds the slots of the group's sprites, in no set order. */
void sprites_list_group(const Sprites *sprites, Group group, Slots *slots);

/* The slots of all the enabled sprites, back to front. */
const Slots *sprites_in_order(Sprites *sprites);
void sprites_sort(const Sprites *sprites, Slots *slots);
bool sprite_is_behind(const Sprite *sprite, const Sprite *other);

/* Reports an error if that argument is not the number of an enabled sprite. */
Sprite *sprite_argument(NativeCall *call, size_t index);

/* Moves each `set_at` to where its text stands in the edited program. */
void sprites_follow_edit(Sprites *sprites, const Program *before, const Program *after);
