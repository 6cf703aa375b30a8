#include "engine/world/sprites.h"

#include <string.h>

#include "base/number.h"
#include "engine/assets.h"

void
sprite_init(Sprite *sprite)
{
  memset(sprite, 0, sizeof *sprite);
  sprite->alpha = sprite->scale[0] = sprite->scale[1] = 1;
  sprite->color = (Color){1, 1, 1, 1};
}

static void
link_sprite(Sprites *sprites, Sprite *sprite)
{
  uint32_t *bucket = sprites_bucket(sprites, sprite->number);
  sprite->next = *bucket;
  *bucket = (uint32_t)(sprite - sprites->slots.items) + 1;
}

static void
make_buckets(Sprites *sprites)
{
  free(sprites->buckets);
  for (sprites->bucket_bits = 6; (size_t)1 << sprites->bucket_bits < sprites->slots.count * 2;)
    sprites->bucket_bits++;
  sprites->buckets = NEW_MANY(uint32_t, (size_t)1 << sprites->bucket_bits);
  EACH_ITEM (Sprite, sprite, &sprites->slots)
    if (sprite->is_enabled)
      link_sprite(sprites, sprite);
}

Sprite *
sprites_add(Sprites *sprites, uint64_t number)
{
  if (!sprites->first_free) {
    ARRAY_PUSH(&sprites->slots, (Sprite){0});
    sprites->first_free = (uint32_t)sprites->slots.count;
    if (!sprites->buckets || sprites->slots.count > (size_t)1 << sprites->bucket_bits)
      make_buckets(sprites);
  }
  Sprite *sprite = &sprites->slots.items[sprites->first_free - 1];
  sprites->first_free = sprite->next;
  bool is_changed = sprite->is_changed;
  sprite_init(sprite);
  sprite->is_changed = is_changed;
  sprite->number = number;
  sprite->is_enabled = true;
  link_sprite(sprites, sprite);
  sprites->count++;
  sprites->is_in_order = false;
  return sprite;
}

static void
join_group(Sprites *sprites, Sprite *sprite)
{
  while (sprites->groups.count <= sprite->group->id)
    ARRAY_PUSH(&sprites->groups, (Members){0});
  Members *members = &sprites->groups.items[sprite->group->id];
  uint32_t at = (uint32_t)(sprite - sprites->slots.items) + 1;
  sprite->previous_in_group = 0;
  sprite->next_in_group = members->first;
  if (members->first)
    sprites->slots.items[members->first - 1].previous_in_group = at;
  *members = (Members){at, members->count + 1};
}

static void
leave_group(Sprites *sprites, const Sprite *sprite)
{
  Members *members = &sprites->groups.items[sprite->group->id];
  if (sprite->previous_in_group)
    sprites->slots.items[sprite->previous_in_group - 1].next_in_group = sprite->next_in_group;
  else
    members->first = sprite->next_in_group;
  if (sprite->next_in_group)
    sprites->slots.items[sprite->next_in_group - 1].previous_in_group = sprite->previous_in_group;
  members->count--;
}

void
sprites_set_group(Sprites *sprites, Sprite *sprite, const Name *group)
{
  if (sprite->group)
    leave_group(sprites, sprite);
  sprite->group = group;
  if (group)
    join_group(sprites, sprite);
}

void
sprites_note_solid(Sprites *sprites, const Name *group)
{
  while (sprites->may_be_solid.count <= group->id)
    ARRAY_PUSH(&sprites->may_be_solid, false);
  sprites->may_be_solid.items[group->id] = true;
}

Group
group_argument(NativeCall *call, size_t index)
{
  if (index >= call->count)
    return (Group){.is_all = true};
  return (Group){.name = assets_find_name(assets_of(engine_of(call)), native_text(call, index))};
}

static Members
members_of(const Sprites *sprites, const Name *group)
{
  return group && group->id < sprites->groups.count ? sprites->groups.items[group->id]
                                                    : (Members){0};
}

size_t
sprites_count_group(const Sprites *sprites, Group group)
{
  return group.is_all ? sprites->count : members_of(sprites, group.name).count;
}

void
sprites_list_group(const Sprites *sprites, Group group, Slots *slots)
{
  const Sprite *all = sprites->slots.items;
  for (uint32_t slot = 0; group.is_all && slot < sprites->slots.count; slot++)
    if (all[slot].is_enabled)
      ARRAY_PUSH(slots, slot);
  for (uint32_t at = members_of(sprites, group.name).first; at; at = all[at - 1].next_in_group)
    ARRAY_PUSH(slots, at - 1);
}

void
sprites_remove(Sprites *sprites, Sprite *sprite)
{
  uint32_t at = (uint32_t)(sprite - sprites->slots.items) + 1;
  uint32_t *link = sprites_bucket(sprites, sprite->number);
  while (*link != at)
    link = &sprites->slots.items[*link - 1].next;
  *link = sprite->next;

  sprites_set_group(sprites, sprite, NULL);
  sprites_note_change(sprites, sprite);
  extras_free(sprite->extras);
  memset(sprite, 0, sizeof *sprite);
  sprite->is_changed = true;
  sprite->next = sprites->first_free;
  sprites->first_free = at;
  sprites->count--;
  sprites->is_in_order = false;
}

static void
release(void *state)
{
  Sprites *sprites = state;
  EACH_ITEM (Sprite, sprite, &sprites->slots)
    extras_free(sprite->extras);
  ARRAY_FREE(&sprites->slots);
  ARRAY_FREE(&sprites->order);
  ARRAY_FREE(&sprites->groups);
  ARRAY_FREE(&sprites->may_be_solid);
  ARRAY_FREE(&sprites->changed);
  free(sprites->buckets);
}

bool
sprite_is_behind(const Sprite *sprite, const Sprite *other)
{
  return sprite->z != other->z ? sprite->z < other->z : sprite->number < other->number;
}

typedef struct {
  double z;
  uint64_t number;
  uint32_t slot;
} Rank;

static int
compare_ranks(const void *a, const void *b)
{
  const Rank *first = a, *second = b;
  if (first->z != second->z)
    return first->z < second->z ? -1 : 1;
  return (first->number > second->number) - (first->number < second->number);
}

void
sprites_sort(const Sprites *sprites, Slots *slots)
{
  Rank *ranks = NEW_MANY(Rank, slots->count + 1);
  bool is_sorted = true;
  for (size_t i = 0; i < slots->count; i++) {
    const Sprite *sprite = &sprites->slots.items[slots->items[i]];
    ranks[i] = (Rank){sprite->z, sprite->number, slots->items[i]};
    is_sorted = is_sorted && (!i || compare_ranks(&ranks[i - 1], &ranks[i]) < 0);
  }
  if (!is_sorted)
    qsort(ranks, slots->count, sizeof *ranks, compare_ranks);
  for (size_t i = 0; i < slots->count; i++)
    slots->items[i] = ranks[i].slot;
  free(ranks);
}

const Slots *
sprites_in_order(Sprites *sprites)
{
  if (!sprites->is_in_order) {
    sprites->order.count = 0;
    sprites_list_group(sprites, (Group){.is_all = true}, &sprites->order);
    sprites_sort(sprites, &sprites->order);
    sprites->is_in_order = true;
  }
  return &sprites->order;
}

Sprite *
sprite_argument(NativeCall *call, size_t index)
{
  double number = call->arguments[index].number;
  Sprite *sprite = sprites_find(sprites_of(engine_of(call)), number);
  if (!sprite && number >= FIRST_NEW_SPRITE)
    native_fail_argument(
        call, index, _("sprite %s is not enabled. If it may have been disabled, ask ENABLED first"),
        number_format(number).text);
  else if (!sprite)
    native_fail_argument(call, index,
                         _("sprite %s is not enabled. Write ENABLE SPRITE %s before this line"),
                         number_format(number).text, number_format(number).text);
  return sprite;
}

/* What lies before the first difference stays, and what lies after it moves with the text's end. */
static void
follow_source(Sprites *sprites, const Source *old, const Source *new, Span *moved)
{
  uint32_t same = 0;
  while (same < old->size && same < new->size && old->text[same] == new->text[same])
    same++;
  for (size_t i = 0; i < sprites->slots.count; i++) {
    Span span = sprites->slots.items[i].set_at;
    if (span.file != old->file || !span.end)
      continue;
    int64_t start = span.start, end = span.end, growth = (int64_t) new->size - old->size;
    start += start > same ? growth : 0;
    end += end > same ? growth : 0;
    if (start >= 0 && start < end && end <= new->size)
      moved[i] = (Span){new->file, (uint32_t)start, (uint32_t)end};
  }
}

void
sprites_follow_edit(Sprites *sprites, const Program *before, const Program *after)
{
  if (before == after || !sprites->count)
    return;
  Span *moved = NEW_MANY(Span, sprites->slots.count);
  EACH_ITEM (Source *, old, &before->sources) {
    const Source *new =
        (*old)->file ? program_find_source(after, (*old)->path) : after->sources.items[0];
    if (new)
      follow_source(sprites, *old, new, moved);
  }
  for (size_t i = 0; i < sprites->slots.count; i++)
    sprites->slots.items[i].set_at = moved[i];
  free(moved);
}

/* Equal sprites give equal bytes. */
static void
save(const void *state, Buffer *out)
{
  const Sprites *sprites = state;
  buffer_add_u32(out, (uint32_t)sprites->slots.count);
  buffer_add_u32(out, sprites->first_free);
  buffer_add_double(out, (double)sprites->numbers_given);
  EACH_ITEM (const Sprite, sprite, &sprites->slots) {
    buffer_add_char(out, sprite->is_enabled);
    if (!sprite->is_enabled) {
      buffer_add_u32(out, sprite->next);
      continue;
    }
    char *copy =
        memcpy(buffer_extend(out, offsetof(Sprite, set_at)), sprite, offsetof(Sprite, set_at));
    memset(copy + offsetof(Sprite, next), 0, sizeof sprite->next);

    extras_save(sprite->extras, out);
  }
}

/* A restored sprite keeps the `set_at` that its number has now. */
static void
restore(Engine *engine, void *state, Reader *in)
{
  Sprites *sprites = state, old = *sprites;
  *sprites = (Sprites){.may_be_solid = old.may_be_solid, .notes_places = old.notes_places};
  old.may_be_solid.items = NULL;
  sprites->slots.count = sprites->slots.capacity = reader_u32(in);
  sprites->slots.items = NEW_MANY(Sprite, sprites->slots.count + 1);
  sprites->first_free = reader_u32(in);
  sprites->numbers_given = (uint64_t)reader_double(in);
  sprites->has_tracks = true;
  EACH_ITEM (Sprite, sprite, &sprites->slots) {
    if (!reader_u8(in)) {
      sprite->next = reader_u32(in);
      continue;
    }
    restore_bytes(sprite, offsetof(Sprite, set_at), in);
    const Sprite *was = sprites_find(&old, (double)sprite->number);
    if (was)
      sprite->set_at = was->set_at;
    sprite->extras = extras_restore(in);
    if (sprite->group)
      join_group(sprites, sprite);
    sprites->count++;
  }
  make_buckets(sprites);
  release(&old);
}

static void
init(Engine *engine, void *state)
{
  ((Sprites *)state)->notes_places = engine_options(engine)->live;
}

const GamePart sprites_part = {
    .size = sizeof(Sprites),
    .init = init,
    .release = release,
    .save = save,
    .restore = restore,
};
