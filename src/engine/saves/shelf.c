#include "engine/saves/shelf.h"

#include <string.h>

#include "base/hash.h"

enum { SHELF_VERSION = 1, MARK_BYTES = 8, CHECKSUM_BYTES = 4 };

static const char mark[MARK_BYTES + 1] = "SHEENSAV";

void
shelf_free(Shelf *shelf)
{
  EACH_ITEM (Stored, stored, shelf) {
    buffer_free(&stored->name);
    buffer_free(&stored->value);
  }
  ARRAY_FREE(shelf);
}

static bool
are_equal(const Buffer *one, const Buffer *other)
{
  return one->size == other->size && memcmp(buffer_text(one), buffer_text(other), one->size) == 0;
}

const Stored *
shelf_find(const Shelf *shelf, const Buffer *name)
{
  EACH_ITEM (Stored, stored, shelf)
    if (are_equal(&stored->name, name))
      return stored;
  return NULL;
}

void
shelf_put(Shelf *shelf, const Buffer *name, const Buffer *value)
{
  Stored *stored = (Stored *)shelf_find(shelf, name);
  if (!stored) {
    ARRAY_PUSH(shelf, (Stored){0});
    stored = &ARRAY_LAST(shelf);
    buffer_add(&stored->name, buffer_text(name), name->size);
  }
  buffer_free(&stored->value);
  buffer_add(&stored->value, buffer_text(value), value->size);
}

void
shelf_remove(Shelf *shelf, const Buffer *name)
{
  Stored *stored = (Stored *)shelf_find(shelf, name);
  if (!stored)
    return;
  buffer_free(&stored->name);
  buffer_free(&stored->value);
  *stored = shelf->items[--shelf->count];
}

bool
shelf_holds(const Shelf *shelf, const Stored *stored)
{
  const Stored *own = shelf_find(shelf, &stored->name);
  return own ? are_equal(&own->value, &stored->value) : stored->value.size == 0;
}

size_t
shelf_size(const Shelf *shelf, size_t *count)
{
  size_t size = 0;
  *count = 0;
  EACH_ITEM (Stored, stored, shelf)
    if (stored->value.size > 0) {
      size += stored->name.size + stored->value.size;
      ++*count;
    }
  return size;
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
  size_t start = out->size, count;
  shelf_size(shelf, &count);
  buffer_add(out, mark, MARK_BYTES);
  buffer_add_u32(out, SHELF_VERSION);
  buffer_add_u32(out, (uint32_t)count);
  EACH_ITEM (Stored, stored, shelf)
    if (stored->value.size > 0) {
      write_field(&stored->name, out);
      write_field(&stored->value, out);
    }
  buffer_add_u32(out, checksum(out->data + start, out->size - start));
}

static void
read_field(Reader *in, Buffer *field)
{
  size_t size = reader_u32(in);
  const void *bytes = reader_bytes(in, size);
  if (bytes)
    buffer_add(field, bytes, size);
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
    ARRAY_PUSH(shelf, (Stored){0});
    read_field(&in, &ARRAY_LAST(shelf).name);
    read_field(&in, &ARRAY_LAST(shelf).value);
  }
  if (in.left == CHECKSUM_BYTES && !in.failed &&
      reader_u32(&in) == checksum(bytes, size - CHECKSUM_BYTES))
    return SHELF_READ;
  shelf_free(shelf);
  return SHELF_DAMAGED;
}
