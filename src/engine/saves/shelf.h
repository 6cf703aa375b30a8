/* Packed values by name, and the file that holds them:
 *
 *   "SHEENSAV", version, count, then each name and value with its size, then a checksum */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/reader.h"

typedef struct {
  Buffer name, value;
} Stored;

/* A zeroed one is empty. */
typedef struct {
  Stored *items;
  size_t count, capacity;
  size_t value_count, size; /* of the entries that have a value: how many, and their bytes */
  uint32_t *slots;          /* a hash index: an item's number plus 1 */
  size_t slot_count;
} Shelf;

typedef enum { SHELF_READ, SHELF_DAMAGED, SHELF_TOO_NEW } ShelfReading;

enum { LIMIT_STORED_NAMES = 4096 };

void shelf_free(Shelf *shelf);

/* NULL if nothing has that name. */
const Stored *shelf_find(const Shelf *shelf, const Buffer *name);

/* Copies both. An empty value stays as an entry that says “forgotten”, but is left out of files. */
void shelf_put(Shelf *shelf, const Buffer *name, const Buffer *value);

/* Leaves no entry of that name. */
void shelf_remove(Shelf *shelf, const Buffer *name);

/* Whether the name has that value. Having none is having an empty one. */
bool shelf_holds(const Shelf *shelf, const Stored *stored);

void shelf_write(const Shelf *shelf, Buffer *out);

/* Fills an empty shelf, or leaves it empty. Safe on any bytes. */
ShelfReading shelf_read(Shelf *shelf, const void *bytes, size_t size);
