/* Values as bytes, for saves and for snapshots.
 *
 * A value is a Tag and what that needs. Strings, lists and maps are numbered as they first appear,
 * and are a TAG_SEEN after that. The items of lists and maps come after all the values that were
 * asked for, in the order of those numbers, so nothing here recurses. */
#pragma once

#include "base/array.h"
#include "lang/vm/object.h"

/* Start with the first two fields filled in. */
typedef struct {
  Buffer *out;
  size_t most; /* the size that `out` may reach */
  bool is_full;
  ARRAY(Object *) numbered;
  ARRAY(Object *) twins; /* strings that are equal to a numbered one */
  String **texts;        /* a hash set of the numbered strings */
  size_t text_count, text_slots;
} Packer;

void packer_add(Packer *packer, Value value);

/* Writes the items, and releases the packer. Gives false if it ran out of room. */
bool packer_finish(Packer *packer);

/* Start with the first three fields filled in. */
typedef struct {
  Vm *vm;
  Reader *reader;
  bool is_snapshot; /* the bytes are this process's own, and may hold walks */
  struct {
    struct Unfilled *items;
    size_t count, capacity;
  } numbered;
  size_t promised; /* items that are still to come */
} Unpacker;

/* Lists and maps stay empty until unpacker_finish. */
Value unpacker_take(Unpacker *unpacker);

/* Gives false if the bytes were faulty or the values too large. */
bool unpacker_finish(Unpacker *unpacker);
