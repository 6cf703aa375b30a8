#include "engine/saves/shelf.h"

#include <string.h>

#include "base/hash.h"

enum { SHELF_VERSION = 1, MARK_BYTES = 8, CHECKSUM_BYTES = 4, LEAST_SLOTS = 16 };

static const char mark[MARK_BYTES + 1] = "SHEENSAV";

void
shelf_free(Shelf *shelf)
{
  EACH_ITEM (Stored, stored, shelf) {
    buffer_free(&stored->name);
    buffer_free(&stored->value);
  }
  free(shelf->items);
  free(shelf->slots);
  *shelf = (Shelf){0};
}

static bool
are_equal(const Buffer *one, const Buffer *other)
{
  return one->size == other->size && memcmp(buffer_text(one), buffer_text(other), one->size) == 0;
}

/* The name's slot, or the free one where it would go. */
static uint32_t *
find_slot(const Shelf *shelf, const Buffer *name)
{
  uint64_t hash = hash_bytes(HASH_START, buffer_text(name), name->size);
  size_t mask = shelf->slot_count - 1, at = (size_t)(hash ^ hash >> 32) & mask;
  while (shelf->slots[at] && !are_equal(&shelf->items[shelf->slots[at] - 1].name, name))
    at = (at + 1) & mask;
  return &shelf->slots[at];
}

static void
grow_index(Shelf *shelf)
{
  shelf->slot_count = shelf->slot_count ? shelf->slot_count * 2 : LEAST_SLOTS;
  free(shelf->slots);
  shelf->slots = NEW_MANY(uint32_t, shelf->slot_count);
  for (size_t i = 0; i < shelf->count; i++)
    *find_slot(shelf, &shelf->items[i].name) = (uint32_t)i + 1;
}

const Stored *
shelf_find(const Shelf *shelf, const Buffer *name)
{
  uint32_t number = shelf->count > 0 ? *find_slot(shelf, name) : 0;
  return number ? &shelf->items[number - 1] : NULL;
}

static void
forget_value(Shelf *shelf, Stored *stored)
{
  if (stored->value.size > 0) {
    shelf->value_count--;
    shelf->size -= stored->name.size + stored->value.size;
  }
  buffer_free(&stored->value);
}

void
shelf_put(Shelf *shelf, const Buffer *name, const Buffer *value)
{
  if (shelf->count * 2 >= shelf->slot_count)
    grow_index(shelf);
  uint32_t *slot = find_slot(shelf, name);
  if (!*slot) {
    ARRAY_PUSH(shelf, (Stored){0});
    buffer_add(&ARRAY_LAST(shelf).name, buffer_text(name), name->size);
    *slot = (uint32_t)shelf->count;
  }
  Stored *stored = &shelf->items[*slot - 1];
  forget_value(shelf, stored);
  buffer_add(&stored->value, buffer_text(value), value->size);
  if (value->size > 0) {
    shelf->value_count++;
    shelf->size += name->size + value->size;
  }
}

/* Those that were pushed past the slot look for their places again. */
static void
free_slot(Shelf *shelf, uint32_t *slot)
{
  size_t mask = shelf->slot_count - 1;
  *slot = 0;
  for (size_t at = (size_t)(slot - shelf->slots + 1) & mask; shelf->slots[at];
       at = (at + 1) & mask) {
    uint32_t number = shelf->slots[at];
    shelf->slots[at] = 0;
    *find_slot(shelf, &shelf->items[number - 1].name) = number;
  }
}

void
shelf_remove(Shelf *shelf, const Buffer *name)
{
  Stored *stored = (Stored *)shelf_find(shelf, name);
  if (!stored)
    return;
  free_slot(shelf, find_slot(shelf, name));
  if (stored != &ARRAY_LAST(shelf))
    *find_slot(shelf, &ARRAY_LAST(shelf).name) = (uint32_t)(stored - shelf->items) + 1;
  forget_value(shelf, stored);
  buffer_free(&stored->name);
  *stored = shelf->items[--shelf->count];
}

bool
shelf_holds(const Shelf *shelf, const Stored *stored)
{
  const Stored *own = shelf_find(shelf, &stored->name);
  return own ? are_equal(&own->value, &stored->value) : stored->value.size == 0;
}

static uint32_t
checksum(const void *bytes, size_t size)
{
  uint64_t hash = hash_bytes(HASH_START, bytes, size);
  return (uint32_t)(hash ^ hash >> 32);
}

static void
write_field(const Buffer *field, Buffer *out)
{
  buffer_add_u32(out, (uint32_t)field->size);
  buffer_add(out, buffer_text(field), field->size);
}

void
shelf_write(const Shelf *shelf, Buffer *out)
{
  size_t start = out->size;
  buffer_add(out, mark, MARK_BYTES);
  buffer_add_u32(out, SHELF_VERSION);
  buffer_add_u32(out, (uint32_t)shelf->value_count);
  EACH_ITEM (Stored, stored, shelf)
    if (stored->value.size > 0) {
      write_field(&stored->name, out);
      write_field(&stored->value, out);
    }
  buffer_add_u32(out, checksum(out->data + start, out->size - start));
}

/* Lent from the bytes. */
static Buffer
read_field(Reader *in)
{
  size_t size = reader_u32(in);
  const void *bytes = reader_bytes(in, size);
  return bytes ? (Buffer){(char *)bytes, size} : (Buffer){0};
}

ShelfReading
shelf_read(Shelf *shelf, const void *bytes, size_t size)
{
  Reader in = reader_of(bytes, size);
  const char *start = reader_bytes(&in, MARK_BYTES);
  if (!start || memcmp(start, mark, MARK_BYTES) != 0)
    return SHELF_DAMAGED;
  if (reader_u32(&in) > SHELF_VERSION)
    return SHELF_TOO_NEW;

  for (uint32_t count = reader_u32(&in); count > 0 && !in.failed; count--) {
    Buffer name = read_field(&in);
    Buffer value = read_field(&in);
    shelf_put(shelf, &name, &value);
  }
  if (in.left == CHECKSUM_BYTES && !in.failed &&
      reader_u32(&in) == checksum(bytes, size - CHECKSUM_BYTES))
    return SHELF_READ;
  shelf_free(shelf);
  return SHELF_DAMAGED;
}
