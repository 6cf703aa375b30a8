#include <string.h>

#include "base/number.h"
#include "engine/state.h"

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
  sprite_init(sprite);
  sprite->number = number;
  sprite->is_enabled = true;
  link_sprite(sprites, sprite);
  sprites->count++;
  sprites->is_in_order = false;
  return sprite;
}

void
sprites_remove(Engine *engine, Sprite *sprite)
{
  Sprites *sprites = &engine->sprites;
  uint32_t at = (uint32_t)(sprite - sprites->slots.items) + 1;
  uint32_t *link = sprites_bucket(sprites, sprite->number);
  while (*link != at)
    link = &sprites->slots.items[*link - 1].next;
  *link = sprite->next;

  extras_free(sprite->extras);
  memset(sprite, 0, sizeof *sprite);
  sprite->next = sprites->first_free;
  sprites->first_free = at;
  sprites->count--;
  sprites->is_in_order = false;
  grid_note_change(&engine->grid, at - 1);
}

void
sprites_free(Sprites *sprites)
{
  EACH_ITEM (Sprite, sprite, &sprites->slots)
    extras_free(sprite->extras);
  ARRAY_FREE(&sprites->slots);
  ARRAY_FREE(&sprites->order);
  free(sprites->buckets);
  *sprites = (Sprites){0};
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
sprites_sort(Sprites *sprites)
{
  if (sprites->is_in_order)
    return;
  Rank *ranks = NEW_MANY(Rank, sprites->count + 1);
  size_t count = 0;
  bool is_sorted = true;
  EACH_ITEM (const Sprite, sprite, &sprites->slots) {
    if (!sprite->is_enabled)
      continue;
    ranks[count] = (Rank){sprite->z, sprite->number, (uint32_t)(sprite - sprites->slots.items)};
    is_sorted = is_sorted && (!count || compare_ranks(&ranks[count - 1], &ranks[count]) < 0);
    count++;
  }
  if (!is_sorted)
    qsort(ranks, count, sizeof *ranks, compare_ranks);

  ARRAY_RESERVE(&sprites->order, count);
  for (size_t i = 0; i < count; i++)
    sprites->order.items[i] = ranks[i].slot;
  sprites->order.count = count;
  sprites->is_in_order = true;
  free(ranks);
}

Sprite *
sprite_argument(NativeCall *call, size_t index)
{
  double number = call->arguments[index].number;
  Sprite *sprite = sprites_find(&engine_of(call)->sprites, number);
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

void
sprites_save(const Sprites *sprites, Buffer *out)
{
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

void
sprites_restore(Sprites *sprites, Reader *in)
{
  Sprites old = *sprites;
  *sprites = (Sprites){0};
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
    sprites->count++;
  }
  make_buckets(sprites);
  sprites_free(&old);
}
