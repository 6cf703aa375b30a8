#include "lang/vm/pack.h"

#include <math.h>

#include "base/utf8.h"
#include "lang/vm/machine.h"

enum { PACK_VERSION = 2 }; /* 1 had neither routines nor pairs as keys */

/* These numbers are in people's saves. */
typedef enum {
  TAG_NUMBER = 1, /* a double; 2, 3 and 4 are vectors of that many doubles */
  TAG_NOTHING = 5,
  TAG_STRING = 6,   /* its size, its bytes */
  TAG_LIST = 7,     /* its count */
  TAG_MAP = 8,      /* its count */
  TAG_SEEN = 9,     /* its number */
  TAG_WALK = 10,    /* next, end, the list */
  TAG_ROUTINE = 11, /* its name, as a string */
  TAG_SMALL = 128,  /* plus a whole number from 0 to 127 */
} Tag;

/* Gives the place for `size` more bytes. A snapshot has millions of these. */
static inline uint8_t *
room(Packer *packer, size_t size)
{
  Buffer *out = packer->out;
  if (out->size + size >= out->capacity)
    return (uint8_t *)buffer_extend(out, size);
  out->size += size;
  return (uint8_t *)out->data + out->size - size;
}

static inline void
put_little_endian(uint8_t *bytes, uint64_t value, size_t size)
{
#pragma GCC unroll 8
  for (size_t i = 0; i < size; i++)
    bytes[i] = (uint8_t)(value >> 8 * i);
}

static inline void
put_tagged(Packer *packer, Tag tag, uint32_t value)
{
  uint8_t *bytes = room(packer, 5);
  bytes[0] = tag;
  put_little_endian(bytes + 1, value, 4);
}

static inline uint64_t
portable_bits(double number)
{
  return isnan(number) ? UINT64_C(0x7FF8000000000000) : value_number(number).bits;
}

static String **
text_slot(const Packer *packer, String *string)
{
  size_t mask = packer->text_slots - 1, at = string_hash(string) & mask;
  while (packer->texts[at] &&
         !(packer->texts[at]->hash == string->hash && string_equal(packer->texts[at], string)))
    at = (at + 1) & mask;
  return &packer->texts[at];
}

/* Equal strings are written as one, so that the bytes do not depend on how they were made. */
static void
find_twin(Packer *packer, String *string)
{
  if (packer->text_count * 2 >= packer->text_slots) {
    String **old = packer->texts;
    size_t old_slots = packer->text_slots;
    packer->text_slots = old_slots ? old_slots * 4 : 64;
    packer->texts = NEW_MANY(String *, packer->text_slots);
    for (size_t i = 0; i < old_slots; i++)
      if (old[i])
        *text_slot(packer, old[i]) = old[i];
    free(old);
  }
  String **slot = text_slot(packer, string);
  if (*slot) {
    string->object.stamp = (*slot)->object.stamp;
    ARRAY_PUSH(&packer->twins, &string->object);
  } else {
    *slot = string;
    packer->text_count++;
  }
}

static void
put_object(Packer *packer, Value value)
{
  Object *object = value.object;
  if (!object->stamp && value.kind == KINDS_STRING)
    find_twin(packer, value.string);
  if (object->stamp) {
    put_tagged(packer, TAG_SEEN, object->stamp - 1);
    return;
  }

  ARRAY_PUSH(&packer->numbered, object);
  object->stamp = (uint32_t)packer->numbered.count;
  if (value.kind == KINDS_LIST) {
    put_tagged(packer, TAG_LIST, value.list->count);
  } else if (value.kind == KINDS_MAP) {
    put_tagged(packer, TAG_MAP, value.map->count);
  } else if (packer->out->size + value.string->size > packer->most) {
    packer->is_full = true;
  } else {
    put_tagged(packer, TAG_STRING, value.string->size);
    buffer_add(packer->out, value.string->text, value.string->size);
  }
}

static inline void
put_value(Packer *packer, const Value *value)
{
  if (value->kind == KINDS_NUMBER) {
    bool is_small = value->bits < value_number(128).bits && value->number == (int)value->number;
    uint8_t *bytes = room(packer, is_small ? 1 : 9);
    bytes[0] = is_small ? (uint8_t)(TAG_SMALL + (int)value->number) : TAG_NUMBER;
    if (!is_small)
      put_little_endian(bytes + 1, portable_bits(value->number), 8);
  } else if (value->kind & KINDS_OBJECT) {
    put_object(packer, *value);
  } else if (value->kind == KINDS_ROUTINE) {
    *room(packer, 1) = TAG_ROUTINE;
    put_object(packer, value_of(&value->string->object));
  } else if (value->kind == KINDS_WALK) {
    put_tagged(packer, TAG_WALK, value->walk.next);
    put_little_endian(room(packer, 4), value->walk.end, 4);
    put_object(packer, value_of(&value->walk.list->object));
  } else {
    double parts[4];
    size_t count = value_parts(*value, parts);
    *room(packer, 1) = count ? (uint8_t)count : TAG_NOTHING;
    for (size_t i = 0; i < count; i++)
      put_little_endian(room(packer, 8), portable_bits(parts[i]), 8);
  }
  packer->is_full |= packer->out->size > packer->most;
}

void
packer_add(Packer *packer, Value value)
{
  put_value(packer, &value);
}

static void
put_items(Packer *packer, const Object *object)
{
  if (object->kind == KINDS_LIST) {
    const List *list = (const List *)object;
    for (size_t i = 0; i < list->count && !packer->is_full; i++)
      put_value(packer, &list->items[i]);
  } else if (object->kind == KINDS_MAP) {
    const Map *map = (const Map *)object;
    for (size_t i = map->first; i < map->used && !packer->is_full; i++) {
      const Entry *entry = &map->entries[i];
      if (!entry->key)
        continue;
      if (key_is_object(entry->key) && key_object(entry->key)->stamp)
        put_tagged(packer, TAG_SEEN, key_object(entry->key)->stamp - 1);
      else
        packer_add(packer, key_value(entry->key));
      put_value(packer, &entry->item);
    }
  }
}

bool
packer_finish(Packer *packer)
{
  for (size_t i = 0; i < packer->numbered.count && !packer->is_full; i++)
    put_items(packer, packer->numbered.items[i]);
  buffer_extend(packer->out, 0);

  EACH_ITEM (Object *, object, &packer->numbered)
    (*object)->stamp = 0;
  EACH_ITEM (Object *, object, &packer->twins)
    (*object)->stamp = 0;
  ARRAY_FREE(&packer->numbered);
  ARRAY_FREE(&packer->twins);
  free(packer->texts);
  return !packer->is_full;
}

struct Unfilled {
  Object *object;
  uint32_t count;
};

static Value
refuse(Unpacker *unpacker)
{
  unpacker->reader->failed = true;
  return value_nothing();
}

/* Each item takes at least a byte, which bounds what faulty bytes can ask for. */
static Value
take_new_object(Unpacker *unpacker, Tag tag)
{
  Vm *vm = unpacker->vm;
  Reader *reader = unpacker->reader;
  uint32_t count = reader_u32(reader);
  if (count > reader->left || unpacker->promised > reader->left - count)
    return refuse(unpacker);

  Object *object;
  if (tag == TAG_STRING) {
    const char *text = reader_bytes(reader, count);
    if (!text || utf8_valid_size(text, count) < count)
      return refuse(unpacker);
    object = (Object *)string_of(vm, text, count);
    count = 0;
  } else {
    object = tag == TAG_LIST ? (Object *)list_new(vm, count) : (Object *)map_new(vm, count);
  }
  if (!object)
    return refuse(unpacker);
  unpacker->promised += count;
  ARRAY_PUSH(&unpacker->numbered, (struct Unfilled){object, count});
  return value_of(object);
}

static Value
take_walk(Unpacker *unpacker)
{
  uint32_t next = reader_u32(unpacker->reader), end = reader_u32(unpacker->reader);
  Value list = unpacker->is_snapshot ? unpacker_take(unpacker) : value_nothing();
  if (list.kind != KINDS_LIST)
    return refuse(unpacker);
  list.list->walks++;
  return (Value){.walk = {list.list, next, end}, .kind = KINDS_WALK};
}

static Value
take_seen(Unpacker *unpacker)
{
  uint32_t number = reader_u32(unpacker->reader);
  return number < unpacker->numbered.count ? value_of(unpacker->numbered.items[number].object)
                                           : refuse(unpacker);
}

static Value
take_routine(Unpacker *unpacker)
{
  Tag tag = reader_u8(unpacker->reader);
  Value name = tag == TAG_STRING ? take_new_object(unpacker, tag)
               : tag == TAG_SEEN ? take_seen(unpacker)
                                 : value_nothing();
  return name.kind == KINDS_STRING ? value_routine(name.string, 0) : refuse(unpacker);
}

Value
unpacker_take(Unpacker *unpacker)
{
  Reader *reader = unpacker->reader;
  Tag tag = reader_u8(reader);
  if (tag >= TAG_SMALL)
    return value_number(tag - TAG_SMALL);
  if (tag >= TAG_NUMBER && tag < TAG_NOTHING) {
    double parts[4] = {0};
    for (size_t i = 0; i < tag; i++)
      parts[i] = reader_double(reader);
    return value_from_parts(parts, tag);
  }

  switch (tag) {
  case TAG_NOTHING: return value_nothing();
  case TAG_STRING:
  case TAG_LIST:
  case TAG_MAP: return take_new_object(unpacker, tag);
  case TAG_WALK: return take_walk(unpacker);
  case TAG_ROUTINE: return take_routine(unpacker);
  case TAG_SEEN: return take_seen(unpacker);
  default: return refuse(unpacker);
  }
}

static void
take_entry(Unpacker *unpacker, Map *map)
{
  Value key = unpacker_take(unpacker), item = unpacker_take(unpacker);
  bool is_key =
      key.kind & (KINDS_KEY | (unpacker->is_snapshot ? KINDS_OBJECT : 0)) && !key_is_nan(key);
  if (!is_key || !map_set(unpacker->vm, map, key, item))
    refuse(unpacker);
}

bool
unpacker_finish(Unpacker *unpacker)
{
  const Reader *reader = unpacker->reader;
  for (size_t i = 0; i < unpacker->numbered.count; i++) {
    struct Unfilled next = unpacker->numbered.items[i];
    for (size_t k = 0; k < next.count && !reader->failed; k++) {
      unpacker->promised--;
      List *list = (List *)next.object;
      if (next.object->kind == KINDS_LIST)
        list->items[list->count++] = unpacker_take(unpacker);
      else
        take_entry(unpacker, (Map *)next.object);
    }
  }
  ARRAY_FREE(&unpacker->numbered);
  return !reader->failed;
}

bool
value_pack(Value value, size_t most, Buffer *out)
{
  size_t start = out->size;
  Packer packer = {out, most < SIZE_MAX - start ? start + most : SIZE_MAX};
  buffer_add_char(out, PACK_VERSION);
  packer_add(&packer, value);
  if (packer_finish(&packer))
    return true;
  buffer_truncate(out, start);
  return false;
}

bool
value_unpack(Vm *vm, Reader *reader, Value *value, Problem *problem)
{
  if (reader_u8(reader) > PACK_VERSION)
    return problem_set(problem, _("it was stored by a newer version of Sheen"));
  Unpacker unpacker = {vm, reader};
  *value = unpacker_take(&unpacker);
  return unpacker_finish(&unpacker) || problem_set(problem, _("it is damaged"));
}
